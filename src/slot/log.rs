//! The shared log: a file that carries inputs to the solver's process, and events back from it.
//!
//! The process maps the file into memory. So an event costs no system call, and is not lost when
//! the process is killed. The file is made of little-endian 32-bit words: a header, the inputs, and
//! then the events. The other languages' harnesses have copies of these constants, which tests compare.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Where each word of the header is.
pub mod header {
    /// How many inputs the solver has been started on.
    pub const BEGUN: usize = 0;
    /// Where the next event goes.
    pub const END: usize = 1;
    /// How often the solver has read or written the current input.
    pub const ACCESSES: usize = 2;
    /// How many inputs there are.
    pub const INPUTS: usize = 3;
    /// This is 1 in the sweep, where prints are dropped and state may carry over between inputs.
    pub const SHARED: usize = 4;
    pub const STACK_MB: usize = 5;
    pub const OUTPUT_KB: usize = 6;
    /// How many more moves the solver may make on the current input.
    pub const MOVES_LEFT: usize = 7;
    /// What is left of `DRAWING_BYTES` for the current input.
    pub const DRAWING_LEFT: usize = 8;
    /// How much has been printed on the current input, by a harness that sends prints to the log.
    pub const PRINTED_KB: usize = 9;
    /// How many bytes of text the solver gets by displaying its input. After that the text is empty.
    pub const DRAWING_BYTES: usize = 10;
    /// What is left of `CALL_WORDS` for the current input.
    pub const CALL_WORDS_LEFT: usize = 11;
    /// A harness that can take another job sets this when it is done, and goes on once it is 0 again.
    pub const IS_WAITING: usize = 12;
    /// The places that were accessed last. The oldest is overwritten by the newest.
    pub const RECENT: usize = 16;
    pub const RECENT_LEN: usize = 256;
    pub const HEADER_LEN: usize = RECENT + RECENT_LEN;
}

/// Where each word is in the prefix that comes before an input's own words.
pub mod prefix {
    pub const MOST_ACCESSES: usize = 0;
    pub const MOST_MOVES: usize = 1;
    /// How many words the input's events may need. Without that much room, the process stops.
    pub const ROOM: usize = 2;
    /// How many words the input has.
    pub const LENGTH: usize = 3;
    /// How many words the record of calls may take. With 0, no calls are recorded.
    pub const CALL_WORDS: usize = 4;
    /// Which of the variants in one program is to run, or else 0.
    pub const VARIANT: usize = 5;
    /// How often such a program may ask that. It stops a variant that runs away, without a clock.
    pub const FUEL: usize = 6;
    pub const PREFIX_LEN: usize = 7;
}

/// An event is three words: `tag | line << 8`, and two operands. If it carries a text, the second
/// operand is its length in bytes, and the text follows, padded to whole words.
pub mod tag {
    use std::ops::Range;

    pub const BEGIN: u32 = 1;
    /// Carries a text.
    pub const PRINTED: u32 = 2;
    /// The moves so far turned out not to be the search, and are to be forgotten.
    pub const RESTART: u32 = 3;
    /// The solver has used up `DRAWING_BYTES`.
    pub const TEXT_WITHHELD: u32 = 4;

    // These end a run. If a run has several, only the first counts.
    pub const OUT_OF_ACCESSES: u32 = 5;
    pub const OUT_OF_STACK: u32 = 6;
    /// Carries a text.
    pub const PANICKED: u32 = 7;
    pub const FINISHED: u32 = 8;
    pub const OUT_OF_MEMORY: u32 = 9;
    pub const OUT_OF_OUTPUT: u32 = 10;
    pub const EXITED: u32 = 11;

    // The calls of the student's own functions. Where there is a first operand, it is a number that
    // stands for the function's name.
    /// This line is about to make a call.
    pub const CALLING: u32 = 16;
    /// The function that is declared on this line begins. Carries a text such as `solve(1, 2)`.
    pub const ENTERED: u32 = 17;
    /// This line returns from the function. Carries the value as a text.
    pub const RETURNING: u32 = 18;
    /// The function has ended, by a return or by a crash.
    pub const LEFT: u32 = 19;
    /// `CALL_WORDS` are used up, and later calls are not recorded.
    pub const CALLS_CUT: u32 = 20;
    pub const CALLS: Range<u32> = CALLING..CALLS_CUT + 1;

