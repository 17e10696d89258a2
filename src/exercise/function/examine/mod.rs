//! Runs a submission on the cases and the sweep, one function at a time, and writes up what was found.

mod base_cases;
mod calls;
mod cause;
mod crash;
mod explain;
mod oracle;
mod proof;
mod rules;
mod runaway;
mod runner;
mod size;
mod survey;
mod sweep;
#[cfg(test)]
mod tests;
mod write_up;

use std::collections::HashSet;
use std::sync::Arc;

pub use oracle::Oracle;
pub use rules::{forbidden_in, loops_in};

use super::answer::Answer;
use super::input::FunctionInput;
use super::setup::Setup;
use super::table::{Purpose, Row, Table};
use crate::error::Result;
use crate::execute::CaseRunner;
use crate::exercise::examiner::Examiner;
use crate::exercise::{
    Case, CaseFindings, Detail, Finding, Findings, FunctionFindings, Mistakes, Rule, Scope, Single,
    SweepFindings, Verdict,
};
use crate::record::Mode;
use crate::scan::SourceError;
use proof::Evidence;
use runner::{FunctionRunner, JudgedCall};
use write_up::Depth;

/// A right solver is shown the tree of the case that comes nearest to this many calls.
const CALLS_WORTH_SEEING: usize = 12;

/// `cases` must be in the assignment's order: the visible ones first, and each function's smallest first.
pub fn examine(
    case_runner: &CaseRunner<'_>,
    setup: &Setup,
    table: &Table,
    cases: &[(&Case, Arc<Row>)],
    scope: Scope,
) -> Result<Findings> {
    let hidden =
        cases.iter().filter(|(case, _)| case.hidden).map(|(_, row)| row.input.key()).collect();
    let runner = FunctionRunner::new(case_runner, setup, table, hidden);
    let mut findings = Findings {
        rules: setup.rules.iter().map(|&rule| (rule, Vec::new())).collect(),
        cases: Vec::new(),
        sweep: None,
        functions: Vec::new(),
        mistakes: Mistakes::default(),
        notes: Vec::new(),
    };
    let mut by_case: Vec<(usize, CaseFindings)> = Vec::new();
    for (function, declared) in setup.interface.functions().iter().enumerate() {
        let own =
            Vec::from_iter((0..cases.len()).filter(|&at| cases[at].1.input.function == function));
        if own.is_empty() && scope == Scope::CasesOnly {
            continue;
        }
        // One function's timeouts must not shorten the time that another gets.
        let examined = case_runner.with_full_limits(|| {
            examine_one(
                &runner,
                function,
                &Vec::from_iter(own.iter().map(|&at| cases[at].clone())),
                scope,
            )
        });
        let Examined { rules, cases: case_findings, function: function_findings, note } = examined?;
        findings.notes.extend(note);
        for ((_, found), errors) in findings.rules.iter_mut().zip(rules) {
            let finding = |error: SourceError| Finding {
                function: Some(declared.name.clone()),
                ..error.into()
            };
            found.extend(errors.into_iter().map(finding));
        }
        by_case.extend(own.into_iter().zip(case_findings));
        findings
            .mistakes
            .named
            .extend(function_findings.diagnosis.iter().chain(&function_findings.proof).cloned());
        findings.functions.push(function_findings);
    }
    for (_, found) in findings.rules.iter_mut().filter(|(rule, _)| *rule == Rule::ForbiddenWords) {
        found.extend(
            rules::forbidden_elsewhere(case_runner.outline(), setup).into_iter().map(Finding::from),
        );
    }
    let mut wrong = findings
        .functions
        .iter()
        .filter(|function| {
            function.sweep.as_ref().is_some_and(|sweep| !sweep.passed) || function.goes_wrong
        })
        .peekable();
    findings.mistakes.explain_all =
        wrong.peek().is_some() && wrong.all(|function| function.proof.is_some());
    by_case.sort_by_key(|(at, _)| *at);
    findings.cases = by_case.into_iter().map(|(_, found)| found).collect();
    findings.sweep =
        findings.functions.iter().filter_map(|function| function.sweep.clone()).reduce(
            |all, next| SweepFindings {
                passed: all.passed && next.passed,
                inputs: all.inputs + next.inputs,
                message: all.message.or(next.message),
                counterexample: all.counterexample.or(next.counterexample),
            },
        );
    Ok(findings)
}

/// What was found about one function.
struct Examined {
    /// Where it breaks each of the rules, in their order.
    rules: Vec<Vec<SourceError>>,
    cases: Vec<CaseFindings>,
    function: FunctionFindings,
    note: Option<String>,
}

