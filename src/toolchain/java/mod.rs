//! Java. Submissions share a compiler that is kept running, but each runs in JVMs of its own.

mod jdk;
mod prepare;
mod server;

use std::cell::Cell;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use include_dir::{Dir, include_dir};
use tempfile::TempDir;

use jdk::Jdk;
use prepare::prepare;
use server::{Reply, Request, Server};

use super::control::with_stack_bytes;
use super::launch::{Launch, Launched, Needs};
use super::{Build, ProcessRuns, Program, Toolchain, kit};
use crate::cache::Cache;
use crate::contract::{Contract, Contracts};
use crate::error::{Blame, Error, Result};
use crate::files;
use crate::limits::{Allowance, Limits};
use crate::record::{Ending, Job, Run};
use crate::sandbox::{Role, Sandbox};
use crate::scan::{Language, Outline, Solver, Source};

/// The harness, the compiler's front end, and the library classes that a submission may use.
static RUNTIME: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/toolchain/java/runtime");

/// A note that the solver takes two arguments of one type in the other order than the handout's.
/// The harness learns this by watching `main`, and needs it where it calls the solver directly.
const ARGUMENTS_SWAPPED: u32 = 64;

const NEEDS: Needs = Needs {
    role: Role::Jvm,
    opens_log_by_path: true,
    limits_own_heap: true,
    overhead_mb: 256,
    prints_to_log: true,
    last_words: &[],
};

const CONTROL: &str = "class Control {
    static void run() throws Exception { nest(0); }
    static void nest(int depth) throws Exception {
        if (depth < 4) {
            var deeper = new java.util.concurrent.FutureTask<Void>(() -> { nest(depth + 1); return null; });
            new Thread(null, deeper, \"control\", STACK_BYTES).start();
            deeper.get();
        }
    }
}";

/// The text of one of the contract's supplied classes, such as `StdIn.java`.
pub fn supplied_source(contract: &Contract, file: &str) -> Option<&'static str> {
    contract.java.runtime.get_file(file).or(RUNTIME.get_file(file))?.contents_utf8()
}

pub struct Java {
    jdk: Jdk,
    /// Holds the compiled runtime.
    kit: PathBuf,
    idle_servers: Mutex<Vec<Server>>,
}

impl Java {
    pub fn find(cache: &Cache, known: Contracts) -> Result<Self> {
        let javac = jdk::find_javac()?;
        let mut sources = kit::embedded_files(&RUNTIME);
        sources
            .extend(known.iter().flat_map(|contract| kit::embedded_files(contract.java.runtime)));
        let paths = Vec::from_iter(sources.keys().copied());
        let (jdk, kit) = kit::prepare(cache, &javac.to_string_lossy(), &sources, |kit| {
            Jdk::set_up(&javac, kit, &paths)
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
        contract: &Contract,
        limits: &Limits,
        sandbox: &'a Sandbox,
    ) -> Result<Build<'a>> {
        let solver = Solver::of(outline, contract);
        let line = &prepare::request(solver.as_ref(), contract);
        let given_class = contract.java.given_class.as_ref();
        let compile = |replaced: Option<&str>| {
            let text = &prepare(outline, replaced);
            self.compile(
                &Request { source: outline.source, text, line, given_class },
                limits,
                sandbox,
            )
        };
        // A student's copy of the given class may be a mere sketch, so ours is tried in its place first.
        // That cannot work if the solver is inside the copy.
        let given = given_class.map(|class| class.name);
        let has_copy = given.is_some_and(|name| outline.has_container(name));
        let needs_copy = has_copy && solver.is_none_or(|solver| solver.class() == given);
        let reply = match compile(given.filter(|_| !needs_copy))? {
            Reply::Errors(_) if has_copy && !needs_copy => compile(None)?,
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

                Ok(Build::Ready(Box::new(JavaProgram {
                    jdk: &self.jdk,
                    sandbox,
                    scratch,
                    harness: contract.java.harness,
                    has_swapped_arguments: Cell::default(),
                })))
            }
        }
    }

