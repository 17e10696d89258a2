//! The `main` of a submission's process: runs the solver on each maze of the sheet.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod os;

use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::{Mutex, PoisonError};
use std::{process, thread};

use super::log::{SharedLog, header, tag};
use super::recorder::Recorder;
use super::{Escape, Forest, HanselAndGretel, Maze};

const LONGEST_PANIC: usize = 1000;

/// The line and the message of the latest panic.
static PANIC: Mutex<(u32, String)> = Mutex::new((0, String::new()));

type Solver = dyn Fn(&[char], Recorder, i32, i32) + Sync;

// These take plain functions, not type parameters, so that nothing is compiled again for each
// submission.

pub fn hansel_gretel(solve: fn(&mut Forest)) {
    serve(Box::leak(Box::new(move |squares: &[char], recorder, _, _| {
        solve(&mut Forest::new(squares, recorder));
    })));
}

pub fn escape(solve: fn(&mut Maze, i32, i32)) {
    serve(Box::leak(Box::new(move |squares: &[char], recorder, row, col| {
        solve(&mut Maze::new(squares, recorder), row, col);
    })));
}

pub fn take_step<S: Default + HanselAndGretel>(forest: &mut Forest) {
    S::default().take_step(forest, 0, 0);
}

pub fn solve<S: Default + Escape>(maze: &mut Maze, row: i32, col: i32) {
    S::default().solve(maze, row, col);
}

fn serve(solver: &'static Solver) {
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

fn run_all(log: SharedLog, solver: &Solver) {
    let shared = log.get(header::SHARED) == 1;
    let mut squares: Vec<char> = Vec::new();
    let mut at = header::LEN;
    for begun in 1..=log.get(header::MAZES) {
        let [rows, cols, row, col, most_accesses, most_moves, room] =
            std::array::from_fn(|field| log.get(at + field));
        if log.get(header::END) as usize + room as usize > log.words.len() {
            return;
        }
        let cells = at + 7..at + 7 + (rows * cols) as usize;
        at = cells.end;
        squares.clear();
        squares.extend(cells.map(|cell| char::from_u32(log.get(cell)).unwrap_or('#')));

        log.set(header::ACCESSES, 0);
        log.set(header::MOVES_LEFT, most_moves);
        log.set(header::DRAWING_LEFT, log.get(header::DRAWING_BYTES));
        log.push(&[tag::BEGIN, 0, 0]);
        log.set(header::BEGUN, begun);
        let recorder =
            Recorder::new(rows as i32, cols as i32, Some(SharedLog { most_accesses, ..log }));
        let run = || solver(&squares, recorder, row as i32, col as i32);
        let ending = panic::catch_unwind(AssertUnwindSafe(run));
        if !shared {
            let _ = io::stdout().flush();
        }
        match ending {
            Ok(()) => log.push(&[tag::FINISHED, 0, 0]),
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
    let mut words = vec![tag::PANICKED | line << 8, 0, message.len() as u32];
    for bytes in message.as_bytes().chunks(4) {
        words.push(bytes.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte)));
    }
    log.push(&words);
}