fn examine_one(
    runner: &FunctionRunner<'_, '_>,
    function: usize,
    cases: &[(&Case, Arc<Row>)],
    scope: Scope,
) -> Result<Examined> {
    let mut runs = runner.run_cases(cases, false)?;
    let visible = runs.len();
    let swept =
        (scope == Scope::Everything).then(|| sweep::run(runner, function, &runs)).transpose()?;
    // Hidden cases come last, so that they cannot change how any other input comes out.
    runs.extend(runner.run_cases(cases, true)?);
    let in_sweep = swept.as_ref().map_or(&[][..], |swept| &swept.runs);
    let breaches = |&rule: &Rule| rules::breaches(rule, runner, function, [&runs, in_sweep], scope);
    let rules: Vec<_> = runner.setup.rules.iter().map(breaches).collect::<Result<_>>()?;

    let shown = swept.as_ref().map_or(runs.first(), |swept| swept.smallest.as_ref());
    let shown = shown.filter(|judged| judged.fails());
    let first = swept.iter().flat_map(|swept| &swept.first);
    let failure = first.chain(&runs).chain(in_sweep).find(|judged| judged.fails());
    let proof = match failure.filter(|_| swept.is_some()) {
        Some(failure) => {
            let broken =
                runner.setup.rules.iter().zip(&rules).filter(|(_, errors)| !errors.is_empty());
            let first = write_up::detail(runner, failure, Depth::Brief, None)?.first_difference;
            let evidence = Evidence {
                function,
                cases: runs.split_at(visible).into(),
                failure,
                shown: shown.unwrap_or(failure),
                line: first.and_then(|first| first.line),
                broken_rules: &Vec::from_iter(broken.map(|(&rule, _)| rule)),
            };
            proof::find(runner, &evidence)?
        }
        None => None,
    };
    let diagnosis =
        shown.and_then(|judged| write_up::diagnosis(runner, judged, in_sweep, proof.as_ref()));
    let sweep =
        swept.as_ref().map(|swept| write_up::sweep(runner, swept, proof.as_ref())).transpose()?;

    let calls_off = |&at: &usize| runs[at].calls().iter().count().abs_diff(CALLS_WORTH_SEEING);
    let is_right =
        sweep.as_ref().is_some_and(|sweep| sweep.passed && sweep.counterexample.is_none());
    let drawn =
        (0..visible).min_by_key(calls_off).filter(|_| is_right || scope == Scope::CasesOnly);
    let declared = &runner.setup.interface.functions()[function];
    let write_up = |(at, judged): (usize, &JudgedCall)| {
        let depth = if drawn == Some(at) { Depth::Full } else { Depth::Brief };
        Ok(CaseFindings {
            verdict: judged.verdict,
            detail: write_up::detail(
                runner,
                judged,
                depth,
                proof.as_ref().filter(|_| judged.fails()),
            )?,
            out: judged.out(declared).unwrap_or_default(),
        })
    };
    Ok(Examined {
        rules,
        cases: runs.iter().enumerate().map(write_up).collect::<Result<_>>()?,
        note: swept
            .as_ref()
            .and_then(|swept| swept.spoiled.as_ref())
            .map(|run| write_up::note_on_state(runner, run)),
        function: FunctionFindings {
            name: declared.name.clone(),
            spelling: runner.wire.declarations.functions[function].name.clone(),
            sweep,
            diagnosis,
            proof: proof.map(|proof| proof.diagnosis),
            goes_wrong: failure.is_some(),
        },
    })
}

pub fn run_once(
    case_runner: &CaseRunner<'_>,
    setup: &Setup,
    table: &Table,
    row: Arc<Row>,
) -> Result<Single> {
    let runner = FunctionRunner::new(case_runner, setup, table, HashSet::new());
    let judged = runner.run_one(row, Mode::FreshState)?;
    Ok(Single {
        verdict: judged.verdict,
        is_clean: judged.verdict == Verdict::Pass,
        is_checked: true,
        detail: write_up::detail(&runner, &judged, Depth::Full, None)?,
        out: judged.out(setup.functions[judged.expected.input.function].declared),
    })
}

/// For an input whose answer is not known. Only a run that gives no answer can be called wrong.
pub fn run_unchecked(
    case_runner: &CaseRunner<'_>,
    setup: &Setup,
    table: &Table,
    input: FunctionInput,
) -> Result<Single> {
    let expecting = |thrown: Option<String>| {
        let answer = Answer { thrown, ..Answer::default() };
        let row = Row { purpose: Purpose::Case, input: input.clone(), answer, calls: 0 };
        run_once(case_runner, setup, table, Arc::new(row))
    };
    let mut run = expecting(None)?;
    if run.verdict == Verdict::Crash {
        for name in table.thrown(input.function) {
            let again = expecting(Some(name.to_owned()))?;
            if again.out.is_some() {
                run = again;
            }
        }
    }
    let Detail { printed, printed_was_cut, .. } = run.detail.clone();
    Ok(match run.out {
        Some(_) => Single {
            is_checked: false,
            is_clean: true,
            detail: Detail { printed, printed_was_cut, ..Detail::default() },
            ..run
        },
        None => run,
    })
}
