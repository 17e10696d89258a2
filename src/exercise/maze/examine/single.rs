//! Runs a submission on one maze, for `solve --with` and `rerun`.

use std::sync::Arc;

use super::runner::MazeRunner;
use super::write_up::detail;
use crate::error::Result;
use crate::execute::CaseRunner;
use crate::exercise::Single;
use crate::exercise::maze::reference::SolvedMaze;
use crate::exercise::maze::setup::Setup;
use crate::record::{Ending, Mode};

/// Runs it as a case. If that is clean and `without_main` is set, it is then run as the sweep does.
pub fn run_once(
    runner: &CaseRunner<'_>,
    setup: &Setup,
    solved: SolvedMaze,
    without_main: bool,
) -> Result<Single> {
    let outline = runner.outline();
    let runner = MazeRunner { case_runner: runner, setup };
    let mut judged = runner.confirm(Arc::new(solved), Mode::Alone)?;
    if without_main && judged.is_clean() {
        judged = runner.run_one(judged.solved, Mode::Shared)?;
    }
    Ok(Single {
        verdict: judged.verdict,
        is_clean: judged.is_clean() || judged.is_inconclusive(),
        is_checked: true,
        detail: detail(&judged, outline, true),
        out: (judged.run.ending == Ending::Finished).then(|| judged.out()),
    })
}
