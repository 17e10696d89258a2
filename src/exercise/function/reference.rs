//! Builds a reference, or a mutant of one, and runs it confined.

use std::ops::ControlFlow;
use std::time::Duration;

use super::answer::Answer;
use super::input::FunctionInput;
use super::setup::Setup;
use super::wire::{Keep, SIZE, Wire};
use crate::error::{Error, Result};
use crate::execute::{Built, NotBuilt, Requirements, build_recording};
use crate::intake::Accepted;
use crate::limits::{Allowance, LimitHits};
use crate::record::{Ending, Run};
use crate::scan::Source;
use crate::slot::log::tag;
use crate::text;
use crate::toolchain::{Host, Recording};

/// An expected answer may have this many bytes, and as many printed. A student's may be longer.
const LONGEST_EXPECTED: usize = 64 << 10;
const FILLS_THE_STACK: &str = "it fills the stack";
static ANY_SOURCE: Accepted = Accepted { file: None, languages: None };

pub struct Reference<'a> {
    pub built: Built<'a>,
    wire: Wire<'a>,
    setup: &'a Setup,
}

/// How much of a student's limits the reference gets, so that a slower right solution still passes.
#[derive(Clone, Copy)]
pub enum Share {
    /// When an input is first taken into the assignment.
    Tenth,
    /// When it is run again, and must not fail by chance.
    Third,
}

/// The answer, or else the end of a sentence such as "it fills the stack".
pub type Answered = std::result::Result<Answer, String>;

impl Setup {
    pub(super) fn build_references<'a>(&'a self, host: &'a Host) -> Result<Vec<Reference<'a>>> {
        self.references.iter().map(|source| Reference::build(source, self, host)).collect()
    }
}

impl<'a> Reference<'a> {
    /// It is an error if the source does not compile.
    pub fn build(source: &'a Source, setup: &'a Setup, host: &'a Host) -> Result<Self> {
        Self::try_build(source, setup, host, Recording::IfPossible)?.map_err(|why| {
            let errors = Vec::from_iter(why.errors().iter().map(|error| error.shown.as_str()));
            Error::Input(format!(
                "the reference {} cannot be built:\n{}",
                source.name,
                errors.join("\n")
            ))
        })
    }

    pub fn try_build(
        source: &'a Source,
        setup: &'a Setup,
        host: &'a Host,
        recording: Recording,
    ) -> Result<std::result::Result<Self, NotBuilt>> {
        let requirements = Requirements {
            contract: setup.reference_contract,
            accepted: &ANY_SOURCE,
            limits: &setup.limits,
        };
        Ok(build_recording(source, requirements, host, recording)?.map(|built| {
            let wire = Wire::new(setup.interface.side_for(source.language), built.outline());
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
        share: Share,
        budget: Duration,
        mut take: impl FnMut(usize, Answered, &Ending) -> ControlFlow<()>,
    ) -> Result<()> {
        self.run_keeping(false, inputs, share, budget, |at, run| {
            take(at, self.answer(inputs[at], &run), &run.ending)
        })
    }

    /// One for each input.
    pub fn answers(&self, inputs: &[&FunctionInput], share: Share) -> Result<Vec<Answered>> {
        let mut answers = Vec::with_capacity(inputs.len());
        self.run(inputs, share, Duration::MAX, |_, answered, _| {
            answers.push(answered);
            ControlFlow::Continue(())
        })?;
        Ok(answers)
    }

    /// The runs, with their calls.
    pub fn record(&self, inputs: &[&FunctionInput]) -> Result<Vec<(Answered, Run)>> {
        let mut runs = Vec::with_capacity(inputs.len());
        self.run_keeping(true, inputs, Share::Tenth, Duration::MAX, |at, run| {
            runs.push((self.answer(inputs[at], &run), run));
            ControlFlow::Continue(())
        })?;
        Ok(runs)
    }

    fn run_keeping(
        &self,
        calls: bool,
        inputs: &[&FunctionInput],
        share: Share,
        budget: Duration,
        take: impl FnMut(usize, Run) -> ControlFlow<()>,
    ) -> Result<()> {
        let encoded = Vec::from_iter(
            inputs.iter().map(|input| self.wire.encode(input, Keep { calls, stdout: true })),
        );
        let full = self.setup.limits.allowance(SIZE, LimitHits::default());
        // A small stack is also quick to fill, which a reference may do on many inputs.
        let (parts, stack_mb) = match share {
            Share::Tenth => (10, 2),
            Share::Third => (3, 4),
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
            Ending::Finished
                if run
                    .notes(tag::VALUES)
                    .chain(run.notes(tag::STDOUT))
                    .any(|text| text.len() > LONGEST_EXPECTED) =>
            {
                too_long()
            }
            Ending::Finished => return self.wire.answer(input, run).ok_or_else(too_long),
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
