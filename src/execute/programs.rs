//! A submission's two programs: the one that records its calls, and the plain one.
//!
//! Recording slows every call, even where it is switched off. That must never change a verdict. So
//! if a solver is slow, its plain program is built too, and decides.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use crate::error::Result;
use crate::record::{Ending, Job};
use crate::toolchain::{ProcessRuns, Program};

pub struct Programs<'a> {
    recording: Box<dyn Program + 'a>,
    plain: OnceLock<Box<dyn Program + 'a>>,
    /// The plain program has run out of time too, so recording is not to blame.
    is_slow_itself: AtomicBool,
}

impl<'a> Programs<'a> {
    pub fn new(recording: Box<dyn Program + 'a>) -> Self {
        Self { recording, plain: OnceLock::new(), is_slow_itself: AtomicBool::default() }
    }

    /// The program that was built first.
    pub fn first(&self) -> &dyn Program {
        &*self.recording
    }

    /// A job that needs no calls goes to the plain program once it has taken `patience`.
    pub fn launch(
        &self,
        job: Job<'_>,
        patience: Duration,
        build_plain: impl FnOnce() -> Result<Box<dyn Program + 'a>>,
    ) -> Result<ProcessRuns> {
        let needs_calls = job.inputs.iter().any(|input| input.records_calls);
        if let Some(plain) = self.plain.get().filter(|_| !needs_calls) {
            return plain.launch(job);
        }
        let budget = if needs_calls { job.budget } else { job.budget.min(patience) };
        let process = self.recording.launch(Job { budget, ..job })?;
        let timed_out = process.runs.iter().position(|run| run.ending == Ending::OutOfTime);
        let is_slow = timed_out.is_some() || process.runs.is_empty() || process.spent >= budget;
        if !is_slow || needs_calls && self.is_slow_itself.load(Relaxed) {
            return Ok(process);
        }
        let plain = match self.plain.get() {
            Some(plain) => plain,
            None => build_plain().map(|built| self.plain.get_or_init(|| built))?,
        };
        let again = plain.launch(job)?;
        let times_out_again = timed_out
            .and_then(|at| again.runs.get(at))
            .is_some_and(|run| run.ending == Ending::OutOfTime);
        self.is_slow_itself.store(times_out_again, Relaxed);
        Ok(if times_out_again { process } else { again })
    }
}
