//! Puts mazes to a compiled submission, in as few processes as will do, and judges the runs.

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use super::blame::Control;
use super::build::Built;
use crate::assignment::{Settings, Strikes};
use crate::error::{Error, Result};
use crate::judge::Attempt;
use crate::maze::Puzzle;
use crate::record::{Ending, Job, Mode};
use crate::reference::Trial;
use crate::toolchain::{Batch, Runner};

/// In the sweep, a failure that goes away in a new process may come from state that the solver keeps.
/// After this many, the next is left for the sweep to look into.
const MOST_RECOVERIES: u32 = 2;
/// What a panic or an exception says when the system refused it something.
const REFUSALS: [&str; 5] =
    ["os error", "Os { code", "native thread", "open files", "No space left"];

pub struct Examiner<'a, 'built> {
    pub runner: &'a dyn Runner,
    pub settings: &'a Settings,
    control: &'a Control<'built>,
    strikes: Cell<Strikes>,
    /// Once one timeout is shown to be the solver's own, the others are taken to be too.
    has_timed_out: Cell<bool>,
}

impl<'a, 'built> Examiner<'a, 'built> {
    pub fn new(built: &'a Built<'built>, settings: &'a Settings) -> Self {
        let (runner, control) = (&*built.runner, &built.control);
        Self { runner, settings, control, strikes: Cell::default(), has_timed_out: Cell::default() }
    }

    /// That many times the limit of one case.
    pub fn budget(&self, cases: f64) -> Duration {
        Duration::from_secs_f64(cases * self.settings.limits.cpu_seconds)
    }

