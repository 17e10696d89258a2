//! A source's tokens, without its test code, and with its brackets paired.

use std::ops::Range;

use super::Source;
use super::lexer::Token;

/// It is safe to ask about any index: past either end there are empty tokens.
pub struct Tokens {
    tokens: Vec<Token>,
    /// For a bracket, the index of its partner; for any other token, its own.
    partners: Vec<usize>,
    /// For each token, the index of the bracket that opens its group.
    openers: Vec<Option<usize>>,
}

impl Tokens {
    pub fn of(source: &Source) -> Self {
        let syntax = source.language;
        let all = Self::paired(syntax.lex(&source.text));
        let mut kept = Vec::with_capacity(all.len());
        let mut at = 0;
        while at < all.len() {
            match syntax.end_of_test_code(&all, at) {
                Some(end) => at = end,
                None => {
                    kept.push(all.tokens[at].clone());
                    at += 1;
                }
            }
        }
        Self::paired(kept)
    }

    fn paired(tokens: Vec<Token>) -> Self {
        let mut partners: Vec<usize> = (0..tokens.len()).collect();
        let (mut open, mut openers) = (Vec::new(), Vec::with_capacity(tokens.len()));
        for (at, token) in tokens.iter().enumerate() {
            openers.push(open.last().copied());
            match token.text.as_str() {
                "(" | "[" | "{" => open.push(at),
                ")" | "]" | "}" => {
                    if let Some(partner) = open.pop() {
                        partners.swap(at, partner);
                    }
                }
                _ => {}
            }
        }
        Self { tokens, partners, openers }
    }

    pub fn len(&self) -> usize {
        self.tokens.len()
    }

    pub fn text(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| &token.text)
    }

    /// The token `back` places before this one.
    pub fn before(&self, at: usize, back: usize) -> &str {
        self.text(at.wrapping_sub(back))
    }

    /// Where the tokens from `first` to `last` are in the source.
    pub fn span(&self, first: usize, last: usize) -> Range<usize> {
        let token = |at: usize| self.tokens.get(at).or(self.tokens.last());
        token(first).map_or(0, |token| token.span.start)
            ..token(last).map_or(0, |token| token.span.end)
    }

    pub fn is(&self, at: usize, text: &str) -> bool {
        self.text(at) == text
    }

    pub fn is_word(&self, at: usize) -> bool {
        self.text(at).starts_with(|ch: char| ch.is_alphabetic() || ch == '_')
    }

    pub fn matches(&self, at: usize, run: &[&str]) -> bool {
        run.iter().enumerate().all(|(offset, text)| self.is(at.wrapping_add(offset), text))
    }

    pub fn partner(&self, at: usize) -> usize {
        self.partners.get(at).copied().unwrap_or(at)
    }

    /// The tokens between the bracket at `open` and its partner.
    pub fn inside(&self, open: usize) -> Range<usize> {
        open + 1..self.partner(open).max(open + 1)
    }

    /// The bracket that opens the group around this token.
    pub fn opener(&self, at: usize) -> Option<usize> {
        *self.openers.get(at)?
    }

    /// The index of the bracket that closes the group around this token, or else the end.
    pub fn end_of_group(&self, at: usize) -> usize {
        self.opener(at).map_or(self.len(), |open| self.partner(open))
    }

    /// What is between the bracket at `open` and its partner, split at the commas.
    pub fn arguments(&self, open: usize) -> Vec<Range<usize>> {
        let Range { mut start, end } = self.inside(open);
        let commas = self.all_siblings(start).take_while(|&at| at < end);
        let ends = commas.filter(|&at| self.is(at, ",")).chain([end]);
        let parts = ends.map(|end| std::mem::replace(&mut start, end + 1)..end);
        parts.filter(|part| !part.is_empty()).collect()
    }

    /// Whether the token follows a `.` that is not part of a range's `..`.
    pub fn is_member(&self, at: usize) -> bool {
        self.before(at, 1) == "." && self.before(at, 2) != "."
    }

    /// Whether the token follows a `::`.
    pub fn ends_a_path(&self, at: usize) -> bool {
        self.matches(at.wrapping_sub(2), &[":", ":"])
    }

    /// Whether arguments follow the token, perhaps after Rust's `::<…>`.
    pub fn is_call(&self, at: usize) -> bool {
        self.is(at + 1, "(") || self.matches(at + 1, &[":", ":", "<"])
    }

    /// The indexes from `at` to the end of its group, stepping over the groups within. It stops
    /// after more tokens than any real statement has, so that no source makes the rules slow.
    pub fn siblings(&self, at: usize) -> impl Iterator<Item = usize> {
        self.all_siblings(at).take(400)
    }

    /// Like [`siblings`](Self::siblings), however many there are.
    pub fn all_siblings(&self, at: usize) -> impl Iterator<Item = usize> {
        let steps = std::iter::successors(Some(at), |&at| self.partner(at).max(at).checked_add(1));
        steps.take_while(|&at| at < self.len() && self.partner(at) >= at)
    }

    /// The first of `texts` among the siblings from `at`.
    pub fn seek(&self, at: usize, texts: &[&str]) -> Option<usize> {
        self.siblings(at).find(|&at| texts.contains(&self.text(at)))
    }

    /// Whether these tokens stand together anywhere.
    pub fn contains(&self, run: &[&str]) -> bool {
        (0..self.len()).any(|at| self.matches(at, run))
    }

    /// Whether the token is one of the names, and is called or passed on by its path.
    pub fn is_use_of(&self, at: usize, names: &[&str]) -> bool {
        names.contains(&self.text(at)) && (self.is(at + 1, "(") || self.ends_a_path(at))
    }

    /// The index after the declaration, field or match arm that begins at `start`. A comma ends it,
    /// unless one of the `keywords` came first, after which a comma may stand among generics.
    pub fn end_of_item(&self, start: usize, keywords: &[&str]) -> Option<usize> {
        let first = self.seek(start, &[keywords, &[",", ";", "{"]].concat())?;
        let last = if self.is_word(first) { self.seek(first, &[";", "{"])? } else { first };
        Some(self.partner(last) + 1)
    }
}
