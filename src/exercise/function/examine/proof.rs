//! Proves what lies behind all of a function's failures, which is what sets their price.

use std::cell::Cell;
use std::sync::Arc;

use itertools::Itertools;

use super::runner::{FunctionRunner, JudgedCall};
use super::sweep::{self, Standing};
use super::{base_cases, rules, size, survey};
use crate::contract::KnownTypes;
use crate::error::Result;
use crate::execute::CaseRunner;
use crate::exercise::examiner::{Examiner, Judged};
use crate::exercise::function::answer::Part;
use crate::exercise::function::table::Row;
use crate::exercise::repair::{self, Clues, Search, Trial};
use crate::exercise::{Diagnosis, Mistake, Rule, Scope};
use crate::record::{Mode, Parting};
use crate::scan::{may_keep_state, reached_from};
use crate::value::Value;

/// Code with no more tokens, such as `return 0;`, is no attempt if it gives one answer.
const TOKENS_OF_A_STUB: usize = 8;
/// A misspelling is looked for among this many lines of an answer.
const MOST_TEXTS: usize = 12;

pub struct Proof {
    pub diagnosis: Diagnosis,
    /// Where the run that is shown parts from a run without the slip.
    pub parting: Option<Parting>,
}

/// What is known of a function that fails.
pub struct Evidence<'a> {
    pub function: usize,
    /// The runs of the visible cases, and of the hidden ones.
    pub cases: [&'a [JudgedCall]; 2],
    /// The first failure, which is a hidden one only if there is no other. It is not shrunk, since a bundle
    /// cannot shrink as far as the reference can, and must give the same score.
    pub failure: &'a JudgedCall,
    /// The failure that the report draws.
    pub shown: &'a JudgedCall,
    /// The line that the failure alone points at.
    pub line: Option<u32>,
    pub broken_rules: &'a [Rule],
}

impl Evidence<'_> {
    pub fn all_cases(&self) -> impl Iterator<Item = &JudgedCall> + Clone {
        self.cases.into_iter().flatten()
    }
}

pub fn find(runner: &FunctionRunner<'_, '_>, evidence: &Evidence<'_>) -> Result<Option<Proof>> {
    let (outline, &Evidence { function, failure, .. }) = (runner.case_runner.outline(), evidence);
    let Some(root) = runner.wire.declarations.locate(function, outline) else { return Ok(None) };
    let name = &runner.declared(&failure.expected).name;
    let mode = if may_keep_state(outline, root) { Mode::FreshState } else { Mode::SharedState };
    let is_reached = reached_from(outline, &[root]);
    let is_stub = (0..outline.tokens.len()).filter(|&at| is_reached(at)).count()
        <= TOKENS_OF_A_STUB
        && survey::ignores_task(evidence.all_cases()).is_some();

    let parting = Cell::new(None);
    let test = |base_cases: &[u32], copy: &CaseRunner<'_>| {
        let mut copy = runner.for_copy(copy);
        copy.wire.base_cases = base_cases.to_vec();
        whole_test(&copy, evidence, &parting)
    };
    let as_edited = |copy: &CaseRunner<'_>| test(&[], copy);
    let proof = |diagnosis: Diagnosis| Ok(Some(Proof { diagnosis, parting: parting.get() }));
    if let Some((line, copy)) = size::with_more_room(outline, failure)
        && repair::try_copy(runner.case_runner, &copy, &as_edited)? == Trial::Passes
    {
        return proof(size::too_little_room(name, line));
    }
    let functions = outline.functions.iter().positions(|each| is_reached(each.body.start));
    let search = Search {
        functions: functions.collect(),
        calls: failure.calls(),
        clues: clues(evidence, runner.wire.declarations.known_types()),
        failing: failure.expected(),
        others: other_rows(runner, evidence),
        mode,
    };
    if !is_stub && let Some(line) = repair::find(runner, &search, &as_edited)? {
        return proof(Diagnosis::slip(&format!("`{name}`"), line));
    }
    let found = match survey::find(runner, evidence, mode)? {
        // A function that lacks its only base case may well give one answer, or none.
        Some(found) if is_stub || found.id != Mistake::NoAttempt => Some(found),
        found => base_cases::find(runner, failure, root, test)?.or(found),
    };
    Ok(found.map(|diagnosis| Proof { diagnosis, parting: None }))
}

