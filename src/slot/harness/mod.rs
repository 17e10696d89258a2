//! The `main` of a submission's process. It runs the solver on each input of the shared log.

pub mod calls;
pub mod functions;
mod mazes;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod os;
#[cfg(target_os = "linux")]
pub mod statics;

use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::{process, thread};

pub use mazes::{escape, hansel_gretel, solve, take_step};

use super::log::{SharedLog, header, prefix, tag};

const LONGEST_PANIC: usize = 1000;

/// The line and the message of the latest panic.
static PANIC: Mutex<(u32, String)> = Mutex::new((0, String::new()));

/// Set if the solver may have statics.
static RESET: OnceLock<Reset> = OnceLock::new();

struct Reset {
    /// Says whether it could reset them. It is given the number of threads that are the harness's own.
    statics: Box<dyn Fn(u64) -> bool + Send + Sync>,
    /// Only a new thread renews those.
    has_thread_locals: bool,
}

/// Is given one input's words, and the log for its events.
type Solve = dyn Fn(&[u32], SharedLog) + Sync;

/// Runs the program by which the grader tests the machine. It ignores its input.
pub fn control(run: fn()) {
    serve(Box::leak(Box::new(move |_: &[u32], _| run())));
}

fn serve(solver: &'static Solve) {
    let served = os::map_stdin().and_then(|words| {
        let log = SharedLog { words, most_accesses: 0 };
        panic::set_hook(Box::new(note_panic));
        let mut inputs = Inputs { log, at: header::HEADER_LEN, begun: 0, words: Vec::new() };
        let reset = RESET.get().filter(|_| log.get(header::SHARED) == 0);
        let is_fresh = |threads: u64| reset.is_none_or(|reset| (reset.statics)(threads));
        if reset.is_some_and(|reset| reset.has_thread_locals) {
            while on_new_thread(log, || inputs.run_next(solver))? && is_fresh(1) {}
        } else {
            on_new_thread(log, || while inputs.run_next(solver) && is_fresh(2) {})?;
        }
        Ok(())
    });
    if let Err(cause) = served {
        eprintln!("cannot start the solver: {cause}");
        process::exit(1);
    }
}

fn on_new_thread<T: Default + Send>(
    log: SharedLog,
    work: impl FnOnce() -> T + Send,
) -> io::Result<T> {
    let builder = thread::Builder::new().stack_size((log.get(header::STACK_MB) as usize) << 20);
    thread::scope(|scope| Ok(builder.spawn_scoped(scope, work)?.join().unwrap_or_default()))
}

struct Inputs {
    log: SharedLog,
    /// Where the next one is in the log.
    at: usize,
    begun: u32,
    /// The current one.
    words: Vec<u32>,
}

impl Inputs {
    /// Says whether to go on.
    fn run_next(&mut self, solver: &Solve) -> bool {
        let log = self.log;
        let [most_accesses, most_moves, room, length, call_words] = [
            prefix::MOST_ACCESSES,
            prefix::MOST_MOVES,
            prefix::ROOM,
            prefix::LENGTH,
            prefix::CALL_WORDS,
        ]
        .map(|field| log.get(self.at + field));
        if log.get(header::END) as usize + room as usize > log.words.len() {
            return false;
        }
        let start = self.at + prefix::PREFIX_LEN;
        self.at = start + length as usize;
        self.words.clear();
        self.words.extend((start..self.at).map(|word| log.get(word)));
        self.begun += 1;

        log.set(header::ACCESSES, 0);
        log.set(header::MOVES_LEFT, most_moves);
        log.set(header::DRAWING_LEFT, log.get(header::DRAWING_BYTES));
        log.push([tag::BEGIN, 0, 0]);
        log.set(header::BEGUN, self.begun);
        calls::begin(log, call_words);
        let run = || solver(&self.words, SharedLog { most_accesses, ..log });
        let ending = panic::catch_unwind(AssertUnwindSafe(run));
        if log.get(header::SHARED) == 0 {
            let _ = io::stdout().flush();
        }
        match ending {
            Ok(()) => log.push([tag::FINISHED, 0, 0]),
            Err(_) => push_panic(log),
        }
        self.begun < log.get(header::INPUTS)
    }
}

fn note_panic(panic: &PanicHookInfo<'_>) {
    let payload = panic.payload();
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    let message = payload.downcast_ref::<&str>().copied().or(formatted).unwrap_or("a panic");
    let place = panic.location().filter(|place| place.file() == "submission.rs");
    *PANIC.lock().unwrap_or_else(PoisonError::into_inner) =
        (place.map_or(0, |place| place.line()), message.chars().take(LONGEST_PANIC).collect());
}

fn push_panic(log: SharedLog) {
    let (line, message) =
        std::mem::take(&mut *PANIC.lock().unwrap_or_else(PoisonError::into_inner));
    let _alone = log.lock();
    log.write([tag::PANICKED | line << 8, 0, message.len() as u32], message.as_bytes());
}
