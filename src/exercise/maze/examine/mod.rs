//! Runs a submission on the cases and the sweep, and writes up what was found.

mod command;
mod runner;
mod shrink;
mod single;
mod sweep;
mod write_up;

use std::sync::Arc;

pub use single::run_once;

use super::judge::{Evidence, JudgedRun, diagnose, diagnose_size};
use super::reference::{SolvedMaze, with_stack_for};
use super::setup::Setup;
use crate::error::Result;
use crate::execute::CaseRunner;
use crate::exercise::{Case, Findings, Mistakes};
use runner::MazeRunner;
use sweep::Swept;
use write_up::WriteUp;

/// The visible cases must come first. `sweep` gives the sweep's mazes, or `None` to skip it.
pub fn examine<'a>(
    runner: &CaseRunner<'_>,
    setup: &Setup,
    cases: &[(&Case, Arc<SolvedMaze>)],
    sweep: impl FnOnce() -> Result<Option<&'a [Arc<SolvedMaze>]>>,
) -> Result<Findings> {
    let maze_runner = MazeRunner { case_runner: runner, setup };
    let run_cases = |hidden: bool| {
        let group = cases.iter().filter(|(case, _)| case.hidden == hidden);
        maze_runner.run_cases(&Vec::from_iter(group.map(|(_, solved)| Arc::clone(solved))))
    };
    let mut runs = run_cases(false)?;
    let sweep = sweep()?.map(|mazes| sweep::run(&maze_runner, mazes, &runs)).transpose()?;
    // Hidden cases come last, in processes of their own, so that they affect nothing that is shown.
    runs.extend(run_cases(true)?);
    let cases = Vec::from_iter(cases.iter().map(|(case, _)| *case).zip(runs));
    let mistakes = sweep.as_ref().map(|sweep| mistakes(setup, &cases, sweep)).transpose()?;
    Ok(WriteUp { setup, outline: runner.outline(), cases, sweep }
        .findings(mistakes.unwrap_or_default()))
}

fn mistakes(setup: &Setup, cases: &[(&Case, JudgedRun)], sweep: &Swept) -> Result<Mistakes> {
    let group = |hidden: bool| {
        cases.iter().filter(move |(case, _)| case.hidden == hidden).map(|(_, judged)| judged)
    };
    if let Some(failure) = sweep.failures.first().filter(|failure| failure.solved.is_large) {
        return Ok(diagnose_size(failure, &Vec::from_iter(group(false).chain(group(true)))));
    }
    let Some(smallest) = sweep.smallest.as_ref().filter(|smallest| !smallest.is_unclear) else {
        return Ok(Mistakes::default());
    };
    let small = sweep.runs.iter().filter(|judged| !judged.solved.is_large);
    let shown = group(false).chain(small).chain([smallest]).collect();
    let evidence = Evidence { setup, smallest, shown, hidden: group(true).collect() };
    let largest = cases.iter().map(|(_, judged)| judged.solved.grid.size()).max().unwrap_or(0);
    let mut mistakes = with_stack_for(2 * largest, || diagnose(&evidence))?;
    // No mistake explains why a solver is too slow for the sweep.
    mistakes.explain_all &= sweep.is_complete || !sweep.failures.is_empty();
    Ok(mistakes)
}
