//! Runs the sweep, confirms its failures, and finds the smallest one and its name.

use std::sync::Arc;

use super::examiner::Examiner;
use super::shrink::shrink;
use crate::assignment::Rule;
use crate::error::Result;
use crate::judge::{Attempt, Diagnosis, Verdict, diagnose, diagnose_size};
use crate::record::Mode;
use crate::reference::{LARGEST_SMALL_MAZE, Trial, is_swept_in_full};

/// The whole sweep may take as long as this many cases.
const BUDGET_IN_CASES: f64 = 20.0;

pub struct Swept {
    pub mazes: usize,
    /// Whether each of the small mazes was run.
    pub is_complete: bool,
    /// How many large mazes a solver with no failure was too slow or too wordy for.
    pub left_out: usize,
    /// The failures were confirmed without Java's `main`, which would hide them.
    pub is_without_main: bool,
    /// The smallest failure, and the smallest breach of each rule. Each has recurred alone.
    pub failures: Vec<Attempt>,
    /// Shrunk from those, or from a visible case.
    pub smallest: Option<Attempt>,
    pub diagnosis: Option<Diagnosis>,
}

/// In `all`, the large mazes come last.
pub fn run(examiner: &Examiner<'_, '_>, all: &[Arc<Trial>], visible: &[Attempt]) -> Result<Swept> {
    let has_failed =
        |attempt: &&Attempt| attempt.verdict != Verdict::Pass || !attempt.breaches.is_empty();
    let failed_case = smallest(visible.iter().filter(has_failed));
    // A solver that fails on a small maze would fail on a large one for the same reason.
    let tries_large = failed_case.is_none_or(|case| case.trial.puzzle.size() > LARGEST_SMALL_MAZE);
    let suited: Vec<Arc<Trial>> = all
        .iter()
        .filter(|trial| tries_large || !trial.tests_size)
        .filter(|trial| examiner.runner.suits(&trial.puzzle, Mode::Shared))
        .cloned()
        .collect();
    let small = suited.iter().filter(|trial| !trial.tests_size).count();
    // A `main` that does the search's work would hide the failure, so it is left out.
    let is_without_main = visible.iter().any(|attempt| attempt.run.was_carried_on);
    let afresh = if is_without_main { Mode::Shared } else { Mode::Alone };
    let Runs { attempts, failures, mode } = run_and_confirm(examiner, &suited, afresh)?;

    let is_complete = attempts.len() >= small;
    if !is_complete && failures.is_empty() {
        examiner.ensure_machine_is_sound(&suited[0])?;
    }
    let large_failure = failures.first().filter(|failure| failure.trial.tests_size);
    let smallest = match (failures.first().filter(|_| large_failure.is_none()), failed_case) {
        // Every smaller maze has been run already.
        (Some(failure), _) if is_complete && is_swept_in_full(&failure.trial.puzzle) => {
            Some(failure.clone())
        }
        (Some(failure), _) => Some(shrink(examiner, failure, mode)?),
        (None, Some(case)) => Some(shrink(examiner, case, Mode::Alone)?),
        (None, None) => large_failure.cloned(),
    };
    let smallest = smallest
        .map(|failure| under_full_limits(examiner, failure, afresh, visible))
        .transpose()?;
    let seen: Vec<&Attempt> = attempts.iter().take(small).chain(visible).collect();
    let diagnosis = smallest
        .as_ref()
        .filter(|witness| !witness.trial.tests_size && !witness.is_unclear)
        .and_then(|witness| diagnose(witness, &seen, examiner.settings.order()))
        .or(large_failure.map(diagnose_size));
    let left_out =
        if is_complete && failures.is_empty() { suited.len() - attempts.len() } else { 0 };
    let mazes = attempts.len();
    Ok(Swept { mazes, is_complete, left_out, is_without_main, failures, smallest, diagnosis })
}

struct Runs {
    /// Those that count, which a large maze's may not.
    attempts: Vec<Attempt>,
    failures: Vec<Attempt>,
    /// The way of running that turned out to suit the solver.
    mode: Mode,
}

/// A failure counts only if it happens again in a new process, run in the mode `afresh`.
fn run_and_confirm(
    examiner: &Examiner<'_, '_>,
    trials: &[Arc<Trial>],
    afresh: Mode,
) -> Result<Runs> {
    let mut budget = examiner.budget(BUDGET_IN_CASES);
    let is_fatal = |attempt: &Attempt| attempt.run.ending.is_fatal();
    let mut attempts = examiner.run(trials.to_vec(), Mode::Shared, &mut budget, is_fatal)?;
    let fails_when_small =
        attempts.iter().any(|attempt| !attempt.trial.tests_size && !attempt.is_clean());
    attempts.retain(|attempt| {
        !attempt.trial.tests_size || !fails_when_small && !attempt.is_inconclusive()
    });
    let confirm = |witness: &Attempt| examiner.confirm(witness.trial.clone(), afresh);
    let mut failures: Vec<Attempt> =
        witnesses(&attempts).into_iter().map(confirm).collect::<Result<_>>()?;
    if !failures.iter().any(Attempt::is_clean) {
        failures.retain(|failure| !failure.is_inconclusive());
        if failures.is_empty() {
            attempts.retain(Attempt::is_clean);
        }
        return Ok(Runs { attempts, failures, mode: Mode::Shared });
    }

    // State carried over from maze to maze, so the shared runs prove nothing either way.
    let mut attempts =
        examiner.run(trials.to_vec(), Mode::Alone, &mut budget, |attempt| !attempt.is_clean())?;
    // This solver may depend on the maze's text, of which a large maze soon uses up its share.
    attempts.pop_if(|last| {
        let lacked_text = last.trial.tests_size && last.run.text_was_withheld && !last.is_clean();
        last.is_inconclusive() || lacked_text
    });
    let failures = witnesses(&attempts).into_iter().cloned().collect();
    Ok(Runs { attempts, failures, mode: Mode::Alone })
}

/// After its first timeout a submission gets less time, so a later one might not happen again when
/// the student reruns it. This gives a failure that will.
fn under_full_limits(
    examiner: &Examiner<'_, '_>,
    failure: Attempt,
    mode: Mode,
    visible: &[Attempt],
) -> Result<Attempt> {
    if !failure.run.ending.used_up_its_time() {
        return Ok(failure);
    }
    let first_timeout = visible.iter().find(|attempt| attempt.run.ending.used_up_its_time());
    if let Some(case) = first_timeout.filter(|case| case.picture.len() <= failure.picture.len()) {
        return Ok(case.clone());
    }
    let again = examiner.run_with_full_limits(failure.trial.clone(), mode)?;
    Ok(if again.is_clean() { first_timeout.cloned().unwrap_or(failure) } else { again })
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
