//! Puts mazes to a compiled submission, in as few processes as will do, and judges the runs.

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use super::blame::Control;
use super::build::Built;
use crate::assignment::{LimitHits, Settings};
use crate::error::{Error, Result};
use crate::judge::JudgedRun;
use crate::maze::Grid;
use crate::record::{Ending, Job, Mode};
use crate::reference::SolvedMaze;
use crate::toolchain::{ProcessRuns, Runner};

/// In the sweep, a failure that goes away in a new process may come from state that the solver keeps.
/// After this many, the next is left for the sweep to look into.
const MOST_RECOVERIES: u32 = 2;
/// What a panic or an exception says when the system refused it something.
const REFUSALS: [&str; 5] =
    ["os error", "Os { code", "native thread", "open files", "No space left"];

pub struct MazeRunner<'a, 'built> {
    pub runner: &'a dyn Runner,
    pub settings: &'a Settings,
    control: &'a Control<'built>,
    limit_hits: Cell<LimitHits>,
    /// Once one timeout is shown to be the solver's own, the others are taken to be too.
    has_timed_out: Cell<bool>,
}

impl<'a, 'built> MazeRunner<'a, 'built> {
    pub fn new(built: &'a Built<'built>, settings: &'a Settings) -> Self {
        let (runner, control) = (&*built.runner, &built.control);
        Self {
            runner,
            settings,
            control,
            limit_hits: Cell::default(),
            has_timed_out: Cell::default(),
        }
    }

    /// That many times the limit of one case.
    pub fn budget(&self, cases: f64) -> Duration {
        Duration::from_secs_f64(cases * self.settings.limits.cpu_seconds)
    }

