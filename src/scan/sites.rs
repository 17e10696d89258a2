//! The places at which a running program could choose among several texts.

use std::ops::Range;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Site {
    pub tokens: Range<usize>,
    pub role: Role,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Role {
    Condition,
    /// Any other expression, with the text of its type if the source states that.
    Value(Option<String>),
    /// One statement or several, with the last one's semicolon. A site with no tokens is a gap
    /// before a statement.
    Statement,
}

impl Site {
    pub fn gap(at: usize) -> Self {
        Self { tokens: at..at, role: Role::Statement }
    }

    /// Whether they overlap, and neither holds the other. Two pairs of statements may share one.
    pub fn crosses(&self, other: &Self) -> bool {
        let ends_within = |one: &Range<usize>, other: &Range<usize>| {
            one.start < other.start && other.start < one.end && one.end < other.end
        };
        ends_within(&self.tokens, &other.tokens) || ends_within(&other.tokens, &self.tokens)
    }
}
