//! The types that a function may take and give, with a file for each.
//!
//! That file has the type's spellings, a [`Domain`] that makes inputs of it, and a [`Datum`] that
//! sends, shrinks, compares and prints one value. This file only lists the types.

mod arrangement;
mod boolean;
mod chain;
mod character;
mod cycle;
mod decode;
mod domain;
mod float;
mod grid;
mod integer;
mod list;
mod map;
mod notation;
mod numerals;
mod outcome;
mod reader;
mod set;
#[cfg(test)]
mod tests;
mod text;
mod tree;
mod tuple;

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize};

pub use character::spell_letters;
pub use decode::unpacked;
pub use domain::{Domain, Place};
pub use list::{joined, with_one_smaller};
pub use notation::in_notation;
pub use reader::Reader;
pub use text::is_close as is_close_text;
pub use tree::Form;

use crate::lang::Language;
use crate::slot::wire::{WireForm, tag};

/// Nothing deeper is read. A level of a tree counts 1, and any other nesting counts [`NESTING`].
const DEEPEST: usize = 512;
const NESTING: usize = 48;

/// A type, with the range of it that inputs are drawn from.
#[derive(Debug, Clone, PartialEq)]
pub enum Type {
    Integer(integer::Integers),
    Float(float::Floats),
    Boolean(boolean::Booleans),
    Character(character::Letters),
    Text(text::Texts),
    List(list::Lists),
    Grid(grid::Grids),
    Set(set::Sets),
    /// The item of a set that is a map.
    Entry(map::Entries),
    Tuple(tuple::Tuples),
    Outcome(outcome::Outcomes),
    Chain(chain::Chains),
    Tree(tree::Trees),
}

macro_rules! domain_of {
    ($type:expr) => {
        match $type {
            Type::Integer(domain) => domain,
            Type::Float(domain) => domain,
            Type::Boolean(domain) => domain,
            Type::Character(domain) => domain,
            Type::Text(domain) => domain,
            Type::List(domain) => domain,
            Type::Grid(domain) => domain,
            Type::Set(domain) => domain,
            Type::Entry(domain) => domain,
            Type::Tuple(domain) => domain,
            Type::Outcome(domain) => domain,
            Type::Chain(domain) => domain,
            Type::Tree(domain) => domain,
        }
    };
}

impl Deref for Type {
    type Target = dyn Domain;

    fn deref(&self) -> &Self::Target {
        domain_of!(self)
    }
}

impl DerefMut for Type {
    fn deref_mut(&mut self) -> &mut Self::Target {
        domain_of!(self)
    }
}

impl Type {
    /// The type that a name stands for. `parts` are the types in its brackets.
    pub fn spelled(language: Language, name: &str, parts: &[Self]) -> Option<Self> {
        let simple =
            [integer::spelled, float::spelled, boolean::spelled, character::spelled, text::spelled];
        let compound =
            [list::spelled, set::spelled, map::spelled, tuple::spelled, outcome::spelled];
        match parts {
            [] => simple.iter().find_map(|spelled| spelled(language, name)),
            _ => compound.iter().find_map(|spelled| spelled(language, name, parts)),
        }
    }

    /// The type of the innermost items, or else the type itself.
    pub fn leaf(&self) -> &Self {
        self.item().map_or(self, Self::leaf)
    }

    /// Whether it, or any type within it, is such a one.
    pub fn has(&self, is_wanted: fn(&Self) -> bool) -> bool {
        is_wanted(self) || self.parts().iter().any(|part| part.has(is_wanted))
    }

    pub fn is_nodes(&self) -> bool {
        matches!(self, Self::Chain(_) | Self::Tree(_))
    }

    /// Whether the two differ at most in the width of their numbers, and in whether they may be empty.
    pub fn is_like(&self, other: &Self) -> bool {
        self.is_like_unless(other, |_, _| false)
    }

    /// The same, but that it has a string wherever the other has a character, and nowhere else.
    pub fn has_text_for_characters_of(&self, other: &Self) -> bool {
        let stands_for =
            |one: &Self, other: &Self| matches!((one, other), (Self::Text(_), Self::Character(_)));
        !self.is_like(other)
            && !other.has(|kind| matches!(kind, Self::Text(_)))
            && self.is_like_unless(other, stands_for)
    }

