//! `no-loops` and `must-recurse`, for one function. A rule is broken only on proof.

use super::runner::{FunctionRunner, JudgedCall};
use crate::exercise::function::setup::Setup;
use crate::exercise::function::table::Table;
use crate::exercise::{Rule, Scope};
use crate::scan::{Outline, SourceError, loops_from};

/// `runs` are those of all the function's cases.
pub fn breaches(
    rule: Rule,
    runner: &FunctionRunner<'_, '_>,
    function: usize,
    runs: &[JudgedCall],
    scope: Scope,
) -> Vec<SourceError> {
    let outline = runner.case_runner.outline();
    match rule {
        Rule::NoLoops => loops_in(outline, function, runner.setup, runner.table),
        // One case alone may be a base case.
        Rule::MustRecurse
            if runner.setup.functions[function].must_recurse && scope == Scope::Everything =>
        {
            Vec::from_iter(missing_recursion(runner, function, runs))
        }
        _ => Vec::new(),
    }
}

pub fn loops_in(
    outline: &Outline<'_>,
    function: usize,
    setup: &Setup,
    table: &Table,
) -> Vec<SourceError> {
    let roots = match setup.interface.in_language(outline.source.language).locate(function, outline)
    {
        Some(root) => vec![root],
        // A function that a macro writes cannot be found. Any function could then be it.
        None if outline.tokens.contains(&["macro_rules"]) => (0..outline.functions.len()).collect(),
        None => Vec::new(),
    };
    loops_from(outline, setup.contract, &roots, table.prints(function))
}

/// A solver that passes only the small cases may just not have come to its recursive call.
fn missing_recursion(
    runner: &FunctionRunner<'_, '_>,
    function: usize,
    runs: &[JudgedCall],
) -> Option<SourceError> {
    let passed = || runs.iter().filter(|judged| !judged.fails());
    let is_recorded = |judged: &JudgedCall| judged.calls().is_complete() && judged.root().is_some();
    let is_proved = 2 * passed().count() > runs.len() && passed().any(is_recorded);
    if !is_proved || runs.iter().any(|judged| judged.calls().recurses(&[])) {
        return None;
    }
    let (outline, name) =
        (runner.case_runner.outline(), &runner.wire.declarations.functions[function].name);
    let at = outline.functions[runner.wire.declarations.locate(function, outline)?].at;
    let message =
        format!("`{name}` runs with no recursion: no function is called again before it returns");
    Some(outline.source.error_at(
        outline.tokens.span(at, at),
        &message,
        "it must call itself, or a helper that does",
    ))
}
