//! Runs one function's sweep, and finds its smallest failure.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use super::runner::{FunctionRunner, Judged};
use crate::error::Result;
use crate::exercise::function::input::FunctionInput;
use crate::exercise::function::inputs::smaller_inputs;
use crate::exercise::function::table::{Purpose, Row};
use crate::exercise::function::wire::SIZE;
use crate::record::Mode;

/// One function's sweep may take as long as this many cases.
const BUDGET_IN_CASES: f64 = 20.0;
const MOST_SHRINKING_ROUNDS: usize = 30;

pub struct Swept {
    /// How many inputs were run.
    pub inputs: usize,
    pub standing: Standing,
    /// The failure to show, which may be a case that is not in the sweep. Its calls are recorded.
    pub smallest: Option<Judged>,
    /// That failure is a timeout, and a smaller input may have one too.
    pub is_large: bool,
    /// For a solver that is right on every input alone: a run that earlier calls made wrong.
    pub spoiled: Option<Judged>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Passed,
    Failed,
    /// It fails only on the input of a hidden case.
    FailedUnseen,
    /// The time ran out before anything failed.
    TooSlow,
}

/// `visible` are the runs of the function's visible cases, smallest first.
pub fn run(runner: &FunctionRunner<'_, '_>, function: usize, visible: &[Judged]) -> Result<Swept> {
    let failed_cases = || visible.iter().filter(|judged| judged.fails());
    let mut rows =
        Vec::from_iter(runner.table.sweep().filter(|row| row.input.function == function).cloned());
    // A student's copy may have no sweep, and then its cases decide.
    let has_failed =
        failed_cases().any(|judged| judged.expected.purpose != Purpose::Case || rows.is_empty());
    // Once it has failed, only a smaller failure is of any use.
    rows.retain(|row| !has_failed || row.purpose == Purpose::Small);
    let mut budget = runner.case_runner.budget(BUDGET_IN_CASES);
    // After a case has timed out, the solver gets less time. That is enough to look for a smaller
    // failure, but a sweep that can still be passed must have all of it.
    let mut run_all = |mode: Mode| {
        let mut work = || first_failure(runner, &rows, mode, &mut budget);
        if has_failed { work() } else { runner.case_runner.with_full_limits(work) }
    };
    let mut pass = run_all(Mode::Shared)?;
    let in_doubt = pass.in_doubt.take();
    if in_doubt.is_some() {
        // A failure went away in a new process, so the solver keeps state from one input to the next.
        pass = run_all(Mode::Alone)?;
    }

    // A timeout in the shorter time is shown only if it happens again with all of it.
    let is_timeout = |judged: &Judged| judged.run.ending.used_up_its_time();
    let first_timeout = visible.iter().find(|judged| has_failed && is_timeout(judged));
    let mut was_cut_short = false;
    if let Some(first) = first_timeout
        && let Some(later) = pass.failure.take_if(|judged| is_timeout(judged))
    {
        let again = match Arc::ptr_eq(&first.expected, &later.expected) {
            true => first.clone(),
            false => runner.case_runner.with_full_limits(|| runner.run_one(later.expected))?,
        };
        was_cut_short = !again.fails();
        pass.failure = again.fails().then_some(again);
    }

    let standing = if has_failed || pass.failure.is_some() {
        Standing::Failed
    } else if pass.fails_unseen {
        Standing::FailedUnseen
    } else if pass.inputs < rows.len() {
        runner.case_runner.ensure_host_is_sound(SIZE).map(|()| Standing::TooSlow)?
    } else {
        Standing::Passed
    };
    let smallest = pass
        .failure
        .or(failed_cases().next().cloned())
        .map(|failure| shrink(runner, failure))
        .transpose()?;
    let is_large = smallest.as_ref().is_some_and(|judged| {
        is_timeout(judged) && (was_cut_short || judged.expected.purpose != Purpose::Small)
    });
    let is_answer = |judged: &Judged| !judged.run.ending.is_fatal();
    let spoiled = in_doubt.filter(|judged| standing == Standing::Passed && is_answer(judged));
    Ok(Swept { inputs: pass.inputs, standing, smallest, is_large, spoiled })
}

#[derive(Default)]
struct Pass {
    inputs: usize,
    fails_unseen: bool,
    failure: Option<Judged>,
    /// A failure that did not happen again when its input was run alone.
    in_doubt: Option<Judged>,
}

/// Runs the rows until one fails that the student may see.
fn first_failure(
    runner: &FunctionRunner<'_, '_>,
    rows: &[Arc<Row>],
    mode: Mode,
    budget: &mut Duration,
) -> Result<Pass> {
    let (mut pass, mut unseen, mut shown) = (Pass::default(), None, None);
    runner.run(rows, mode, false, budget, |judged| {
        pass.inputs += 1;
        if judged.fails() && !runner.oracle.is_hidden(&judged.expected.input) {
            shown = Some(judged);
            return ControlFlow::Break(());
        } else if judged.fails() {
            unseen.get_or_insert(judged);
        }
        ControlFlow::Continue(())
    })?;
    let is_shown = shown.is_some();
    // A timeout on a hidden input leaves less time for those after it, so it decides alone.
    let is_after_timeout = [&unseen, &shown]
        .iter()
        .all(|judged| judged.as_ref().is_some_and(|judged| judged.run.ending.used_up_its_time()));
    let Some(first) = (if is_after_timeout { unseen } else { shown.or(unseen) }) else {
        return Ok(pass);
    };
    let again = runner.run_one(Arc::clone(&first.expected))?;
    pass.in_doubt = (mode == Mode::Shared && !again.fails()).then(|| first.clone());
    if is_shown && !is_after_timeout {
        pass.failure = Some(if again.fails() { again } else { first });
    } else {
        pass.fails_unseen = true;
    }
    Ok(pass)
}

/// Makes the input smaller for as long as it still fails. Every small input has been run already.
fn shrink(runner: &FunctionRunner<'_, '_>, failure: Judged) -> Result<Judged> {
    if failure.expected.purpose == Purpose::Small || failure.run.ending.used_up_its_time() {
        return Ok(failure);
    }
    let (function, mut budget) = (failure.expected.input.function, runner.case_runner.budget(2.0));
    let mut smallest = Arc::clone(&failure.expected);
    for _ in 0..MOST_SHRINKING_ROUNDS {
        let smaller = smaller_inputs(&smallest.input.arguments, &runner.setup.domains[function]);
        let mut inputs = Vec::from_iter(
            smaller.into_iter().map(|arguments| FunctionInput { function, arguments }),
        );
        inputs.retain(|input| {
            runner.table.get(input).is_none_or(|row| row.purpose != Purpose::Small)
        });
        let rows =
            Vec::from_iter(runner.oracle.rows(&Vec::from_iter(&inputs))?.into_iter().flatten());
        let mut found = None;
        runner.run(&rows, Mode::Alone, false, &mut budget, |judged| {
            found = (judged.fails() && !judged.run.ending.used_up_its_time())
                .then_some(judged.expected);
            if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        match found {
            Some(row) => smallest = row,
            None => break,
        }
    }
    if Arc::ptr_eq(&smallest, &failure.expected) {
        return Ok(failure);
    }
    runner.run_one(smallest).map(|again| if again.fails() { again } else { failure })
}
