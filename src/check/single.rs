//! Runs a submission on one maze, for `solve --with` and `rerun`.

use std::sync::Arc;

use super::build::{OrRefused, build};
use super::outcome::detail;
use super::runner::MazeRunner;
use crate::assignment::Settings;
use crate::error::Result;
use crate::grade::Detail;
use crate::judge::Verdict;
use crate::record::{Ending, Mode};
use crate::reference::SolvedMaze;
use crate::scan::Source;
use crate::toolchain::Host;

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
    solved: SolvedMaze,
    without_main: bool,
    settings: &Settings,
    host: &Host,
) -> Result<OrRefused<Single>> {
    let built = match build(source, settings, host)? {
        Ok(built) => built,
        Err(refusal) => return Ok(Err(refusal)),
    };
    let runner = MazeRunner::new(&built, settings);
    let mut judged = runner.confirm(Arc::new(solved), Mode::Alone)?;
    if without_main && judged.is_clean() {
        judged = runner.run_one(judged.solved, Mode::Shared)?;
    }
    Ok(Ok(Single {
        verdict: judged.verdict,
        is_clean: judged.is_clean() || judged.is_inconclusive(),
        detail: detail(&judged, &built.outline, true),
        out: (judged.run.ending == Ending::Finished).then(|| judged.out()),
    }))
}
