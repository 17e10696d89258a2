//! What a source's words say about how it must be compiled and run.

use std::collections::HashSet;

use super::rustc::Rustc;
use crate::scan::Source;

/// In safe Rust, a static can change only through these.
const CHANGING_STATICS: [&str; 3] = ["sync", "thread", "thread_local"];

/// A thread-local that is reset is never dropped. Only through these could that be noticed.
const NOTICING_A_DROP: [&str; 3] = ["Drop", "io", "spawn"];

#[derive(Clone, Copy)]
pub struct Features {
    pub state: State,
    pub has_thread_locals: bool,
    pub denies_lints: bool,
    pub includes_files: bool,
    pub has_modules: bool,
}

/// What a solver could carry from one input to the next, which decides what may share a process.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    Stateless,
    /// It may have statics, and its harness resets them.
    Resettable,
    /// Only a new process is rid of it.
    Lasting,
}

impl Features {
    /// Test code counts too.
    pub fn of(source: &Source, rustc: &Rustc) -> Self {
        let tokens = source.language.lex(&source.text);
        let words: HashSet<&str> =
            tokens.iter().map(|token| token.text.trim_start_matches("r#")).collect();
        let has = |wanted: &[&str]| wanted.iter().any(|word| words.contains(word));
        let has_thread_locals = has(&["thread_local"]);
        let state = match (
            has_thread_locals && has(&NOTICING_A_DROP) || has(&["fs"]),
            has(&CHANGING_STATICS),
        ) {
            (false, false) => State::Stateless,
            (false, true) if rustc.resets_statics => State::Resettable,
            _ => State::Lasting,
        };
        Self {
            state,
            has_thread_locals,
            denies_lints: has(&["deny", "forbid"]),
            includes_files: has(&["include", "include_str", "include_bytes"]),
            has_modules: has(&["mod"]),
        }
    }
}
