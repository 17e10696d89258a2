//! Code that is refused before it is compiled.
//!
//! The sandbox would stop it anyway. Refusing it here gives the student a clear message.

use super::{Outline, SourceError};

pub const ONE_FILE: &str = "a submission is one file, and reads no other";
pub const SAFE_CODE: &str = "a submission keeps to safe code and the standard library";

pub fn forbidden_code(outline: &Outline<'_>) -> Vec<SourceError> {
    let Outline { source, tokens, .. } = outline;
    let error_at = |at: usize| {
        let (what, reason) = outline.syntax().forbidden(outline, at)?;
        Some(source.error_at(
            tokens.span(at, at),
            &format!("{what} is not allowed: {reason}"),
            "remove this",
        ))
    };
    (0..tokens.len()).filter_map(error_at).take(10).collect()
}
