//! What a solver could carry from one input to the next, which decides what may share a process.

use super::rustc::Rustc;
use crate::scan::Source;

/// In safe Rust, a static can change only through these.
const CHANGING_STATICS: [&str; 3] = ["sync", "thread", "thread_local"];

/// A thread-local that is reset is never dropped. Only through these could that be noticed.
const NOTICING_A_DROP: [&str; 3] = ["Drop", "io", "spawn"];

pub const LINKER_SCRIPT: (&str, &str) = ("statics.ld", include_str!("statics.ld"));

/// Each fails on its second input unless its statics are reset. They may be linked in different ways.
pub const COUNTING_CONTROLS: [&str; 2] = [
    "use std::sync::atomic::{AtomicU8 as N, Ordering::Relaxed};
    static ZERO: N = N::new(0);
    static ONE: N = N::new(1);
    fn run() { assert!(ZERO.swap(9, Relaxed) == 0 && ONE.swap(9, Relaxed) == 1) }",
    "use std::sync::atomic::{AtomicU8 as N, Ordering::Relaxed};
    static ZERO: N = N::new(0);
    static ONE: N = N::new(1);
    thread_local!(static TWO: std::cell::Cell<Vec<u8>> = vec![2].into());
    fn run() { assert!(ZERO.swap(9, Relaxed) == 0 && ONE.swap(9, Relaxed) == 1 && TWO.replace(vec![9]) == [2]) }",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    Stateless,
    /// It may have statics, and its harness resets them.
    Resettable,
    /// Only a new process is rid of it.
    Lasting,
}

impl State {
    pub fn of(source: &Source, rustc: &Rustc) -> Self {
        let needs_drops = source.has_word(&["thread_local"]) && source.has_word(&NOTICING_A_DROP);
        match (needs_drops || source.has_word(&["fs"]), source.has_word(&CHANGING_STATICS)) {
            (false, false) => Self::Stateless,
            (false, true) if rustc.resets_statics => Self::Resettable,
            _ => Self::Lasting,
        }
    }
}
