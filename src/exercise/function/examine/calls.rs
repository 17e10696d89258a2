//! `too-many-calls`. Only a right answer counts, since a wrong one has cost its points already.

use std::collections::HashSet;

use itertools::Itertools;

use super::rules::at_function;
use super::runner::{FunctionRunner, JudgedCall};
use crate::error::Result;
use crate::execute::{CaseRunner, build};
use crate::exercise::examiner::{Examiner, Judged};
use crate::exercise::function::wire::call_count;
use crate::record::Mode;
use crate::scan::SourceError;
use crate::text::count;

pub fn too_many_calls<'a>(
    runner: &FunctionRunner<'_, '_>,
    function: usize,
    runs: impl Iterator<Item = &'a JudgedCall>,
) -> Result<Option<SourceError>> {
    let FunctionRunner { setup, table, case_runner, .. } = *runner;
    let Some(budget) = setup.functions[function].call_budget else { return Ok(None) };
    let allowed =
        |judged: &JudgedCall| budget.allows(judged.expected.calls, table.most_calls(function));
    let is_over = |judged: &JudgedCall| {
        !judged.fails() && judged.expected.calls > 0 && call_count(&judged.run) > allowed(judged)
    };
    let is_hidden = |judged: &JudgedCall| runner.oracle.is_hidden(&judged.expected.input);
    let over = runs
        .filter(|judged| is_over(judged))
        .sorted_by_key(|judged| (is_hidden(judged), judged.expected.input.size()))
        .collect_vec();
    let Some(mut smallest) = over.first().map(|&judged| judged.clone()) else { return Ok(None) };

    // A student may check a precondition at no cost, as the reference does. Few do, so only now is
    // the source built with those checks left out of the count.
    let prepared = setup.prepare(case_runner.outline());
    if prepared != *case_runner.outline().source
        && let Ok(built) = build(&prepared, setup.requirements(setup.contract), case_runner.host())?
    {
        let (again, rows) =
            (CaseRunner::new(built), over.iter().map(|judged| judged.expected()).collect_vec());
        let again = FunctionRunner::new(&again, setup, table, HashSet::new());
        let mut runs =
            again.run(&rows, Mode::FreshState, Some(&mut case_runner.budget(2.0)), is_over)?;
        let Some(still_over) = runs.pop_if(|last| is_over(last)) else { return Ok(None) };
        smallest = still_over;
    }

    let call = match is_hidden(&smallest) {
        true => {
            format!("on the input of a hidden case, `{}`", runner.declared(&smallest.expected).name)
        }
        false => runner.quoted(&smallest.expected),
    };
    let [made, needed] = [call_count(&smallest.run), smallest.expected.calls]
        .map(|calls| count(calls as usize, "call"));
    let message = format!(
        "{call} makes {made} to one function, where the reference makes {needed}. At most {} are allowed",
        allowed(&smallest)
    );
    let placed = at_function(
        runner,
        function,
        &message,
        "its answer is right, but the task asks for a method with fewer calls",
    );
    Ok(Some(placed.unwrap_or(SourceError::without_place(message))))
}
