//! Builds a reference, or a mutant of one, and runs it confined.

use std::ops::ControlFlow;
use std::time::Duration;

use itertools::Itertools;

use super::answer::Answer;
use super::input::FunctionInput;
use super::setup::Setup;
use super::wire::{SIZE_FOR_LIMITS, Wire};
use crate::error::{Result, refuse};
use crate::execute::{Built, NotBuilt, Requirements, build_recording};
use crate::intake::Accepted;
use crate::limits::{Allowance, LimitHits};
use crate::record::{Ending, Run};
use crate::scan::Source;
use crate::text;
use crate::toolchain::{Host, Recording};
use crate::value::Value;

/// An expected answer may have this many bytes, and as many printed. A student's may be longer.
const LONGEST_EXPECTED: usize = 64 << 10;
const FILLS_THE_STACK: &str = "it fills the stack";
static ANY_SOURCE: Accepted = Accepted { file: None, languages: None };

/// A reference, or a mutant of one.
pub struct InstructorProgram<'a> {
    pub built: Built<'a>,
    wire: Wire,
    setup: &'a Setup,
}

/// How much of a student's time the reference gets, so that a slower right solution still passes.
#[derive(Clone, Copy)]
pub enum TimeLimit {
    /// A tenth, when an input is first taken into the assignment.
    FirstRun,
    /// A third, when it is run again and must not fail by chance.
    Rerun,
}

/// The answer, or else the end of a sentence such as "it fills the stack".
pub type Answered = Result<Answer, String>;

impl Setup {
    pub(super) fn build_references<'a>(
        &'a self,
        host: &'a Host,
    ) -> Result<Vec<InstructorProgram<'a>>> {
        self.references.iter().map(|source| InstructorProgram::build(source, self, host)).collect()
    }
}

impl<'a> InstructorProgram<'a> {
    /// It is an error if the source does not compile.
    pub fn build(source: &'a Source, setup: &'a Setup, host: &'a Host) -> Result<Self> {
        Self::try_build(source, setup, host, Recording::IfPossible)?.or_else(|why| {
            let errors = why.errors().iter().map(|error| &error.shown).join("\n");
            refuse!("the reference {} cannot be built:\n{errors}", source.name)
        })
    }

    pub fn try_build(
        source: &'a Source,
        setup: &'a Setup,
        host: &'a Host,
        recording: Recording,
    ) -> Result<Result<Self, NotBuilt>> {
        let requirements = Requirements {
            contract: setup.reference_contract,
            accepted: &ANY_SOURCE,
            limits: &setup.limits,
        };
        Ok(build_recording(source, requirements, host, recording)?.map(|built| {
            let wire = Wire::new(setup.interface, built.outline());
            Self { built, wire, setup }
        }))
    }

    pub fn name(&self) -> &str {
        &self.built.outline().source.name
    }

    /// Gives `take` each input's index and answer, until it breaks or the budget is spent.
    pub fn run(
        &self,
        inputs: &[&FunctionInput],
        limit: TimeLimit,
        budget: Duration,
        mut take: impl FnMut(usize, Answered, &Ending) -> ControlFlow<()>,
    ) -> Result<()> {
        self.run_keeping(false, inputs, limit, budget, |at, run| {
            take(at, self.answer(inputs[at], &run), &run.ending)
        })
    }

    /// One for each input.
    pub fn answers(&self, inputs: &[&FunctionInput], limit: TimeLimit) -> Result<Vec<Answered>> {
        let mut answers = Vec::with_capacity(inputs.len());
        self.run(inputs, limit, Duration::MAX, |_, answered, _| {
            answers.push(answered);
            ControlFlow::Continue(())
        })?;
        Ok(answers)
    }

    /// The runs, with their calls.
    pub fn record(&self, inputs: &[&FunctionInput]) -> Result<Vec<(Answered, Run)>> {
        let mut runs = Vec::with_capacity(inputs.len());
        self.run_keeping(true, inputs, TimeLimit::FirstRun, Duration::MAX, |at, run| {
            runs.push((self.answer(inputs[at], &run), run));
            ControlFlow::Continue(())
        })?;
        Ok(runs)
    }

    fn run_keeping(
        &self,
        calls: bool,
        inputs: &[&FunctionInput],
        limit: TimeLimit,
        budget: Duration,
        take: impl FnMut(usize, Run) -> ControlFlow<()>,
    ) -> Result<()> {
        let encoded =
            Vec::from_iter(inputs.iter().map(|input| self.wire.encode(input, calls, true)));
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
            Allowance { time, stack_mb: full.stack_mb.min(stack_mb), ..full },
            budget,
            take,
        )
    }

    fn answer(&self, input: &FunctionInput, run: &Run) -> Answered {
        let too_long = || format!("its answer is longer than {} KB", LONGEST_EXPECTED >> 10);
        Err(match &run.ending {
            Ending::Finished => {
                let is_short = |Answer { result, changed, printed }: &Answer| {
                    let values = result.iter().chain(changed.values()).map(Value::to_string);
                    values.map(|text| text.len()).sum::<usize>().max(printed.len())
                        <= LONGEST_EXPECTED
                };
                return self.wire.answer(input, run).filter(is_short).ok_or_else(too_long);
            }
            // `GretelReferenceHarness` says this.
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
            Ending::OutOfOutput => too_long(),
            Ending::Exited | Ending::Aborted | Ending::Garbled | Ending::Misused(_) => {
                "it ends the program".to_owned()
            }
        })
    }
}