    // An exercise or a language picks its own tags from these ranges, and says what they mean.
    /// A change to the input. The operands are the place and its new value.
    pub const MOVES: Range<u32> = 32..48;
    /// A wrong use of the input, which ends the run.
    pub const MISUSES: Range<u32> = 48..64;
    /// Anything else that a harness has to say. Each carries a text, which may be empty.
    pub const NOTES: Range<u32> = 64..80;
    /// A note that takes the place of an answer, and names the wrong type that was in it.
    pub const OTHER_TYPE: u32 = 74;
    /// A note of how often the most-called function was called, as one word.
    pub const CALL_COUNT: u32 = 75;
    /// A note that a function throws. It has the names of the class and of those that it extends.
    pub const THROWN: u32 = 76;
    /// A note with a copy of the header, as a runaway left it. The process then goes on.
    pub const HEADER: u32 = 77;
    /// A note of what a function printed to stdout.
    pub const STDOUT: u32 = 78;
    /// A note of what a function returned, and of its arguments afterwards.
    pub const VALUES: u32 = 79;
}

/// How many bytes of a case's prints are kept.
pub const KEPT_OUTPUT: usize = 8 << 10;
/// How many bytes a `STDOUT` note may have. One more shows that it was cut.
pub const LONGEST_STDOUT: usize = 256 << 10;
/// The same for a `VALUES` note, in words.
pub const LONGEST_VALUES: usize = 192 << 10;
/// What a variant fails with once it has used up its `FUEL`.
pub const OUT_OF_FUEL: &str = "out of fuel";
/// A harness that sends graded prints to its real stdout prints this before each input's own.
pub const STDOUT_MARK: &str = "\0gretel\0";

/// Only one thread can hold the input, but any thread may make a call. So while calls are recorded,
/// events are written under this lock.
static WRITING: Mutex<()> = Mutex::new(());

#[derive(Clone, Copy)]
pub struct SharedLog {
    pub words: &'static [AtomicU32],
    pub most_accesses: u32,
}

impl SharedLog {
    pub fn get(self, at: usize) -> u32 {
        u32::from_le(self.words[at].load(Relaxed))
    }

    pub fn set(self, at: usize, word: u32) {
        self.words[at].store(word.to_le(), Relaxed);
    }

    #[inline]
    fn records_calls(self) -> bool {
        self.get(header::CALL_WORDS_LEFT) > 0
    }

    #[inline]
    pub fn lock(self) -> Option<MutexGuard<'static, ()>> {
        self.records_calls().then(|| WRITING.lock().unwrap_or_else(PoisonError::into_inner))
    }

    #[inline]
    pub fn push(self, event: [u32; 3]) {
        let _alone = self.lock();
        self.write(event, &[]);
    }

    /// The caller must hold the [`lock`](Self::lock).
    #[inline]
    pub fn write(self, event: [u32; 3], text: &[u8]) {
        let (end, length) = (self.get(header::END) as usize, 3 + text.len().div_ceil(4));
        let room = &self.words[end..end + length];
        for (place, word) in room.iter().zip(event) {
            place.store(word.to_le(), Relaxed);
        }
        for (place, bytes) in room[3..].iter().zip(text.chunks(4)) {
            place.store(
                bytes.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte)).to_le(),
                Relaxed,
            );
        }
        self.set(header::END, (end + length) as u32);
    }

    pub fn push_move(self, tag: u32, line: u32, first: u32, second: u32) {
        match self.get(header::MOVES_LEFT) {
            0 => self.give_up(),
            left => self.set(header::MOVES_LEFT, left - 1),
        }
        self.push([tag | line << 8, first, second]);
    }

    #[inline]
    pub fn count_access(self, place: u32) {
        // With the header's length known, the accesses below need no checks of their own.
        assert!(self.words.len() >= header::HEADER_LEN);
        let accesses = self.get(header::ACCESSES);
        if accesses >= self.most_accesses {
            self.give_up();
        }
        self.set(header::RECENT + accesses as usize % header::RECENT_LEN, place);
        self.set(header::ACCESSES, accesses + 1);
    }

    pub fn may_draw(self, bytes: usize) -> bool {
        let left = self.get(header::DRAWING_LEFT);
        self.set(header::DRAWING_LEFT, left.saturating_sub(bytes as u32));
        if (1..=bytes).contains(&(left as usize)) {
            // This drawing uses up the allowance. Noting that now means that it is noted only once.
            self.push([tag::TEXT_WITHHELD, 0, 0]);
        }
        left > 0
    }

    /// Exits, since unwinding a runaway recursion would take longer than making it did.
    #[cold]
    fn give_up(self) -> ! {
        self.push([tag::OUT_OF_ACCESSES, 0, 0]);
        std::process::exit(0)
    }
}
