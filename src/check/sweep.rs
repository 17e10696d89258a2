//! Runs the sweep, confirms its failures, and finds the smallest one and its name.

use std::sync::Arc;

use super::examiner::Examiner;
use super::shrink::shrink;
use crate::assignment::Rule;
use crate::error::Result;
use crate::judge::{Attempt, Diagnosis, diagnose};
use crate::record::Mode;
use crate::reference::{Trial, is_swept_in_full};

/// The whole sweep may take as long as this many cases.
const BUDGET_IN_CASES: f64 = 20.0;

pub struct Swept {
    pub mazes: usize,
    pub is_complete: bool,
    /// The smallest failure, and the smallest breach of each rule. Each has recurred alone.
    pub failures: Vec<Attempt>,
    /// Shrunk from those, or from a visible case.
    pub smallest: Option<Attempt>,
    pub diagnosis: Option<Diagnosis>,
}

pub fn run(examiner: &Examiner<'_>, all: &[Arc<Trial>], visible: &[Attempt]) -> Result<Swept> {
    let suited: Vec<Arc<Trial>> = all
        .iter()
        .filter(|trial| examiner.runner.suits(&trial.puzzle, Mode::Shared))
        .cloned()
        .collect();
    let mut budget = examiner.budget(BUDGET_IN_CASES);
    let mut mode = Mode::Shared;
    let mut attempts =
        examiner.run(suited.clone(), mode, &mut budget, |attempt| attempt.run.ending.is_fatal())?;
    // A `main` that does the search's work would hide the failure, so it is left out.
    let main_searches = visible.iter().any(|attempt| attempt.run.was_carried_on);
    let afresh = if main_searches { Mode::Shared } else { Mode::Alone };
    let confirm = |witness: &Attempt| examiner.run_one(witness.trial.clone(), afresh);
    let mut failures: Vec<Attempt> =
        witnesses(&attempts).into_iter().map(confirm).collect::<Result<_>>()?;
    if failures.iter().any(Attempt::is_clean) {
        // State carried over from maze to maze, so the shared runs prove nothing either way.
        mode = Mode::Alone;
        attempts =
            examiner.run(suited.clone(), mode, &mut budget, |attempt| !attempt.is_clean())?;
        failures = witnesses(&attempts).into_iter().cloned().collect();
    }

    let is_complete = attempts.len() == suited.len();
    let from_cases = || smallest(visible.iter().filter(|attempt| !attempt.is_clean()));
    let smallest = match failures.first() {
        // Every smaller maze has been run already.
        Some(failure) if is_complete && is_swept_in_full(&failure.trial.puzzle) => {
            Some(failure.clone())
        }
        Some(failure) => Some(shrink(examiner, failure, mode)?),
        None => from_cases().map(|failure| shrink(examiner, failure, Mode::Alone)).transpose()?,
    };
    let seen: Vec<&Attempt> = attempts.iter().chain(visible).collect();
    let diagnosis =
        smallest.as_ref().and_then(|witness| diagnose(witness, &seen, examiner.settings.order()));
    Ok(Swept { mazes: attempts.len(), is_complete, failures, smallest, diagnosis })
}

fn smallest<'a>(attempts: impl Iterator<Item = &'a Attempt>) -> Option<&'a Attempt> {
    attempts.min_by_key(|attempt| (attempt.trial.puzzle.size(), attempt.trial.expected.moves.len()))
}

fn witnesses(attempts: &[Attempt]) -> Vec<&Attempt> {
    let failures = || attempts.iter().filter(|attempt| !attempt.is_clean());
    let mut chosen = Vec::from_iter(smallest(failures()));
    for rule in Rule::ALL {
        if !chosen.iter().any(|attempt| attempt.breach(rule).is_some()) {
            chosen.extend(smallest(failures().filter(|attempt| attempt.breach(rule).is_some())));
        }
    }
    chosen
}
