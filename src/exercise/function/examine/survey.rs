//! Runs a failing function on its whole sweep, to see what all of its answers have in common.

use std::cell::Cell;

use itertools::Itertools;

use super::proof::Evidence;
use super::runner::{FunctionRunner, JudgedCall};
use super::sweep::is_timeout;
use super::{rules, size};
use crate::error::Result;
use crate::exercise::examiner::Examiner;
use crate::exercise::{Diagnosis, Mistake};
use crate::record::{Ending, Mode};
use crate::text::count;

/// Wrong answers may be of any length, so no more are gathered than this.
const MOST_BYTES: usize = 64 << 20;
/// A source that lists cases has at least this many different literals, and nearly one for each case.
const FEWEST_LITERALS: usize = 6;
/// Or else it is wrong on this many inputs that are no larger than a case which it passes.
const FEWEST_GAPS: usize = 8;
const RECURSE: &str = "Work the answer out from the input: solve a smaller problem by a recursive call, and build on what it gives.";

pub fn find(
    runner: &FunctionRunner<'_, '_>,
    evidence: &Evidence<'_>,
    mode: Mode,
) -> Result<Option<Diagnosis>> {
    let rows = runner.table.sweep_of(evidence.function).cloned().collect_vec();
    let bytes = Cell::new(0);
    let is_last = |judged: &JudgedCall| {
        bytes
            .update(|sum| sum + judged.run.notes.iter().map(|note| note.text.len()).sum::<usize>());
        judged.run.ending.is_fatal() || bytes.get() > MOST_BYTES
    };
    let swept = match evidence.all_cases().chain([evidence.failure]).any(is_timeout) {
        true => Vec::new(),
        false => runner.run(&rows, mode, Some(&mut runner.case_runner.budget(5.0)), is_last)?,
    };
    let all = || evidence.all_cases().chain(&swept).chain([evidence.failure]);
    let name = &runner.declared(&evidence.failure.expected).name;
    if let Some(what) = ignores_task(all()) {
        let message = format!("On every input that gretel tried, `{name}` {what}.");
        return Ok(Some(Diagnosis::new(Mistake::NoAttempt, message, RECURSE)));
    }
    let (failed, passed): (Vec<_>, Vec<_>) = all().partition(|judged| judged.fails());
    let is_mostly_there = swept.len() == rows.len() && 5 * passed.len() >= failed.len();
    Ok(if is_mostly_there && failed.iter().all(|judged| size::overflows(judged)) {
        Some(size::overflow(runner, evidence.failure, true))
    } else if let Some(thrown) = &evidence.failure.expected.answer.thrown
        && is_mostly_there
        && failed.iter().all(|judged| judged.expected.answer.thrown.is_some())
    {
        let message = format!("`{name}` is right on every input but those that it should refuse.");
        let hint = format!("Test for those first, and {}.", runner.wire.throwing(thrown));
        Some(Diagnosis::new(Mistake::MissingThrow, message, hint))
    } else {
        lists_cases(runner, evidence, &swept)
    })
}

/// What the function does instead of its task, if it does the same in all these runs.
pub fn ignores_task<'a>(
    runs: impl Iterator<Item = &'a JudgedCall> + Clone,
) -> Option<&'static str> {
    let first = runs.clone().next()?;
    let all = |holds: &dyn Fn(&JudgedCall) -> bool| runs.clone().all(holds);
    let gives_back = |at: usize| {
        all(&|judged| {
            let result = judged.actual.as_ref().and_then(|actual| actual.result.as_ref());
            result == judged.expected.input.arguments.get(at)
        })
    };
    let throws_alike = |judged: &JudgedCall| {
        matches!(judged.run.ending, Ending::Panicked { .. })
            && judged.run.ending.line() == first.run.ending.line()
    };
    if all(&|judged| judged.actual.is_some() && judged.actual == first.actual) {
        Some(if first.actual == Some(Default::default()) {
            "does nothing"
        } else {
            "gives the same answer"
        })
    } else if (0..first.expected.input.arguments.len()).any(gives_back) {
        Some("returns what it was given")
    } else {
        (all(&throws_alike) && !all(&JudgedCall::fails))
            .then_some("stops on the same line, with no result")
    }
}

/// It passes most of the visible cases, and on all other inputs it is no better than a stub.
fn lists_cases(
    runner: &FunctionRunner<'_, '_>,
    evidence: &Evidence<'_>,
    swept: &[JudgedCall],
) -> Option<Diagnosis> {
    let [visible, hidden] = evidence.cases;
    let listed = visible.iter().filter(|case| !case.fails()).collect_vec();
    let is_visible = |judged: &&JudgedCall| {
        visible.iter().any(|case| case.expected.input == judged.expected.input)
    };
    let others = hidden.iter().chain(swept).filter(|judged| !is_visible(judged));
    let (failed, passed): (Vec<_>, Vec<_>) = others.partition(|judged| judged.fails());
    let is_a_stub = passed.iter().map(|judged| &judged.expected.answer).all_equal()
        || ignores_task(passed.iter().copied()).is_some();

    let outline = runner.case_runner.outline();
    let is_own = rules::part(outline, evidence.function, runner.setup);
    let literals = (0..outline.tokens.len()).filter(|&at| is_own(at) && outline.tokens.is(at, ""));
    let literals = literals.map(|at| outline.text_of(at..at + 1)).unique().count();
    let largest = listed.iter().map(|case| case.expected.input.size()).max()?;
    let gaps = failed.iter().filter(|judged| judged.expected.input.size() <= largest).count();
    let shows_a_list = literals >= FEWEST_LITERALS.max(3 * listed.len() / 4) || gaps >= FEWEST_GAPS;

    (2 * listed.len() > visible.len() && !failed.is_empty() && is_a_stub && shows_a_list).then(|| {
        let message = format!(
            "`{}` is right on {} that you can see. On the other inputs that gretel tried, it does no better than a function that ignores the task.",
            runner.declared(&evidence.failure.expected).name,
            count(listed.len(), "case")
        );
        Diagnosis::new(Mistake::NoAttempt, message, RECURSE)
    })
}
