//! Decides whether answers are right: by comparing them, and then by asking a checker.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use itertools::Itertools;

use super::answer::{Answer, Part};
use super::input::FunctionInput;
use super::instructor_program::cannot_be_built;
use super::setup::Setup;
use super::table::Row;
use super::wire::Wire;
use crate::contract::Parameter;
use crate::error::Result;
use crate::execute::{CaseRunner, build_recording};
use crate::lang::Language;
use crate::record::Mode;
use crate::toolchain::{Host, Recording};
use crate::value::Value;

/// A checker is tried on the answers of so many other inputs, to see it reject one.
const MISMATCHES: usize = 400;
/// Once a checker has run out of time on more answers than this, the rest get a no unasked.
const MOST_TIMEOUTS: u32 = 25;

/// A row, and an answer to its input.
pub type Pair<'a> = (&'a Row, &'a Answer);

pub struct Judge<'a> {
    setup: &'a Setup,
    host: &'a Host,
    /// The checkers, by their places. Each is built when it is first asked.
    built: Mutex<HashMap<usize, CaseRunner<'a>>>,
}

/// Whether an answer that differs from the reference's in these parts may be right all the same.
pub fn is_for_checker(differences: &[Part], checked: &[Part]) -> bool {
    !differences.is_empty() && differences.iter().all(|part| checked.contains(part))
}

impl<'a> Judge<'a> {
    pub fn new(setup: &'a Setup, host: &'a Host) -> Self {
        Self { setup, host, built: Mutex::default() }
    }

    /// The pairs are of one function, whose checker judges the parts `checked`.
    pub fn are_right(
        &self,
        pairs: &[Pair<'_>],
        checked: &[Part],
        language: Language,
    ) -> Result<Vec<bool>> {
        let differences = pairs.iter().map(|(row, actual)| {
            self.setup.of(&row.input).comparison.differences(&row.input, &row.answer, actual)
        });
        let differences = differences.collect_vec();
        let open =
            differences.iter().positions(|parts| is_for_checker(parts, checked)).collect_vec();
        let accepted =
            self.ask(&open.iter().map(|&at| pairs[at]).collect_vec(), checked, language, |_| {
                false
            })?;
        let mut are_right = differences.iter().map(Vec::is_empty).collect_vec();
        open.into_iter().zip(accepted).for_each(|(at, is_right)| are_right[at] = is_right);
        Ok(are_right)
    }

    /// Whether the checker accepts each. If it fails on one, or cannot be given it, that is a no. All
    /// that follow a rejected pair which `is_last` get a no unasked.
    pub fn ask(
        &self,
        pairs: &[Pair<'_>],
        checked: &[Part],
        language: Language,
        is_last: impl Fn(usize) -> bool,
    ) -> Result<Vec<bool>> {
        let mut accepted = vec![false; pairs.len()];
        let Some(place) =
            pairs.first().and_then(|(row, _)| self.setup.checker_of(row.input.function, language))
        else {
            return Ok(accepted);
        };
        let checker = &self.setup.checkers[place];
        let mut built = self.built.lock().unwrap_or_else(PoisonError::into_inner);
        let runner = match built.entry(place) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(room) => {
                let requirements = self.setup.requirements(checker.contract);
                let program =
                    build_recording(&checker.source, requirements, self.host, Recording::Off)?;
                room.insert(CaseRunner::new(
                    program.or_else(|why| cannot_be_built("checker", &checker.source, &why))?,
                ))
            }
        };
        let wire = Wire::new(checker.interface, runner.outline());
        let questions = pairs
            .iter()
            .enumerate()
            .filter_map(|(at, &pair)| Some((at, self.question(place, pair, checked)?)));
        let (places, questions): (Vec<usize>, Vec<FunctionInput>) = questions.unzip();
        let inputs = questions.iter().map(|input| wire.encode(input, false, false)).collect_vec();
        let mut timeouts = 0;
        runner.with_full_limits(|| {
            runner.run(&inputs, Mode::FreshState, &mut { Duration::MAX }, |at, run| {
                let reply = wire.answer(&questions[at], &run, &[]).and_then(|answer| answer.result);
                let at = places[at];
                accepted[at] = reply == Some(Value::Boolean(true));
                timeouts += u32::from(run.ending.used_up_its_time());
                if !accepted[at] && is_last(at) || timeouts > MOST_TIMEOUTS {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            })
        })?;
        Ok(accepted)
    }

    /// `None` if a value does not have the type that the checker takes.
    fn question(
        &self,
        place: usize,
        (row, actual): Pair<'_>,
        checked: &[Part],
    ) -> Option<FunctionInput> {
        let checker = &self.setup.checkers[place];
        let (function, declared) = checker.own(row.input.function)?;
        let parts = [&row.answer, actual]
            .map(|answer| checked.iter().map(|&part| answer.part(part, &row.input)));
        let values = row.input.arguments.iter().cloned().chain(parts.into_iter().flatten());
        let admit = |(parameter, value): (&Parameter, Value)| match value {
            Value::Null if checker.source.language.takes_null(&parameter.typed) => Some(value),
            _ => parameter.typed.kind.admit(value).ok(),
        };
        Some(FunctionInput {
            function,
            arguments: declared.parameters.iter().zip(values).map(admit).collect::<Option<_>>()?,
        })
    }

    /// What is wrong with a checker of the function that these rows are of, if anything is.
    pub fn fault(&self, rows: &[&Row], checked: &[Part]) -> Result<Option<String>> {
        let rows = rows.iter().copied().filter(|row| row.answer.thrown.is_none()).collect_vec();
        let Some(first) = rows.first() else { return Ok(None) };
        let own = rows.iter().map(|&row| (row, &row.answer)).collect_vec();
        let mut rng = fastrand::Rng::with_seed(0);
        let others =
            (0..MISMATCHES).filter_map(|_| Some((*rng.choice(&rows)?, &rng.choice(&rows)?.answer)));
        let others = others.filter(|(row, other)| row.answer != **other).collect_vec();
        let name = &self.setup.of(&first.input).declared.name;
        for checker in
            self.setup.checkers.iter().filter(|each| each.own(first.input.function).is_some())
        {
            let (file, language) = (&checker.source.name, checker.source.language);
            let rejected = |pairs: &[Pair<'_>]| {
                self.ask(pairs, checked, language, |_| true)
                    .map(|accepted| accepted.iter().position(|yes| !yes))
            };
            if let Some(row) = rejected(&own)?.map(|at| rows[at]) {
                let (call, answer) =
                    (self.setup.call(&row.input, 80), self.setup.answer_in_brief(row));
                return Ok(Some(format!(
                    "the checker {file} rejects the reference's own answer, or fails on it: `{call}` {answer}"
                )));
            }
            if !others.is_empty() && rejected(&others)?.is_none() {
                return Ok(Some(format!(
                    "the checker {file} accepts everything that it was tried on for `{name}`, even the answers to other inputs"
                )));
            }
        }
        Ok(None)
    }
}
