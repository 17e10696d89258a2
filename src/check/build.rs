//! Screens and compiles a source.

use super::blame::Control;
use crate::assignment::Settings;
use crate::error::Result;
use crate::grade::Status;
use crate::scan::{self, Complaint, Entry, Outline, Source};
use crate::toolchain::{Build, Machine, Runner};

/// The work, or else why the source was never run.
pub type OrRefused<T> = std::result::Result<T, (Status, Vec<Complaint>)>;

pub struct Built<'a> {
    pub outline: Outline<'a>,
    pub runner: Box<dyn Runner + 'a>,
    pub control: Control<'a>,
}

pub fn build<'a>(
    source: &'a Source,
    settings: &'a Settings,
    machine: &'a Machine,
) -> Result<OrRefused<Built<'a>>> {
    let limits = &settings.limits;
    if source.text.len() > (limits.source_kb as usize) << 10 {
        let complaint = Complaint::without_place(format!(
            "{} is too large: the limit is {} KB",
            source.name, limits.source_kb
        ));
        return Ok(Err((Status::Rejected, vec![complaint])));
    }
    if !settings.submission.allows(source.language) {
        let complaint = Complaint::without_place(format!(
            "{} is in {}, but this assignment takes only {}",
            source.name,
            source.language.name(),
            settings.submission.language_names()
        ));
        return Ok(Err((Status::Rejected, vec![complaint])));
    }
    let outline = Outline::of(source);
    let forbidden = scan::forbidden_code(&outline);
    if !forbidden.is_empty() {
        return Ok(Err((Status::Rejected, forbidden)));
    }
    let toolchain = machine.toolchain(source.language)?;
    let control = Control::new(machine, source.language, limits);
    let compiled = control.settle(
        false,
        || toolchain.build(&outline, settings.kind, limits, &machine.sandbox),
        |compiled| matches!(compiled, Build::Unexplained(_)),
        || control.builds().map(drop),
    )?;
    Ok(match compiled {
        Build::Ready(runner) => Ok(Built { outline, runner, control }),
        Build::Failed(errors) | Build::Unexplained(errors) => {
            Err(match for_another_assignment(&outline, settings) {
                Some(complaint) => (Status::Rejected, vec![complaint]),
                None => (Status::CompileError, errors),
            })
        }
        Build::Rejected(complaint) => Err((Status::Rejected, vec![complaint])),
    })
}

/// Such a file may be flawless, so the compiler's errors would only mislead.
fn for_another_assignment(outline: &Outline<'_>, settings: &Settings) -> Option<Complaint> {
    let other = outline.source.kind().filter(|&kind| kind != settings.kind)?;
    let solves_only_other =
        Entry::of(outline, other).is_some() && Entry::of(outline, settings.kind).is_none();
    solves_only_other.then(|| {
        Complaint::without_place(format!(
            "{} is a solution to {}, but this assignment is {}. Was the wrong file handed in?",
            outline.source.name,
            other.facts().title,
            settings.kind.facts().title
        ))
    })
}
