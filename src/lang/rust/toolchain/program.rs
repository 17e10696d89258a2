//! Runs a compiled Rust submission.

use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use tempfile::TempDir;

use super::compile::executable;
use super::features::State;
use super::linking::{Linking, SHARED_SLOT};
use super::rustc::Rustc;
use crate::error::Result;
use crate::record::{Ending, Job, Mode};
use crate::sandbox::{Role, Sandbox};
use crate::toolchain::launch::{Launch, Launched, Needs};
use crate::toolchain::{ProcessRuns, Program};

const LAST_WORDS: &[(&str, Ending)] = &[
    ("has overflowed its stack", Ending::OutOfStack),
    ("memory allocation of", Ending::OutOfMemory),
];

pub struct RustProgram<'a> {
    rustc: &'a Rustc,
    sandbox: &'a Sandbox,
    /// Holds the executable.
    scratch: TempDir,
    /// Inputs that run alone may still share a process, if no state outlasts one.
    may_share: AtomicBool,
    /// Nothing shows which of the inputs in one process printed. So once the solver has printed, a
    /// run that will be shown gets a process of its own.
    has_printed: AtomicBool,
}

impl<'a> RustProgram<'a> {
    pub fn new(rustc: &'a Rustc, sandbox: &'a Sandbox, scratch: TempDir, state: State) -> Self {
        let may_share = AtomicBool::new(state != State::Lasting);
        Self { rustc, sandbox, scratch, may_share, has_printed: AtomicBool::default() }
    }
}

impl Program for RustProgram<'_> {
    fn launch(&self, job: Job<'_>) -> Result<ProcessRuns> {
        let start = |job: Job<'_>| start(self.rustc, self.sandbox, self.scratch.path(), job);
        let launch = |job: Job<'_>| start(job).map(runs_of);
        match job.mode {
            Mode::SharedState => launch(job),
            Mode::FreshState
                if !self.may_share.load(Relaxed)
                    || self.has_printed.load(Relaxed) && is_shown(job) =>
            {
                launch(Job { inputs: &job.inputs[..1], ..job })
            }
            Mode::FreshState => match start(job)? {
                Launched::Printed => {
                    self.has_printed.store(true, Relaxed);
                    self.launch(job)
                }
                launched => {
                    let process = runs_of(launched);
                    // A harness that cannot reset the statics stops after its first input.
                    let has_stopped =
                        matches!(&process.runs[..], [only] if !only.ending.is_fatal());
                    self.may_share.store(!has_stopped || job.inputs.len() == 1, Relaxed);
                    Ok(process)
                }
            },
        }
    }
}

fn is_shown(job: Job<'_>) -> bool {
    job.inputs.iter().any(|input| input.records_calls)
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
    let read = [executable.clone(), rustc.kit.join(SHARED_SLOT), rustc.libraries.clone()];
    let needs = Needs {
        role: match rustc.linking {
            Linking::Static => Role::Sealed,
            Linking::Quick(_) | Linking::Plain => Role::Native,
        },
        opens_log_by_path: false,
        limits_own_heap: false,
        overhead_mb: 0,
        prints_to_log: false,
        marks_stdout: true,
        last_words: LAST_WORDS,
    };
    let must_be_silent = job.mode == Mode::FreshState && job.inputs.len() > 1 && is_shown(job);
    Launch { sandbox, needs, read: &read, scratch, must_be_silent, waiting: None }.run(job, |_| {
        let mut command = Command::new(&executable);
        command.env_clear();
        command
    })
}
