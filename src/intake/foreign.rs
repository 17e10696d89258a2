//! Files that are handed in by mistake for a source, and what to call them.

use itertools::Itertools;

use super::archive::Archive;
use super::item::{Body, Item};
use crate::contract::Contracts;
use crate::lang::Language;
use crate::scan::Source;
use crate::text;

const CLASS: &str = "a compiled Java class, ";
const PYTHON: &str = "Python, ";
const DOCUMENT: &str = "a document, ";
pub const SUPPLIED_CLASS: &str = "a class that gretel supplies, with no solver in it";
const MOST_NAMED: usize = 10;

/// `what` is one of the kinds above, or is empty.
fn other(what: &str, known: Contracts) -> Body {
    Body::Other(format!("{what}not {}", Language::a_file_of(known.languages())))
}

/// A file of this name, which is not read.
pub fn other_by_name(name: &str, known: Contracts) -> Body {
    let what = match ending(name).as_deref() {
        Some("class" | "jar") => CLASS,
        Some("py") => PYTHON,
        Some("pdf" | "doc" | "docx" | "rtf") => DOCUMENT,
        _ => "",
    };
    other(what, known)
}

/// Whether it is a program that gretel does not grade, and so somebody's attempt at the task.
pub fn is_program(item: &Item) -> bool {
    matches!(&item.body, Body::Other(reason) if reason.starts_with(CLASS) || reason.starts_with(PYTHON))
}

fn is_in_known_language(name: &str, known: Contracts) -> bool {
    Language::of_name(name).is_some_and(|named| known.languages().contains(&named))
}

pub fn takes_python(known: Contracts) -> bool {
    known.languages().contains(&Language::Python)
}

/// The name's ending, in lower case. In `a@x.edu_3_maze`, what follows the dot is not an ending.
fn ending(name: &str) -> Option<String> {
    let ending = name.rsplit_once('.')?.1;
    ending.chars().all(char::is_alphanumeric).then(|| ending.to_lowercase())
}

/// Some editors add `.txt` to a name.
pub fn is_named_as_source(name: &str, known: Contracts) -> bool {
    is_in_known_language(name.to_lowercase().trim_end_matches(".txt"), known)
}

pub fn may_be_text(name: &str) -> bool {
    ending(name).is_none_or(|ending| ending == "txt")
}

/// These formats are zips, but nobody hands in a solution that way.
pub fn is_zipped_document(name: &str) -> bool {
    let endings = ["docx", "xlsx", "pptx", "odt", "ods", "odp", "pages", "numbers", "key", "jar"];
    ending(name).is_some_and(|ending| endings.contains(&ending.as_str()))
}

/// A platform may rename whatever is handed in, so the content decides.
pub fn source_or_other(name: &str, bytes: &[u8], known: Contracts) -> Body {
    if let Some(reason) = Archive::other_kind(bytes) {
        return Body::Unopened(reason);
    }
    let source = match bytes {
        [0xca, 0xfe, 0xba, 0xbe, ..] => return other(CLASS, known),
        [b'%', b'P', b'D', b'F', ..] | [b'{', b'\\', b'r', b't', b'f', ..] => {
            return other(DOCUMENT, known);
        }
        _ => Source::new(name, bytes, known),
    };
    match is_python(&source.text) {
        true if takes_python(known) => {
            Body::Source(Source { language: Language::Python, ..source }.into())
        }
        true => other(PYTHON, known),
        false
            if is_in_known_language(name, known)
                || source.language == Language::Python
                || source.text.contains('{') =>
        {
            Body::Source(source.into())
        }
        false => other_by_name(name, known),
    }
}

/// Rust or Java may have pseudocode in a comment, but then it has other lines too.
fn is_python(text: &str) -> bool {
    let lines = || text.lines().map(str::trim);
    lines().any(|line| line.starts_with("def ") && line.ends_with(':'))
        && !lines().any(|line| line.ends_with(';') || line.ends_with(") {"))
}

/// Names what was handed in, for a student among whose files there is no solution.
pub fn other_files(items: &[Item]) -> Vec<String> {
    describe_files(items.iter().filter_map(name_and_reason))
}

/// An item's name, and why it is not a solution.
pub(super) fn name_and_reason(item: &Item) -> Option<(&str, &str)> {
    let reason = match &item.body {
        Body::Source(_) => SUPPLIED_CLASS,
        Body::Clutter => return None,
        _ => item.reason_not_read()?,
    };
    Some((item.path.last()?.as_str(), reason))
}

/// Describes files, given each one's name and the reason why it is not a solution.
pub fn describe_files<'a>(files: impl Iterator<Item = (&'a str, &'a str)>) -> Vec<String> {
    let mut named: Vec<String> =
        files.map(|(name, reason)| format!("{} ({reason})", text::shorten(name, 80))).collect();
    if named.len() > MOST_NAMED {
        let more = named.split_off(MOST_NAMED).len();
        named.push(format!("and {more} more"));
    }
    named
}

/// `other_files` is as [`other_files`] gives it.
pub fn no_solution(other_files: &[String], languages: impl Iterator<Item = Language>) -> String {
    let words = format!(
        "no {} solution was found",
        text::listed(&languages.map(|each| each.to_string()).collect_vec(), "or")
    );
    if other_files.is_empty() {
        words
    } else {
        format!("{words} among these files: {}", other_files.join(", "))
    }
}
