//! Whole numbers.

use fastrand::Rng;
use itertools::Itertools;

use super::domain::{Between, Inputs, Ranked, ensure_no_key, refuse};
use super::{Datum, Domain, Type, Value, WireForm};
use crate::lang::Language::{self, Java, Python, Rust};
use crate::slot::wire::{tag, write_text};

pub fn spelled(language: Language, name: &str) -> Option<Type> {
    let (least, most) = match (language, name) {
        (Rust, "i8") | (Java, "byte" | "Byte") => (i8::MIN.into(), i8::MAX.into()),
        (Rust, "i16") | (Java, "short" | "Short") => (i16::MIN.into(), i16::MAX.into()),
        (Rust, "i32") | (Java, "int" | "Integer") => (i32::MIN.into(), i32::MAX.into()),
        (Rust, "i64" | "i128" | "isize") | (Java, "long" | "Long") | (Python, "int") => {
            (i64::MIN, i64::MAX)
        }
        (Rust, "u8") => (0, u8::MAX.into()),
        (Rust, "u16") => (0, u16::MAX.into()),
        (Rust, "u32") => (0, u32::MAX.into()),
        (Rust, "u64" | "u128" | "usize") => (0, i64::MAX),
        _ => return None,
    };
    let (bounds, runs) = (Between { least, most }, vec![Between { least: 0, most: 12 }]);
    Some(Type::Integer(Integers { bounds, has_any_size: language == Python, runs }))
}

#[derive(Debug, Clone, PartialEq)]
pub struct Integers {
    /// Those of a range, and of an argument unless that `has_any_size`.
    bounds: Between<i64>,
    has_any_size: bool,
    /// The parts of a range such as `0..9,99..101`, from the one nearest to 0. They do not touch.
    runs: Vec<Between<i64>>,
}

fn is_within(range: Between<i64>, value: &Value) -> bool {
    matches!(*value, Value::Integer(number) if number.try_into().is_ok_and(|number| range.holds(number)))
}

impl Domain for Integers {
    fn admit(&self, value: Value) -> Result<Value, String> {
        let Between { least, most } = self.bounds;
        let is_whole = matches!(value, Value::Integer(_) | Value::Huge(_));
        match is_within(self.bounds, &value) || is_whole && self.has_any_size {
            true => Ok(value),
            false if self.has_any_size => refuse(&value, "a whole number"),
            false => refuse(&value, &format!("a whole number from {least} to {most}")),
        }
    }

    fn holds(&self, value: &Value) -> bool {
        self.runs.iter().any(|&run| is_within(run, value))
    }

    fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        ensure_no_key(key)?;
        let read = |part: &str| {
            let run: Between<i64> = Between::read(part, "whole numbers such as 1..15")?;
            let mut ends = [run.least, run.most].into_iter();
            ends.try_for_each(|end| self.admit(Value::Integer(end.into())).map(drop)).map(|()| run)
        };
        let runs: Vec<Between<i64>> = text.split(',').map(read).try_collect()?;
        let joined =
            runs.into_iter().sorted_by_key(|run| run.least).coalesce(|one, next| {
                match next.least <= one.most.saturating_add(1) {
                    true => Ok(Between { most: one.most.max(next.most), ..one }),
                    false => Err((one, next)),
                }
            });
        self.runs = joined.sorted_by_key(|run| run.origin().unsigned_abs()).collect();
        Ok(())
    }

    fn ranges(&self) -> Vec<(String, String)> {
        vec![(String::new(), self.runs.iter().sorted_by_key(|run| run.least).join(","))]
    }

    fn neighbour(&self, value: &Value, rng: &mut Rng) -> Value {
        let Value::Integer(number) = *value else { return self.random(rng) };
        Value::Integer(match rng.u8(..8) {
            0 | 1 => number + 1,
            2 | 3 => number - 1,
            4 => number * 2,
            5 => number * rng.i128(3..8),
            6 => number * 10 + rng.i128(0..10),
            _ => number / 2,
        })
    }

    fn keep_small(&mut self, most: i64, _: usize) {
        self.runs = vec![Between { least: 0, most }];
    }
}

impl Between<i64> {
    fn origin(self) -> i64 {
        0.clamp(self.least, self.most)
    }

    fn count(self) -> u128 {
        u128::from(self.most.abs_diff(self.least)) + 1
    }
}

impl Ranked for Integers {
    const ARE_ALL_ALIKE: bool = false;

    fn count(&self) -> u128 {
        self.runs.iter().map(|run| run.count()).sum()
    }

    fn nth(&self, mut rank: u128) -> Value {
        for run in &self.runs {
            if rank < run.count() {
                let [below, above] = [run.least, run.most].map(|end| run.origin().abs_diff(end));
                let offset = offset(rank, below.into(), above.into());
                return Value::Integer(i128::from(run.origin()) + offset);
            }
            rank -= run.count();
        }
        Value::Null
    }

    fn rare(&self, rng: &mut Rng) -> Option<Value> {
        let &Between { least, most } = rng.choice(&self.runs)?;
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

/// The digits of a whole number that 128 bits cannot hold, after its sign if it is negative.
#[derive(Debug, Clone, PartialEq)]
pub struct Huge(String);

impl Value {
    pub(super) fn whole_number(word: &str) -> Option<Self> {
        let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        let sign = if word.starts_with('-') { "-" } else { "" };
        let huge = |_| Self::Huge(Huge(format!("{sign}{}", digits.trim_start_matches('0'))));
        is_number.then(|| word.parse().map_or_else(huge, Self::Integer))
    }
}

impl Type {
    pub fn has_any_size(&self) -> bool {
        matches!(self, Self::Integer(integers) if integers.has_any_size)
    }
}

impl Datum for Huge {
    fn encode(&self, words: &mut Vec<u32>) {
        write_text(tag::NUMERAL, &self.0, words);
    }

    fn print(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.0)
    }

    fn size(&self) -> u64 {
        u64::MAX
    }

    fn number(&self) -> f64 {
        self.0.parse().unwrap_or_default()
    }
}
