//! Screens and compiles a source.

use std::sync::Arc;

use super::examiner::Examiner;
use super::outcome::detail;
use crate::assignment::Settings;
use crate::error::Result;
use crate::grade::{Detail, Status};
use crate::record::{Ending, Mode};
use crate::reference::Trial;
use crate::scan::{self, Complaint, Outline, Source};
use crate::toolchain::{Build, Machine, Runner};

/// The work, or else why the source was never run.
type OrRefused<T> = std::result::Result<T, (Status, Vec<Complaint>)>;

pub fn build<'a>(
    source: &'a Source,
    settings: &Settings,
    machine: &'a Machine,
) -> Result<OrRefused<(Outline<'a>, Box<dyn Runner + 'a>)>> {
    let limits = &settings.limits;
    if source.text.len() > (limits.source_kb as usize) << 10 {
        let complaint = Complaint::without_place(format!(
            "{} is too large: the limit is {} KB",
            source.name, limits.source_kb
        ));
        return Ok(Err((Status::Rejected, vec![complaint])));
    }
    let outline = Outline::of(source);
    let forbidden = scan::forbidden_code(&outline);
    if !forbidden.is_empty() {
        return Ok(Err((Status::Rejected, forbidden)));
    }
    Ok(
        match machine.toolchain(source.language)?.build(
            &outline,
            settings.kind,
            limits,
            &machine.sandbox,
        )? {
            Build::Ready(runner) => Ok((outline, runner)),
            Build::Failed(errors) => Err((Status::CompileError, errors)),
            Build::Rejected(complaint) => Err((Status::Rejected, vec![complaint])),
        },
    )
}

/// Runs a submission on one maze. Gives what happened, and the `.out` if it ended normally.
pub fn run_once(
    source: &Source,
    trial: Trial,
    settings: &Settings,
    machine: &Machine,
) -> Result<OrRefused<(Detail, Option<String>)>> {
    let (outline, runner) = match build(source, settings, machine)? {
        Ok(built) => built,
        Err(refusal) => return Ok(Err(refusal)),
    };
    let attempt = Examiner::new(&*runner, settings).run_one(Arc::new(trial), Mode::Alone)?;
    let out = (attempt.run.ending == Ending::Finished).then(|| attempt.out());
    Ok(Ok((detail(&attempt, &outline, false), out)))
}