/// Whether the copy passes every case and the sweep, and keeps each rule that the submission keeps.
fn whole_test(
    copy: &FunctionRunner<'_, '_>,
    Evidence { function, failure, shown, broken_rules, cases, .. }: &Evidence<'_>,
    parting: &Cell<Option<Parting>>,
) -> Result<Trial> {
    let rows = [*failure].into_iter().chain(cases.iter().copied().flatten()).map(Judged::expected);
    let runs = copy.run(&rows.collect_vec(), Mode::FreshState, None, JudgedCall::fails)?;
    let failed = |judged: Option<&JudgedCall>| Trial::failed(judged.map(|judged| judged.verdict));
    if runs.iter().any(JudgedCall::fails) {
        return Ok(failed(runs.last()));
    }
    let swept = sweep::run(copy, *function, &[])?;
    if swept.standing != Standing::Passed {
        return Ok(failed(swept.runs.iter().find(|judged| judged.fails())));
    }
    for &rule in copy.setup.rules.iter().filter(|rule| !broken_rules.contains(rule)) {
        let runs = [&runs[1..], &swept.runs];
        if !rules::breaches(rule, copy, *function, runs, Scope::Everything)?.is_empty() {
            return Ok(Trial::Fails);
        }
    }
    let repaired = match shown.expected.input == failure.expected.input {
        true => &runs[0],
        false => &copy.run_one(shown.expected(), Mode::FreshState)?,
    };
    parting.set(shown.calls().parting_from(repaired.calls()));
    Ok(Trial::Passes)
}

fn clues(evidence: &Evidence<'_>, known: KnownTypes<'_>) -> Clues {
    let failure = evidence.failure;
    let Row { input, answer, .. } = &*failure.expected;
    let failures = [failure].into_iter().chain(evidence.all_cases().filter(|case| case.fails()));
    Clues {
        values: [Part::Result, Part::Printed]
            .map(|part| answer.part(part, input))
            .into_iter()
            .chain(input.arguments.clone())
            .collect(),
        texts: failures.filter_map(wrong_text).take(3).collect(),
        links: known.links(),
        crash_line: failure.run.ending.line(),
        may_lack_base_case: true,
        line: evidence.line,
    }
}

/// An expected line or string that the answer lacks, and the wrong one that is most like it.
fn wrong_text(judged: &JudgedCall) -> Option<[String; 2]> {
    let (Row { input, answer, .. }, actual) = (&*judged.expected, judged.actual.as_ref()?);
    let part = *judged.differences.first()?;
    let texts = [answer, actual].map(|answer| {
        let value = answer.part(part, input);
        match value {
            Value::Text(text) if part == Part::Printed => text.lines().map(str::to_owned).collect(),
            Value::Text(text) => vec![text],
            other => Vec::from_iter(other.items().iter().filter_map(|item| match item {
                Value::Text(text) => Some(text.clone()),
                _ => None,
            })),
        }
    });
    let [ours, theirs]: &[Vec<String>; 2] = &texts;
    let more_in = |one: &[String], other: &[String]| {
        let count = |all: &[String], text: &String| all.iter().filter(|each| *each == text).count();
        let first = one.iter().take(MOST_TEXTS);
        first.filter(|text| count(one, text) > count(other, text)).cloned().collect_vec()
    };
    let pairs = more_in(ours, theirs).into_iter().cartesian_product(more_in(theirs, ours));
    pairs.map(Into::into).min_by_key(repair::distance)
}

/// The cases, and then the sweep's rows from all over it.
fn other_rows(runner: &FunctionRunner<'_, '_>, evidence: &Evidence<'_>) -> Vec<Arc<Row>> {
    let sweep = runner.table.sweep_of(evidence.function).collect_vec();
    let cases = evidence.all_cases().sorted_by_key(|case| !case.fails()).map(Judged::expected);
    cases.chain(repair::spread(&sweep).map(|&row| Arc::clone(row))).collect()
}
