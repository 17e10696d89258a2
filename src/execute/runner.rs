//! Runs a compiled submission on a list of inputs, in as few processes as possible.

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;
use std::time::Duration;

use super::build::Built;
use crate::error::Result;
use crate::limits::{Allowance, LimitHits};
use crate::record::{Ending, Input, Job, Mode, Run};
use crate::scan::Outline;
use crate::toolchain::{Host, ProcessRuns};

/// In the sweep, a failure may go away in a new process because the solver keeps state from one
/// input to the next. After this many such recoveries, failures are passed on to the caller, who
/// confirms them one by one.
const MOST_RECOVERIES: u32 = 2;
/// What a panic or an exception says when the system refused it something.
const REFUSALS: [&str; 5] =
    ["os error", "Os { code", "native thread", "open files", "No space left"];

pub struct CaseRunner<'a> {
    built: Built<'a>,
    limit_hits: Cell<LimitHits>,
    /// Checking a timeout takes long. Once one is shown to be the solver's own, the rest are believed.
    has_timed_out: Cell<bool>,
}

impl<'a> CaseRunner<'a> {
    pub fn new(built: Built<'a>) -> Self {
        Self { built, limit_hits: Cell::default(), has_timed_out: Cell::default() }
    }

    pub fn outline(&self) -> &Outline<'a> {
        &self.built.outline
    }

    pub fn built(&self) -> &Built<'a> {
        &self.built
    }

    pub fn host(&self) -> &'a Host {
        self.built.host
    }

    /// The time limit of that many cases together.
    pub fn budget(&self, cases: f64) -> Duration {
        Duration::from_secs_f64(cases * self.built.limits.cpu_seconds)
    }

    /// Does `work` with the full limits, even if the submission has hit them before.
    pub fn with_full_limits<T>(&self, work: impl FnOnce() -> T) -> T {
        let hits = self.limit_hits.take();
        let result = work();
        self.limit_hits.set(hits);
        result
    }

    /// Does `work` as if the submission had run out of time once more than it has.
    pub fn with_less_time<T>(&self, work: impl FnOnce() -> T) -> T {
        self.limit_hits.update(|hits| LimitHits { timeouts: hits.timeouts + 1, ..hits });
        let result = work();
        self.limit_hits.update(|hits| LimitHits { timeouts: hits.timeouts - 1, ..hits });
        result
    }

    /// Fails if a right solver could not run on an input of this size just now.
    pub fn ensure_host_is_sound(&self, size: usize) -> Result<()> {
        let (control, limits) = (&self.built.control, self.built.limits);
        let allowance = limits.allowance(size, LimitHits::default());
        control.settle(false, || control.runs(allowance), |()| false, || Ok(()))
    }

    /// Gives `take` the index and the run of each input in turn, until it breaks or the budget is spent.
    pub fn run(
        &self,
        inputs: &[Input],
        mode: Mode,
        budget: &mut Duration,
        mut take: impl FnMut(usize, Run) -> ControlFlow<()>,
    ) -> Result<()> {
        let control = &self.built.control;
        let (mut done, mut next_has_failed, mut recoveries) = (0, false, 0);
        // The run in which the next input ran out of time, if that is yet to be confirmed.
        let timed_out: RefCell<Option<Run>> = RefCell::default();
        let keep_if_timed_out = |run: Option<&Run>| {
            timed_out.replace(run.filter(|run| run.ending.used_up_its_time()).cloned());
        };
        while done < inputs.len() && !budget.is_zero() {
            let is_in_doubt = |input: &Input, run: &Run| {
                // Earlier inputs may have used up the memory, and a first run may have had little time.
                (mode == Mode::FreshState
                    || recoveries < MOST_RECOVERIES
                    || run.ending == Ending::OutOfMemory
                    || run.ending.used_up_its_time())
                    && self.is_unexplained(input, &run.ending, mode)
            };
            // When each input must run alone, a process may take only the first. Writing thousands
            // more into its log would be wasted.
            let most = if mode == Mode::FreshState { 500 + done } else { usize::MAX };
            let given = &inputs[done..inputs.len().min(done.saturating_add(most))];
            let first_allowance = self.allowance(given[0].size);
            let fails_at_once = |process: &ProcessRuns| {
                process.runs.first().is_some_and(|run| is_in_doubt(&given[0], run))
            };
            let mut process = control.settle(
                next_has_failed,
                || {
                    let process = self.launch(given, mode, *budget, timed_out.take())?;
                    keep_if_timed_out(process.runs.first());
                    Ok(process)
                },
                fails_at_once,
                || control.runs(first_allowance),
            )?;
            *budget = if process.runs.is_empty() {
                Duration::ZERO
            } else {
                budget.saturating_sub(process.spent)
            };

            // Only the first run has been settled. If a later one is in doubt, it is dropped with all
            // after it, and its input becomes the first of the next process.
            let mut later = given.iter().zip(&process.runs).skip(1);
            let unsettled = later.position(|(input, run)| is_in_doubt(input, run));
            recoveries += u32::from(next_has_failed && !fails_at_once(&process));
            next_has_failed = unsettled.is_some();
            keep_if_timed_out(unsettled.map(|later| &process.runs[1 + later]));
            process.runs.truncate(unsettled.map_or(usize::MAX, |later| 1 + later));
            for (input, run) in given.iter().zip(process.runs) {
                if !input.is_large {
                    self.note_limit_hit(&run);
                }
                if take(done, run).is_break() {
                    return Ok(());
                }
                done += 1;
            }
        }
        Ok(())
    }

    fn allowance(&self, size: usize) -> Allowance {
        self.built.limits.allowance(size, self.limit_hits.get())
    }

    fn launch(
        &self,
        inputs: &[Input],
        mode: Mode,
        budget: Duration,
        timed_out: Option<Run>,
    ) -> Result<ProcessRuns> {
        let (limits, hits) = (self.built.limits, self.limit_hits.get());
        let allowance = &|size: usize| limits.allowance(size, hits);
        let job = Job { inputs, mode, allowance, budget };
        let (programs, plain) = (&self.built.programs, || self.built.plain());
        // A first timeout is always tried again, so the first try need not take the whole limit.
        let is_hasty = !self.has_timed_out.get() && !inputs.iter().any(|input| input.is_large);
        let process = match timed_out {
            Some(first) => programs.decide(job, &first, plain)?,
            None => programs.launch(job, self.budget(1.0), is_hasty, plain)?,
        };
        let ran = inputs.iter().take(process.runs.len());
        let beyond_slack = process.spent.checked_sub(Duration::from_secs(1));
        let is_overdue =
            |spent: Duration| spent > ran.map(|input| allowance(input.size).time).sum();
        if !process.runs.is_empty() && beyond_slack.is_some_and(is_overdue) {
            // A process gets more time than its runs were due only by forging the count of inputs
            // that it has begun.
            self.note_limit_hit(&Run::empty(Ending::OutOfTime));
        }
        Ok(process)
    }

    /// Whether a machine in trouble could have made a right solver end this way.
    fn is_unexplained(&self, input: &Input, ending: &Ending, mode: Mode) -> bool {
        match ending {
            Ending::OutOfTime | Ending::OutOfOutput => !input.is_large && !self.has_timed_out.get(),
            // The sweep drops the words that tell a full stack from another abort. It confirms that later.
            Ending::Aborted => mode == Mode::FreshState || self.limit_hits.get().overflows == 0,
            Ending::Garbled | Ending::OutOfMemory => true,
            // A panic in the sweep is confirmed later, by running its input alone.
            Ending::Panicked { message, line } => {
                mode == Mode::FreshState
                    && (*line == 0 || REFUSALS.iter().any(|words| message.contains(words)))
            }
            Ending::Finished
            | Ending::Misused(_)
            | Ending::Exited
            | Ending::OutOfAccesses
            | Ending::OutOfStack => false,
        }
    }

    fn note_limit_hit(&self, Run { ending, calls, .. }: &Run) {
        let mut hits = self.limit_hits.get();
        if ending.used_up_its_time() {
            hits.timeouts += 1;
            self.has_timed_out.set(true);
        } else if ending.is_runaway() {
            hits.overflows += 1;
            hits.has_circled =
                hits.has_circled || calls.as_ref().is_some_and(|calls| calls.circles());
        }
        self.limit_hits.set(hits);
    }
}
