//! What a solver could carry from one input to the next, which decides what may share a process.

use super::rustc::Rustc;
use crate::scan::Source;

/// In safe Rust, a static can change only through these.
const CHANGING_STATICS: [&str; 3] = ["sync", "thread", "thread_local"];

pub const LINKER_SCRIPT: (&str, &str) = ("statics.ld", include_str!("statics.ld"));

/// A control that fails on its second input unless every kind of static is reset.
pub const COUNTING_CONTROL: &str = "use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
static ZERO: AtomicU8 = AtomicU8::new(0);
static ONE: AtomicU8 = AtomicU8::new(1);
thread_local!(static TWO: AtomicU8 = AtomicU8::new(2));
fn run() {
    let count = |number: &AtomicU8| number.fetch_add(1, Relaxed);
    assert!(count(&ZERO) == 0 && count(&ONE) == 1 && TWO.with(count) == 2);
}";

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
        match (source.has_word(&["fs"]), source.has_word(&CHANGING_STATICS)) {
            (false, false) => Self::Stateless,
            (false, true) if rustc.resets_statics => Self::Resettable,
            _ => Self::Lasting,
        }
    }
}
