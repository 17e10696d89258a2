//! Floats, which are compared within a tolerance.

use fastrand::Rng;

use super::domain::{Between, Ranked, ensure_no_key, refuse};
use super::integer::offset;
use super::{Datum, Domain, Type, Value, WireForm};
use crate::lang::Language::{self, Java, Python, Rust};

const LARGEST: f64 = 1e15;

pub fn spelled(language: Language, name: &str) -> Option<Type> {
    let is_named = match language {
        Rust => matches!(name, "f32" | "f64"),
        Java => matches!(name, "float" | "Float" | "double" | "Double"),
        Python => name == "float",
    };
    is_named.then_some(Type::Float(Floats(Between { least: 0.0, most: 4.0 })))
}

#[derive(Debug, Clone, PartialEq)]
pub struct Floats(Between<f64>);

/// A whole number may stand for a float.
fn as_float(value: &Value) -> Option<f64> {
    matches!(value, Value::Float(_) | Value::Integer(_) | Value::Huge(_)).then(|| value.number())
}

impl Domain for Floats {
    fn admit(&self, value: Value) -> Result<Value, String> {
        as_float(&value).map(Value::Float).map_or_else(|| refuse(&value, "a number"), Ok)
    }

    fn holds(&self, value: &Value) -> bool {
        matches!(*value, Value::Float(number) if self.0.holds(number))
    }

    fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        ensure_no_key(key)?;
        self.0 = Between::read(text, "numbers such as 0.5..2")?;
        let is_too_large = self.0.least < -LARGEST || self.0.most > LARGEST;
        if is_too_large { Err(format!("a float may be at most {LARGEST:e}")) } else { Ok(()) }
    }

    fn ranges(&self) -> Vec<(String, String)> {
        vec![(String::new(), self.0.to_string())]
    }
}

impl Floats {
    /// They go in steps from the one nearest to 0. This gives that one, the step, and the number of
    /// steps below it and above it.
    fn steps(&self) -> (f64, f64, u128, u128) {
        let Between { least, most } = self.0;
        let origin = 0f64.clamp(least, most);
        let step = ((most - least) / 4.0).clamp(f64::MIN_POSITIVE, 0.5);
        (origin, step, ((origin - least) / step) as u128, ((most - origin) / step) as u128)
    }
}

impl Ranked for Floats {
    const ARE_ALL_ALIKE: bool = false;

    fn count(&self) -> u128 {
        let (_, _, below, above) = self.steps();
        below + above + 1
    }

    fn nth(&self, rank: u128) -> Value {
        let (origin, step, below, above) = self.steps();
        let number = origin + offset(rank, below, above) as f64 * step;
        Value::Float(number.clamp(self.0.least, self.0.most))
    }

    fn rare(&self, rng: &mut Rng) -> Option<Value> {
        let Between { least, most } = self.0;
        let number = rng.bool().then(|| least + rng.f64() * (most - least))?;
        Some(Value::Float(((number * 100.0).round() / 100.0).clamp(least, most)))
    }
}

impl Datum for f64 {
    fn encode(&self, words: &mut Vec<u32>) {
        self.write(words);
    }

    fn size(&self) -> u64 {
        (2.0 * self.abs()).ceil() as u64
    }

    fn number(&self) -> f64 {
        *self
    }

    fn smaller(&self) -> Vec<Value> {
        let rounder = [0.0, (self / 2.0).trunc(), self.trunc()].into_iter();
        rounder.filter(|other| other.abs() < self.abs()).map(Value::Float).collect()
    }

    fn is_close(&self, actual: &Value, tolerance: f64) -> bool {
        as_float(actual).is_some_and(|actual| match self.is_finite() {
            true => (self - actual).abs() <= tolerance * self.abs().max(1.0),
            false => *self == actual || self.is_nan() && actual.is_nan(),
        })
    }
}
