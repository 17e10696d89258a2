//! Runs one function's sweep, and finds its smallest failure.

use std::sync::Arc;
use std::time::Duration;

use super::runner::{FunctionRunner, JudgedCall};
use crate::error::Result;
use crate::exercise::examiner::{Examiner, Judged, Pass, Shrinking};
use crate::exercise::function::wire::SIZE_FOR_LIMITS;
use crate::exercise::function::{FunctionInput, Purpose, Row};
use crate::record::Mode;
use crate::value::Value;

pub struct Swept {
    pub runs: Vec<JudgedCall>,
    pub standing: Standing,
    /// The first failure that may be shown, which may be a case that is not in the sweep. Its calls are recorded.
    pub first: Option<JudgedCall>,
    /// The same, made as small as this copy of the assignment can.
    pub smallest: Option<JudgedCall>,
    /// That failure is a timeout, and a smaller input may have one too.
    pub is_large: bool,
    /// Every smaller input of the sweep was run, and passed.
    pub is_smallest: bool,
    /// For a solver that is right on every input alone: a run that earlier calls made wrong.
    pub spoiled: Option<JudgedCall>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Passed,
    Failed,
    /// It fails only on the input of a hidden case.
    FailedUnseen,
    /// The time ran out before anything failed.
    TooSlow,
}

/// `visible` are the runs of the function's visible cases, smallest first.
pub fn run(
    runner: &FunctionRunner<'_, '_>,
    function: usize,
    visible: &[JudgedCall],
) -> Result<Swept> {
    let failed_cases = || visible.iter().filter(|judged| judged.fails());
    let mut rows = Vec::from_iter(runner.table.sweep_of(function).cloned());
    // A student's copy may have no sweep, and then its cases decide.
    let has_failed =
        failed_cases().any(|judged| judged.expected.purpose != Purpose::Case || rows.is_empty());
    let has_timed_out = has_failed && visible.iter().any(is_timeout);
    // Once it has failed, only a smaller failure is of any use.
    rows.retain(|row| !has_failed || row.purpose == Purpose::Small);
    // After a case has timed out, the solver gets less time. That is enough to look for a smaller
    // failure, but a sweep that can still be passed must have all of it.
    let Pass { runs, mut failures, spoiled } = runner.sweep(|mode, budget| {
        let mut work = || until_shown_failure(runner, &rows, mode, budget, has_timed_out);
        match (has_failed, has_timed_out) {
            (false, _) => runner.case_runner.with_full_limits(work),
            (true, false) => work(),
            (true, true) => runner.case_runner.with_less_time(work),
        }
    })?;
    let mut failure = failures.pop_if(|judged| !runner.oracle.is_hidden(&judged.expected.input));

    // A timeout in the shorter time might not happen with all of it, so the case is shown instead.
    failure.take_if(|judged| has_timed_out && is_timeout(judged));

    let standing = if has_failed || failure.is_some() {
        Standing::Failed
    } else if !failures.is_empty() {
        Standing::FailedUnseen
    } else if runs.len() < rows.len() {
        runner.case_runner.ensure_host_is_sound(SIZE_FOR_LIMITS).map(|()| Standing::TooSlow)?
    } else {
        Standing::Passed
    };
    let first = failure.or_else(|| failed_cases().next().cloned());
    let smallest = first.as_ref().map(|failure| shrink(runner, failure)).transpose()?;
    let is_smallest = smallest.as_ref().is_some_and(|JudgedCall { expected, .. }| {
        let is_as_large = |other: &JudgedCall| other.expected.input.size() >= expected.input.size();
        expected.purpose == Purpose::Small
            && runs.iter().any(|judged| Arc::ptr_eq(&judged.expected, expected))
            && runs.iter().chain(visible).filter(|judged| judged.fails()).all(is_as_large)
    });
    let is_large = !is_smallest && smallest.as_ref().is_some_and(is_timeout);
    let spoiled =
        spoiled.filter(|judged| standing == Standing::Passed && !judged.run.ending.is_fatal());
    Ok(Swept { runs, standing, first, smallest, is_large, is_smallest, spoiled })
}

pub fn is_timeout(judged: &JudgedCall) -> bool {
    judged.run.ending.used_up_its_time()
}

/// Runs the rows until one fails that the student may see.
fn until_shown_failure(
    runner: &FunctionRunner<'_, '_>,
    rows: &[Arc<Row>],
    mode: Mode,
    budget: &mut Duration,
    has_timed_out: bool,
) -> Result<Pass<JudgedCall>> {
    let is_shown =
        |judged: &JudgedCall| judged.fails() && !runner.oracle.is_hidden(&judged.expected.input);
    Pass::confirming(
        runner.run(rows, mode, Some(budget), is_shown)?,
        |runs| {
            let first = runs.iter().find(|judged| judged.fails());
            // A timeout on a hidden input leaves less time for those after it, so it decides alone.
            let shown = runs.last().filter(|last| {
                is_shown(last) && !(is_timeout(last) && first.is_some_and(is_timeout))
            });
            Vec::from_iter(shown.or(first))
        },
        |first| match has_timed_out && is_timeout(first) {
            true => Ok(first.clone()),
            false => runner.run_one(first.expected(), Mode::FreshState),
        },
    )
}

/// Every small input has been run already, so only a larger one can be made smaller, or one of a sample.
fn shrink(runner: &FunctionRunner<'_, '_>, failure: &JudgedCall) -> Result<JudgedCall> {
    let is_sampled = runner.setup.of(&failure.expected.input).inputs.are_sampled();
    if failure.expected.purpose == Purpose::Small && !is_sampled || is_timeout(failure) {
        return Ok(failure.clone());
    }
    let smaller = |judged: &JudgedCall| {
        let input = &judged.expected.input;
        let inputs = runner.setup.of(input).inputs.smaller_inputs(&input.arguments).into_iter();
        let mut inputs =
            Vec::from_iter(inputs.map(|arguments| FunctionInput { arguments, ..*input }));
        inputs.retain(|other| {
            // A small input has small values already.
            let is_gain = failure.expected.purpose != Purpose::Small
                || Value::length_of(&other.arguments) < Value::length_of(&input.arguments);
            is_gain && runner.table.get(other).is_none_or(|row| row.purpose != Purpose::Small)
        });
        Ok(runner.oracle.rows(&inputs)?.into_iter().flatten().collect())
    };
    let shrinking =
        Shrinking { mode: Mode::FreshState, rounds: 30, budget: runner.case_runner.budget(2.0) };
    runner.shrink(failure, shrinking, smaller, |judged| judged.fails() && !is_timeout(judged))
}
