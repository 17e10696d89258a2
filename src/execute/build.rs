//! Checks that a source is acceptable, and compiles it.

use super::blame::Control;
use super::programs::Programs;
use crate::contract::Contract;
use crate::error::{Error, Result};
use crate::intake::Accepted;
use crate::limits::Limits;
use crate::scan::{self, Outline, Solver, Source, SourceError};
use crate::toolchain::{Build, Host, Program, Recording};

/// How many of a compiler's errors a student is shown.
const MOST_SHOWN: usize = 10;

/// What an assignment asks of a source before it is run.
#[derive(Clone, Copy)]
pub struct Requirements<'a> {
    pub contract: &'static Contract,
    pub accepted: &'a Accepted,
    pub limits: &'a Limits,
}

pub struct Built<'a> {
    pub(super) outline: Outline<'a>,
    pub(super) limits: &'a Limits,
    pub(super) programs: Programs<'a>,
    pub(super) control: Control<'a>,
    contract: &'a Contract,
    pub(super) host: &'a Host,
}

impl<'a> Built<'a> {
    pub fn outline(&self) -> &Outline<'a> {
        &self.outline
    }

    /// Builds an edited copy of its source, under the same limits. That may be of any length.
    pub fn build_copy<'b>(
        &'b self,
        copy: &'b Source,
        recording: Recording,
    ) -> Result<Result<Built<'b>, NotBuilt>> {
        compile(Outline::of(copy), self.contract, self.limits, self.host, recording)
    }

    /// Builds it again, with no recording of its calls.
    pub(super) fn plain(&self) -> Result<Box<dyn Program + 'a>> {
        let Self { outline, contract, limits, host, .. } = self;
        let toolchain = host.toolchain(outline.source.language)?;
        match toolchain.build(outline, contract, Recording::Off, limits, &host.sandbox)? {
            Build::Ready(program) => Ok(program),
            _ => Err(Error::Grader("a source that compiled once did not compile again".to_owned())),
        }
    }
}

/// Why a source cannot be run. Either way, the fault is the student's.
pub enum NotBuilt {
    Rejected(Vec<SourceError>),
    CompileError(Vec<SourceError>),
}

impl NotBuilt {
    pub fn errors(&self) -> &[SourceError] {
        let (Self::Rejected(errors) | Self::CompileError(errors)) = self;
        errors
    }

    fn rejected(reason: String) -> Self {
        Self::Rejected(vec![SourceError::without_place(reason)])
    }
}

pub fn build<'a>(
    source: &'a Source,
    requirements: Requirements<'a>,
    host: &'a Host,
) -> Result<Result<Built<'a>, NotBuilt>> {
    build_recording(source, requirements, host, Recording::IfPossible)
}

pub fn build_recording<'a>(
    source: &'a Source,
    Requirements { contract, accepted, limits }: Requirements<'a>,
    host: &'a Host,
    recording: Recording,
) -> Result<Result<Built<'a>, NotBuilt>> {
    if source.text.len() > (limits.source_kb as usize) << 10 {
        let reason = format!("{} is too large: the limit is {} KB", source.name, limits.source_kb);
        return Ok(Err(NotBuilt::rejected(reason)));
    }
    if !accepted.allows(source.language) {
        return Ok(Err(NotBuilt::rejected(format!(
            "{} is in {}, but this assignment takes only {}",
            source.name,
            source.language,
            accepted.language_names()
        ))));
    }
    let outline = Outline::of(source);
    let forbidden = scan::forbidden_code(&outline);
    if !forbidden.is_empty() {
        return Ok(Err(NotBuilt::Rejected(forbidden)));
    }
    Ok(compile(outline, contract, limits, host, recording)?.map_err(|mut why| {
        let (NotBuilt::Rejected(errors) | NotBuilt::CompileError(errors)) = &mut why;
        errors.truncate(MOST_SHOWN);
        why
    }))
}

fn compile<'a>(
    outline: Outline<'a>,
    contract: &'a Contract,
    limits: &'a Limits,
    host: &'a Host,
    recording: Recording,
) -> Result<Result<Built<'a>, NotBuilt>> {
    let toolchain = host.toolchain(outline.source.language)?;
    let control = Control::new(host, outline.source.language, limits);
    let compiled = control.settle(
        false,
        || toolchain.build(&outline, contract, recording, limits, &host.sandbox),
        |compiled| matches!(compiled, Build::Unexplained(_)),
        || control.builds().map(drop),
    )?;
    Ok(match compiled {
        Build::Ready(program) => {
            Ok(Built { outline, limits, programs: Programs::new(program), control, contract, host })
        }
        Build::Failed(errors) | Build::Unexplained(errors) => {
            Err(for_another_assignment(&outline, contract, host)
                .map_or(NotBuilt::CompileError(errors), NotBuilt::rejected))
        }
        Build::Rejected(error) => Err(NotBuilt::Rejected(vec![error])),
    })
}

/// A solution to another assignment may have nothing wrong with it, so the compiler's errors would
/// only mislead its student.
fn for_another_assignment(
    outline: &Outline<'_>,
    contract: &Contract,
    host: &Host,
) -> Option<String> {
    let other = outline.source.contract(host.known).filter(|&other| other != contract)?;
    let solves_only_other =
        Solver::of(outline, other).is_some() && Solver::of(outline, contract).is_none();
    solves_only_other.then(|| {
        format!(
            "{} is a solution to {}, but this assignment is {}. Was the wrong file handed in?",
            outline.source.name, other.title, contract.title
        )
    })
}
