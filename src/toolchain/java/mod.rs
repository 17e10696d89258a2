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
use crate::record::{Allowance, Job, Mode};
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
        let spare = idle().pop();
        let server =
            spare.map_or_else(|| Server::start(&self.jdk, &self.kit, limits, sandbox), Ok)?;
        let (reply, server) = server.compile(outline, kind, limits)?;
        idle().extend(server);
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
        let Java { jdk, kit, .. } = self.java;
        let classes = self.scratch.path().join("classes");
        let read = [&jdk.folders[..], &[kit.clone(), classes.clone()]].concat();
        let launch = Launch {
            sandbox: self.sandbox,
            role: Role::Jvm,
            read: &read,
            scratch: self.scratch.path(),
            must_be_silent: false,
        };
        let launched = launch.run(job, |sheet| {
            let mut command = jdk.java(kit, job.largest_allowance().memory_mb);
            command.args(["GretelHarness", self.kind.facts().name]).arg(&classes).arg(sheet);
            command
        });
        match launched? {
            Launched::Ran(batch) => Ok(batch),
            // No code of the student's runs before the first maze.
            Launched::NeverStarted(words) => {
                Err(Error::Grader(format!("cannot start Java: {words}")))
            }
            Launched::Printed => Err(Error::Grader("Java printed before it started".to_owned())),
        }
    }

    /// `readMaze` reads only square mazes, and `main` often deals with 1×1 and a blocked START.
    fn suits(&self, puzzle: &Puzzle, mode: Mode) -> bool {
        self.kind == Kind::Escape
            || puzzle.is_square()
                && (mode == Mode::Alone || puzzle.size() > 1 && puzzle.starts_open())
    }
}
