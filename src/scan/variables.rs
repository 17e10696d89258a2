//! The parameters and local variables of a source, and which of them a word names.

use std::collections::HashMap;
use std::ops::Range;

use super::{Outline, Tokens};

/// Only this many earlier variables of one name are looked at, so that no source makes the rules
/// slow.
const MOST_SHADOWED: usize = 64;

pub struct Variable {
    /// The index of its name, where it is declared.
    pub at: usize,
    /// The tokens that it gets its first value from.
    pub value: Range<usize>,
    /// For a parameter: its function's index, and its place among the parameters.
    pub parameter: Option<(usize, usize)>,
    /// The tokens in which the name refers to this variable.
    pub scope: Range<usize>,
}

pub struct Variables<'a> {
    tokens: &'a Tokens,
    /// In the order of their declarations.
    by_name: HashMap<&'a str, Vec<Variable>>,
}

impl<'a> Variables<'a> {
    pub fn of(outline: &'a Outline<'_>) -> Self {
        let tokens = &outline.tokens;
        let mut all: Vec<Variable> = parameters(outline);
        for at in (0..tokens.len()).filter(|&at| outline.owner(at).is_some()) {
            all.extend(outline.syntax().locals(tokens, at).unwrap_or_default());
        }
        all.sort_by_key(|variable| variable.at);
        let mut by_name: HashMap<&str, Vec<Variable>> = HashMap::new();
        for variable in all {
            by_name.entry(tokens.text(variable.at)).or_default().push(variable);
        }
        Self { tokens, by_name }
    }

    pub fn all(&self) -> impl Iterator<Item = &Variable> {
        self.by_name.values().flatten()
    }

    /// The variable that the word at `at` names or declares. `None` for a field, or anything else.
    pub fn at(&self, at: usize) -> Option<&Variable> {
        self.find(self.tokens.text(at), at).filter(|_| !self.tokens.is_member(at))
    }

    /// Whether the word is neither a variable nor the label of a field, as `row` is in `row: 1`.
    pub fn is_free_name(&self, at: usize) -> bool {
        let is_field_label = self.tokens.is(at + 1, ":") && !self.tokens.is_call(at);
        self.at(at).is_none() && !is_field_label
    }

    /// The variable that `name` would mean at this token.
    pub fn find(&self, name: &str, at: usize) -> Option<&Variable> {
        let namesakes = self.by_name.get(name)?;
        let above = &namesakes[..namesakes.partition_point(|variable| variable.at <= at)];
        let mut nearest = above.iter().rev().take(MOST_SHADOWED);
        nearest.find(|variable| variable.at == at || variable.scope.contains(&at))
    }
}

fn parameters(outline: &Outline<'_>) -> Vec<Variable> {
    let tokens = &outline.tokens;
    let mut found = Vec::new();
    for (index, function) in outline.functions.iter().enumerate() {
        for (place, parameter) in function.parameters.iter().flatten().cloned().enumerate() {
            let names = outline.syntax().parameter_names(tokens, parameter);
            found.extend(names.into_iter().map(|at| Variable {
                at,
                value: at..at,
                parameter: Some((index, place)),
                scope: function.body.clone(),
            }));
        }
    }
    found
}
