//! Files that are handed in by mistake for a source, and what to call them.

use itertools::Itertools;

use super::archive::Archive;
use super::item::{Body, Item, OTHER};
use crate::contract::Contracts;
use crate::lang::{Language, a_source_file};
use crate::scan::Source;
use crate::text;

const CLASS: &str = concat!("a compiled Java class, not ", a_source_file!());
const PYTHON: &str = concat!("Python, not ", a_source_file!());
const DOCUMENT: &str = concat!("a document, not ", a_source_file!());
pub const SUPPLIED_CLASS: &str = "a class that gretel supplies, with no solver in it";
const MOST_NAMED: usize = 10;

/// Why a file of this name is not read.
pub fn reason_by_name(name: &str) -> &'static str {
    match ending(name).as_deref() {
        Some("class" | "jar") => CLASS,
        Some("py") => PYTHON,
        Some("pdf" | "doc" | "docx" | "rtf") => DOCUMENT,
        _ => OTHER,
    }
}

/// Whether it is a program that gretel does not grade, and so somebody's attempt at the task.
pub fn is_program(item: &Item) -> bool {
    matches!(item.body, Body::Other(CLASS | PYTHON))
}

/// The name's ending, in lower case. In `a@x.edu_3_maze`, what follows the dot is not an ending.
fn ending(name: &str) -> Option<String> {
    let ending = name.rsplit_once('.')?.1;
    ending.chars().all(char::is_alphanumeric).then(|| ending.to_lowercase())
}

/// Some editors add `.txt` to a name.
pub fn is_named_as_source(name: &str) -> bool {
    Language::of_name(name.to_lowercase().trim_end_matches(".txt")).is_some()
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
    Body::Other(match bytes {
        [0xca, 0xfe, 0xba, 0xbe, ..] => CLASS,
        [b'%', b'P', b'D', b'F', ..] | [b'{', b'\\', b'r', b't', b'f', ..] => DOCUMENT,
        _ => {
            let source = Source::new(name, bytes, known);
            if is_python(&source.text) {
                PYTHON
            } else if Language::of_name(name).is_some() || source.text.contains('{') {
                return Body::Source(source.into());
            } else {
                reason_by_name(name)
            }
        }
    })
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
pub fn no_solution(other_files: &[String]) -> String {
    let words = format!("no {} solution was found", Language::all().join(" or "));
    if other_files.is_empty() {
        words
    } else {
        format!("{words} among these files: {}", other_files.join(", "))
    }
}