    /// Each is limited on its own, so there is no budget.
    pub fn run_cases<'t>(
        &self,
        mazes: impl IntoIterator<Item = &'t Arc<SolvedMaze>>,
    ) -> Result<Vec<JudgedRun>> {
        let mut budget = Duration::MAX;
        self.run(mazes.into_iter().cloned().collect(), Mode::Alone, &mut budget, |_| false)
    }

    /// In a fresh process.
    pub fn run_one(&self, solved: Arc<SolvedMaze>, mode: Mode) -> Result<JudgedRun> {
        let mut budget = Duration::MAX;
        self.run(vec![solved], mode, &mut budget, |_| false)?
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
        // Without its prints, a process that dies cannot say that it reached a limit.
        let silent = self.run_one(solved, Mode::Shared)?;
        Ok(if silent.run.ending == Ending::Aborted { judged } else { silent })
    }

    /// Like [`run_one`](Self::run_one), as if no limit had been reached before.
    pub fn run_with_full_limits(&self, solved: Arc<SolvedMaze>, mode: Mode) -> Result<JudgedRun> {
        let limit_hits = self.limit_hits.take();
        self.run_one(solved, mode).inspect(|_| self.limit_hits.set(limit_hits))
    }

    /// Fails if a right solver could not run on this maze just now.
    pub fn ensure_host_is_sound(&self, solved: &SolvedMaze) -> Result<()> {
        let allowance = self.settings.limits.allowance(&solved.grid, LimitHits::default());
        self.control.settle(false, || self.control.runs(allowance), |()| false, || Ok(()))
    }

    /// One attempt for each trial, in order, until one is `last` or the budget is spent.
    pub fn run(
        &self,
        mazes: Vec<Arc<SolvedMaze>>,
        mode: Mode,
        budget: &mut Duration,
        last: impl Fn(&JudgedRun) -> bool,
    ) -> Result<Vec<JudgedRun>> {
        let mut runs = Vec::with_capacity(mazes.len());
        let mut mazes = mazes.into_iter();
        let (mut next_has_failed, mut recoveries) = (false, 0);
        while mazes.len() > 0 && !budget.is_zero() {
            let waiting = mazes.as_slice();
            let doubts = |solved: &SolvedMaze, ending: &Ending| {
                // The memory may have gone to an earlier maze, so that is always worth a new process.
                (mode == Mode::Alone
                    || recoveries < MOST_RECOVERIES
                    || *ending == Ending::OutOfMemory)
                    && self.is_unexplained(solved, ending, mode)
            };
            // A process for cases seldom gets far, so it is not given all of the sweep to read.
            let most = if mode == Mode::Alone { 500 + runs.len() } else { usize::MAX };
            let given = &waiting[..waiting.len().min(most)];
            let first_allowance =
                self.settings.limits.allowance(&given[0].grid, self.limit_hits.get());
            let fails_at_once = |process: &ProcessRuns| {
                process.runs.first().is_some_and(|run| doubts(&given[0], &run.ending))
            };
            let mut process = self.control.settle(
                next_has_failed,
                || self.launch(given, mode, *budget),
                fails_at_once,
                || self.control.runs(first_allowance),
            )?;
            *budget = if process.runs.is_empty() {
                Duration::ZERO
            } else {
                budget.saturating_sub(process.spent)
            };
            // Only a process's first run has been settled. A later failure starts the next process.
            let mut later = process.runs.iter().zip(given).skip(1);
            let unsettled = later.position(|(run, solved)| doubts(solved, &run.ending));
            recoveries += u32::from(next_has_failed && !fails_at_once(&process));
            next_has_failed = unsettled.is_some();
            process.runs.truncate(unsettled.map_or(usize::MAX, |later| 1 + later));
            for (run, solved) in process.runs.into_iter().zip(&mut mazes) {
                if !solved.is_large {
                    self.note_limit_hit(&run.ending);
                }
                let judged = JudgedRun::judge(solved, run, self.settings);
                let is_last = last(&judged);
                runs.push(judged);
                if is_last {
                    return Ok(runs);
                }
            }
        }
        Ok(runs)
    }

    fn launch(
        &self,
        mazes: &[Arc<SolvedMaze>],
        mode: Mode,
        budget: Duration,
    ) -> Result<ProcessRuns> {
        let grids: Vec<&Grid> = mazes.iter().map(|solved| &solved.grid).collect();
        let allowance = |grid: &Grid| self.settings.limits.allowance(grid, self.limit_hits.get());
        let process =
            self.runner.launch(Job { grids: &grids, mode, allowance: &allowance, budget })?;
        let due: Duration =
            grids.iter().take(process.runs.len()).map(|grid| allowance(grid).time).sum();
        if !process.runs.is_empty() && process.spent > due + Duration::from_secs(1) {
            // Only a forged count of mazes buys more time than its runs were due.
            self.note_limit_hit(&Ending::OutOfTime);
        }
        Ok(process)
    }

    /// Whether a machine in trouble could have made a right solver end this way.
    fn is_unexplained(&self, solved: &SolvedMaze, ending: &Ending, mode: Mode) -> bool {
        match ending {
            // On the sweep's large mazes, reaching a limit costs nothing.
            Ending::OutOfTime | Ending::OutOfOutput => {
                !solved.is_large && !self.has_timed_out.get()
            }
            Ending::Aborted | Ending::Garbled | Ending::OutOfMemory => true,
            // The sweep confirms its own panics, each by a run alone.
            Ending::Panicked { message, line } => {
                mode == Mode::Alone
                    && (*line == 0 || REFUSALS.iter().any(|words| message.contains(words)))
            }
            Ending::Finished
            | Ending::Outside { .. }
            | Ending::OnWall { .. }
            | Ending::Exited
            | Ending::OutOfAccesses
            | Ending::OutOfStack => false,
        }
    }

    fn note_limit_hit(&self, ending: &Ending) {
        let mut limit_hits = self.limit_hits.get();
        if ending.used_up_its_time() {
            limit_hits.timeouts += 1;
            self.has_timed_out.set(true);
        } else if matches!(ending, Ending::OutOfStack | Ending::OutOfAccesses) {
            limit_hits.overflows += 1;
        }
        self.limit_hits.set(limit_hits);
    }
}
