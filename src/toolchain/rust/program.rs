//! Runs a compiled Rust submission.

use std::cell::Cell;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use super::compile::executable;
use super::rustc::{Linking, Rustc};
use super::split::{is_worth_splitting, launch_in_two};
use crate::error::Result;
use crate::record::{Ending, Job, Mode};
use crate::sandbox::{Role, Sandbox};
use crate::scan::Source;
use crate::toolchain::launch::{Launch, Launched, Needs};
use crate::toolchain::{ProcessRuns, Program};

/// In safe Rust, state can outlive a call only through these.
const STATEFUL: [&str; 4] = ["sync", "thread", "thread_local", "fs"];
const LAST_WORDS: &[(&str, Ending)] = &[
    ("has overflowed its stack", Ending::OutOfStack),
    ("memory allocation of", Ending::OutOfMemory),
];

pub struct RustProgram<'a> {
    rustc: &'a Rustc,
    sandbox: &'a Sandbox,
    /// Holds the executable.
    scratch: TempDir,
    /// Cases may share a process for as long as that makes no difference, which means that the solver
    /// keeps no state and prints nothing.
    may_share: Cell<bool>,
    /// Only the first long job is split. If two processes are too many for the machine, the next
    /// try must not fail for the same reason.
    may_split: Cell<bool>,
}

impl<'a> RustProgram<'a> {
    pub fn new(rustc: &'a Rustc, sandbox: &'a Sandbox, scratch: TempDir, source: &Source) -> Self {
        let is_stateless = !source.has_word(&STATEFUL);
        Self {
            rustc,
            sandbox,
            scratch,
            may_share: is_stateless.into(),
            may_split: is_stateless.into(),
        }
    }
}

impl Program for RustProgram<'_> {
    fn launch(&self, job: Job<'_>) -> Result<ProcessRuns> {
        let (rustc, sandbox, scratch) = (self.rustc, self.sandbox, self.scratch.path());
        let launch = |job: Job<'_>| start(rustc, sandbox, scratch, job).map(runs_of);
        match job.mode {
            Mode::Shared if is_worth_splitting(job) && self.may_split.take() => {
                launch_in_two(job, launch)
            }
            Mode::Shared => launch(job),
            Mode::Alone if !self.may_share.get() => launch(Job { inputs: &job.inputs[..1], ..job }),
            Mode::Alone => match start(rustc, sandbox, scratch, job)? {
                Launched::Printed => {
                    self.may_share.set(false);
                    self.launch(job)
                }
                launched => Ok(runs_of(launched)),
            },
        }
    }
}

fn runs_of(launched: Launched) -> ProcessRuns {
    match launched {
        Launched::Ran(process) => process,
        Launched::Printed => ProcessRuns::unrecorded(Ending::OutOfOutput, String::new()),
        // A program with huge statics cannot start. Nor can any, on a machine in trouble.
        Launched::NeverStarted(words) => ProcessRuns::unrecorded(Ending::OutOfMemory, words),
    }
}

/// Runs the program that was built in `scratch`.
pub fn start(rustc: &Rustc, sandbox: &Sandbox, scratch: &Path, job: Job<'_>) -> Result<Launched> {
    let executable = executable(scratch);
    let read = [executable.clone(), rustc.libraries.clone()];
    let needs = Needs {
        role: match rustc.linking {
            Linking::Static => Role::Sealed,
            Linking::Direct(_) | Linking::Plain => Role::Native,
        },
        opens_log_by_path: false,
        limits_own_heap: false,
        overhead_mb: 0,
        prints_to_log: false,
        last_words: LAST_WORDS,
    };
    // Where stdout is kept apart, what else is printed matters only in a run that will be shown.
    let shows_prints = job.inputs.iter().any(|input| !input.keeps_stdout || input.records_calls);
    let must_be_silent = job.mode == Mode::Alone && job.inputs.len() > 1 && shows_prints;
    Launch { sandbox, needs, read: &read, scratch, must_be_silent }.run(job, |_| {
        let mut command = Command::new(&executable);
        command.env_clear();
        command
    })
}
