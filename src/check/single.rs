//! Runs a submission on one maze, for `solve --with` and `rerun`.

use std::sync::Arc;

use super::build::{OrRefused, build};
use super::examiner::Examiner;
use super::outcome::detail;
use crate::assignment::Settings;
use crate::error::Result;
use crate::grade::Detail;
use crate::judge::Verdict;
use crate::record::{Ending, Mode};
use crate::reference::Trial;
use crate::scan::Source;
use crate::toolchain::Machine;

pub struct Single {
    pub verdict: Verdict,
    /// It would cost no points.
    pub is_clean: bool,
    pub detail: Detail,
    /// The `.out`, if the run ended normally.
    pub out: Option<String>,
}

/// Runs it as a case. If that is clean and `without_main` is set, it is then run as the sweep does.
pub fn run_once(
    source: &Source,
    trial: Trial,
    without_main: bool,
    settings: &Settings,
    machine: &Machine,
) -> Result<OrRefused<Single>> {
    let built = match build(source, settings, machine)? {
        Ok(built) => built,
        Err(refusal) => return Ok(Err(refusal)),
    };
    let examiner = Examiner::new(&built, settings);
    let mut attempt = examiner.confirm(Arc::new(trial), Mode::Alone)?;
    if without_main && attempt.is_clean() {
        attempt = examiner.run_one(attempt.trial, Mode::Shared)?;
    }
    Ok(Ok(Single {
        verdict: attempt.verdict,
        is_clean: attempt.is_clean() || attempt.is_inconclusive(),
        detail: detail(&attempt, &built.outline, true),
        out: (attempt.run.ending == Ending::Finished).then(|| attempt.out()),
    }))
}
