//! Runs a submission on mazes, and judges each run.

use std::sync::Arc;

use crate::error::Result;
use crate::execute::CaseRunner;
use crate::exercise::examiner::{Examiner, Judged};
use crate::exercise::maze::run::{MazeRun, encode};
use crate::exercise::maze::{Grid, JudgedRun, Setup, SolvedMaze, java_main};
use crate::record::{Ending, Input, Mode, Run};

pub struct MazeRunner<'a, 'source> {
    pub case_runner: &'a CaseRunner<'source>,
    pub setup: &'a Setup,
}

impl Judged for JudgedRun {
    type Expected = SolvedMaze;

    fn expected(&self) -> Arc<SolvedMaze> {
        Arc::clone(&self.solved)
    }

    fn is_clean(&self) -> bool {
        self.is_clean()
    }
}

impl<'source> Examiner<'source, JudgedRun> for MazeRunner<'_, 'source> {
    fn case_runner(&self) -> &CaseRunner<'source> {
        self.case_runner
    }

    fn encode(&self, solved: &Arc<SolvedMaze>, records_calls: bool) -> Option<Input> {
        Some(encode(&solved.grid, solved.is_large, records_calls))
    }

    fn judge(&self, solved: Arc<SolvedMaze>, run: Run) -> JudgedRun {
        JudgedRun::judge(solved, MazeRun::of(run), &self.setup.rules)
    }

    fn steps(&self, solved: &SolvedMaze) -> u32 {
        solved.grid.size() as u32
    }
}

impl MazeRunner<'_, '_> {
    /// Tells whether it is fair to run the submission on a maze that gretel made up.
    pub fn can_run(&self, mode: Mode) -> impl Fn(&Grid) -> bool + use<> {
        let language = self.case_runner.outline().source.language;
        let runs_main = language.terms(self.setup.kind.contract()).runs_main;
        move |grid| !runs_main || java_main::can_run(grid, mode)
    }

    /// Like [`run_one`](Examiner::run_one). If prints may have kept it from finishing a large maze, it is
    /// run once more as the sweep runs it, where they are dropped.
    pub fn run_conclusively(&self, solved: Arc<SolvedMaze>, mode: Mode) -> Result<JudgedRun> {
        let judged = self.run_one(solved.clone(), mode)?;
        if !judged.is_inconclusive() {
            return Ok(judged);
        }
        // A process that dies says in a print which limit it reached. With prints dropped, it seems
        // merely to have aborted, so the first run says more.
        let silent = self.run_one(solved, Mode::SharedState)?;
        Ok(if silent.run.ending == Ending::Aborted { judged } else { silent })
    }
}
