//! Reads the compiler's errors, and adds advice to those that come from grading one file alone.

use crate::contract::{GivenClass, OwnTypes};
use crate::files;
use crate::scan::{Outline, Source, SourceError};
use crate::toolchain::server::parts_of_error;

/// The end of the advice on an error that concerns one of the course's classes.
pub const AS_GIVEN: &str = "counts as your instructor wrote it, whatever your own copy has.";

/// What was compiled.
pub struct Compiled<'a> {
    /// The source as it was handed in.
    pub source: &'a Source,
    pub given_class: Option<&'a GivenClass>,
    pub course: &'a OwnTypes,
}

/// The error's column is counted from the end of its line.
pub fn source_error(error: &str, compiled: &Compiled<'_>) -> SourceError {
    let (source, (line, from_end, words)) = (compiled.source, parts_of_error(error));
    let (message, notes) = words.split_once('\n').unwrap_or((words, ""));
    let Some(span) = source.span_of_line(line.min(source.text.lines().count() as u32)) else {
        return SourceError::without_place(words);
    };
    let from_right = source.text[span.clone()].char_indices().rev().take(from_end).last();
    let at = from_right.map_or(span.end, |(offset, _)| span.start + offset);
    let mut error = source.error_at(at..at, message, "");
    error.shown.extend(notes.lines().map(|note| format!("\n{note}")));
    if let Some(advice) = advice_on_other_files(message, notes, compiled) {
        error.advise(&advice);
    }
    error
}

/// A missing class may be in another file of the student's, which their own `javac` finds.
fn advice_on_other_files(message: &str, notes: &str, compiled: &Compiled<'_>) -> Option<String> {
    let source = compiled.source;
    let note = |label: &str| notes.lines().find_map(|line| line.trim().strip_prefix(label));
    let only = format!("Only one file is graded, {}.", files::name(source.name.as_ref()));
    let is_about = |class: &str| {
        let names_it = |text: &str| {
            text.split(|ch: char| !ch.is_alphanumeric() && ch != '_').any(|word| word == class)
        };
        ["constructor", "private access", "cannot infer", "final variable"]
            .iter()
            .any(|words| message.contains(words))
            && names_it(message)
            || note("location:").is_some_and(names_it)
    };
    if let Some(name) = compiled.course.given_classes.iter().find(|name| is_about(name)) {
        return Some(format!("`{name}` {AS_GIVEN}"));
    } else if let Some(GivenClass { name, .. }) = compiled.given_class
        && is_about(name)
        && !Outline::of(source).has_container(name)
    {
        return Some(format!(
            "{only} It gets gretel's own `{name}`, with the handout's methods. To use yours, move it into this file."
        ));
    }
    let package =
        message.strip_prefix("package ").and_then(|rest| rest.strip_suffix(" does not exist"));
    let name = package.or(note("symbol:").and_then(|symbol| symbol.split_whitespace().nth(1)))?;
    let is_class_name = name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
    (is_class_name || package.is_some())
        .then(|| format!("{only} If `{name}` is in another file of yours, move it into this one. If it is one of Java's, import it."))
}
