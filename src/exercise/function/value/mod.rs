//! The values that a function takes and gives, and the one notation for them in every language.

mod reader;
mod types;

use std::fmt;

use serde::{Deserialize, Serialize};

pub use reader::Reader;
pub use types::Type;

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
    /// Java's `null`, or Rust's `()`.
    Null,
}

impl Value {
    /// A rough measure, by which inputs are put in order. Length counts for more than magnitude.
    pub fn size(&self) -> u64 {
        const ITEM: u64 = 100;
        match self {
            Self::Integer(number) => u64::try_from(number.unsigned_abs()).unwrap_or(u64::MAX),
            Self::Huge(_) => u64::MAX,
            Self::Float(number) => (2.0 * number.abs()).ceil() as u64,
            Self::Text(text) => ITEM * text.chars().count() as u64,
            Self::List(items) => Self::size_of(items).saturating_add(ITEM * items.len() as u64),
            Self::Boolean(_) | Self::Character(_) | Self::Null => 0,
        }
    }

    pub fn size_of(values: &[Self]) -> u64 {
        values.iter().map(Self::size).fold(0, u64::saturating_add)
    }

    /// Numbers are sorted as numbers, and other values by their texts.
    pub fn order(&self, other: &Self) -> std::cmp::Ordering {
        let key = |value: &Self| match *value {
            Self::Float(number) => (number, String::new()),
            Self::Integer(number) => (number as f64, value.to_string()),
            Self::Huge(number) => (number as f64, value.to_string()),
            _ => (0.0, value.to_string()),
        };
        let (one, other) = (key(self), key(other));
        one.0.total_cmp(&other.0).then(one.1.cmp(&other.1))
    }

    pub fn has_float(&self) -> bool {
        match self {
            Self::List(items) => items.iter().any(Self::has_float),
            _ => matches!(self, Self::Float(_)),
        }
    }

    /// The rows, if it is a list of lists with more than one.
    pub fn rows(&self) -> Option<&[Self]> {
        match self {
            Self::List(rows) if matches!(rows[..], [Self::List(_), _, ..]) => Some(rows),
            _ => None,
        }
    }
}

/// Values with commas between them.
pub fn joined(values: &[Value]) -> String {
    Vec::from_iter(values.iter().map(Value::to_string)).join(", ")
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(number) => write!(out, "{number}"),
            Self::Huge(number) => write!(out, "{number}"),
            Self::Float(number) => write!(out, "{number:?}"),
            Self::Boolean(truth) => write!(out, "{truth}"),
            Self::Character(letter) => write!(out, "{letter:?}"),
            Self::Text(text) => write!(out, "{text:?}"),
            Self::List(items) => write!(out, "[{}]", joined(items)),
            Self::Null => out.write_str("null"),
        }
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn any_value() -> impl Strategy<Value = Value> {
        let leaf = prop_oneof![
            any::<i128>().prop_map(Value::Integer),
            (1 << 127..=u128::MAX).prop_map(Value::Huge),
            any::<f64>().prop_map(Value::Float),
            any::<bool>().prop_map(Value::Boolean),
            any::<char>().prop_map(Value::Character),
            prop::collection::vec(any::<char>(), 0..6)
                .prop_map(|letters| Value::Text(String::from_iter(letters))),
        ];
        leaf.prop_recursive(3, 20, 4, |item| {
            prop::collection::vec(item, 0..4).prop_map(Value::List)
        })
    }

    #[test]
    fn java_s_spellings_are_read_too() {
        let read = Reader::whole_value("{1.0E10, -Infinity, null, \"\\u00e9\\u{9}\"}").unwrap();
        assert_eq!(read.to_string(), "[10000000000.0, -inf, null, \"é\\t\"]");
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn a_value_is_read_as_it_was_written(value in any_value()) {
            prop_assert_eq!(Reader::whole_value(&value.to_string()), Ok(value));
        }

        #[test]
        fn whatever_is_read_can_be_written_and_read_again(text in r#"[\[\]{}"'\\u0-9a., é-]{0,12}"#) {
            if let Ok(value) = Reader::whole_value(&text) {
                prop_assert_eq!(Reader::whole_value(&value.to_string()), Ok(value));
            }
        }
    }
}
