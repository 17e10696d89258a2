//! Runs the sweep, confirms its failures, and finds the smallest one and its name.

use std::borrow::Cow;

use super::examiner::Examiner;
use super::shrink::shrink;
use crate::assignment::Rule;
use crate::error::Result;
use crate::judge::{Attempt, Diagnosis, diagnose};
use crate::record::Mode;
use crate::reference::Trial;

/// The whole sweep may take as long as this many cases.
const BUDGET_IN_CASES: f64 = 20.0;

pub struct Swept<'a> {
    pub mazes: usize,
    pub is_complete: bool,
    /// The smallest failure, and the smallest breach of each rule. Each has recurred alone.
    pub failures: Vec<Attempt<'a>>,
    /// Shrunk from those, or from a visible case.
    pub smallest: Option<Attempt<'a>>,
    pub diagnosis: Option<Diagnosis>,
}

pub fn run<'a>(
    examiner: &Examiner<'_>,
    all: &'a [Trial],
    visible: &[Attempt<'a>],
) -> Result<Swept<'a>> {
    let suited: Vec<Cow<'_, Trial>> = all
        .iter()
        .filter(|trial| examiner.runner.suits(&trial.puzzle, Mode::Shared))
        .map(Cow::Borrowed)
        .collect();
    let mut budget = examiner.budget(BUDGET_IN_CASES);
    let mut mode = Mode::Shared;
    let mut attempts =
        examiner.run(suited.clone(), mode, &mut budget, |attempt| attempt.run.ending.is_fatal())?;
    let confirm = |witness: &Attempt<'a>| examiner.run_alone(witness.trial.clone());
    let mut failures: Vec<Attempt<'_>> =
        witnesses(&attempts).into_iter().map(confirm).collect::<Result<_>>()?;
    if failures.iter().any(Attempt::is_clean) {
        // State carried over from maze to maze, so the shared runs prove nothing either way.
        mode = Mode::Alone;
        attempts =
            examiner.run(suited.clone(), mode, &mut budget, |attempt| !attempt.is_clean())?;
        failures = witnesses(&attempts).into_iter().cloned().collect();
    }

    let from_sweep = failures.first().map(|failure| (failure, mode));
    let from_cases = || {
        smallest(visible.iter().filter(|attempt| !attempt.is_clean()))
            .map(|failure| (failure, Mode::Alone))
    };
    let smallest = from_sweep
        .or_else(from_cases)
        .map(|(failure, mode)| shrink(examiner, failure, mode))
        .transpose()?;
    let seen: Vec<&Attempt<'_>> = attempts.iter().chain(visible).collect();
    let diagnosis =
        smallest.as_ref().and_then(|witness| diagnose(witness, &seen, examiner.settings.order()));
    Ok(Swept {
        mazes: attempts.len(),
        is_complete: attempts.len() == suited.len(),
        failures,
        smallest,
        diagnosis,
    })
}

fn smallest<'a, 't>(attempts: impl Iterator<Item = &'a Attempt<'t>>) -> Option<&'a Attempt<'t>> {
    attempts.min_by_key(|attempt| (attempt.trial.puzzle.size(), attempt.trial.expected.moves.len()))
}

fn witnesses<'a, 't>(attempts: &'a [Attempt<'t>]) -> Vec<&'a Attempt<'t>> {
    let failures = || attempts.iter().filter(|attempt| !attempt.is_clean());
    let mut chosen = Vec::from_iter(smallest(failures()));
    for rule in Rule::ALL {
        if !chosen.iter().any(|attempt| attempt.breach(rule).is_some()) {
            chosen.extend(smallest(failures().filter(|attempt| attempt.breach(rule).is_some())));
        }
    }
    chosen
}
