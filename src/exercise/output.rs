//! Compares `.out` texts. Line ends, a BOM, the final newline and trailing white space never matter.

use std::fmt;

use similar::ChangeTag;
use similar::algorithms::{Capture, Compact, Replace, myers};

use crate::text::{self, trimmed_lines};

#[derive(Debug, PartialEq, Eq)]
pub struct Difference {
    /// Both count from 1.
    line: usize,
    column: usize,
    expected: Option<char>,
    found: Option<char>,
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |ch: Option<char>| ch.map_or("nothing more".to_owned(), text::name_of);
        let Self { line, column, expected, found } = *self;
        write!(
            out,
            "line {line}, column {column}: expected {}, found {}",
            name(expected),
            name(found)
        )
    }
}

impl Difference {
    /// A sentence that quotes the differing line of `found`. It begins with a space, or is empty.
    pub fn quote_line_of(&self, found: &str) -> String {
        match trimmed_lines(found).nth(self.line - 1).filter(|line| !line.is_empty()) {
            Some(line) => {
                format!(" You wrote `{}` on that line.", text::one_line(&text::shorten(line, 60)))
            }
            None => String::new(),
        }
    }
}

pub fn first_difference(expected: &str, found: &str) -> Option<Difference> {
    let (mut expected, mut found) = (trimmed_lines(expected), trimmed_lines(found));
    for line in 1.. {
        let (ours, theirs) = match (expected.next(), found.next()) {
            (None, None) => break,
            (ours, theirs) => (ours.unwrap_or(""), theirs.unwrap_or("")),
        };
        if ours != theirs {
            let same = ours
                .chars()
                .zip(theirs.chars())
                .take_while(|(ours, theirs)| ours == theirs)
                .count();
            return Some(Difference {
                line,
                column: same + 1,
                expected: ours.chars().nth(same),
                found: theirs.chars().nth(same),
            });
        }
    }
    None
}

/// A diff of the part around the first difference: `-` is expected, `+` is found.
pub fn diff(expected: &str, found: &str) -> Option<String> {
    let first = first_difference(expected, found)?;
    let left = if first.column > 60 { first.column - 30 } else { 0 };
    let excerpt = |whole: &str| -> Vec<String> {
        let cut = |line: &str| {
            let part: String = line.chars().skip(left).take(73).collect();
            format!("{}{}\n", if left > 0 { "…" } else { "" }, text::shorten(&part, 72))
        };
        trimmed_lines(whole).skip(first.line.saturating_sub(3)).take(8).map(cut).collect()
    };
    let (ours, theirs) = (excerpt(expected), excerpt(found));
    // `TextDiff` would compile every one of its algorithms into gretel, which slows the build.
    let mut edits = Compact::new(Replace::new(Capture::new()), &ours, &theirs);
    let Ok(()) = myers::diff(&mut edits, &ours, 0..ours.len(), &theirs, 0..theirs.len());
    let edits = edits.into_inner().into_inner().into_ops();
    let signed = edits.iter().flat_map(|edit| edit.iter_changes(&ours, &theirs)).map(|change| {
        let sign = match change.tag() {
            ChangeTag::Delete => '-',
            ChangeTag::Insert => '+',
            ChangeTag::Equal => ' ',
        };
        format!("{sign} {}", text::printable(change.value_ref()))
    });
    Some(signed.collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_invisible_difference_is_named() {
        let difference = first_difference("true \ntrue false \n", "true\ntrue\u{a0}false").unwrap();
        assert_eq!(
            difference.to_string(),
            "line 2, column 5: expected a space, found a no-break space (U+00A0)"
        );
    }

    #[test]
    fn a_diff_shows_the_lines_around_the_first_difference() {
        let expected = "1\n2\n3\n4\n5\n6\n";
        assert_eq!(
            diff(expected, "1\n2\n3\nx\n5\n6\n7\n").unwrap(),
            "  2\n  3\n- 4\n+ x\n  5\n  6\n+ 7\n"
        );
    }

    #[test]
    fn only_trailing_white_space_is_forgiven() {
        assert_eq!(first_difference("a \nb \n", "a\t\nb\n\n\n"), None);
        assert!(first_difference("a\nb\n", "a\n\nb\n").is_some());
        assert!(first_difference("a\nb\n", "a\n").is_some());
    }
}
