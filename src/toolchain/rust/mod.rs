//! Rust: one call of `rustc`, against a slot that is built once.

mod compile;
mod diagnostics;
mod install;

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use compile::Compiled;
use install::Rustc;

use super::launch::{Launch, Launched};
use super::{Build, ProcessRuns, Runner, SLOT, Toolchain, kit};
use crate::assignment::Limits;
use crate::cache::Cache;
use crate::error::Result;
use crate::files;
use crate::maze::Kind;
use crate::record::{Ending, Job, Mode};
use crate::sandbox::Sandbox;
use crate::scan::{Outline, Source, SourceError};

pub struct Rust {
    install: Rustc,
    /// Holds the slot.
    kit: PathBuf,
}

impl Rust {
    pub fn find(cache: &Cache, sandbox: &Sandbox) -> Result<Self> {
        let on_path = install::rustc_on_path()?;
        let identity = (
            on_path.to_string_lossy(),
            std::env::var("RUSTUP_TOOLCHAIN").ok(),
            sandbox.protections(),
        );
        let (install, kit) =
            kit::prepare(cache, &identity, &SLOT, |kit| Rustc::set_up(&on_path, kit, sandbox))?;
        Ok(Self { install, kit })
    }
}

impl Toolchain for Rust {
    fn version(&self) -> &str {
        &self.install.version
    }

    fn build<'a>(
        &'a self,
        outline: &Outline<'_>,
        kind: Kind,
        limits: &Limits,
        sandbox: &'a Sandbox,
    ) -> Result<Build<'a>> {
        let scratch = files::scratch()?;
        let compiler = compile::Compiler {
            install: &self.install,
            kit: &self.kit,
            sandbox,
            limits,
            folder: scratch.path(),
        };
        Ok(match compiler.program(outline, kind)? {
            Compiled::Done => {
                let may_share = Cell::new(!outline.source.has_word(&STATEFUL));
                Build::Ready(Box::new(RustProgram { rust: self, sandbox, scratch, may_share }))
            }
            Compiled::Errors(errors) => {
                Build::failed(diagnostics::source_errors(errors, outline.source))
            }
            Compiled::ReadOutside => Build::Rejected(SourceError::without_place(
                "a submission reads no other file, and not the environment",
            )),
            Compiled::Unexplained(words) => {
                Build::Unexplained(vec![SourceError::without_place(words)])
            }
        })
    }

    fn control(&self, limits: &Limits) -> Source {
        compile::control(limits)
    }

    fn discard_kit(&self) {
        kit::discard(&self.kit);
    }
}

/// In safe Rust, state outlives a call only through these modules.
const STATEFUL: [&str; 4] = ["sync", "thread", "thread_local", "fs"];

struct RustProgram<'a> {
    rust: &'a Rust,
    sandbox: &'a Sandbox,
    scratch: TempDir,
    /// Cases can share a process as long as nothing tells the difference: no state, and no prints.
    may_share: Cell<bool>,
}

impl Runner for RustProgram<'_> {
    fn launch(&self, job: Job<'_>) -> Result<ProcessRuns> {
        let job = match job.mode {
            Mode::Alone if !self.may_share.get() => Job { grids: &job.grids[..1], ..job },
            _ => job,
        };
        match start(&self.rust.install, self.sandbox, self.scratch.path(), job)? {
            Launched::Ran(process) => Ok(process),
            Launched::Printed => {
                self.may_share.set(false);
                self.launch(job)
            }
            // Huge statics do this. So does a machine on which nothing can start.
            Launched::NeverStarted(words) => Ok(ProcessRuns::of_one(Ending::OutOfMemory, words)),
        }
    }
}

/// Runs the program that was built in `scratch`.
fn start(install: &Rustc, sandbox: &Sandbox, scratch: &Path, job: Job<'_>) -> Result<Launched> {
    let executable = compile::executable(scratch);
    let read = [executable.clone(), install.libraries.clone()];
    let must_be_silent = job.mode == Mode::Alone && job.grids.len() > 1;
    Launch { sandbox, role: install.role(), read: &read, scratch, must_be_silent }.run(job, |_| {
        let mut command = Command::new(&executable);
        command.env_clear();
        command
    })
}
