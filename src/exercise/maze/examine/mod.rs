//! Runs a submission on the cases and the sweep, and writes up what was found.

mod command;
mod runner;
mod shrink;
mod single;
mod sweep;
mod write_up;

use std::sync::Arc;

pub use single::{Single, run_once};

use super::reference::SolvedMaze;
use super::setup::Setup;
use crate::error::Result;
use crate::execute::CaseRunner;
use crate::exercise::{Case, Findings};
use runner::MazeRunner;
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
    let cases = cases.iter().map(|(case, _)| *case).zip(runs).collect();
    Ok(WriteUp { setup, outline: runner.outline(), cases, sweep }.findings())
}
