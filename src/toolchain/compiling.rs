//! What the compilers share: their limits, and how their failures are read.

use std::time::Duration;

use super::{Build, CLOCK_SLACK};
use crate::limits::Limits;
use crate::sandbox::{ProcessEnd, Stage, Watch};
use crate::scan::SourceError;

/// What a compiler says when it cannot load a library. The error points at the student's line that
/// uses the library, but the fault may be the machine's.
const LOADING_TROUBLE: [&str; 6] = [
    "can't find crate",
    "extern location",
    "metadata",
    "incompatible version",
    "cannot access",
    "error reading",
];

impl Build<'_> {
    pub fn failed(errors: Vec<SourceError>) -> Self {
        let is_about_loading =
            |error: &SourceError| LOADING_TROUBLE.iter().any(|words| error.message.contains(words));
        if errors.iter().any(is_about_loading) {
            Self::Unexplained(errors)
        } else {
            Self::Failed(errors)
        }
    }
}

pub fn compile_stage(limits: &Limits) -> Stage {
    Stage {
        number: 0,
        time: CLOCK_SLACK * Duration::from_secs_f64(limits.compile_seconds),
        printed: 0,
    }
}

pub fn compile_watch<'a>(stage: &'a dyn Fn() -> Option<Stage>, limits: &Limits) -> Watch<'a> {
    Watch {
        may_live_on: false,
        stage,
        budget: Duration::MAX,
        resident_mb: limits.compile_memory_mb,
        output_bytes: 64 << 20,
        folder: None,
    }
}

/// What to tell the student whose source drove the compiler into a limit.
pub fn compiler_limit(exit: ProcessEnd) -> Option<SourceError> {
    let limit = match exit {
        ProcessEnd::OutOfTime | ProcessEnd::OutOfBudget => "time",
        ProcessEnd::OutOfMemory => "memory",
        ProcessEnd::OutOfOutput => "room for its output",
        ProcessEnd::Ended(_) | ProcessEnd::Done => return None,
    };
    Some(out_of(limit))
}

pub fn out_of(limit: &str) -> SourceError {
    SourceError::without_place(format!(
        "the compiler ran out of {limit}. Look for a huge array, or a constant, type or macro that expands without end"
    ))
}
