//! Turns a source into something that can be run on inputs. This is the part that all languages share.
//!
//! A toolchain knows an exercise only by its [`Contract`]. It reports what happened, and leaves it to
//! `execute` to decide whose fault a failure is.

pub mod compiling;
mod control;
mod host;
pub mod kit;
pub mod launch;
pub mod server;
pub mod session;

use std::path::Path;
use std::time::Duration;

pub use control::{CONTROL, control, run_control};
pub use host::Host;
pub use kit::embedded_files;

use crate::contract::Contract;
use crate::error::Result;
use crate::limits::Limits;
use crate::record::{Ending, Job, Run};
use crate::sandbox::Sandbox;
use crate::scan::{Outline, SourceError};

/// Outside Linux, limits go by the clock, and a cold disk or a virus scanner can use that time up.
/// So the time to compile, and to start a program, is this many times longer there.
pub const CLOCK_SLACK: u32 = if cfg!(target_os = "linux") { 1 } else { 6 };

pub trait Toolchain: Send + Sync {
    /// A text that differs between any two compilers.
    fn version(&self) -> &str;

    fn build<'a>(
        &'a self,
        outline: &Outline<'_>,
        contract: &Contract,
        recording: Recording,
        limits: &Limits,
        sandbox: &'a Sandbox,
    ) -> Result<Build<'a>>;

    /// The folder that holds its compiled harness.
    fn kit(&self) -> &Path;
}

/// Whether a program is built to record its calls.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Recording {
    IfPossible,
    Off,
}

pub enum Build<'a> {
    Ready(Box<dyn Program + 'a>),
    Failed(Vec<SourceError>),
    Rejected(SourceError),
    /// It failed with no line to blame, or could not load a library. The fault may be the machine's.
    Unexplained(Vec<SourceError>),
}

/// A compiled submission.
pub trait Program: Send + Sync {
    /// Starts one process, which runs the first of the job's inputs and perhaps more. If it gives no
    /// runs at all, the job's budget is spent.
    fn launch(&self, job: Job<'_>) -> Result<ProcessRuns>;
}

/// What one process did.
pub struct ProcessRuns {
    pub runs: Vec<Run>,
    pub spent: Duration,
    /// If the process never reached an input: what it printed, and how it ended.
    pub last_words: String,
}

impl ProcessRuns {
    /// For a process that recorded nothing. Its first input is charged with the failure.
    pub fn unrecorded(ending: Ending, last_words: String) -> Self {
        Self { runs: vec![Run::empty(ending)], spent: Duration::ZERO, last_words }
    }
}
