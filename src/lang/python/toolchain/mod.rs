//! Submissions share a Python that only compiles, but each runs in processes of its own.

mod installation;
mod request;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use installation::CPython;
use tempfile::TempDir;

use super::{HARNESS, PythonVersion};
use crate::contract::Contract;
use crate::error::{Context, Result};
use crate::files;
use crate::limits::Limits;
use crate::record::Job;
use crate::sandbox::{Role, Sandbox};
use crate::scan::{Outline, SourceError};
use crate::toolchain::kit::{self, run_tool};
use crate::toolchain::launch::{Launch, Launched, Needs};
use crate::toolchain::server::{Reply, Request, Server, Servers};
use crate::toolchain::session::Waiting;
use crate::toolchain::{Build, Host, ProcessRuns, Program, Recording, Toolchain};

const NEEDS: Needs = Needs {
    role: Role::Native,
    opens_log_by_path: false,
    limits_own_heap: false,
    overhead_mb: 16,
    prints_to_log: true,
    marks_stdout: true,
    last_words: &[],
};

pub struct Interpreter {
    python: CPython,
    version: String,
    /// Holds the compiled harness.
    kit: PathBuf,
    servers: Servers,
}

impl Interpreter {
    pub fn find(Host { cache, compilers, .. }: &Host) -> Result<Self> {
        let found = CPython::find(compilers.python.unwrap_or(PythonVersion::OLDEST))?;
        let version = format!("{} {}", found.executable.display(), found.version);
        let mut sources = kit::embedded_files(&HARNESS);
        sources.retain(|path, _| path.extension().is_some_and(|ending| ending == "py"));
        let (python, kit) = kit::prepare(cache, &version, &sources, |kit| {
            run_tool(found.command(Path::new("src/gretel_set_up.py")).current_dir(kit))
                .map(|_| found.clone())
        })?;
        Ok(Self { python, version, kit, servers: Servers::default() })
    }

    /// The command that starts one of the harness's programs.
    fn command(&self, program: &str) -> Command {
        self.python.command(&self.kit.join(program))
    }

    fn readable(&self) -> Vec<PathBuf> {
        [&self.python.folders[..], std::slice::from_ref(&self.kit)].concat()
    }
}

impl Toolchain for Interpreter {
    fn version(&self) -> &str {
        &self.version
    }

    fn build<'a>(
        &'a self,
        outline: &Outline<'_>,
        contract: &Contract,
        recording: Recording,
        limits: &Limits,
        sandbox: &'a Sandbox,
    ) -> Result<Build<'a>> {
        let text = request::text(outline, contract, recording);
        let request = Request { files: &[("request", &text)], line: "" };
        let start = || {
            Server::start(
                self.command("gretel_compiler.pyc"),
                files::scratch()?,
                &self.readable(),
                sandbox,
            )
        };
        let compiled = match self.servers.compile(&request, limits, start)? {
            Reply::Program(compiled) => compiled,
            Reply::Errors(errors) => {
                return Ok(Build::Failed(
                    errors.iter().map(|error| request::error(error, outline.source)).collect(),
                ));
            }
            Reply::Limit(error) => return Ok(Build::Unexplained(vec![error])),
            // Code that nests very deeply can bring Python's compiler down.
            Reply::Died(how) => {
                let error =
                    SourceError::without_place(format!("Python failed to compile the file {how}"));
                return Ok(Build::Unexplained(vec![error]));
            }
        };
        let scratch = files::scratch()?;
        let folder = scratch.path().join("submission");
        let given =
            request::given(contract).iter().map(|file| (file.name.as_str(), file.text.as_bytes()));
        let mut all = given.chain([("program", &compiled[..])]);
        fs::create_dir(&folder)
            .and_then(|()| all.try_for_each(|(name, bytes)| fs::write(folder.join(name), bytes)))
            .or_grader("cannot write to the scratch folder")?;
        Ok(Build::Ready(Box::new(PythonProgram {
            interpreter: self,
            sandbox,
            waiting: Waiting::default(),
            scratch,
            folder,
        })))
    }

    fn kit(&self) -> &Path {
        &self.kit
    }
}

struct PythonProgram<'a> {
    interpreter: &'a Interpreter,
    sandbox: &'a Sandbox,
    // It comes before the folders, so that its process has ended when those are removed.
    waiting: Waiting,
    scratch: TempDir,
    /// Holds the compiled submission, and the given files.
    folder: PathBuf,
}

impl Program for PythonProgram<'_> {
    fn launch(&self, job: Job<'_>) -> Result<ProcessRuns> {
        let launch = Launch {
            sandbox: self.sandbox,
            needs: NEEDS,
            read: &[self.interpreter.readable(), vec![self.folder.clone()]].concat(),
            scratch: self.scratch.path(),
            must_be_silent: false,
            waiting: Some(&self.waiting),
        };
        let command = |_: &Path| {
            let mut command = self.interpreter.command("gretel_run.pyc");
            command.arg(&self.folder);
            command
        };
        launch.run(job, command).map(Launched::into_runs)
    }
}
