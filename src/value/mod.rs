//! The types that a function may take and give, with a file for each.
//!
//! That file has the type's spellings, a [`Domain`] that makes inputs of it, and a [`Datum`] that
//! sends, shrinks, compares and prints one value. This file only lists the types.

mod arrangement;
mod boolean;
mod character;
mod domain;
mod float;
mod grid;
mod integer;
mod list;
mod numerals;
mod reader;
#[cfg(test)]
mod tests;
mod text;

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize};

pub use character::spell_letters;
pub use domain::{Domain, Place};
pub use list::{joined, with_one_smaller};
pub use reader::Reader;
pub use text::is_close as is_close_text;

use crate::lang::Language;
use crate::slot::wire::{WireForm, Words, tag};

/// Lists that are nested more deeply are not read.
const DEEPEST: usize = 8;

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
    /// The type that a name stands for. `item` is the type in its angle brackets, if it has those.
    pub fn spelled(language: Language, name: &str, item: Option<Self>) -> Option<Self> {
        let simple =
            [integer::spelled, float::spelled, boolean::spelled, character::spelled, text::spelled];
        match item {
            None => simple.iter().find_map(|spelled| spelled(language, name)),
            Some(item) => list::spelled(language, name, item),
        }
    }

    /// The type of the innermost items, or else the type itself.
    pub fn leaf(&self) -> &Self {
        self.item().map_or(self, Self::leaf)
    }

    /// Whether the two differ at most in the width of their numbers.
    pub fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
            && self.item().zip(other.item()).is_none_or(|(one, other)| one.is_like(other))
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Value {
    Integer(i128),
    /// A whole number above the largest `Integer`. Only an answer can be one.
    Huge(u128),
    Float(f64),
    Boolean(bool),
    Character(char),
    Text(String),
    List(Vec<Value>),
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
            Self::Null => &(),
        }
    }
}

impl Value {
    /// Reads a wire form, which a solver may have forged. It is within `depth` lists.
    pub fn decode(words: &mut Words<'_>, depth: usize) -> Option<Self> {
        match words.peek()? {
            tag::INTEGER => Some(Self::Integer(WireForm::read(words))),
            tag::NUMERAL => Reader::whole_value(&String::read(words)).ok(),
            tag::FLOAT => Some(Self::Float(WireForm::read(words))),
            tag::BOOLEAN => Some(Self::Boolean(WireForm::read(words))),
            tag::CHARACTER => Some(Self::Character(WireForm::read(words))),
            tag::TEXT => Some(Self::Text(WireForm::read(words))),
            tag::LIST if depth < DEEPEST => list::decode(words, depth),
            tag::NULL => words.next().map(|_| Self::Null),
            _ => None,
        }
    }

    pub fn size_of(values: &[Self]) -> u64 {
        values.iter().map(|value| value.size()).fold(0, u64::saturating_add)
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

    /// How many items or characters it has. A grid has its rows.
    pub fn length(&self) -> Option<usize> {
        match self {
            Self::Text(text) => Some(text.chars().count()),
            Self::List(items) => Some(items.len()),
            _ => None,
        }
    }

    /// Whether `actual` is a right answer where this one is expected.
    pub fn accepts(&self, actual: &Self, tolerance: f64) -> bool {
        self == actual || self.is_close(actual, tolerance)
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
