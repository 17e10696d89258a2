//! From source to something that can be run on mazes.

mod java;
mod kit;
mod launch;
mod rust;

use std::sync::{OnceLock, RwLock};
use std::time::Duration;

use include_dir::{Dir, include_dir};

pub use java::RUNTIME as JAVA_RUNTIME;
pub use kit::embedded_files;

use crate::assignment::Limits;
use crate::cache::Cache;
use crate::error::Result;
use crate::interrupt;
use crate::maze::{Grid, Kind};
use crate::record::{Ending, Job, Mode, Run};
use crate::sandbox::{ProcessEnd, Sandbox, Stage, Watch};
use crate::scan::{Language, Outline, Source, SourceError};

/// The source of the crate that a Rust submission links to.
pub static SLOT: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/slot");

/// Without Linux, time goes by the clock, which a cold disk or a virus scanner can use up.
const CLOCK_SLACK: u32 = if cfg!(target_os = "linux") { 1 } else { 6 };

/// A compiled submission: mazes in, records out.
pub trait Runner {
    /// Starts one process, which runs the first of the job's mazes, and perhaps more. No runs at
    /// all means that the job's budget is spent.
    fn launch(&self, job: Job<'_>) -> Result<ProcessRuns>;

    /// Whether the assignment's own setting could put this maze to the submission.
    fn suits(&self, _: &Grid, _: Mode) -> bool {
        true
    }
}

pub struct ProcessRuns {
    pub runs: Vec<Run>,
    pub spent: Duration,
    /// What a process that never reached a maze said, and how it ended.
    pub last_words: String,
}

impl ProcessRuns {
    /// For a process that left no record.
    fn of_one(ending: Ending, last_words: String) -> Self {
        Self { runs: vec![Run::new(Vec::new(), ending)], spent: Duration::ZERO, last_words }
    }
}

pub enum Build<'a> {
    Ready(Box<dyn Runner + 'a>),
    Failed(Vec<SourceError>),
    Rejected(SourceError),
    /// It failed with no line to blame, or could not load a library. The fault may be the machine's.
    Unexplained(Vec<SourceError>),
}

pub trait Toolchain: Sync {
    /// Differs between any two compilers.
    fn version(&self) -> &str;

    fn build<'a>(
        &'a self,
        outline: &Outline<'_>,
        kind: Kind,
        limits: &Limits,
        sandbox: &'a Sandbox,
    ) -> Result<Build<'a>>;

    /// An escape solver that is known to run. It starts threads whose stacks take most of the
    /// memory limit, so it fails on a machine that cannot give a solver what the limits promise.
    fn control(&self, limits: &Limits) -> Source;

    /// Has the next run of gretel look for the compiler afresh.
    fn discard_kit(&self);
}

/// What this machine offers. A language's toolchain is looked for only when it is first needed.
pub struct Host {
    // These come first, so that their processes end before a temporary cache is removed.
    rust: OnceLock<Result<rust::Rust>>,
    java: OnceLock<Result<java::Java>>,
    pub sandbox: Sandbox,
    pub cache: Cache,
    /// Held shared while a job runs a process, and alone by one that needs the machine to itself.
    pub turns: RwLock<()>,
}

impl Host {
    pub fn detect() -> Result<Self> {
        interrupt::catch();
        Ok(Self::new(Sandbox::detect()?, Cache::open()?))
    }

    pub fn new(sandbox: Sandbox, cache: Cache) -> Self {
        Self {
            rust: OnceLock::new(),
            java: OnceLock::new(),
            sandbox,
            cache,
            turns: RwLock::default(),
        }
    }

    pub fn toolchain(&self, language: Language) -> Result<&dyn Toolchain> {
        Ok(match language {
            Language::Rust => self
                .rust
                .get_or_init(|| rust::Rust::find(&self.cache, &self.sandbox))
                .as_ref()
                .map_err(Clone::clone)?,
            Language::Java => self
                .java
                .get_or_init(|| java::Java::find(&self.cache))
                .as_ref()
                .map_err(Clone::clone)?,
        })
    }
}

/// For each of the four threads of a toolchain's control.
fn control_stack_bytes(limits: &Limits) -> u32 {
    (limits.memory_mb.min(256) << 20) / 5
}

/// What a compiler says when it cannot load a library. It points at the line that uses the library.
const LOADING_TROUBLE: [&str; 6] = [
    "can't find crate",
    "extern location",
    "metadata",
    "incompatible version",
    "cannot access",
    "error reading",
];

impl Build<'_> {
    fn failed(errors: Vec<SourceError>) -> Self {
        let is_about_loading =
            |error: &SourceError| LOADING_TROUBLE.iter().any(|words| error.message.contains(words));
        if errors.iter().any(is_about_loading) {
            Self::Unexplained(errors)
        } else {
            Self::Failed(errors)
        }
    }
}

fn compile_stage(limits: &Limits) -> Stage {
    Stage {
        number: 0,
        time: CLOCK_SLACK * Duration::from_secs_f64(limits.compile_seconds),
        printed: 0,
    }
}

fn compile_watch<'a>(stage: &'a dyn Fn() -> Option<Stage>, limits: &Limits) -> Watch<'a> {
    Watch {
        stage,
        budget: Duration::MAX,
        resident_mb: limits.compile_memory_mb,
        output_bytes: 64 << 20,
        folder: None,
    }
}

/// What to tell the student whose source drove the compiler into a limit.
fn compiler_limit(exit: ProcessEnd) -> Option<SourceError> {
    let limit = match exit {
        ProcessEnd::OutOfTime | ProcessEnd::OutOfBudget => "time",
        ProcessEnd::OutOfMemory => "memory",
        ProcessEnd::OutOfOutput => "room for its output",
        ProcessEnd::Ended(_) | ProcessEnd::Done => return None,
    };
    Some(out_of(limit))
}

fn out_of(limit: &str) -> SourceError {
    SourceError::without_place(format!(
        "the compiler ran out of {limit}. Look for a huge array, or a constant, type or macro that expands without end"
    ))
}
