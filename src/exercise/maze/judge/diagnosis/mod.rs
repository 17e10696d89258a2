//! Names the mistakes behind the failures. A wrong name is worse than none, so each needs proof.
//!
//! | Part | Proof |
//! |---|---|
//! | `fit` | Mutants do what the solver did on every maze that was run |
//! | `output` | Every file that Java's `main` wrote differs from the search in one way |
//! | `direct` | The mistake itself was seen, though other things went wrong too |

mod direct;
mod fit;
mod output;

use super::JudgedRun;
use crate::exercise::maze::grid::{Cell, Grid};
use crate::exercise::maze::java_main::OutputSlip;
use crate::exercise::maze::reference::{Board, LARGEST_SMALL_MAZE};
use crate::exercise::maze::setup::Setup;
use crate::exercise::{Diagnosis, Mistake, Mistakes};
use crate::slot::recorder::Change;
use crate::text;

pub struct Evidence<'a> {
    pub setup: &'a Setup,
    pub smallest: &'a JudgedRun,
    /// The runs on the visible cases and the sweep's small mazes. A name rests on these alone.
    pub shown: Vec<&'a JudgedRun>,
    /// These decide only whether the names explain everything.
    pub hidden: Vec<&'a JudgedRun>,
}

/// A mutant recurses twice for each cell, so large mazes need `with_stack_for`.
pub fn diagnose(evidence: &Evidence<'_>) -> Mistakes {
    if let Some(found) = direct::search_left_to_main(evidence) {
        return Mistakes { named: vec![found], explain_all: false };
    }
    let slip = output::slip_in_all(&evidence.shown);
    let output_is_explained = output::explains(slip, evidence.shown.iter().chain(&evidence.hidden));
    // With no crumb on START, the search that `main` starts may come back to it.
    let counts = |judged: &&JudgedRun| {
        slip != Some(OutputSlip::StartMissing) || !judged.run.main.has_output()
    };
    let [shown, hidden] = [&evidence.shown, &evidence.hidden]
        .map(|runs| Vec::from_iter(runs.iter().copied().filter(counts)));
    let mut mistakes =
        fit::fit(evidence.setup, &shown, &hidden).unwrap_or_else(|| direct::first_seen(evidence));
    mistakes.named.extend(slip.map(OutputSlip::diagnosis));
    mistakes.explain_all &=
        output_is_explained && !mistakes.named.is_empty() && evidence.shows_a_search();
    mistakes
}

/// For a failure on a large maze, by a solver that is right on all of the sweep's small ones.
pub fn diagnose_size(failure: &JudgedRun, cases: &[&JudgedRun]) -> Mistakes {
    let Grid { rows, cols, .. } = failure.solved.grid;
    let message = format!(
        "Size is what breaks your solver. It is right on every small maze of the sweep, but fails on a large one of {rows}×{cols}, where the search must explore {}.",
        text::count(failure.solved.expected.explored.len(), "cell")
    );
    let hint = "Look for an array of a fixed size, or a limit on the depth or on the number of steps. A maze may have any size.";
    let is_explained =
        |case: &&JudgedRun| case.is_clean() || case.solved.grid.size() > LARGEST_SMALL_MAZE;
    Mistakes {
        named: vec![Diagnosis::new(Mistake::FailsOnLargeMazes, message, hint)],
        explain_all: cases.iter().all(is_explained),
    }
}

impl Evidence<'_> {
    fn failures(&self) -> impl Iterator<Item = &JudgedRun> {
        self.shown.iter().copied().filter(|judged| !judged.is_clean())
    }

    /// A solver that never leaves the start's row, or its column, may fit a mutant. But it has not
    /// done the task.
    fn shows_a_search(&self) -> bool {
        let ever_leaves = |line_of: fn(Cell) -> i32| {
            self.shown.iter().any(|judged| {
                let grid = &judged.solved.grid;
                let mut cells = judged.run.moves.iter().map(|made| grid.cell(made.cell as usize));
                cells.any(|cell| line_of(cell) != line_of(grid.start))
            })
        };
        ever_leaves(|cell| cell.row) && ever_leaves(|cell| cell.col)
    }
}

fn ever(runs: &[&JudgedRun], change: Change) -> bool {
    runs.iter().any(|judged| judged.run.moves.iter().any(|made| made.change == change))
}

/// Whether it dots a cell, and then explores on from that very cell or from beyond it.
fn dots_on_the_way_in(judged: &JudgedRun) -> bool {
    let grid = &judged.solved.grid;
    let mut board = Board::new(grid);
    let mut first_dot: Option<u32> = None;
    judged.run.moves.iter().any(|made| {
        if matches!(made.change, Change::Square(_)) {
            first_dot.get_or_insert(made.cell);
        }
        board.apply(made) && first_dot == Some(grid.start_index() as u32)
    })
}

fn acts_on_a_wall_start(judged: &JudgedRun) -> bool {
    let grid = &judged.solved.grid;
    !grid.starts_open()
        && (*judged.searched_picture() != grid.squares
            || !judged.explored().is_empty()
            || judged.run.wall_written() == Some(grid.start))
}
