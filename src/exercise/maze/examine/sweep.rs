//! Runs the sweep, confirms its failures, and finds the smallest one.

use std::sync::Arc;
use std::time::Duration;

use super::runner::MazeRunner;
use super::shrink::shrink;
use crate::error::Result;
use crate::exercise::examiner::{Examiner, Pass};
use crate::exercise::maze::judge::JudgedRun;
use crate::exercise::maze::reference::{LARGEST_SMALL_MAZE, SolvedMaze, is_swept_in_full};
use crate::exercise::{Rule, Verdict};
use crate::record::Mode;

pub struct Swept {
    /// The runs that count. Those on the large mazes come last.
    pub runs: Vec<JudgedRun>,
    /// Whether each of the small mazes was run.
    pub is_complete: bool,
    /// How many large mazes were left out, because a solver with no failure reached a limit on one.
    pub left_out: usize,
    /// The failures were confirmed without Java's `main`, which would hide them.
    pub is_without_main: bool,
    /// The smallest failure, and the smallest breach of each rule. Each has happened again in a
    /// process of its own.
    pub failures: Vec<JudgedRun>,
    /// The failure to show. It is shrunk from the first of those, or from a visible case.
    pub smallest: Option<JudgedRun>,
    /// Every maze below that one was run, and passed.
    pub is_smallest: bool,
}

/// In `all`, the large mazes come last.
pub fn run(
    runner: &MazeRunner<'_, '_>,
    all: &[Arc<SolvedMaze>],
    visible: &[JudgedRun],
) -> Result<Swept> {
    let has_failed =
        |judged: &&JudgedRun| judged.verdict != Verdict::Pass || !judged.breaches.is_empty();
    let failed_case = smallest_of(visible.iter().filter(has_failed));
    // A solver that fails on a small maze would fail on a large one for the same reason.
    let tries_large = failed_case.is_none_or(|case| case.solved.grid.size() > LARGEST_SMALL_MAZE);
    let can_run = runner.can_run(Mode::SharedState);
    let suited =
        all.iter().filter(|solved| (tries_large || !solved.is_large) && can_run(&solved.grid));
    let suited = Vec::from_iter(suited.cloned());
    let small = suited.iter().filter(|solved| !solved.is_large).count();
    // If `main` does the search's work, running it would hide the failure. So failures are
    // confirmed without it.
    let is_without_main = visible.iter().any(|judged| judged.run.main.carried_on);
    let afresh = if is_without_main { Mode::SharedState } else { Mode::FreshState };
    let Pass { runs, failures, spoiled } = runner.sweep(|mode, budget| match mode {
        Mode::SharedState => shared_pass(runner, &suited, afresh, budget),
        Mode::FreshState => fresh_pass(runner, &suited, budget),
    })?;
    let mode = if spoiled.is_some() { Mode::FreshState } else { Mode::SharedState };

    let is_complete = runs.len() >= small;
    if !is_complete && failures.is_empty() {
        runner.case_runner.ensure_host_is_sound(suited[0].grid.size())?;
    }
    let has_run_all_below = |maze: &SolvedMaze| {
        let is_below = |other: &SolvedMaze| extent(other) < extent(maze);
        is_swept_in_full(&maze.grid)
            && runs.iter().filter(|judged| is_below(&judged.solved)).count()
                == suited.iter().filter(|other| is_below(other)).count()
    };
    let large_failure = failures.first().filter(|failure| failure.solved.is_large);
    let smallest = match (failures.first().filter(|_| large_failure.is_none()), failed_case) {
        (Some(failure), _) if has_run_all_below(&failure.solved) => Some(failure.clone()),
        (Some(failure), _) => Some(shrink(runner, failure, mode)?),
        (None, Some(case)) => Some(shrink(runner, case, Mode::FreshState)?),
        (None, None) => large_failure.cloned(),
    };
    let smallest =
        smallest.map(|failure| under_full_limits(runner, failure, afresh, visible)).transpose()?;

    let is_smallest = smallest.as_ref().is_some_and(|shown| {
        let is_below = |other: &JudgedRun| extent(&other.solved) < extent(&shown.solved);
        has_run_all_below(&shown.solved)
            && runs.iter().chain(visible).all(|other| other.is_clean() || !is_below(other))
    });
    let left_out = if is_complete && failures.is_empty() { suited.len() - runs.len() } else { 0 };
    Ok(Swept { runs, is_complete, left_out, is_without_main, failures, smallest, is_smallest })
}

