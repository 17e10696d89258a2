//! Files that are handed in by mistake for a source, and what to call them.

use super::{Body, Item};
use crate::scan::{Language, Source};
use crate::text;

const CLASS: &str = "a compiled Java class, not a .rs or .java file";
const PYTHON: &str = "Python, not a .rs or .java file";
const DOCUMENT: &str = "a document, not a .rs or .java file";
const OTHER: &str = "not a .rs or .java file";
const MOST_NAMED: usize = 10;

/// Why a file of this name is not read.
pub fn reason_by_name(lowercase: &str) -> &'static str {
    match lowercase.rsplit_once('.').map(|(_, ending)| ending) {
        Some("class" | "jar") => CLASS,
        Some("py") => PYTHON,
        Some("pdf" | "doc" | "docx" | "rtf") => DOCUMENT,
        _ => OTHER,
    }
}

/// A platform may rename whatever is handed in, so the content decides.
pub fn source_or_other(name: &str, bytes: &[u8]) -> Body {
    let reason = match bytes {
        [0xca, 0xfe, 0xba, 0xbe, ..] => CLASS,
        [b'%', b'P', b'D', b'F', ..] | [b'{', b'\\', b'r', b't', b'f', ..] => DOCUMENT,
        _ => {
            let source = Source::new(name, bytes);
            let is_named_as_source = Language::of_name(name).is_some();
            if is_python(&source.text) {
                PYTHON
            } else if is_named_as_source || source.text.contains('{') {
                return Body::Source(source);
            } else {
                reason_by_name(&name.to_lowercase())
            }
        }
    };
    Body::Unread(reason.to_owned())
}

/// Rust or Java may have pseudocode in a comment, but then it has other lines too.
fn is_python(text: &str) -> bool {
    let lines = || text.lines().map(str::trim);
    lines().any(|line| line.starts_with("def ") && line.ends_with(':'))
        && !lines().any(|line| line.ends_with(';') || line.ends_with(") {"))
}

/// Names what was handed in, for a student among whose files there is no solution.
pub fn other_files<'a>(items: impl IntoIterator<Item = &'a Item>) -> Vec<String> {
    let describe = |item: &Item| {
        let reason = match &item.body {
            Body::Unread(reason) => reason,
            Body::Source(_) => "a class that gretel supplies, with no solver in it",
            Body::Metadata(_) | Body::Folder | Body::Clutter => return None,
        };
        Some(format!("{} ({reason})", text::shorten(item.path.last()?, 80)))
    };
    let mut named: Vec<String> = items.into_iter().filter_map(describe).collect();
    if named.len() > MOST_NAMED {
        let more = named.split_off(MOST_NAMED).len();
        named.push(format!("and {more} more"));
    }
    named
}

/// `other_files` is as [`other_files`] gives it.
pub fn no_solution(other_files: &[String]) -> String {
    let words = "no Rust or Java solution was found";
    if other_files.is_empty() {
        words.to_owned()
    } else {
        format!("{words} among these files: {}", other_files.join(", "))
    }
}