    fn control(&self, limits: &Limits) -> Source {
        let text = with_stack_bytes(CONTROL, limits);
        Source { name: "Control.java".to_owned(), language: Language::Java, text }
    }

    fn discard_kit(&self) {
        kit::discard(&self.kit);
    }
}

struct JavaProgram<'a> {
    jdk: &'a Jdk,
    sandbox: &'a Sandbox,
    scratch: TempDir,
    harness: &'static str,
    /// Whether any run so far has noted [`ARGUMENTS_SWAPPED`].
    has_swapped_arguments: Cell<bool>,
}

impl Program for JavaProgram<'_> {
    fn launch(&self, job: Job<'_>) -> Result<ProcessRuns> {
        // A JVM takes seconds to unwind a stack of hundreds of megabytes, and its frames are small.
        let allowance = |size: usize| {
            let allowed = (job.allowance)(size);
            Allowance { stack_mb: allowed.stack_mb.min(Limits::ample_stack_mb(size)), ..allowed }
        };
        Ok(match self.start(Job { allowance: &allowance, ..job })? {
            Launched::Ran(process) => {
                let notes_swap = |run: &Run| run.notes(ARGUMENTS_SWAPPED).next().is_some();
                self.has_swapped_arguments
                    .update(|known| known || process.runs.iter().any(notes_swap));
                process
            }
            // The solver wiped the log, or else the JVM could not start.
            Launched::NeverStarted(words) => ProcessRuns::unrecorded(Ending::Garbled, words),
            Launched::Printed => ProcessRuns::unrecorded(Ending::Garbled, String::new()),
        })
    }
}

impl JavaProgram<'_> {
    fn start(&self, job: Job<'_>) -> Result<Launched> {
        let scratch = self.scratch.path();
        let (classes, runtime) = (scratch.join("classes"), scratch.join(jdk::RUNTIME_COPY));
        let read = [&self.jdk.folders[..], &[classes.clone(), runtime]].concat();
        let launch = Launch {
            sandbox: self.sandbox,
            needs: NEEDS,
            read: &read,
            scratch,
            must_be_silent: false,
        };
        launch.run(job, |log| {
            // The JVM starts in a folder within `scratch`.
            let mut command = self.jdk.java("..".as_ref(), job.largest_allowance().memory_mb);
            command.args(["GretelHarness", self.harness]).arg(log).arg(classes);
            command.arg(self.has_swapped_arguments.get().to_string());
            command
        })
    }
}

#[cfg(test)]
mod tests {
    use super::ARGUMENTS_SWAPPED;
    use crate::slot::log::{KEPT_OUTPUT, header::*, prefix::*, tag::*};
    use crate::testing::{java_constants, rust_constants};

    #[test]
    fn java_has_the_same_constants_for_the_log() {
        let ours = rust_constants![
            BEGUN,
            END,
            ACCESSES,
            INPUTS,
            SHARED,
            STACK_MB,
            OUTPUT_KB,
            PRINTED_KB,
            DRAWING_BYTES,
            RECENT,
            RECENT_LEN,
            HEADER_LEN,
            MOST_ACCESSES,
            MOST_MOVES,
            ROOM,
            LENGTH,
            PREFIX_LEN,
            BEGIN,
            PRINTED,
            RESTART,
            TEXT_WITHHELD,
            OUT_OF_ACCESSES,
            OUT_OF_STACK,
            PANICKED,
            FINISHED,
            OUT_OF_MEMORY,
            OUT_OF_OUTPUT,
            EXITED,
            ARGUMENTS_SWAPPED,
            KEPT_OUTPUT,
        ];
        assert_eq!(java_constants(include_str!("runtime/GretelLog.java")), ours);
        assert!(NOTES.contains(&ARGUMENTS_SWAPPED));
    }
}
