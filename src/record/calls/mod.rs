//! The calls that a solver made on one input, whatever its exercise and language.
//!
//! They are as untrusted as the rest of the log. A submission that could not be instrumented has
//! none, and a long run has only its first ones.

mod builder;
mod parting;
mod recursion;
#[cfg(test)]
mod tests;

use std::fmt;
use std::ops::Range;

pub(super) use builder::CallsBuilder;
pub use parting::Parting;

use crate::lang::Language;
use crate::text;
use crate::value::in_notation;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Calls {
    /// In the order in which they began.
    entries: Vec<Entry>,
    /// Holds the texts of all the entries.
    texts: String,
    /// For each move that was made before the record was cut, the call that made it.
    movers: Vec<Option<usize>>,
    /// The innermost call that had not returned when the record ended.
    unfinished: Option<usize>,
    is_cut: bool,
    /// The language in whose notation the calls are shown, if that is known.
    pub language: Option<Language>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Entry {
    text: Range<usize>,
    declared_on: u32,
    called_from: u32,
    caller: Option<usize>,
    depth: usize,
    moves: Range<usize>,
    /// The line that returned, and the text of the value.
    returned: Option<(u32, Range<usize>)>,
}

impl Calls {
    pub const NONE: &Self = &Self {
        entries: Vec::new(),
        texts: String::new(),
        movers: Vec::new(),
        unfinished: None,
        is_cut: false,
        language: None,
    };

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Call<'_>> {
        (0..self.entries.len()).map(|number| self.get(number))
    }

    /// `number` must be that of one of these calls.
    pub fn get(&self, number: usize) -> Call<'_> {
        Call { calls: self, number }
    }

    /// Whether every call of the run is here.
    pub fn is_complete(&self) -> bool {
        !self.entries.is_empty() && !self.is_cut
    }

    /// Whether the run made more calls than there was room for.
    pub fn is_cut(&self) -> bool {
        self.is_cut
    }

    /// The call that made the move with this index.
    pub fn mover(&self, at: usize) -> Option<Call<'_>> {
        self.movers.get(at)?.map(|number| self.get(number))
    }

    /// The calls that began once this many moves had been made, in order.
    pub fn begun_after(&self, moves: usize) -> impl Iterator<Item = Call<'_>> {
        let first = self.entries.partition_point(|entry| entry.moves.start < moves);
        (first..self.entries.len()).map(|number| self.get(number))
    }

    /// The innermost call that was under way when the run crashed, or when the record was cut.
    pub fn unfinished(&self) -> Option<Call<'_>> {
        self.unfinished.map(|number| self.get(number))
    }
}

/// One call of one of the student's functions.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    calls: &'a Calls,
    /// How many calls began before it.
    pub number: usize,
}

impl<'a> Call<'a> {
    fn entry(self) -> &'a Entry {
        &self.calls.entries[self.number]
    }

    fn text(self) -> &'a str {
        &self.calls.texts[self.entry().text.clone()]
    }

    pub fn name(self) -> &'a str {
        self.text().split('(').next().unwrap_or_default()
    }

    /// Its simple arguments, as in `1, 2`. The others are left out.
    pub fn arguments(self) -> &'a str {
        let rest = self.text().split_once('(').map_or("", |(_, rest)| rest);
        rest.strip_suffix(')').unwrap_or(rest)
    }

    pub fn declared_on(self) -> Option<u32> {
        known(self.entry().declared_on)
    }

    /// The line that made the call.
    pub fn line(self) -> Option<u32> {
        known(self.entry().called_from)
    }

    pub fn return_line(self) -> Option<u32> {
        self.entry().returned.as_ref().and_then(|&(line, _)| known(line))
    }

    /// What it returned. That is empty for no value, and `…` for one that is not simple.
    pub fn value(self) -> Option<&'a str> {
        self.entry().returned.as_ref().map(|(_, value)| &self.calls.texts[value.clone()])
    }

    /// The same, for a student to read.
    pub fn shown_value(self) -> Option<String> {
        self.value().map(|value| self.shown(value))
    }

    fn shown(self, text: &str) -> String {
        self.calls.language.map_or_else(|| text.to_owned(), |language| in_notation(language, text))
    }

    /// The indexes of the moves that were made while it was under way.
    pub fn moves(self) -> Range<usize> {
        self.entry().moves.clone()
    }

    pub fn caller(self) -> Option<Self> {
        self.entry().caller.map(|number| self.calls.get(number))
    }

    /// How many calls were under way when it began.
    pub fn depth(self) -> usize {
        self.entry().depth
    }

    /// This call, its caller, and so on outwards.
    pub fn stack(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |call| call.caller())
    }

    /// The calls that began while it was under way, in order.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        let later = (self.number + 1..self.calls.entries.len()).map(move |at| self.calls.get(at));
        later.take_while(move |call| call.depth() > self.depth())
    }

    /// The calls that it made itself, in order.
    pub fn callees(self) -> impl Iterator<Item = Self> {
        self.descendants().filter(move |call| call.depth() == self.depth() + 1)
    }

    /// Two functions may have one name, so their lines are compared too.
    pub fn has_function_of(self, other: Self) -> bool {
        self.declared_on() == other.declared_on() && self.name() == other.name()
    }
}

impl fmt::Display for Call<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Empty brackets would suggest that it has no arguments at all.
        out.write_str(&text::one_line(&self.shown(self.text().trim_end_matches("()"))))
    }
}

fn known(line: u32) -> Option<u32> {
    (line > 0).then_some(line)
}
