//! `true` and `false`.

use super::domain::{Ranked, ensure_no_key, refuse};
use super::{Datum, Domain, Type, Value, WireForm};
use crate::lang::Language::{self, Java, Python, Rust};

pub fn spelled(language: Language, name: &str) -> Option<Type> {
    matches!((language, name), (Rust | Python, "bool") | (Java, "boolean" | "Boolean"))
        .then_some(Type::Boolean(Booleans))
}

#[derive(Debug, Clone, PartialEq)]
pub struct Booleans;

impl Domain for Booleans {
    fn admit(&self, value: Value) -> Result<Value, String> {
        if self.holds(&value) { Ok(value) } else { refuse(&value, "true or false") }
    }

    fn holds(&self, value: &Value) -> bool {
        matches!(value, Value::Boolean(_))
    }

    fn set(&mut self, key: &str, _: &str) -> Result<(), String> {
        ensure_no_key(key)?;
        Err("a boolean takes both of its values, and has no range".to_owned())
    }

    fn ranges(&self) -> Vec<(String, String)> {
        Vec::new()
    }
}

impl Ranked for Booleans {
    const ARE_ALL_ALIKE: bool = true;

    fn count(&self) -> u128 {
        2
    }

    fn nth(&self, rank: u128) -> Value {
        Value::Boolean(rank == 1)
    }
}

impl Datum for bool {
    fn encode(&self, words: &mut Vec<u32>) {
        self.write(words);
    }
}
