//! Text to add around a source's tokens.

use std::cmp::Reverse;
use std::ops::Range;

use crate::scan::Outline;

pub struct Edits<'a> {
    outline: &'a Outline<'a>,
    /// The offset of each line end.
    line_ends: Vec<usize>,
    insertions: Vec<(usize, Rank, String)>,
}

/// Sorts the insertions at one offset so that they nest. The first number is the offset of the
/// other end, and the second says which was added first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    After(usize),
    Closes(Reverse<(usize, usize)>),
    Opens(Reverse<usize>, usize),
}

impl<'a> Edits<'a> {
    pub fn new(outline: &'a Outline<'a>) -> Self {
        let line_ends = outline.source.text.match_indices('\n').map(|(at, _)| at).collect();
        Self { outline, line_ends, insertions: Vec::new() }
    }

    /// The line of a token.
    pub fn line(&self, at: usize) -> usize {
        let offset = self.outline.tokens.span(at, at).start;
        1 + self.line_ends.partition_point(|&end| end < offset)
    }

    pub fn after(&mut self, at: usize, text: String) {
        let offset = self.outline.tokens.span(at, at).end;
        self.insertions.push((offset, Rank::After(self.insertions.len()), text));
    }

    /// Of two wrappers around the same tokens, the one that is added first goes outside.
    pub fn wrap(&mut self, tokens: Range<usize>, opening: String, closing: &str) {
        if tokens.is_empty() {
            return;
        }
        let Range { start, end } = self.outline.tokens.span(tokens.start, tokens.end - 1);
        let number = self.insertions.len();
        self.insertions.push((start, Rank::Opens(Reverse(end), number), opening));
        self.insertions.push((end, Rank::Closes(Reverse((start, number))), closing.to_owned()));
    }

    pub fn apply(mut self) -> String {
        self.insertions.sort();
        let (source, mut text, mut done) = (&self.outline.source.text, String::new(), 0);
        for (offset, _, inserted) in self.insertions {
            text += &source[done..offset];
            text += &inserted;
            done = offset;
        }
        text + &source[done..]
    }
}
