//! Rust: one call of `rustc`, against a slot that is built once.

mod compile;
mod diagnostics;
mod install;

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use compile::Compiled;
use install::Install;

use super::launch::{Launch, Launched};
use super::{Batch, Build, Runner, SLOT, Toolchain, kit};
use crate::assignment::Limits;
use crate::cache::Cache;
use crate::error::{Error, Result};
use crate::files;
use crate::maze::Kind;
use crate::record::{Ending, Job, Mode};
use crate::sandbox::Sandbox;
use crate::scan::{Complaint, Outline};

pub struct Rust {
    install: Install,
    /// Holds the slot, and a program that is known to work.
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
            kit::prepare(cache, &identity, &SLOT, |kit| Install::set_up(&on_path, kit, sandbox))?;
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
                Build::Ready(Box::new(Program { rust: self, sandbox, scratch, may_share }))
            }
            Compiled::Errors(errors) => {
                Build::Failed(diagnostics::complaints(errors, outline.source))
            }
            Compiled::Failed(complaint) => Build::Failed(vec![complaint]),
            Compiled::ReadOutside => Build::Rejected(Complaint::without_place(
                "a submission reads no other file, and not the environment",
            )),
            // With no line to blame, it is the student's fault only if a good program still builds.
            Compiled::Unexplained(words) => {
                compiler.canary().inspect_err(|_| kit::discard(&self.kit))?;
                Build::Failed(vec![Complaint::without_place(words)])
            }
        })
    }
}

/// In safe Rust, state outlives a call only through these modules.
const STATEFUL: [&str; 4] = ["sync", "thread", "thread_local", "fs"];

struct Program<'a> {
    rust: &'a Rust,
    sandbox: &'a Sandbox,
    scratch: TempDir,
    /// Cases can share a process as long as nothing tells the difference: no state, and no prints.
    may_share: Cell<bool>,
}

impl Runner for Program<'_> {
    fn launch(&self, job: Job<'_>) -> Result<Batch> {
        let job = match job.mode {
            Mode::Alone if !self.may_share.get() => Job { puzzles: &job.puzzles[..1], ..job },
            _ => job,
        };
        match self.start(&compile::executable(self.scratch.path()), job)? {
            Launched::Ran(batch) => Ok(batch),
            Launched::Printed => {
                self.may_share.set(false);
                self.launch(job)
            }
            // Huge statics do this. So does a machine on which nothing can start.
            Launched::NeverStarted(_) => {
                match self.start(&compile::executable(&self.rust.kit), job)? {
                    Launched::NeverStarted(words) => {
                        kit::discard(&self.rust.kit);
                        Err(Error::Grader(format!("cannot start a solver: {words}")))
                    }
                    _ => Ok(Batch::of_one(Ending::OutOfMemory)),
                }
            }
        }
    }
}

impl Program<'_> {
    fn start(&self, executable: &Path, job: Job<'_>) -> Result<Launched> {
        start(&self.rust.install, self.sandbox, self.scratch.path(), executable, job)
    }
}

fn start(
    install: &Install,
    sandbox: &Sandbox,
    scratch: &Path,
    executable: &Path,
    job: Job<'_>,
) -> Result<Launched> {
    let read = [executable.to_owned(), install.libraries.clone()];
    let must_be_silent = job.mode == Mode::Alone && job.puzzles.len() > 1;
    Launch { sandbox, role: install.role(), read: &read, scratch, must_be_silent }.run(job, |_| {
        let mut command = Command::new(executable);
        command.env_clear();
        command
    })
}
