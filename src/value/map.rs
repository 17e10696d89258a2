//! Maps. One is a set of entries, such as `{1: "a", 2: "b"}`, in which no key comes twice.

use std::fmt;
use std::ops::ControlFlow;

use fastrand::Rng;

use super::domain::{Inputs, Place, Visit, refuse};
use super::list::with_one_smaller;
use super::set::Sets;
use super::tuple::Tuples;
use super::{Datum, Domain, Type, Value, tag};
use crate::lang::Language::{self, Java, Python, Rust};

pub fn spelled(language: Language, name: &str, parts: &[Type]) -> Option<Type> {
    let is_named = match language {
        Rust => matches!(name, "HashMap" | "BTreeMap"),
        Java => matches!(
            name,
            "Map" | "HashMap" | "LinkedHashMap" | "TreeMap" | "SortedMap" | "NavigableMap"
        ),
        Python => name == "dict",
    };
    let [key, value] = parts else { return None };
    let fields = vec![("key".to_owned(), key.clone()), ("value".to_owned(), value.clone())];
    let mut entries = Sets::of(Type::Entry(Entries(Tuples(fields))));
    entries.0.arrangement.is_keyed = true;
    is_named.then_some(Type::Set(entries))
}

/// They are made as pairs are.
#[derive(Debug, Clone, PartialEq)]
pub struct Entries(Tuples);

impl Domain for Entries {
    fn admit(&self, value: Value) -> Result<Value, String> {
        match value {
            Value::Entry(_) => self.0.admit(as_pair(&value)).map(|pair| entry_of(pair.parts())),
            _ => refuse(&value, "an entry such as 1: 2"),
        }
    }

    fn holds(&self, value: &Value) -> bool {
        matches!(value, Value::Entry(_)) && self.0.holds(&as_pair(value))
    }

    fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        self.0.set(key, text)
    }

    fn ranges(&self) -> Vec<(String, String)> {
        self.0.ranges()
    }

    fn keep_small(&mut self, most: i64, longest: usize) {
        self.0.keep_small(most, longest);
    }

    fn parts(&self) -> Vec<&Type> {
        self.0.parts()
    }
}

impl Inputs for Entries {
    fn heaviest(&self, place: Place) -> u128 {
        self.0.heaviest(place)
    }

    fn each(&self, place: Place, weight: u128, visit: Visit<'_>) -> ControlFlow<()> {
        self.0.each(place, weight, &mut |pair| visit(entry_of(pair.parts())))
    }

    fn random(&self, rng: &mut Rng) -> Value {
        entry_of(self.0.random(rng).parts())
    }
}

fn as_pair(entry: &Value) -> Value {
    Value::tuple(entry.parts().to_vec())
}

/// `pair` is a key and its value.
pub fn entry_of(pair: &[Value]) -> Value {
    Value::Entry(Entry(pair.to_vec()))
}

#[derive(Debug, Clone, PartialEq)]
pub struct Entry(Vec<Value>);

impl Datum for Entry {
    fn encode(&self, words: &mut Vec<u32>) {
        words.push(tag::ENTRY);
        self.0.iter().for_each(|part| part.encode(words));
    }

    fn size(&self) -> u64 {
        Value::size_of(&self.0)
    }

    fn number(&self) -> f64 {
        self.0[0].number()
    }

    fn smaller(&self) -> Vec<Value> {
        with_one_smaller(&self.0).map(|pair| entry_of(&pair)).collect()
    }

    fn is_close(&self, actual: &Value, tolerance: f64) -> bool {
        matches!(actual, Value::Entry(actual) if Value::accept_all(&self.0, &actual.0, tolerance))
    }

    fn print(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {}", self.0[0], self.0[1])
    }

    fn parts(&self) -> &[Value] {
        &self.0
    }
}
