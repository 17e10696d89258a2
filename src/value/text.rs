//! Strings. Their inputs are made as lists of characters are.

use std::ops::ControlFlow;

use fastrand::Rng;

use super::domain::{Inputs, Place, Visit, refuse};
use super::list::{ITEM_SIZE, Lists, shorter};
use super::{Datum, Domain, Type, Value, WireForm, character, numerals};
use crate::lang::Language::{self, Java, Python, Rust};

pub fn spelled(language: Language, name: &str) -> Option<Type> {
    matches!(
        (language, name),
        (Rust, "String" | "&str" | "str")
            | (Java, "String" | "StringBuilder" | "StringBuffer")
            | (Python, "str")
    )
    .then(|| Type::Text(Texts(Lists::new(character::letters(), 8))))
}

#[derive(Debug, Clone, PartialEq)]
pub struct Texts(Lists);

impl Domain for Texts {
    fn admit(&self, value: Value) -> Result<Value, String> {
        match value {
            Value::Text(_) => Ok(value),
            // Python writes a string in either kind of quotes.
            Value::Character(letter) => Ok(Value::Text(letter.into())),
            _ => refuse(&value, "a string such as \"abc\""),
        }
    }

    fn holds(&self, value: &Value) -> bool {
        matches!(value, Value::Text(_)) && self.0.holds(&letters_of(value))
    }

    fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        self.0.set(key, text)
    }

    fn ranges(&self) -> Vec<(String, String)> {
        self.0.ranges()
    }

    fn neighbour(&self, value: &Value, rng: &mut Rng) -> Value {
        text_of(&self.0.edited(letters_of(value).items(), rng))
    }

    fn with(&self, value: &Value, part: &Value, rng: &mut Rng) -> Option<Value> {
        self.0.with(&letters_of(value), &letters_of(part), rng).map(|all| text_of(all.items()))
    }

    fn keep_small(&mut self, _: i64, longest: usize) {
        self.0.length.most = longest;
    }
}

impl Inputs for Texts {
    fn heaviest(&self, place: Place) -> u128 {
        self.0.heaviest(place)
    }

    /// Letters weigh nothing, so only one length has this weight.
    fn each(&self, _: Place, weight: u128, visit: Visit<'_>) -> ControlFlow<()> {
        match self.0.length.least + weight as usize {
            count if count > self.0.length.most => ControlFlow::Continue(()),
            count => self.0.each_of(count, 0, &mut |letters| visit(text_of(letters))),
        }
    }

    fn random(&self, rng: &mut Rng) -> Value {
        text_of(self.0.random(rng).items())
    }
}

/// A text as a list. Any other value stays as it is.
fn letters_of(value: &Value) -> Value {
    let Value::Text(text) = value else { return value.clone() };
    Value::List(text.chars().map(Value::Character).collect())
}

fn text_of(letters: &[Value]) -> Value {
    let letter =
        |value: &Value| if let Value::Character(letter) = *value { Some(letter) } else { None };
    Value::Text(letters.iter().filter_map(letter).collect())
}

impl Datum for String {
    fn encode(&self, words: &mut Vec<u32>) {
        self.write(words);
    }

    fn size(&self) -> u64 {
        ITEM_SIZE * self.chars().count() as u64
    }

    fn smaller(&self) -> Vec<Value> {
        let letters = Vec::from_iter(self.chars());
        shorter(&letters).map(|letters| Value::Text(Self::from_iter(letters))).collect()
    }

    fn is_close(&self, actual: &Value, tolerance: f64) -> bool {
        matches!(actual, Value::Text(actual) if is_close(self, actual, tolerance))
    }
}

/// Whether the texts are the same, but for floats in them that are within the tolerance.
pub fn is_close(expected: &str, actual: &str, tolerance: f64) -> bool {
    let is_close = |ours: f64, theirs: f64| ours.is_close(&Value::Float(theirs), tolerance);
    numerals::are_alike(expected, actual, is_close)
}
