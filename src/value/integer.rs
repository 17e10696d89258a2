//! Whole numbers.

use fastrand::Rng;

use super::domain::{Between, Ranked, ensure_no_key, refuse};
use super::{Datum, Domain, Type, Value, WireForm};
use crate::lang::Language::{self, Java, Rust};

pub fn spelled(language: Language, name: &str) -> Option<Type> {
    let (least, most) = match (language, name) {
        (Rust, "i8") | (Java, "byte" | "Byte") => (i8::MIN.into(), i8::MAX.into()),
        (Rust, "i16") | (Java, "short" | "Short") => (i16::MIN.into(), i16::MAX.into()),
        (Rust, "i32") | (Java, "int" | "Integer") => (i32::MIN.into(), i32::MAX.into()),
        (Rust, "i64" | "i128" | "isize") | (Java, "long" | "Long") => (i64::MIN, i64::MAX),
        (Rust, "u8") => (0, u8::MAX.into()),
        (Rust, "u16") => (0, u16::MAX.into()),
        (Rust, "u32") => (0, u32::MAX.into()),
        (Rust, "u64" | "u128" | "usize") => (0, i64::MAX),
        _ => return None,
    };
    let (bounds, range) = (Between { least, most }, Between { least: 0, most: 12 });
    Some(Type::Integer(Integers { bounds, range }))
}

#[derive(Debug, Clone, PartialEq)]
pub struct Integers {
    /// Those of an argument, which has at most 64 bits.
    bounds: Between<i64>,
    range: Between<i64>,
}

fn is_within(range: Between<i64>, value: &Value) -> bool {
    matches!(*value, Value::Integer(number) if number.try_into().is_ok_and(|number| range.holds(number)))
}

impl Domain for Integers {
    fn admit(&self, value: Value) -> Result<Value, String> {
        let Between { least, most } = self.bounds;
        match is_within(self.bounds, &value) {
            true => Ok(value),
            false => refuse(&value, &format!("a whole number from {least} to {most}")),
        }
    }

    fn holds(&self, value: &Value) -> bool {
        is_within(self.range, value)
    }

    fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        ensure_no_key(key)?;
        self.range = Between::read(text, "whole numbers such as 1..15")?;
        let mut ends = [self.range.least, self.range.most].into_iter();
        ends.try_for_each(|end| self.admit(Value::Integer(end.into())).map(drop))
    }

    fn ranges(&self) -> Vec<(String, String)> {
        vec![(String::new(), self.range.to_string())]
    }

    fn keep_small(&mut self, most: i64, _: usize) {
        self.range.most = most;
    }
}

impl Ranked for Integers {
    const ARE_ALL_ALIKE: bool = false;

    fn count(&self) -> u128 {
        u128::from(self.range.most.abs_diff(self.range.least)) + 1
    }

    fn nth(&self, rank: u128) -> Value {
        let Between { least, most } = self.range;
        let origin = 0.clamp(least, most);
        let [below, above] = [least, most].map(|end| origin.abs_diff(end).into());
        Value::Integer(i128::from(origin) + offset(rank, below, above))
    }

    fn rare(&self, rng: &mut Rng) -> Option<Value> {
        let Between { least, most } = self.range;
        (rng.u8(..12) == 0).then(|| Value::Integer(if rng.bool() { least } else { most }.into()))
    }
}

/// Counts off 0, 1, -1, 2, … for as long as there are numbers both `below` and `above` 0.
pub fn offset(rank: u128, below: u128, above: u128) -> i128 {
    let (rank, both) = (rank as i128, below.min(above) as i128);
    match rank {
        _ if rank > 2 * both => (rank - both) * if above > below { 1 } else { -1 },
        _ if rank % 2 == 1 => (rank + 1) / 2,
        _ => -rank / 2,
    }
}

impl Datum for i128 {
    fn encode(&self, words: &mut Vec<u32>) {
        self.write(words);
    }

    fn size(&self) -> u64 {
        u64::try_from(self.unsigned_abs()).unwrap_or(u64::MAX)
    }

    fn number(&self) -> f64 {
        *self as f64
    }

    fn smaller(&self) -> Vec<Value> {
        let cuts = std::iter::successors(Some(*self), |cut| Some(cut / 2));
        cuts.take_while(|&cut| cut != 0).map(|cut| Value::Integer(self - cut)).collect()
    }
}

impl Datum for u128 {
    fn encode(&self, words: &mut Vec<u32>) {
        self.write(words);
    }

    fn size(&self) -> u64 {
        u64::MAX
    }

    fn number(&self) -> f64 {
        *self as f64
    }
}
