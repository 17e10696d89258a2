//! Reads `rustc`'s errors.

use serde::Deserialize;

use crate::scan::{Source, SourceError};
use crate::text;

/// What the student's file is called while it is compiled. The harness knows this name too.
pub const FILE: &str = "submission.rs";
const MOST_ERRORS: usize = 200;

#[derive(Deserialize)]
pub struct Diagnostic {
    pub message: String,
    level: String,
    spans: Vec<Span>,
    rendered: Option<String>,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    line_start: u32,
    line_end: u32,
    is_primary: bool,
    expansion: Option<Box<Expansion>>,
}

#[derive(Deserialize)]
struct Expansion {
    span: Span,
}

impl Span {
    /// This span if it is in the student's file, or else that of the macro call which it came from.
    fn in_submission(&self) -> Option<&Self> {
        if self.file_name == FILE {
            Some(self)
        } else {
            self.expansion.as_ref()?.span.in_submission()
        }
    }
}

impl Diagnostic {
    fn line(&self) -> Option<u32> {
        let primary = self.spans.iter().filter(|span| span.is_primary);
        primary.chain(&self.spans).find_map(Span::in_submission).map(|span| span.line_start)
    }

    fn lines(&self) -> impl Iterator<Item = u32> {
        self.spans.iter().filter_map(Span::in_submission).map(|span| span.line_start)
    }

    pub fn reaches_past(&self, lines: u32) -> bool {
        self.spans.iter().filter_map(Span::in_submission).any(|span| span.line_end > lines)
    }
}

/// The errors that have a place in the student's file. If there are none, gives whatever else
/// `rustc` said.
pub fn placed_errors(printed: &str) -> Result<Vec<Diagnostic>, String> {
    let mut said = Vec::new();
    let mut errors = Vec::new();
    for line in printed.lines() {
        match serde_json::from_str::<Diagnostic>(line) {
            Ok(error) if error.level == "error" && error.line().is_some() => errors.push(error),
            Ok(other)
                if other.level.starts_with("error") && !other.message.starts_with("aborting") =>
            {
                said.push(other.message)
            }
            Ok(_) => {}
            Err(_) => said.push(line.to_owned()),
        }
    }
    if errors.is_empty() { Err(said.join("\n")) } else { Ok(errors) }
}

pub fn source_errors(errors: Vec<Diagnostic>, source: &Source) -> Vec<SourceError> {
    let error = |error: Diagnostic| {
        let shown = error.rendered.as_deref().unwrap_or(&error.message).replace(FILE, &source.name);
        SourceError {
            line: error.line(),
            other_lines: error.lines().collect(),
            shown: text::shorten(shown.trim_end(), 4000),
            message: text::shorten(&error.message, 400),
        }
    };
    errors.into_iter().take(MOST_ERRORS).map(error).collect()
}
