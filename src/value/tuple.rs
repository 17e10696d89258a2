//! Tuples, records, and the fields of a node beside its links.

use std::fmt;
use std::ops::ControlFlow;

use fastrand::Rng;
use itertools::Itertools;

use super::domain::{Inputs, Place, Visit, ranges_of_parts, refuse, set_in_parts};
use super::list::{encode_counted, joined, with_one_smaller};
use super::{Datum, Domain, Type, Value, tag};
use crate::lang::Language::{self, Python, Rust};

/// `slot/wire.rs` can send no longer tuple of Rust's.
const LONGEST: usize = 6;

pub fn spelled(language: Language, name: &str, parts: &[Type]) -> Option<Type> {
    (matches!((language, name), (Rust, "()") | (Python, "tuple"))
        && (2..=LONGEST).contains(&parts.len()))
    .then(|| Type::of_fields(parts.to_vec()))
}

impl Type {
    /// A single field stands for itself.
    pub fn of_fields(fields: Vec<Self>) -> Self {
        fields.into_iter().exactly_one().unwrap_or_else(|fields| {
            Self::Tuple(Tuples(
                fields.enumerate().map(|(at, kind)| (at.to_string(), kind)).collect(),
            ))
        })
    }
}

/// Each field's type, after the name that it has in a range.
#[derive(Debug, Clone, PartialEq)]
pub struct Tuples(pub(super) Vec<(String, Type)>);

impl Domain for Tuples {
    fn admit(&self, value: Value) -> Result<Value, String> {
        match value {
            Value::Tuple(Fields(fields)) if fields.len() == self.0.len() => {
                let admitted =
                    self.0.iter().zip(fields).map(|((_, kind), field)| kind.admit(field));
                admitted.try_collect().map(Value::tuple)
            }
            _ if self.0.is_empty() => refuse(&value, "* for a node that has no value"),
            _ => refuse(&value, &format!("{} values in (round brackets)", self.0.len())),
        }
    }

    fn holds(&self, value: &Value) -> bool {
        let Value::Tuple(Fields(fields)) = value else { return false };
        fields.len() == self.0.len()
            && self.0.iter().zip(fields).all(|((_, kind), field)| kind.holds(field))
    }

    fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        set_in_parts(&mut self.0, key, text)
    }

    fn ranges(&self) -> Vec<(String, String)> {
        ranges_of_parts(&self.0)
    }

    fn keep_small(&mut self, most: i64, longest: usize) {
        self.0.iter_mut().for_each(|(_, kind)| kind.keep_small(most, longest));
    }

    fn parts(&self) -> Vec<&Type> {
        self.0.iter().map(|(_, kind)| kind).collect()
    }
}

impl Inputs for Tuples {
    fn heaviest(&self, place: Place) -> u128 {
        self.0.iter().map(|(_, kind)| kind.heaviest(place)).sum()
    }

    fn each(&self, place: Place, weight: u128, visit: Visit<'_>) -> ControlFlow<()> {
        each_after(&[], &self.parts(), place, weight, visit)
    }

    fn random(&self, rng: &mut Rng) -> Value {
        Value::tuple(self.0.iter().map(|(_, kind)| kind.random(rng)).collect())
    }
}

/// Visits each tuple that begins with `start`, and whose other fields have this weight together.
fn each_after(
    start: &[Value],
    others: &[&Type],
    place: Place,
    weight: u128,
    visit: Visit<'_>,
) -> ControlFlow<()> {
    let Some((next, rest)) = others.split_first() else {
        return if weight == 0 {
            visit(Value::tuple(start.to_vec()))
        } else {
            ControlFlow::Continue(())
        };
    };
    let lightest = if rest.is_empty() { weight } else { 0 };
    (lightest..=weight.min(next.heaviest(place))).try_for_each(|own| {
        next.each(place, own, &mut |field| {
            each_after(&[start, &[field]].concat(), rest, place, weight - own, visit)
        })
    })
}

impl Value {
    /// What a node holds that has no value. It prints as `*`.
    pub const BLANK: Self = Self::Tuple(Fields(Vec::new()));

    pub(super) fn tuple(fields: Vec<Self>) -> Self {
        Self::Tuple(Fields(fields))
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Fields(Vec<Value>);

impl Datum for Fields {
    fn encode(&self, words: &mut Vec<u32>) {
        encode_counted(tag::TUPLE, &self.0, words);
    }

    fn size(&self) -> u64 {
        Value::size_of(&self.0)
    }

    fn number(&self) -> f64 {
        self.0.first().map_or(0.0, |first| first.number())
    }

    fn smaller(&self) -> Vec<Value> {
        with_one_smaller(&self.0).map(Value::tuple).collect()
    }

    fn is_close(&self, actual: &Value, tolerance: f64) -> bool {
        matches!(actual, Value::Tuple(actual) if Value::accept_all(&self.0, &actual.0, tolerance))
    }

    fn print(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() { out.write_str("*") } else { write!(out, "({})", joined(&self.0)) }
    }

    fn parts(&self) -> &[Value] {
        &self.0
    }
}
