//! The sheet: a file of little-endian 32-bit words that carries mazes in and events out.
//!
//! The solver's process maps it into memory, so an event costs no system call, and is not lost
//! when the process is killed. It holds a header, the mazes, then the events. `GretelSheet.java` writes
//! the same layout.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// Where each word of the header is.
pub mod header {
    /// How many mazes have been begun.
    pub const BEGUN: usize = 0;
    /// Where the next event goes.
    pub const END: usize = 1;
    pub const ACCESSES: usize = 2;
    pub const MAZES: usize = 3;
    /// 1 in the sweep, where output is dropped and mazes may share state.
    pub const SHARED: usize = 4;
    pub const STACK_MB: usize = 5;
    pub const OUTPUT_KB: usize = 6;
    /// What is left of the current maze's allowance.
    pub const MOVES_LEFT: usize = 7;
    pub const DRAWING_LEFT: usize = 8;
    /// How much a Java solver has printed on the current maze. Its prints go to the sheet.
    pub const PRINTED_KB: usize = 9;
    /// How much of the maze's own text a solver is given on each maze.
    pub const DRAWING_BYTES: usize = 10;
    /// The cells touched last, as a ring indexed by the step count.
    pub const RECENT: usize = 16;
    pub const RECENT_LEN: usize = 256;
    /// Each maze is: rows, columns, start row, start column, most steps, most moves, the words of
    /// room that its events may need, and then a character for each square.
    pub const LEN: usize = RECENT + RECENT_LEN;
}

/// An event is three words: `tag | line << 8`, and two operands.
pub mod tag {
    pub const BEGIN: u32 = 1;
    // Moves: a cell, and its new value.
    pub const MARK: u32 = 2;
    pub const BLOCK: u32 = 3;
    pub const SQUARE: u32 = 4;
    // Texts: the second operand counts the bytes that follow, padded to whole words.
    pub const PRINTED: u32 = 5;
    pub const WRITTEN: u32 = 6;
    // Endings. Only a maze's first counts. `PANICKED` is also a text.
    pub const PANICKED: u32 = 7;
    pub const FINISHED: u32 = 8;
    pub const OUTSIDE: u32 = 9;
    pub const ON_WALL: u32 = 10;
    pub const OUT_OF_ACCESSES: u32 = 11;
    pub const OUT_OF_STACK: u32 = 12;
    pub const OUT_OF_MEMORY: u32 = 13;
    pub const OUT_OF_OUTPUT: u32 = 14;
    pub const EXITED: u32 = 15;
    /// A Java `main` explores on, after its call of `takeStep` has returned.
    pub const CARRIED_ON: u32 = 16;
    /// Java: the moves so far were not the search, and are forgotten.
    pub const RESTART: u32 = 17;
    /// Java: `takeStep` takes the crumbs before the maze.
    pub const CRUMBS_FIRST: u32 = 18;
    /// A text that names the file which a Java `main` wrote in place of its output.
    pub const WROTE_ELSEWHERE: u32 = 19;
    /// The allowance for the maze's text is spent.
    pub const TEXT_WITHHELD: u32 = 20;
}

/// How many bytes of a case's prints are kept.
pub const KEPT_OUTPUT: usize = 8 << 10;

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

    pub fn push(self, words: &[u32]) {
        let end = self.get(header::END) as usize;
        for (offset, &word) in words.iter().enumerate() {
            self.set(end + offset, word);
        }
        self.set(header::END, (end + words.len()) as u32);
    }

    pub fn push_move(self, tag: u32, line: u32, first: u32, second: u32) {
        match self.get(header::MOVES_LEFT) {
            0 => self.give_up(),
            left => self.set(header::MOVES_LEFT, left - 1),
        }
        self.push(&[tag | line << 8, first, second]);
    }

    #[inline]
    pub fn count_access(self, cell: u32) {
        let accesses = self.get(header::ACCESSES);
        if accesses >= self.most_accesses {
            self.give_up();
        }
        self.set(header::RECENT + accesses as usize % header::RECENT_LEN, cell);
        self.set(header::ACCESSES, accesses + 1);
    }

    pub fn may_draw(self, bytes: usize) -> bool {
        let left = self.get(header::DRAWING_LEFT);
        self.set(header::DRAWING_LEFT, left.saturating_sub(bytes as u32));
        if (1..=bytes).contains(&(left as usize)) {
            // This drawing is the last, which is noted now so that it is noted once.
            self.push(&[tag::TEXT_WITHHELD, 0, 0]);
        }
        left > 0
    }

    /// Exits, since unwinding a runaway recursion would take longer than making it did.
    #[cold]
    fn give_up(self) -> ! {
        self.push(&[tag::OUT_OF_ACCESSES, 0, 0]);
        std::process::exit(0)
    }
}
