//! Builds a reference, or a mutant of one, and runs it confined.

use std::ops::ControlFlow;
use std::sync::LazyLock;
use std::time::Duration;

use itertools::Itertools;
use rayon::prelude::*;

use super::answer::Answer;
use super::input::FunctionInput;
use super::setup::Setup;
use super::table::{Purpose, Row};
use super::wire::{self, SIZE_FOR_LIMITS, Wire};
use crate::contract::Contract;
use crate::error::{Result, refuse};
use crate::execute::{Built, NotBuilt, Requirements, build_recording};
use crate::intake::Accepted;
use crate::lang::Language;
use crate::limits::{Allowance, LimitHits};
use crate::record::{Ending, Input, Mode, Run};
use crate::scan::{Source, may_keep_state};
use crate::text;
use crate::toolchain::{Host, Recording};

/// An expected answer may have this many bytes, and as many printed. A student's may be longer.
const LONGEST_EXPECTED: usize = 64 << 10;
pub const FILLS_THE_STACK: &str = "it fills the stack";
static ANY_SOURCE: LazyLock<Accepted> =
    LazyLock::new(|| Accepted { file: None, languages: Some(Language::all().collect()) });

/// A reference, or a mutant of one.
pub struct InstructorProgram<'a> {
    pub built: Built<'a>,
    wire: Wire,
    /// The functions that cannot keep anything from one input to the next.
    stateless: Vec<usize>,
    pub setup: &'a Setup,
}

/// How much of a student's time the reference gets, so that a slower right solution still passes.
#[derive(Clone, Copy)]
pub enum TimeLimit {
    /// A tenth, when an input is first taken into the assignment.
    FirstRun,
    /// A third, when it is run again and must not fail by chance.
    Rerun,
}

/// The input's row, as a case, or else the end of a sentence such as "it fills the stack".
pub type Answered = Result<Row, String>;

impl Setup {
    pub(super) fn build_references<'a>(
        &'a self,
        host: &'a Host,
    ) -> Result<Vec<InstructorProgram<'a>>> {
        let build = |at: usize| InstructorProgram::build(at, self, host);
        (0..self.references.len()).into_par_iter().map(build).collect()
    }

    /// What is asked of a source of the instructor's own.
    pub(super) fn requirements(&self, contract: &'static Contract) -> Requirements<'_> {
        Requirements { contract, accepted: &ANY_SOURCE, limits: &self.limits }
    }
}

impl<'a> InstructorProgram<'a> {
    /// Builds the reference that has this place. It is an error if that does not compile.
    pub fn build(at: usize, setup: &'a Setup, host: &'a Host) -> Result<Self> {
        let (source, prepared) = (&setup.references[at], &setup.prepared()[at]);
        let build =
            |source: &'a Source| Self::try_build(source, setup, host, Recording::IfPossible);
        let built = match build(prepared)? {
            // The errors must quote what the instructor wrote.
            Err(_) if prepared != source => build(source)?,
            built => built,
        };
        let mut reference = built.or_else(|why| cannot_be_built("reference", source, &why))?;
        reference.wire.marks_panics = true;
        Ok(reference)
    }

    pub fn try_build(
        source: &'a Source,
        setup: &'a Setup,
        host: &'a Host,
        recording: Recording,
    ) -> Result<Result<Self, NotBuilt>> {
        let requirements = setup.requirements(setup.reference_contract);
        Ok(build_recording(source, requirements, host, recording)?.map(|built| {
            let wire = Wire::new(setup.interface, built.outline());
            let is_stateless = |&function: &usize| {
                wire.declarations
                    .locate(function, built.outline())
                    .is_some_and(|root| !may_keep_state(built.outline(), root))
            };
            let stateless = (0..setup.functions.len()).filter(is_stateless).collect();
            Self { built, wire, stateless, setup }
        }))
    }

    pub fn name(&self) -> &str {
        &self.built.outline().source.name
    }

    /// Gives `take` each input's index, answer and run, until it breaks or the budget is spent. Each
    /// input comes with the number of the mutant that is to run, or else 0.
    pub fn run<'i>(
        &self,
        inputs: impl IntoIterator<Item = (u32, &'i FunctionInput)>,
        limit: TimeLimit,
        budget: Duration,
        take: impl FnMut(usize, Answered, Run) -> ControlFlow<()>,
    ) -> Result<()> {
        // Fresh state is slow in a source that has a static anywhere.
        let inputs = Vec::from_iter(inputs);
        let may_share = inputs.iter().all(|(_, input)| self.stateless.contains(&input.function));
        let mode = if may_share { Mode::SharedState } else { Mode::FreshState };
        self.run_keeping(false, mode, &inputs, limit, budget, take)
    }

