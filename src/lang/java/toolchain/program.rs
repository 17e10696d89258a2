//! Runs a compiled Java submission.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use tempfile::TempDir;

use super::Javac;
use super::jdk::{self, Jdk};
use crate::error::{Context, Result};
use crate::files;
use crate::limits::{Allowance, Limits};
use crate::record::{Job, Run};
use crate::sandbox::{Role, Sandbox};
use crate::toolchain::launch::{Launch, Launched, Needs};
use crate::toolchain::{ProcessRuns, Program};

/// A note that the solver takes two arguments of one type in the other order than the handout's.
/// The harness learns this by watching `main`, and needs it where it calls the solver directly.
const ARGUMENTS_SWAPPED: u32 = 64;

const NEEDS: Needs = Needs {
    role: Role::Jvm,
    opens_log_by_path: true,
    limits_own_heap: true,
    overhead_mb: 128,
    prints_to_log: true,
    marks_stdout: false,
    last_words: &[],
};

pub struct JavaProgram<'a> {
    jdk: &'a Jdk,
    sandbox: &'a Sandbox,
    scratch: TempDir,
    harness: &'static str,
    /// Whether any run so far has noted [`ARGUMENTS_SWAPPED`].
    has_swapped_arguments: AtomicBool,
    /// After that, the harness may give it less stack.
    has_run_away: AtomicBool,
}

impl Program for JavaProgram<'_> {
    fn launch(&self, job: Job<'_>) -> Result<ProcessRuns> {
        // A JVM takes seconds to unwind a stack of hundreds of megabytes, and its frames are small.
        let allowance = |size: usize| {
            let allowed = (job.allowance)(size);
            Allowance { stack_mb: allowed.stack_mb.min(Limits::ample_stack_mb(size)), ..allowed }
        };
        let process = self.start(Job { allowance: &allowance, ..job })?.into_runs();
        let is_runaway = |run: &Run| run.ending.is_runaway();
        let notes_swap = |run: &Run| run.notes(ARGUMENTS_SWAPPED).next().is_some();
        self.has_swapped_arguments.fetch_or(process.runs.iter().any(notes_swap), Relaxed);
        self.has_run_away.fetch_or(process.runs.iter().any(is_runaway), Relaxed);
        Ok(process)
    }
}

impl<'a> JavaProgram<'a> {
    /// `classes` are as the compiler gave them, and `harness` is as their terms give it.
    pub fn new(
        Javac { jdk, kit, .. }: &'a Javac,
        sandbox: &'a Sandbox,
        classes: &[u8],
        harness: &'static str,
    ) -> Result<Self> {
        let scratch = files::scratch()?;
        std::fs::write(scratch.path().join("classes"), classes)
            .and_then(|()| jdk::copy_runtime(kit, scratch.path()))
            .or_grader("cannot write to the scratch folder")?;
        Ok(Self {
            jdk,
            sandbox,
            scratch,
            harness,
            has_swapped_arguments: AtomicBool::default(),
            has_run_away: AtomicBool::default(),
        })
    }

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
            waiting: None,
        };
        launch.run(job, |log| {
            // The JVM starts in a folder within `scratch`.
            let mut command = self.jdk.java("..".as_ref(), job.largest_allowance().memory_mb);
            // Otherwise it searches the whole stack at each overflow, for frames that may use a reserve.
            command.arg("-XX:StackReservedPages=0");
            command
                .args(["GretelHarness", &format!("{}Harness", self.harness)])
                .arg(log)
                .arg(classes);
            command.args(
                [&self.has_swapped_arguments, &self.has_run_away]
                    .map(|is| is.load(Relaxed).to_string()),
            );
            command
        })
    }
}

#[cfg(test)]
mod tests {
    use super::ARGUMENTS_SWAPPED;
    use crate::slot::log::{
        KEPT_OUTPUT, LONGEST_STDOUT, LONGEST_VALUES, header::*, prefix::*, tag::*,
    };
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
            CALL_WORDS,
            VARIANT,
            FUEL,
            PREFIX_LEN,
            CALLING,
            ENTERED,
            RETURNING,
            LEFT,
            CALLS_CUT,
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
            CALL_COUNT,
            THROWN,
            HEADER,
            STDOUT,
            VALUES,
            KEPT_OUTPUT,
            LONGEST_STDOUT,
            LONGEST_VALUES,
        ];
        assert_eq!(java_constants(include_str!("../harness/GretelLog.java")), ours);
        assert!(NOTES.contains(&ARGUMENTS_SWAPPED));
    }

    #[test]
    fn java_has_the_same_tags_for_values() {
        use crate::slot::wire::case::*;
        use crate::slot::wire::tag::*;
        let ours = rust_constants![
            UNKNOWN, INTEGER, FLOAT, BOOLEAN, CHARACTER, TEXT, LIST, NUMERAL, NULL, SET, ENTRY,
            TUPLE, OUTCOME, LINK, NODE, CYCLE, NONE, SOME,
        ];
        assert_eq!(java_constants(include_str!("../harness/functions/GretelWire.java")), ours);
    }
}