    /// Each is limited on its own, so there is no budget.
    pub fn run_cases<'t>(
        &self,
        trials: impl IntoIterator<Item = &'t Arc<Trial>>,
    ) -> Result<Vec<Attempt>> {
        let mut budget = Duration::MAX;
        self.run(trials.into_iter().cloned().collect(), Mode::Alone, &mut budget, |_| false)
    }

    /// In a fresh process.
    pub fn run_one(&self, trial: Arc<Trial>, mode: Mode) -> Result<Attempt> {
        let mut budget = Duration::MAX;
        self.run(vec![trial], mode, &mut budget, |_| false)?
            .pop()
            .ok_or_else(|| Error::Grader("a solver gave no record".to_owned()))
    }

    /// Like [`run_one`](Self::run_one). If prints may have kept it from finishing a large maze, it is
    /// run once more as the sweep runs it, where they are dropped.
    pub fn confirm(&self, trial: Arc<Trial>, mode: Mode) -> Result<Attempt> {
        let attempt = self.run_one(trial.clone(), mode)?;
        if !attempt.is_inconclusive() {
            return Ok(attempt);
        }
        // Without its prints, a process that dies cannot say that it reached a limit.
        let silent = self.run_one(trial, Mode::Shared)?;
        Ok(if silent.run.ending == Ending::Aborted { attempt } else { silent })
    }

    /// Like [`run_one`](Self::run_one), as if no limit had been reached before.
    pub fn run_with_full_limits(&self, trial: Arc<Trial>, mode: Mode) -> Result<Attempt> {
        let strikes = self.strikes.take();
        self.run_one(trial, mode).inspect(|_| self.strikes.set(strikes))
    }

    /// Fails if a right solver could not run on this maze just now.
    pub fn ensure_machine_is_sound(&self, trial: &Trial) -> Result<()> {
        let allowance = self.settings.limits.allowance(&trial.puzzle, Strikes::default());
        self.control.settle(false, || self.control.runs(allowance), |()| false, || Ok(()))
    }

    /// One attempt for each trial, in order, until one is `last` or the budget is spent.
    pub fn run(
        &self,
        trials: Vec<Arc<Trial>>,
        mode: Mode,
        budget: &mut Duration,
        last: impl Fn(&Attempt) -> bool,
    ) -> Result<Vec<Attempt>> {
        let mut attempts = Vec::with_capacity(trials.len());
        let mut trials = trials.into_iter();
        let (mut next_has_failed, mut recoveries) = (false, 0);
        while trials.len() > 0 && !budget.is_zero() {
            let waiting = trials.as_slice();
            let doubts = |trial: &Trial, ending: &Ending| {
                // The memory may have gone to an earlier maze, so that is always worth a new process.
                (mode == Mode::Alone
                    || recoveries < MOST_RECOVERIES
                    || *ending == Ending::OutOfMemory)
                    && self.is_unexplained(trial, ending, mode)
            };
            // A process for cases seldom gets far, so it is not given all of the sweep to read.
            let most = if mode == Mode::Alone { 500 + attempts.len() } else { usize::MAX };
            let given = &waiting[..waiting.len().min(most)];
            let first_allowance =
                self.settings.limits.allowance(&given[0].puzzle, self.strikes.get());
            let fails_at_once = |batch: &Batch| {
                batch.runs.first().is_some_and(|run| doubts(&given[0], &run.ending))
            };
            let mut batch = self.control.settle(
                next_has_failed,
                || self.launch(given, mode, *budget),
                fails_at_once,
                || self.control.runs(first_allowance),
            )?;
            *budget = if batch.runs.is_empty() {
                Duration::ZERO
            } else {
                budget.saturating_sub(batch.spent)
            };
            // Only a process's first run has been settled. A later failure starts the next process.
            let mut later = batch.runs.iter().zip(given).skip(1);
            let unsettled = later.position(|(run, trial)| doubts(trial, &run.ending));
            recoveries += u32::from(next_has_failed && !fails_at_once(&batch));
            next_has_failed = unsettled.is_some();
            batch.runs.truncate(unsettled.map_or(usize::MAX, |later| 1 + later));
            for (run, trial) in batch.runs.into_iter().zip(&mut trials) {
                if !trial.tests_size {
                    self.note_strike(&run.ending);
                }
                let attempt = Attempt::judge(trial, run, self.settings);
                let is_last = last(&attempt);
                attempts.push(attempt);
                if is_last {
                    return Ok(attempts);
                }
            }
        }
        Ok(attempts)
    }

    fn launch(&self, trials: &[Arc<Trial>], mode: Mode, budget: Duration) -> Result<Batch> {
        let puzzles: Vec<&Puzzle> = trials.iter().map(|trial| &trial.puzzle).collect();
        let allowance =
            |puzzle: &Puzzle| self.settings.limits.allowance(puzzle, self.strikes.get());
        let batch =
            self.runner.launch(Job { puzzles: &puzzles, mode, allowance: &allowance, budget })?;
        let due: Duration =
            puzzles.iter().take(batch.runs.len()).map(|puzzle| allowance(puzzle).time).sum();
        if !batch.runs.is_empty() && batch.spent > due + Duration::from_secs(1) {
            // Only a forged count of mazes buys more time than its runs were due.
            self.note_strike(&Ending::OutOfTime);
        }
        Ok(batch)
    }

    /// Whether a machine in trouble could have made a right solver end this way.
    fn is_unexplained(&self, trial: &Trial, ending: &Ending, mode: Mode) -> bool {
        match ending {
            // On the sweep's large mazes, reaching a limit costs nothing.
            Ending::OutOfTime | Ending::Flooded => !trial.tests_size && !self.has_timed_out.get(),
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
            | Ending::OutOfSteps
            | Ending::OutOfStack => false,
        }
    }

    fn note_strike(&self, ending: &Ending) {
        let mut strikes = self.strikes.get();
        if ending.used_up_its_time() {
            strikes.timeouts += 1;
            self.has_timed_out.set(true);
        } else if matches!(ending, Ending::OutOfStack | Ending::OutOfSteps) {
            strikes.overflows += 1;
        }
        self.strikes.set(strikes);
    }
}