    /// One for each input, each with fresh state.
    pub fn answers(&self, inputs: &[&FunctionInput], limit: TimeLimit) -> Result<Vec<Answered>> {
        self.run_all(false, inputs, limit, |answered, _| answered)
    }

    /// The runs, with their calls.
    pub fn record(&self, inputs: &[&FunctionInput]) -> Result<Vec<Run>> {
        self.run_all(true, inputs, TimeLimit::FirstRun, |_, run| run)
    }

    fn run_all<T>(
        &self,
        calls: bool,
        inputs: &[&FunctionInput],
        limit: TimeLimit,
        keep: fn(Answered, Run) -> T,
    ) -> Result<Vec<T>> {
        let (mut kept, inputs) = (Vec::new(), inputs.iter().map(|&input| (0, input)).collect_vec());
        self.run_keeping(
            calls,
            Mode::FreshState,
            &inputs,
            limit,
            Duration::MAX,
            |_, answered, run| {
                kept.push(keep(answered, run));
                ControlFlow::Continue(())
            },
        )?;
        Ok(kept)
    }

    fn run_keeping(
        &self,
        calls: bool,
        mode: Mode,
        inputs: &[(u32, &FunctionInput)],
        limit: TimeLimit,
        budget: Duration,
        mut take: impl FnMut(usize, Answered, Run) -> ControlFlow<()>,
    ) -> Result<()> {
        let encode = |&(variant, input): &(u32, _)| Input {
            variant,
            ..self.wire.encode(input, calls, true)
        };
        let encoded = inputs.iter().map(encode).collect_vec();
        let full = self.setup.limits.allowance(SIZE_FOR_LIMITS, LimitHits::default());
        // A small stack is also quick to fill, which a reference may do on many inputs.
        let (parts, stack_mb) = match limit {
            TimeLimit::FirstRun => (10, 2),
            TimeLimit::Rerun => (3, 4),
        };
        // A JVM needs this long to warm up on its first input.
        let time = (full.time / parts).max(Duration::from_millis(200));
        self.built.run_directly(
            &encoded,
            mode,
            Allowance { time, stack_mb: full.stack_mb.min(stack_mb), ..full },
            budget,
            |at, run| take(at, self.answer(inputs[at].1, &run), run),
        )
    }

    fn answer(&self, input: &FunctionInput, run: &Run) -> Answered {
        let own = self.setup.of(input);
        let answer =
            self.wire.answer(input, run, &own.throws).map(|answer| own.without_scratch(answer));
        if answer.iter().flat_map(Answer::values).any(|value| value.cycle().is_some()) {
            return Err("its answer has a cycle".to_owned());
        }
        if let Some(answer) = answer.filter(|answer| answer.length() <= LONGEST_EXPECTED) {
            let calls = wire::call_count(run);
            return Ok(Row { purpose: Purpose::Case, input: input.clone(), answer, calls });
        }
        if let Some(what) = wire::other_type(run) {
            return Err(format!("its answer has {what}"));
        }
        Err(match &run.ending {
            // A harness that outlives a full stack says this.
            Ending::Panicked { message, .. } if message.contains(FILLS_THE_STACK) => {
                FILLS_THE_STACK.to_owned()
            }
            Ending::Panicked { message, line } => {
                let place = if *line > 0 { format!(" on line {line}") } else { String::new() };
                format!(
                    "it fails{place} with `{}`",
                    text::shorten(message.lines().next().unwrap_or_default(), 100)
                )
            }
            Ending::OutOfStack => FILLS_THE_STACK.to_owned(),
            Ending::OutOfTime | Ending::OutOfAccesses => "it takes too long".to_owned(),
            Ending::OutOfMemory => "it runs out of memory".to_owned(),
            Ending::Finished | Ending::OutOfOutput => {
                format!("its answer is longer than {} KB", LONGEST_EXPECTED >> 10)
            }
            Ending::Exited | Ending::Aborted | Ending::Garbled | Ending::Misused(_) => {
                "it ends the program".to_owned()
            }
        })
    }
}

/// `role` says what the source is to the assignment.
pub fn cannot_be_built<T>(role: &str, source: &Source, why: &NotBuilt) -> Result<T> {
    let errors = why.errors().iter().map(|error| &error.shown).join("\n");
    refuse!("the {role} {} cannot be built:\n{errors}", source.name)
}
