//! Calls a function of an instructor's own assignment on an input from the log.
//!
//! `exercise/function/wire.rs` says what an input and an answer hold, and `lang/rust/glue.rs` writes
//! the code that uses this file.

use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

use super::super::log::{LONGEST_VALUES, STDOUT_MARK, SharedLog, tag};
pub use super::super::wire::WireForm;
use super::super::wire::Words;
use super::calls;

/// The right answers to base cases that came with the input.
static BASE_CASES: Mutex<Vec<u32>> = Mutex::new(Vec::new());

/// If these arguments have such an answer, prints what it prints, and gives its result.
pub fn base_case<T: WireForm>(arguments: &[u32]) -> Option<T> {
    let all = BASE_CASES.lock().unwrap_or_else(PoisonError::into_inner);
    let mut rest = &all[..];
    while let [key_length, answer_length, entry @ ..] = rest {
        let (key, answer) = entry.split_at(*key_length as usize);
        if key == arguments {
            let mut words = Words::new(answer);
            print!("{}", String::read(&mut words));
            return Some(T::read(&mut words));
        }
        rest = &answer[*answer_length as usize..];
    }
    None
}

/// Stands before each `panic!` of a reference. Any other panic of a reference's is no answer.
pub fn panics_on_purpose() {
    if let Some(log) = calls::LOG.get() {
        let _alone = log.lock();
        log.write([tag::THROWN, 0, 0], &[]);
    }
}

/// `call` is given the function's number and its arguments, and gives the words of its answer.
pub fn serve(call: impl Fn(u32, &mut Words<'_>) -> Vec<u32> + Sync + 'static) {
    super::serve(Box::leak(Box::new(move |input: &[u32], log: SharedLog| {
        let mut words = Words::new(input);
        let (function, keeps_stdout) = (words.next().unwrap_or(0), words.next() == Some(1));
        let length = words.next().unwrap_or(0) as usize;
        *BASE_CASES.lock().unwrap_or_else(PoisonError::into_inner) =
            words.by_ref().take(length).collect();
        // A run that panicked has left its counts.
        calls::take_count();
        if keeps_stdout {
            print!("{STDOUT_MARK}");
            // The solver may write around this buffer, through a copy of the descriptor.
            let _ = io::stdout().flush();
        }
        let answer = call(function, &mut words).into_iter().take(LONGEST_VALUES + 1);
        let bytes = Vec::from_iter(answer.flat_map(u32::to_le_bytes));
        let _ = io::stdout().flush();
        let _alone = log.lock();
        log.write([tag::CALL_COUNT, 0, 4], &calls::take_count().to_le_bytes());
        log.write([tag::VALUES, 0, bytes.len() as u32], &bytes);
    })));
}