    fn is_like_unless(&self, other: &Self, is_excused: fn(&Self, &Self) -> bool) -> bool {
        let outside = |kind: &Self| {
            let is_binary = matches!(kind, Self::Tree(trees) if trees.form.is_binary);
            (std::mem::discriminant(kind), is_binary, kind.parts().len())
        };
        is_excused(self, other)
            || outside(self) == outside(other)
                && self
                    .parts()
                    .iter()
                    .zip(other.parts())
                    .all(|(one, other)| one.is_like_unless(other, is_excused))
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Value {
    Integer(i128),
    Huge(integer::Huge),
    Float(f64),
    Boolean(bool),
    Character(char),
    Text(String),
    List(Vec<Value>),
    Set(set::Members),
    Entry(map::Entry),
    Tuple(tuple::Fields),
    Outcome(outcome::Outcome),
    Chain(chain::Chain),
    Tree(tree::Node),
    Cycle(cycle::Cycle),
    /// It is also the linked list, and the tree, that has no node.
    Null,
}

/// One value of a type.
pub trait Datum: fmt::Debug {
    /// Adds its wire form, which the harnesses read.
    fn encode(&self, words: &mut Vec<u32>);

    /// A rough measure, by which inputs are put in order.
    fn size(&self) -> u64 {
        0
    }

    /// What it is sorted by, before its printed form.
    fn number(&self) -> f64 {
        0.0
    }

    /// The values that are a step smaller, with the biggest steps first.
    fn smaller(&self) -> Vec<Value> {
        Vec::new()
    }

    /// Whether an answer that is not equal to this one is right all the same.
    fn is_close(&self, _actual: &Value, _tolerance: f64) -> bool {
        false
    }

    /// Prints it as [`Reader`] reads it.
    fn print(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{self:?}")
    }

    /// The values that it is made of.
    fn parts(&self) -> &[Value] {
        &[]
    }
}

impl Datum for () {
    fn encode(&self, words: &mut Vec<u32>) {
        self.write(words);
    }

    fn print(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("null")
    }
}

impl Deref for Value {
    type Target = dyn Datum;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Integer(datum) => datum,
            Self::Huge(datum) => datum,
            Self::Float(datum) => datum,
            Self::Boolean(datum) => datum,
            Self::Character(datum) => datum,
            Self::Text(datum) => datum,
            Self::List(datum) => datum,
            Self::Set(datum) => datum,
            Self::Entry(datum) => datum,
            Self::Tuple(datum) => datum,
            Self::Outcome(datum) => datum,
            Self::Chain(datum) => datum,
            Self::Tree(datum) => datum,
            Self::Cycle(datum) => datum,
            Self::Null => &(),
        }
    }
}

impl Value {
    pub fn size_of(values: &[Self]) -> u64 {
        values.iter().map(|value| value.size()).fold(0, u64::saturating_add)
    }

    pub fn length_of(values: &[Self]) -> usize {
        values.iter().filter_map(Self::length).sum()
    }

    /// Numbers and texts are sorted as a program sorts them, and other values by their printed forms.
    pub fn order(&self, other: &Self) -> Ordering {
        let rank = |value: &Self| match value {
            Self::Integer(number) => (*number, String::new()),
            Self::Character(letter) => (0, letter.to_string()),
            Self::Text(text) => (0, text.clone()),
            _ => (0, value.to_string()),
        };
        self.number().total_cmp(&other.number()).then_with(|| rank(self).cmp(&rank(other)))
    }

    /// How many items, characters or nodes it has. A grid has its rows.
    pub fn length(&self) -> Option<usize> {
        match self {
            Self::Text(text) => Some(text.chars().count()),
            Self::List(_) | Self::Set(_) | Self::Chain(_) | Self::Null => Some(self.parts().len()),
            Self::Tree(root) => Some(root.count()),
            _ => None,
        }
    }

    /// What a search might look for in it: its items, its keys, or the items of its nodes.
    pub fn contents(&self) -> Vec<&Self> {
        match (self, self.as_node()) {
            (_, Some((item, children))) => {
                [item].into_iter().chain(children.iter().flat_map(Self::contents)).collect()
            }
            (Self::Set(_), _) => self.parts().iter().map(Self::key).collect(),
            _ => self.parts().iter().collect(),
        }
    }

    /// The key of an entry, or the first field of a tuple. Any other value is its own.
    fn key(&self) -> &Self {
        self.parts()
            .first()
            .filter(|_| matches!(self, Self::Entry(_) | Self::Tuple(_)))
            .unwrap_or(self)
    }

    /// Whether `other` is this value, a part of it at any depth, or the end of a linked list in it.
    pub fn includes(&self, other: &Self) -> bool {
        let is_end = matches!((self, other), (Self::Chain(_), Self::Chain(_)))
            && self.parts().ends_with(other.parts());
        self == other || is_end || self.parts().iter().any(|part| part.includes(other))
    }

    /// Whether `actual` is a right answer where this one is expected.
    pub fn accepts(&self, actual: &Self, tolerance: f64) -> bool {
        self == actual || self.is_close(actual, tolerance)
    }

    fn accept_all(expected: &[Self], actual: &[Self], tolerance: f64) -> bool {
        expected.len() == actual.len()
            && expected.iter().zip(actual).all(|(ours, theirs)| ours.accepts(theirs, tolerance))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.print(out)
    }
}

impl From<Value> for String {
    fn from(value: Value) -> Self {
        value.to_string()
    }
}

impl TryFrom<String> for Value {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Reader::whole_value(&text)
    }
}