/// A failure counts only if it happens again in a new process, run in the mode `afresh`. A large
/// maze's run does not count if it was inconclusive, or if a small maze failed.
fn shared_pass(
    runner: &MazeRunner<'_, '_>,
    mazes: &[Arc<SolvedMaze>],
    afresh: Mode,
    budget: &mut Duration,
) -> Result<Pass<JudgedRun>> {
    let is_fatal = |judged: &JudgedRun| judged.run.ending.is_fatal();
    let mut runs = runner.run(mazes, Mode::SharedState, Some(budget), is_fatal)?;
    // Square mazes come first, so a run that ended the sweep may have left smaller ones.
    if let Some(last) = runs.last() {
        let left = mazes[runs.len()..].iter().filter(|maze| extent(maze) < extent(&last.solved));
        let mut smaller = Vec::from_iter(left.filter(|maze| !maze.is_large).cloned());
        smaller.sort_by_key(|maze| extent(maze));
        runs.extend(runner.run(&smaller, Mode::SharedState, Some(budget), is_fatal)?);
    }
    let fails_when_small = runs.iter().any(|judged| !judged.solved.is_large && !judged.is_clean());
    runs.retain(|judged| !judged.solved.is_large || !fails_when_small && !judged.is_inconclusive());
    let again = |first: &JudgedRun| runner.run_conclusively(first.solved.clone(), afresh);
    let mut pass = Pass::confirming(runs, smallest_failures, again)?;
    pass.failures.retain(|failure| !failure.is_inconclusive());
    if pass.failures.is_empty() {
        pass.runs.retain(JudgedRun::is_clean);
    }
    Ok(pass)
}

fn fresh_pass(
    runner: &MazeRunner<'_, '_>,
    mazes: &[Arc<SolvedMaze>],
    budget: &mut Duration,
) -> Result<Pass<JudgedRun>> {
    let mut runs =
        runner.run(mazes, Mode::FreshState, Some(budget), |judged| !judged.is_clean())?;
    // This solver may depend on the maze's text. On a large maze it soon uses up its allowance of
    // that text, which is not its fault.
    runs.pop_if(|last| {
        let lacked_text = last.solved.is_large && last.run.text_was_withheld && !last.is_clean();
        last.is_inconclusive() || lacked_text
    });
    // These failures need no proof. They are run once more to record their calls.
    Pass::confirming(runs, smallest_failures, |first| {
        let again = runner.run_one(first.solved.clone(), Mode::FreshState)?;
        let is_same = again.breaches == first.breaches && again.verdict == first.verdict;
        Ok(if is_same { again } else { first.clone() })
    })
}

/// After its first timeout a submission gets less time, so a later timeout might not happen again
/// when the student reruns the maze. This gives a failure that does happen under the full limits.
fn under_full_limits(
    runner: &MazeRunner<'_, '_>,
    failure: JudgedRun,
    mode: Mode,
    visible: &[JudgedRun],
) -> Result<JudgedRun> {
    if !failure.run.ending.used_up_its_time() {
        return Ok(failure);
    }
    let first_timeout = visible.iter().find(|judged| judged.run.ending.used_up_its_time());
    if let Some(case) = first_timeout.filter(|case| case.picture().len() <= failure.picture().len())
    {
        return Ok(case.clone());
    }
    let again =
        runner.case_runner.with_full_limits(|| runner.run_one(failure.solved.clone(), mode))?;
    Ok(if again.is_clean() { first_timeout.cloned().unwrap_or(failure) } else { again })
}

fn smallest_of<'a>(runs: impl Iterator<Item = &'a JudgedRun>) -> Option<&'a JudgedRun> {
    runs.min_by_key(|judged| extent(&judged.solved))
}

/// What makes one maze smaller than another.
fn extent(maze: &SolvedMaze) -> (usize, usize) {
    (maze.grid.size(), maze.expected.moves.len())
}

/// The smallest failure, and the smallest that breaks each rule.
fn smallest_failures(runs: &[JudgedRun]) -> Vec<&JudgedRun> {
    let failures = || runs.iter().filter(|judged| !judged.is_clean());
    let mut chosen = Vec::from_iter(smallest_of(failures()));
    for rule in Rule::all() {
        if !chosen.iter().any(|judged| judged.breach(rule).is_some()) {
            chosen.extend(smallest_of(failures().filter(|judged| judged.breach(rule).is_some())));
        }
    }
    chosen
}
