//! Runs a submission on mazes, and judges each run.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use crate::error::{Error, Result};
use crate::execute::CaseRunner;
use crate::exercise::maze::grid::Grid;
use crate::exercise::maze::java_main;
use crate::exercise::maze::judge::JudgedRun;
use crate::exercise::maze::reference::SolvedMaze;
use crate::exercise::maze::run::{MazeRun, encode};
use crate::exercise::maze::setup::Setup;
use crate::record::{Ending, Mode};
use crate::scan::Language;

pub struct MazeRunner<'a, 'source> {
    pub case_runner: &'a CaseRunner<'source>,
    pub setup: &'a Setup,
}

impl MazeRunner<'_, '_> {
    /// Whether it is fair to run the submission on a maze that gretel made up.
    pub fn can_run(&self, grid: &Grid, mode: Mode) -> bool {
        match self.case_runner.outline().source.language {
            Language::Rust => true,
            Language::Java => !grid.kind.spec().has_java_main || java_main::can_run(grid, mode),
        }
    }

    /// Each case has its own time limit, so there is no budget for them all.
    pub fn run_cases(&self, mazes: &[Arc<SolvedMaze>]) -> Result<Vec<JudgedRun>> {
        let mut budget = Duration::MAX;
        self.run_recording(true, mazes, Mode::Alone, &mut budget, |_| false)
    }

    /// Runs one maze in a new process.
    pub fn run_one(&self, solved: Arc<SolvedMaze>, mode: Mode) -> Result<JudgedRun> {
        let mut budget = Duration::MAX;
        self.run_recording(true, &[solved], mode, &mut budget, |_| false)?
            .pop()
            .ok_or_else(|| Error::Grader("a solver gave no record".to_owned()))
    }

    /// Like [`run_one`](Self::run_one). If prints may have kept it from finishing a large maze, it is
    /// run once more as the sweep runs it, where they are dropped.
    pub fn confirm(&self, solved: Arc<SolvedMaze>, mode: Mode) -> Result<JudgedRun> {
        let judged = self.run_one(solved.clone(), mode)?;
        if !judged.is_inconclusive() {
            return Ok(judged);
        }
        // A process that dies says in a print which limit it reached. With prints dropped, it seems
        // merely to have aborted, so the first run says more.
        let silent = self.run_one(solved, Mode::Shared)?;
        Ok(if silent.run.ending == Ending::Aborted { judged } else { silent })
    }

    /// Runs the mazes in order, until a run `is_last` or the budget is spent. These runs are not
    /// shown, so their calls are not recorded.
    pub fn run(
        &self,
        mazes: &[Arc<SolvedMaze>],
        mode: Mode,
        budget: &mut Duration,
        is_last: impl Fn(&JudgedRun) -> bool,
    ) -> Result<Vec<JudgedRun>> {
        self.run_recording(false, mazes, mode, budget, is_last)
    }

    fn run_recording(
        &self,
        records_calls: bool,
        mazes: &[Arc<SolvedMaze>],
        mode: Mode,
        budget: &mut Duration,
        is_last: impl Fn(&JudgedRun) -> bool,
    ) -> Result<Vec<JudgedRun>> {
        let inputs = Vec::from_iter(
            mazes.iter().map(|solved| encode(&solved.grid, solved.is_large, records_calls)),
        );
        let mut runs = Vec::with_capacity(mazes.len());
        self.case_runner.run(&inputs, mode, budget, |at, run| {
            let judged =
                JudgedRun::judge(Arc::clone(&mazes[at]), MazeRun::of(run), &self.setup.rules);
            let stops = is_last(&judged);
            runs.push(judged);
            if stops { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        Ok(runs)
    }
}
