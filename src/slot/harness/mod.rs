//! The `main` of a submission's process. It runs the solver on each input of the shared log.

pub mod calls;
pub mod collections;
pub mod functions;
mod mazes;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod os;
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
pub mod statics;
pub mod variants;

use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::{process, thread};

pub use mazes::{escape, hansel_gretel, solve, take_step};

use super::log::{SharedLog, header, prefix, tag};

const LONGEST_PANIC: usize = 1000;

/// The line and the message of the latest panic.
static PANIC: Mutex<(u32, String)> = Mutex::new((0, String::new()));

/// Set if the solver may have statics. It is called on the solver's thread, before the first input.
static PREPARE_RESET: OnceLock<Box<dyn Fn() -> Reset + Send + Sync>> = OnceLock::new();

/// Resets the solver's statics, and says whether it could.
type Reset = Box<dyn Fn() -> bool>;

/// Is given one input's words, and the log for its events.
type Solve = dyn Fn(&[u32], SharedLog) + Sync;

/// Runs the program by which the grader tests the machine. It ignores its input.
pub fn control(run: fn()) {
    serve(Box::leak(Box::new(move |_: &[u32], _| run())));
}

fn serve(solver: &'static Solve) {
    let started = os::map_stdin().and_then(|words| {
        let log = SharedLog { words, most_accesses: 0 };
        panic::set_hook(Box::new(note_panic));

        let stack = (log.get(header::STACK_MB) as usize) << 20;
        thread::Builder::new().stack_size(stack).spawn(move || run_all(log, solver))
    });
    match started {
        Ok(running) => drop(running.join()),
        Err(cause) => {
            eprintln!("cannot start the solver: {cause}");
            process::exit(1);
        }
    }
}

fn run_all(log: SharedLog, solver: &Solve) {
    let shared = log.get(header::SHARED) == 1;
    let reset = PREPARE_RESET.get().filter(|_| !shared).map(|prepare| prepare());
    let mut input: Vec<u32> = Vec::new();
    let mut at = header::HEADER_LEN;
    for begun in 1..=log.get(header::INPUTS) {
        let [most_accesses, most_moves, room, length, call_words] = [
            prefix::MOST_ACCESSES,
            prefix::MOST_MOVES,
            prefix::ROOM,
            prefix::LENGTH,
            prefix::CALL_WORDS,
        ]
        .map(|field| log.get(at + field));
        if log.get(header::END) as usize + room as usize > log.words.len() {
            return;
        }
        if begun > 1 && reset.as_ref().is_some_and(|reset| !reset()) {
            return;
        }
        variants::begin(log.get(at + prefix::VARIANT), log.get(at + prefix::FUEL));
        let start = at + prefix::PREFIX_LEN;
        at = start + length as usize;
        input.clear();
        input.extend((start..at).map(|word| log.get(word)));

        log.set(header::ACCESSES, 0);
        log.set(header::MOVES_LEFT, most_moves);
        log.set(header::DRAWING_LEFT, log.get(header::DRAWING_BYTES));
        log.push([tag::BEGIN, 0, 0]);
        log.set(header::BEGUN, begun);
        calls::begin(log, call_words);
        let run = || solver(&input, SharedLog { most_accesses, ..log });
        let ending = panic::catch_unwind(AssertUnwindSafe(run));
        if !shared {
            let _ = io::stdout().flush();
        }
        match ending {
            Ok(()) => log.push([tag::FINISHED, 0, 0]),
            Err(_) => push_panic(log),
        }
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
