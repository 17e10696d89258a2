//! `Optional`, `Option`, `Result` and `X | None`. Their values are stored as Rust writes them.

use std::fmt;
use std::ops::ControlFlow;

use fastrand::Rng;

use super::domain::{Inputs, Place, Visit, ranges_of_parts, refuse, set_in_parts};
use super::{Datum, Domain, Type, Value, tag};
use crate::lang::Language::{self, Java, Python, Rust};
use crate::slot::wire::case;

/// The name of each case, by its number.
pub const NAMES: [&str; 4] = ["None", "Some", "Ok", "Err"];

pub fn spelled(language: Language, name: &str, parts: &[Type]) -> Option<Type> {
    let cases: &[&str] = match (language, name, parts.len()) {
        (Rust | Python, "Option", 1) | (Java, "Optional", 1) => &["some"],
        (Rust, "Result", 2) => &["ok", "err"],
        _ => return None,
    };
    let names = cases.iter().map(|&name| name.to_owned());
    Some(Type::Outcome(Outcomes(names.zip(parts.iter().cloned()).collect())))
}

/// The type of each case that holds a value, after the name that it has in a range.
#[derive(Debug, Clone, PartialEq)]
pub struct Outcomes(Vec<(String, Type)>);

impl Outcomes {
    fn is_optional(&self) -> bool {
        self.0.len() == 1
    }

    /// The number and the type of each case that holds a value.
    fn cases(&self) -> impl Iterator<Item = (u32, &Type)> {
        let first = if self.is_optional() { case::SOME } else { case::OK };
        (first..).zip(self.0.iter().map(|(_, kind)| kind))
    }

    /// If the value is of such a case: its number, its type, and what it holds.
    fn opened<'a>(&self, value: &'a Value) -> Option<(u32, &Type, &'a Value)> {
        let Value::Outcome(Outcome { case, held: Some(held) }) = value else { return None };
        self.cases().find(|(own, _)| own == case).map(|(case, kind)| (case, kind, &**held))
    }
}

impl Domain for Outcomes {
    fn admit(&self, value: Value) -> Result<Value, String> {
        match self.opened(&value) {
            Some((case, kind, held)) => kind.admit(held.clone()).map(|held| outcome_of(case, held)),
            None if !self.is_optional() => refuse(&value, "Ok(…) or Err(…)"),
            None if value == Value::NONE => Ok(value),
            // Python has no `Some`.
            None => match self.0[0].1.admit(value.clone()) {
                Ok(held) => Ok(outcome_of(case::SOME, held)),
                Err(_) => refuse(&value, "Some(…) or None"),
            },
        }
    }

    fn holds(&self, value: &Value) -> bool {
        self.is_optional() && *value == Value::NONE
            || self.opened(value).is_some_and(|(_, kind, held)| kind.holds(held))
    }

    fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        match &mut self.0[..] {
            [(_, only)] => only.set(key, text),
            cases => set_in_parts(cases, key, text),
        }
    }

    fn ranges(&self) -> Vec<(String, String)> {
        if self.is_optional() { self.0[0].1.ranges() } else { ranges_of_parts(&self.0) }
    }

    fn keep_small(&mut self, most: i64, longest: usize) {
        self.0.iter_mut().for_each(|(_, kind)| kind.keep_small(most, longest));
    }

    fn parts(&self) -> Vec<&Type> {
        self.cases().map(|(_, kind)| kind).collect()
    }
}

impl Inputs for Outcomes {
    fn heaviest(&self, place: Place) -> u128 {
        self.cases().map(|(_, kind)| kind.heaviest(place)).max().unwrap_or(0)
    }

    fn each(&self, place: Place, weight: u128, visit: Visit<'_>) -> ControlFlow<()> {
        if self.is_optional() && weight == 0 {
            visit(Value::NONE)?;
        }
        self.cases().filter(|(_, kind)| weight <= kind.heaviest(place)).try_for_each(
            |(case, kind)| kind.each(place, weight, &mut |held| visit(outcome_of(case, held))),
        )
    }

    fn random(&self, rng: &mut Rng) -> Value {
        let chosen = self.cases().nth(usize::from(rng.u8(..4) == 0));
        chosen.map_or(Value::NONE, |(case, kind)| outcome_of(case, kind.random(rng)))
    }
}

impl Value {
    pub(super) const NONE: Self = Self::Outcome(Outcome { case: case::NONE, held: None });
}

/// `case` is any but that of `None`.
pub fn outcome_of(case: u32, held: Value) -> Value {
    Value::Outcome(Outcome { case, held: Some(held.into()) })
}

#[derive(Debug, Clone, PartialEq)]
pub struct Outcome {
    case: u32,
    held: Option<Box<Value>>,
}

impl Datum for Outcome {
    fn encode(&self, words: &mut Vec<u32>) {
        words.extend([tag::OUTCOME, self.case]);
        self.held.iter().for_each(|held| held.encode(words));
    }

    fn size(&self) -> u64 {
        self.held.as_ref().map_or(0, |held| held.size().saturating_add(1))
    }

    fn smaller(&self) -> Vec<Value> {
        let Some(held) = &self.held else { return Vec::new() };
        let smaller = held.smaller().into_iter().map(|held| outcome_of(self.case, held));
        [Value::NONE].into_iter().chain(smaller).collect()
    }

    fn is_close(&self, actual: &Value, tolerance: f64) -> bool {
        matches!(actual, Value::Outcome(actual) if self.case == actual.case)
            && Value::accept_all(self.parts(), actual.parts(), tolerance)
    }

    fn print(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(NAMES[self.case as usize])?;
        self.held.iter().try_for_each(|held| write!(out, "({held})"))
    }

    fn parts(&self) -> &[Value] {
        self.held.as_deref().map_or(&[], std::slice::from_ref)
    }
}
