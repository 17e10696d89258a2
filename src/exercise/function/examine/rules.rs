//! The rules, for one function. A rule is broken only on proof.

use itertools::Itertools;

use super::calls::too_many_calls;
use super::runner::{FunctionRunner, JudgedCall};
use crate::error::Result;
use crate::exercise::function::setup::Setup;
use crate::exercise::function::table::Table;
use crate::exercise::{Rule, Scope};
use crate::scan::{Outline, SourceError, forbidden_words, loops_from, part_of};

/// `runs` are those of all the function's cases, and `swept` those of its sweep.
pub fn breaches(
    rule: Rule,
    runner: &FunctionRunner<'_, '_>,
    function: usize,
    [runs, swept]: [&[JudgedCall]; 2],
    scope: Scope,
) -> Result<Vec<SourceError>> {
    let (outline, own) = (runner.case_runner.outline(), &runner.setup.functions[function]);
    Ok(match rule {
        Rule::NoLoops if !own.may_loop => loops_in(outline, function, runner.setup, runner.table),
        // One case alone may be a base case.
        Rule::MustRecurse if own.must_recurse && scope == Scope::Everything => {
            Vec::from_iter(missing_recursion(runner, function, runs))
        }
        Rule::TooManyCalls => {
            Vec::from_iter(too_many_calls(runner, function, runs.iter().chain(swept))?)
        }
        Rule::ForbiddenWords => forbidden_in(outline, function, runner.setup),
        _ => Vec::new(),
    })
}

/// The functions of the source that may be this one.
fn roots(outline: &Outline<'_>, function: usize, setup: &Setup) -> Vec<usize> {
    match setup.interface.locate(function, outline) {
        Some(root) => vec![root],
        // A function that a macro writes cannot be found. Any function could then be it.
        None if outline.tokens.contains(&["macro_rules"]) => (0..outline.functions.len()).collect(),
        None => Vec::new(),
    }
}

/// It may call another graded function that may loop.
pub fn loops_in(
    outline: &Outline<'_>,
    function: usize,
    setup: &Setup,
    table: &Table,
) -> Vec<SourceError> {
    let free =
        setup.functions.iter().positions(|own| own.may_loop).filter(|&other| other != function);
    let free = free.filter_map(|other| setup.interface.locate(other, outline)).collect_vec();
    loops_from(
        outline,
        setup.contract,
        &roots(outline, function, setup),
        &free,
        table.prints(function),
    )
}

/// Whether a token belongs to the function or to its helpers. Another graded function is no helper.
pub fn part(
    outline: &Outline<'_>,
    function: usize,
    setup: &Setup,
) -> impl Fn(usize) -> bool + use<> {
    let others = (0..setup.functions.len()).filter(|&other| other != function);
    let others = others.filter_map(|other| setup.interface.locate(other, outline)).collect_vec();
    let parts = roots(outline, function, setup)
        .into_iter()
        .map(|root| part_of(outline, root, &others))
        .collect_vec();
    move |at| parts.iter().any(|part| part.contains(&at))
}

pub fn forbidden_in(outline: &Outline<'_>, function: usize, setup: &Setup) -> Vec<SourceError> {
    match &setup.functions[function].forbid[..] {
        [] => Vec::new(),
        words => forbidden_words(outline, setup.contract, words, part(outline, function, setup)),
    }
}

/// Outside the graded functions and their helpers, a word is forbidden only if none of those may use it.
pub fn forbidden_elsewhere(outline: &Outline<'_>, setup: &Setup) -> Vec<SourceError> {
    if outline.source.language.dialect().skips_unused_code {
        return Vec::new();
    }
    let mut words = setup.functions[0].forbid.clone();
    words.retain(|word| setup.functions.iter().all(|own| own.forbid.contains(word)));
    let parts =
        (0..setup.functions.len()).map(|function| part(outline, function, setup)).collect_vec();
    forbidden_words(outline, setup.contract, &words, |at| !parts.iter().any(|has| has(at)))
}

pub fn at_function(
    runner: &FunctionRunner<'_, '_>,
    function: usize,
    message: &str,
    label: &str,
) -> Option<SourceError> {
    let outline = runner.case_runner.outline();
    let at = outline.functions[runner.setup.interface.locate(function, outline)?].at;
    Some(outline.source.error_at(outline.tokens.span(at, at), message, label))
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
    let name = &runner.wire.declarations.functions[function].name;
    let message =
        format!("`{name}` runs with no recursion: no function is called again before it returns");
    at_function(runner, function, &message, "it must call itself, or a helper that does")
}
