//! `too-many-calls`. Only a right answer counts, since a wrong one has cost its points already.
//!
//! Every run has a cheap count of its most-called function. That may be a mere helper, so it only
//! raises a suspicion. The proof is a record of the calls.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;

use super::rules::at_function;
use super::runner::{FunctionRunner, JudgedCall};
use crate::error::Result;
use crate::exercise::examiner::{Examiner, Judged};
use crate::exercise::function::wire::call_count;
use crate::record::Mode;
use crate::scan::SourceError;

/// This many of the smallest suspects are recorded, and as many of the worst.
const SUSPECTS: usize = 15;
/// A function recurses if it is among this many of the calls around it.
const LONGEST_CYCLE: usize = 100;

pub fn too_many_calls<'a>(
    runner: &FunctionRunner<'_, '_>,
    function: usize,
    runs: impl Iterator<Item = &'a JudgedCall>,
) -> Result<Option<SourceError>> {
    let Some(budget) = runner.setup.functions[function].call_budget else { return Ok(None) };
    let allowed = |judged: &JudgedCall| {
        budget.allows(judged.expected.calls, runner.table.most_calls(function))
    };
    let excess = |judged: &JudgedCall| call_count(&judged.run).saturating_sub(allowed(judged));
    let is_hidden = |judged: &JudgedCall| runner.oracle.is_hidden(&judged.expected.input);
    let suspects = runs
        .filter(|judged| !judged.fails() && judged.expected.calls > 0 && excess(judged) > 0)
        .collect_vec();
    let smallest = suspects
        .iter()
        .k_smallest_by_key(SUSPECTS, |judged| (is_hidden(judged), judged.expected.input.size()));
    let worst = suspects.iter().k_smallest_by_key(SUSPECTS, |judged| Reverse(excess(judged)));
    let rows = smallest
        .chain(worst)
        .sorted_by_key(|judged| is_hidden(judged))
        .map(|judged| judged.expected())
        .collect_vec();

    if rows.is_empty() {
        return Ok(None);
    }
    let outline = runner.case_runner.outline();
    let checks = runner.setup.preconditions(outline).flatten().filter_map(|at| {
        let (word, owner) = (outline.tokens.text(at), outline.owner(at)?);
        Some([Site::Line(outline.line_of(at), word), Site::Within(&owner.name, word)])
    });
    let checks = checks.flatten().collect();
    let breach = |judged: &JudgedCall| {
        busiest(judged, &checks)
            .filter(|(_, made)| *made > allowed(judged))
            .map(|(name, made)| (name.to_owned(), made))
    };
    let recorded = runner.run(&rows, Mode::FreshState, None, |judged| breach(judged).is_some())?;
    let Some((judged, (name, made))) = recorded.last().and_then(|last| Some((last, breach(last)?)))
    else {
        return Ok(None);
    };
    let call = match is_hidden(judged) {
        true => "the input of a hidden case".to_owned(),
        false => runner.quoted(&judged.expected),
    };
    let message = format!(
        "on {call}, `{name}` is called {made} times. The reference needs {}, so at most {} calls are allowed",
        judged.expected.calls,
        allowed(judged)
    );
    let placed = at_function(
        runner,
        function,
        &message,
        "its answer is right, but the task asks for a method with fewer calls",
    );
    Ok(Some(placed.unwrap_or(SourceError::without_place(message))))
}

/// Where a function is called from, and its name.
#[derive(PartialEq, Eq, Hash)]
enum Site<'a> {
    Line(u32, &'a str),
    /// A call in a Rust macro such as `assert!` is recorded with no line, so only its caller is known.
    Within(&'a str, &'a str),
}

/// The recursive function that is called most, and how often. A student may check a precondition at
/// no cost, as the reference may, so nothing recurses within a call from one of the `checks`.
fn busiest<'a>(judged: &'a JudgedCall, checks: &HashSet<Site<'_>>) -> Option<(&'a str, u32)> {
    let (mut counts, mut stack, mut check_depth) = (BTreeMap::new(), Vec::new(), None);
    for call in judged.calls().iter() {
        let site = match call.line() {
            Some(line) => Some(Site::Line(line, call.name())),
            None => call.caller().map(|caller| Site::Within(caller.name(), call.name())),
        };
        let begins_check = site.is_some_and(|site| checks.contains(&site));
        check_depth = check_depth
            .filter(|&depth| depth < call.depth())
            .or(begins_check.then_some(call.depth()));
        let function = (call.name(), call.declared_on());
        stack.truncate(call.depth());
        let (times, recurses) = counts.entry(function).or_insert((0, false));
        *times += 1;
        *recurses |=
            check_depth.is_none() && stack.iter().rev().take(LONGEST_CYCLE).contains(&function);
        stack.push(function);
    }
    let most = counts.values().map(|(times, _)| *times).max()?;
    let recursive = counts.into_iter().filter(|(_, (_, recurses))| *recurses);
    let ((name, _), (times, _)) = recursive.max_by_key(|(_, (times, _))| *times)?;
    // If the record was cut, the cheap count is still whole.
    Some((name, if times == most { call_count(&judged.run).max(times) } else { times }))
}
