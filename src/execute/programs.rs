//! A submission's two programs: the one that records its calls, and the plain one.
//!
//! Recording slows every call, even where it is switched off. That must never change a verdict. So
//! if a solver is slow, its plain program is built too, and decides.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use crate::error::Result;
use crate::limits::Allowance;
use crate::record::{Ending, Job, Run};
use crate::toolchain::{CLOCK_SLACK, ProcessRuns, Program};

/// A hasty run gets this long on an input, or a tenth of the limit if that is more. A runaway fills its stack sooner.
const HASTE: Duration = Duration::from_millis(500 * CLOCK_SLACK as u64);

pub struct Programs<'a> {
    recording: Box<dyn Program + 'a>,
    plain: OnceLock<Box<dyn Program + 'a>>,
    /// Jobs that need no calls go straight to the plain program.
    prefers_plain: AtomicBool,
    /// The plain program has run out of time too, so recording is not to blame.
    is_slow_itself: AtomicBool,
}

impl<'a> Programs<'a> {
    pub fn new(recording: Box<dyn Program + 'a>) -> Self {
        Self {
            recording,
            plain: OnceLock::new(),
            prefers_plain: AtomicBool::default(),
            is_slow_itself: AtomicBool::default(),
        }
    }

    /// The program that was built first.
    pub fn first(&self) -> &dyn Program {
        &*self.recording
    }

    fn plain(&self, build: impl FnOnce() -> Result<Box<dyn Program + 'a>>) -> Result<&dyn Program> {
        match self.plain.get() {
            Some(plain) => Ok(&**plain),
            None => build().map(|built| &**self.plain.get_or_init(|| built)),
        }
    }

    /// A job that needs no calls goes to the plain program once it has taken `patience`.
    ///
    /// If it `is_hasty`, an input that is slow is stopped early, and must then go to [`decide`](Self::decide).
    pub fn launch(
        &self,
        job: Job<'_>,
        patience: Duration,
        is_hasty: bool,
        build_plain: impl FnOnce() -> Result<Box<dyn Program + 'a>>,
    ) -> Result<ProcessRuns> {
        let needs_calls = job.inputs.iter().any(|input| input.records_calls);
        if self.prefers_plain.load(Relaxed) && !needs_calls {
            return self.plain(build_plain)?.launch(job);
        }
        let budget = if needs_calls { job.budget } else { job.budget.min(patience) };
        let allowance = &|size: usize| {
            let full = (job.allowance)(size);
            Allowance {
                time: if is_hasty { full.time.min(HASTE.max(full.time / 10)) } else { full.time },
                ..full
            }
        };
        let process = self.recording.launch(Job { budget, allowance, ..job })?;
        let timed_out = process.runs.iter().position(|run| run.ending == Ending::OutOfTime);
        let is_slow = timed_out.is_some() || process.runs.is_empty() || process.spent >= budget;
        if !is_slow
            || is_hasty && timed_out.is_some()
            || needs_calls && self.is_slow_itself.load(Relaxed)
        {
            return Ok(process);
        }
        self.prefers_plain.store(true, Relaxed);
        let again = self.plain(build_plain)?.launch(job)?;
        let times_out_again = timed_out
            .and_then(|at| again.runs.get(at))
            .is_some_and(|run| run.ending == Ending::OutOfTime);
        self.is_slow_itself.store(times_out_again, Relaxed);
        Ok(if times_out_again { process } else { again })
    }

    /// Gives the job's first input all of its time, after it has run out of time in the run `first`.
    pub fn decide(
        &self,
        job: Job<'_>,
        first: &Run,
        build_plain: impl FnOnce() -> Result<Box<dyn Program + 'a>>,
    ) -> Result<ProcessRuns> {
        let job = Job { inputs: &job.inputs[..1], ..job };
        let times_out =
            |process: &ProcessRuns| process.runs.iter().all(|run| run.ending.used_up_its_time());
        let mut plain = self.plain(build_plain)?.launch(job)?;
        let is_slow_itself = times_out(&plain);
        self.is_slow_itself.store(is_slow_itself, Relaxed);
        self.prefers_plain.fetch_or(is_slow_itself || !job.inputs[0].records_calls, Relaxed);
        // More time adds nothing to a record that is full.
        if is_slow_itself || first.calls.as_ref().is_some_and(|calls| calls.is_cut()) {
            // The record refers to the moves, so those must have been the same.
            let alike = plain.runs.iter_mut().filter(|run| run.moves.starts_with(&first.moves));
            alike.for_each(|run| run.calls.clone_from(&first.calls));
        } else if job.inputs[0].records_calls {
            return self
                .recording
                .launch(job)
                .map(|full| if times_out(&full) { plain } else { full });
        }
        Ok(plain)
    }
}
