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
    /// If not, the time ran out before anything failed.
    pub is_complete: bool,
    /// It fails on the input of a hidden case.
    pub fails_unseen: bool,
    /// The failure to show. Its calls are recorded.
    pub smallest: Option<Judged>,
}

/// `visible` are the runs of the function's visible cases, smallest first.
pub fn run(runner: &FunctionRunner<'_, '_>, function: usize, visible: &[Judged]) -> Result<Swept> {
    let failed_case = visible.iter().find(|judged| judged.fails());
    // Once a case has failed, only a smaller failure is of any use.
    let is_wanted = |row: &&Arc<Row>| {
        row.input.function == function && (failed_case.is_none() || row.purpose == Purpose::Small)
    };
    let rows = Vec::from_iter(runner.table.sweep().filter(is_wanted).cloned());
    let mut budget = runner.case_runner.budget(BUDGET_IN_CASES);
    let mut swept = first_failure(runner, &rows, Mode::Shared, &mut budget)?;
    if swept.is_in_doubt {
        // A failure went away in a new process, so the solver keeps state from one input to the next.
        swept = first_failure(runner, &rows, Mode::Alone, &mut budget)?;
    }
    let Pass { inputs, fails_unseen, failure, .. } = swept;
    let is_complete =
        inputs == rows.len() || failure.is_some() || failed_case.is_some() || fails_unseen;
    if !is_complete {
        runner.case_runner.ensure_host_is_sound(SIZE)?;
    }
    // After a case has timed out, the solver gets less time. So a later timeout proves nothing.
    let has_timed_out = visible.iter().any(|judged| judged.run.ending.used_up_its_time());
    let failure = failure.filter(|judged| !has_timed_out || !judged.run.ending.used_up_its_time());
    let smallest =
        failure.or(failed_case.cloned()).map(|failure| shrink(runner, failure)).transpose()?;
    Ok(Swept { inputs, is_complete, fails_unseen, smallest })
}

#[derive(Default)]
struct Pass {
    inputs: usize,
    fails_unseen: bool,
    failure: Option<Judged>,
    /// A failure did not happen again when its input was run alone.
    is_in_doubt: bool,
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
    pass.is_in_doubt = mode == Mode::Shared && !again.fails();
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
