//! Runs code whose failures cost nobody a point: a reference, or the variants of a source.
//!
//! Such code may fail on thousands of inputs, so a failure is believed at once, and not tried again.

use std::ops::ControlFlow;
use std::time::Duration;

use super::build::Built;
use crate::error::{Error, Result};
use crate::limits::{Allowance, LimitHits};
use crate::record::{Input, Job, Mode, Run};

/// After a process has died, the next is given this many inputs, since it may die soon too.
const INPUTS_AFTER_A_DEATH: usize = 200;

impl Built<'_> {
    /// Runs as many of the inputs as one process gets through. Any of them may run away, so they get
    /// the limits of a submission that has done so before.
    pub fn try_variants(&self, inputs: &[Input], mode: Mode) -> Result<Vec<Run>> {
        let allowance = &|size| {
            self.limits.allowance(size, LimitHits { timeouts: 1, overflows: 1, has_circled: false })
        };
        let job = Job { inputs, mode, allowance, budget: allowance(0).time * 10 };
        let process = self.control.settle(
            false,
            || self.programs.first().launch(job),
            |process| !process.last_words.is_empty(),
            || self.control.runs(job.largest_allowance()),
        )?;
        Ok(process.runs)
    }

    /// Gives `take` the index and the run of each input, until it breaks or the budget is spent.
    /// A run that uses up its own time takes nothing from the budget.
    pub fn run_directly(
        &self,
        inputs: &[Input],
        mode: Mode,
        allowance: Allowance,
        mut budget: Duration,
        mut take: impl FnMut(usize, Run) -> ControlFlow<()>,
    ) -> Result<()> {
        let (mut done, mut most) = (0, inputs.len());
        while done < inputs.len() && !budget.is_zero() {
            let given = &inputs[done..inputs.len().min(done + most)];
            let process = self.programs.first().launch(Job {
                inputs: given,
                mode,
                allowance: &|_| allowance,
                budget,
            })?;
            if !process.last_words.is_empty() {
                return Err(Error::Grader(format!(
                    "the reference cannot be started here: {}",
                    process.last_words
                )));
            }
            let Some(last) = process.runs.last().map(|run| &run.ending) else { break };
            let wasted = if last.used_up_its_time() { allowance.time } else { Duration::ZERO };
            budget = budget.saturating_sub(process.spent.saturating_sub(wasted));
            most = if last.is_fatal() { INPUTS_AFTER_A_DEATH } else { inputs.len() };
            for run in process.runs {
                if take(done, run).is_break() {
                    return Ok(());
                }
                done += 1;
            }
        }
        Ok(())
    }
}
