//! Java: a warm compiler that is shared, and JVMs that are not.

mod jdk;
mod prepare;
mod server;

use std::cell::Cell;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use include_dir::{Dir, include_dir};
use tempfile::TempDir;

use jdk::Jdk;
use prepare::{OwnMaze, prepare};
use server::{Reply, Request, Server};

use super::launch::{Launch, Launched};
use super::{Build, ProcessRuns, Runner, Toolchain, control_stack_bytes, kit};
use crate::assignment::Limits;
use crate::cache::Cache;
use crate::error::{Blame, Error, Result};
use crate::files;
use crate::maze::{Grid, Kind};
use crate::record::{Allowance, Ending, Job, Mode};
use crate::sandbox::{Role, Sandbox};
use crate::scan::{Outline, Solver, Source};

/// The classes that a submission may use, the harness, and the compiler's front.
pub static RUNTIME: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/toolchain/java/runtime");

const CONTROL: &str = "class Control {
    static void solve(Maze maze, int depth, int col) throws Exception {
        if (depth < 4) {
            var deeper = new java.util.concurrent.FutureTask<Void>(() -> { solve(maze, depth + 1, col); return null; });
            new Thread(null, deeper, \"control\", STACK_BYTES).start();
            deeper.get();
        }
    }
}";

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

    fn compile(&self, request: &Request<'_>, limits: &Limits, sandbox: &Sandbox) -> Result<Reply> {
        let idle = || self.idle_servers.lock().unwrap_or_else(PoisonError::into_inner);
        let compile = |server: Server| {
            let (reply, server) = server.compile(request, limits)?;
            idle().extend(server);
            Ok(reply)
        };
        let spare = idle().pop();
        // A warm server may have died while idle, or reached a limit through earlier sources.
        match spare.map(compile) {
            None | Some(Ok(Reply::Limit(_)) | Err(Error::Grader(_))) => {
                compile(Server::start(&self.jdk, &self.kit, limits, sandbox)?)
            }
            Some(reply) => reply,
        }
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
        let solver = Solver::of(outline, kind);
        let request = prepare::request(solver.as_ref(), kind);
        let compile = |own_maze: OwnMaze| {
            let text = prepare(outline, kind, own_maze);
            self.compile(
                &Request { source: outline.source, text: &text, line: &request },
                limits,
                sandbox,
            )
        };
        // A copy of `Maze` beside the solver may be a mere sketch, so ours is tried in its place.
        let has_own_maze = kind == Kind::Escape && outline.has_container("Maze");
        let needs_own_maze =
            has_own_maze && solver.is_none_or(|solver| solver.class() == Some("Maze"));
        let reply = match compile(if needs_own_maze { OwnMaze::Keep } else { OwnMaze::Replace })? {
            Reply::Errors(_) if has_own_maze && !needs_own_maze => compile(OwnMaze::Keep)?,
            reply => reply,
        };
        match reply {
            Reply::Errors(errors) => Ok(Build::failed(errors)),
            Reply::Limit(error) => Ok(Build::Unexplained(vec![error])),
            Reply::Classes(classes) => {
                let scratch = files::scratch()?;
                std::fs::write(scratch.path().join("classes"), classes)
                    .and_then(|()| jdk::copy_runtime(&self.kit, scratch.path()))
                    .or_grader("cannot write to the scratch folder")?;
                let has_crumbs_first = Cell::default();
                Ok(Build::Ready(Box::new(JavaProgram {
                    jdk: &self.jdk,
                    sandbox,
                    scratch,
                    kind,
                    has_crumbs_first,
                })))
            }
        }
    }

    fn control(&self, limits: &Limits) -> Source {
        let text = CONTROL.replace("STACK_BYTES", &control_stack_bytes(limits).to_string());
        Source::new("Control.java", text.as_bytes())
    }

    fn discard_kit(&self) {
        kit::discard(&self.kit);
    }
}

struct JavaProgram<'a> {
    jdk: &'a Jdk,
    sandbox: &'a Sandbox,
    scratch: TempDir,
    kind: Kind,
    /// Learned from how `main` calls `takeStep`, for the sweep to call it the same way.
    has_crumbs_first: Cell<bool>,
}

impl Runner for JavaProgram<'_> {
    fn launch(&self, job: Job<'_>) -> Result<ProcessRuns> {
        // A JVM takes seconds to unwind a stack of hundreds of megabytes, and its frames are small.
        let allowance = |grid: &Grid| {
            let allowed = (job.allowance)(grid);
            Allowance { stack_mb: allowed.stack_mb.min(Limits::ample_stack_mb(grid)), ..allowed }
        };
        Ok(match self.start(Job { allowance: &allowance, ..job })? {
            Launched::Ran(process) => {
                self.has_crumbs_first
                    .update(|known| known || process.runs.iter().any(|run| run.has_crumbs_first));
                process
            }
            // The solver wiped its record, or else the JVM could not start.
            Launched::NeverStarted(words) => ProcessRuns::of_one(Ending::Garbled, words),
            Launched::Printed => ProcessRuns::of_one(Ending::Garbled, String::new()),
        })
    }

    /// `readMaze` reads only square mazes, and `main` often deals with 1×1 and a blocked START.
    fn suits(&self, grid: &Grid, mode: Mode) -> bool {
        self.kind == Kind::Escape
            || grid.is_square() && (mode == Mode::Alone || grid.size() > 1 && grid.starts_open())
    }
}

impl JavaProgram<'_> {
    fn start(&self, job: Job<'_>) -> Result<Launched> {
        let scratch = self.scratch.path();
        let (classes, runtime) = (scratch.join("classes"), scratch.join(jdk::RUNTIME_COPY));
        let read = [&self.jdk.folders[..], &[classes.clone(), runtime]].concat();
        let launch = Launch {
            sandbox: self.sandbox,
            role: Role::Jvm,
            read: &read,
            scratch,
            must_be_silent: false,
        };
        launch.run(job, |log| {
            // The JVM starts in a folder within `scratch`.
            let mut command = self.jdk.java("..".as_ref(), job.largest_allowance().memory_mb);
            command.args(["GretelHarness", self.kind.spec().name]).arg(log).arg(classes);
            command.arg(self.has_crumbs_first.get().to_string());
            command
        })
    }
}
