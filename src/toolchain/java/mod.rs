//! Java: a warm compiler that is shared, and JVMs that are not.

mod jdk;
mod prepare;
mod server;

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use include_dir::{Dir, include_dir};
use tempfile::TempDir;

use jdk::Jdk;
use server::{Reply, Server};

use super::launch::{Launch, Launched};
use super::{Batch, Build, Runner, Toolchain, kit};
use crate::assignment::Limits;
use crate::cache::Cache;
use crate::error::{Blame, Error, Result};
use crate::files;
use crate::maze::{Kind, Puzzle};
use crate::record::{Allowance, Ending, Job, Mode};
use crate::sandbox::{Role, Sandbox};
use crate::scan::Outline;

/// The classes that a submission may use, the harness, and the compiler's front.
pub static RUNTIME: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/toolchain/java/runtime");

pub struct Java {
    jdk: Jdk,
    /// Holds the compiled runtime.
    kit: PathBuf,
    idle_servers: Mutex<Vec<Server>>,
}

impl Java {
    pub fn find(cache: &Cache) -> Result<Self> {
        let javac = jdk::find_javac()?;
        let (jdk, kit) = kit::prepare(cache, &javac.to_string_lossy(), &RUNTIME, |kit| {
            Jdk::set_up(&javac, kit)
        })?;
        Ok(Self { jdk, kit, idle_servers: Mutex::default() })
    }
}

impl Toolchain for Java {
    fn version(&self) -> &str {
        &self.jdk.version
    }

    fn build<'a>(
        &'a self,
        outline: &Outline<'_>,
        kind: Kind,
        limits: &Limits,
        sandbox: &'a Sandbox,
    ) -> Result<Build<'a>> {
        let idle = || self.idle_servers.lock().unwrap_or_else(PoisonError::into_inner);
        let compile = |server: Server| {
            let (reply, server) = server.compile(outline, kind, limits)?;
            let is_spent = server.is_none();
            idle().extend(server);
            Ok((reply, is_spent))
        };
        let spare = idle().pop();
        // A warm server may have reached a limit through the sources before this one.
        let reply = match spare.map(compile).transpose()? {
            Some((reply, false)) => reply,
            _ => compile(Server::start(&self.jdk, &self.kit, limits, sandbox)?)?.0,
        };
        match reply {
            Reply::Errors(complaints) => Ok(Build::Failed(complaints)),
            Reply::Classes(classes) => {
                let scratch = files::scratch()?;
                std::fs::write(scratch.path().join("classes"), classes)
                    .or_grader("cannot write to the scratch folder")?;
                Ok(Build::Ready(Box::new(Program { java: self, sandbox, scratch, kind })))
            }
        }
    }
}

struct Program<'a> {
    java: &'a Java,
    sandbox: &'a Sandbox,
    scratch: TempDir,
    kind: Kind,
}

impl Runner for Program<'_> {
    fn launch(&self, job: Job<'_>) -> Result<Batch> {
        // A JVM takes seconds to unwind a stack of hundreds of megabytes, and its frames are small.
        let allowance = |puzzle: &Puzzle| {
            let allowed = (job.allowance)(puzzle);
            Allowance { stack_mb: allowed.stack_mb.min(Limits::ample_stack_mb(puzzle)), ..allowed }
        };
        let job = Job { allowance: &allowance, ..job };
        match self.start(Some(self.scratch.path().join("classes")), job)? {
            Launched::Ran(batch) => Ok(batch),
            // The solver wiped its record, unless a JVM with no solver does not start either.
            _ => match self.start(None, job)? {
                Launched::NeverStarted(words) => {
                    Err(Error::Grader(format!("cannot start Java: {words}")))
                }
                _ => Ok(Batch::of_one(Ending::Garbled)),
            },
        }
    }

    /// `readMaze` reads only square mazes, and `main` often deals with 1×1 and a blocked START.
    fn suits(&self, puzzle: &Puzzle, mode: Mode) -> bool {
        self.kind == Kind::Escape
            || puzzle.is_square()
                && (mode == Mode::Alone || puzzle.size() > 1 && puzzle.starts_open())
    }
}

impl Program<'_> {
    fn start(&self, classes: Option<PathBuf>, job: Job<'_>) -> Result<Launched> {
        let Java { jdk, kit, .. } = self.java;
        let read: Vec<PathBuf> = jdk.folders.iter().chain([kit]).chain(&classes).cloned().collect();
        let launch = Launch {
            sandbox: self.sandbox,
            role: Role::Jvm,
            read: &read,
            scratch: self.scratch.path(),
            must_be_silent: false,
        };
        launch.run(job, |sheet| {
            let mut command = jdk.java(kit, job.largest_allowance().memory_mb);
            command.args(["GretelHarness", self.kind.facts().name]).arg(sheet).args(classes);
            command
        })
    }
}
