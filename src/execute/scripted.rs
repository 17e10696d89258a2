//! A toolchain that starts no process. A test's script says what each run comes to.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::{CaseRunner, Requirements, build};
use crate::contract::{Contract, Subject};
use crate::error::Result;
use crate::intake::Accepted;
use crate::lang::Language;
use crate::limits::Limits;
use crate::record::{Input, Job, Run};
use crate::sandbox::Sandbox;
use crate::scan::{Outline, Source};
use crate::toolchain::{Build, Host, ProcessRuns, Program, Recording, Toolchain};

/// The run that the script is asked for.
pub struct Turn<'a> {
    pub input: &'a Input,
    pub job: Job<'a>,
    pub is_control: bool,
    pub recording: Recording,
    /// How many processes were started before this one, and how many inputs it has run.
    pub process: usize,
    pub earlier_inputs: usize,
}

#[derive(Clone)]
struct Scripted {
    script: fn(&Turn<'_>) -> Run,
    processes: Arc<AtomicUsize>,
    is_control: bool,
    recording: Recording,
}

/// Gives `test` a runner for a submission that does what the script says.
pub fn with_runner<T>(
    contract: &'static Contract,
    script: fn(&Turn<'_>) -> Run,
    test: impl FnOnce(&CaseRunner<'_>) -> T,
) -> T {
    let scripted = Scripted {
        script,
        processes: Arc::default(),
        is_control: false,
        recording: Recording::Off,
    };
    let host = Host::with_toolchains(|| Box::new(scripted.clone())).unwrap();
    let source = Source { name: "a.rs".to_owned(), language: Language::Rust, text: String::new() };
    let requirements =
        Requirements { contract, accepted: &Accepted::default(), limits: &Limits::default() };
    test(&CaseRunner::new(build(&source, requirements, &host).unwrap().ok().unwrap()))
}

impl Toolchain for Scripted {
    fn version(&self) -> &str {
        "scripted"
    }

    fn build<'a>(
        &'a self,
        _: &Outline<'_>,
        contract: &Contract,
        recording: Recording,
        _: &Limits,
        _: &'a Sandbox,
    ) -> Result<Build<'a>> {
        let is_control = contract.subject == Subject::Control;
        Ok(Build::Ready(Box::new(Self { is_control, recording, ..self.clone() })))
    }

    fn kit(&self) -> &Path {
        Path::new("")
    }
}

impl Program for Scripted {
    fn launch(&self, job: Job<'_>) -> Result<ProcessRuns> {
        let Self { script, is_control, recording, .. } = *self;
        let (process, mut runs) = (self.processes.fetch_add(1, Relaxed), Vec::<Run>::new());
        for (earlier_inputs, input) in job.inputs.iter().enumerate() {
            if runs.last().is_none_or(|last| !last.ending.is_fatal()) {
                runs.push(script(&Turn {
                    input,
                    job,
                    is_control,
                    recording,
                    process,
                    earlier_inputs,
                }));
            }
        }
        Ok(ProcessRuns { runs, spent: Duration::ZERO, last_words: String::new() })
    }
}
