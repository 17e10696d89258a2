//! Screens and compiles a source.

use super::blame::Control;
use crate::assignment::Settings;
use crate::error::Result;
use crate::grade::Status;
use crate::scan::{self, Outline, Solver, Source, SourceError};
use crate::toolchain::{Build, Host, Runner};

/// The work, or else why the source was never run.
pub type OrRefused<T> = std::result::Result<T, (Status, Vec<SourceError>)>;

pub struct Built<'a> {
    pub outline: Outline<'a>,
    pub runner: Box<dyn Runner + 'a>,
    pub control: Control<'a>,
}

pub fn build<'a>(
    source: &'a Source,
    settings: &'a Settings,
    host: &'a Host,
) -> Result<OrRefused<Built<'a>>> {
    let limits = &settings.limits;
    if source.text.len() > (limits.source_kb as usize) << 10 {
        let error = SourceError::without_place(format!(
            "{} is too large: the limit is {} KB",
            source.name, limits.source_kb
        ));
        return Ok(Err((Status::Rejected, vec![error])));
    }
    if !settings.submission.allows(source.language) {
        let error = SourceError::without_place(format!(
            "{} is in {}, but this assignment takes only {}",
            source.name,
            source.language.name(),
            settings.submission.language_names()
        ));
        return Ok(Err((Status::Rejected, vec![error])));
    }
    let outline = Outline::of(source);
    let forbidden = scan::forbidden_code(&outline);
    if !forbidden.is_empty() {
        return Ok(Err((Status::Rejected, forbidden)));
    }
    let toolchain = host.toolchain(source.language)?;
    let control = Control::new(host, source.language, limits);
    let compiled = control.settle(
        false,
        || toolchain.build(&outline, settings.kind, limits, &host.sandbox),
        |compiled| matches!(compiled, Build::Unexplained(_)),
        || control.builds().map(drop),
    )?;
    Ok(match compiled {
        Build::Ready(runner) => Ok(Built { outline, runner, control }),
        Build::Failed(errors) | Build::Unexplained(errors) => {
            Err(match for_another_assignment(&outline, settings) {
                Some(error) => (Status::Rejected, vec![error]),
                None => (Status::CompileError, errors),
            })
        }
        Build::Rejected(error) => Err((Status::Rejected, vec![error])),
    })
}

/// Such a file may be flawless, so the compiler's errors would only mislead.
fn for_another_assignment(outline: &Outline<'_>, settings: &Settings) -> Option<SourceError> {
    let other = outline.source.kind().filter(|&kind| kind != settings.kind)?;
    let solves_only_other =
        Solver::of(outline, other).is_some() && Solver::of(outline, settings.kind).is_none();
    solves_only_other.then(|| {
        SourceError::without_place(format!(
            "{} is a solution to {}, but this assignment is {}. Was the wrong file handed in?",
            outline.source.name,
            other.spec().title,
            settings.kind.spec().title
        ))
    })
}
