//! Puts mazes to a compiled submission, in as few processes as will do, and judges the runs.

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use crate::assignment::{Settings, Strikes};
use crate::error::{Error, Result};
use crate::judge::Attempt;
use crate::maze::Puzzle;
use crate::record::{Ending, Job, Mode};
use crate::reference::Trial;
use crate::toolchain::Runner;

pub struct Examiner<'a> {
    pub runner: &'a dyn Runner,
    pub settings: &'a Settings,
    strikes: Cell<Strikes>,
}

impl<'a> Examiner<'a> {
    pub fn new(runner: &'a dyn Runner, settings: &'a Settings) -> Self {
        Self { runner, settings, strikes: Cell::default() }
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
        while trials.len() > 0 && !budget.is_zero() {
            // Alone, few processes get far before a failure, or run more than one maze at all.
            let most = if mode == Mode::Alone { 500 + attempts.len() } else { usize::MAX };
            let puzzles: Vec<&Puzzle> =
                trials.as_slice().iter().take(most).map(|trial| &trial.puzzle).collect();
            let allowance =
                |puzzle: &Puzzle| self.settings.limits.allowance(puzzle, self.strikes.get());
            let mut batch = self.runner.launch(Job {
                puzzles: &puzzles,
                mode,
                allowance: &allowance,
                budget: *budget,
            })?;
            *budget = if batch.runs.is_empty() {
                Duration::ZERO
            } else {
                budget.saturating_sub(batch.spent)
            };
            let due: Duration =
                puzzles.iter().take(batch.runs.len()).map(|puzzle| allowance(puzzle).time).sum();
            if batch.spent > due + Duration::from_secs(1) {
                // Only a forged count of mazes buys more time than its runs were due.
                self.note_strike(&Ending::OutOfTime);
            }
            // The memory may have gone to an earlier maze, so this one starts a process of its own.
            if batch.runs.len() > 1 {
                batch.runs.pop_if(|run| run.ending == Ending::OutOfMemory);
            }
            for (run, trial) in batch.runs.into_iter().zip(&mut trials) {
                self.note_strike(&run.ending);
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

    fn note_strike(&self, ending: &Ending) {
        let mut strikes = self.strikes.get();
        match ending {
            Ending::OutOfTime | Ending::Flooded => strikes.timeouts += 1,
            Ending::OutOfStack | Ending::OutOfSteps => strikes.overflows += 1,
            _ => {}
        }
        self.strikes.set(strikes);
    }
}
