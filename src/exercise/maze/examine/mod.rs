//! Runs a submission on the cases and the sweep, and writes up what was found.

mod runner;
mod shrink;
mod slip;
mod sweep;
#[cfg(test)]
mod tests;
mod write_up;

use std::sync::Arc;

use super::judge::{Evidence, JudgedRun, diagnose, diagnose_size};
use super::reference::{SolvedMaze, with_stack_for};
use super::setup::Setup;
use crate::error::Result;
use crate::execute::CaseRunner;
use crate::exercise::examiner::Examiner;
use crate::exercise::{Case, Findings, Mistakes, Single};
use crate::record::{Ending, Mode};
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
    let mut runs = maze_runner.run_cases(cases, false)?;
    let mazes = sweep()?;
    let sweep = mazes.map(|mazes| sweep::run(&maze_runner, mazes, &runs)).transpose()?;
    // Hidden cases come last, in processes of their own, so that they affect nothing that is shown.
    runs.extend(maze_runner.run_cases(cases, true)?);
    let cases = Vec::from_iter(cases.iter().map(|(case, _)| *case).zip(runs));
    let mistakes = sweep.as_ref().map(|sweep| mistakes(setup, &cases, sweep)).transpose()?;
    let mut mistakes = mistakes.unwrap_or_default();
    let found = WriteUp { setup, outline: runner.outline(), cases, sweep };
    if let Some((swept, mazes)) =
        found.sweep.as_ref().zip(mazes).filter(|_| slip::may_explain(&mistakes))
        && let Some(line) = slip::find(&maze_runner, &found, swept, mazes)?
    {
        mistakes = slip::added_to(mistakes, line);
    }
    Ok(found.findings(mistakes))
}

/// Runs one maze as a case. If that is clean and `without_main` is set, it is then run as the sweep does.
pub fn run_once(
    runner: &CaseRunner<'_>,
    setup: &Setup,
    solved: SolvedMaze,
    without_main: bool,
) -> Result<Single> {
    let outline = runner.outline();
    let runner = MazeRunner { case_runner: runner, setup };
    let mut judged = runner.run_conclusively(Arc::new(solved), Mode::FreshState)?;
    if without_main && judged.is_clean() {
        judged = runner.run_one(judged.solved, Mode::SharedState)?;
    }
    Ok(Single {
        verdict: judged.verdict,
        is_clean: judged.is_clean() || judged.is_inconclusive(),
        is_checked: true,
        detail: write_up::detail(&judged, outline, true),
        out: (judged.run.ending == Ending::Finished).then(|| judged.out()),
    })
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
