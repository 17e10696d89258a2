//! Makes a failing maze smaller, by rows, columns and walls, for as long as it still fails.

use std::ops::Range;
use std::sync::Arc;

use super::examiner::Examiner;
use crate::error::Result;
use crate::judge::Attempt;
use crate::maze::{Cell, Puzzle, WALL};
use crate::record::Mode;
use crate::reference::Trial;

const MOST_ROUNDS: usize = 60;
/// The cells of all the candidates of one round.
const CELLS_IN_A_ROUND: usize = 400_000;

/// `failure` was seen alone. Candidates are tried in `mode`, and the result is confirmed alone.
pub fn shrink(examiner: &Examiner<'_, '_>, failure: &Attempt, mode: Mode) -> Result<Attempt> {
    let mut budget = examiner.budget(1.0);
    let mut smallest: Option<Attempt> = None;
    for _ in 0..MOST_ROUNDS {
        let current = smallest.as_ref().unwrap_or(failure);
        let mut trials: Vec<Arc<Trial>> = Vec::new();
        let suited = candidates(current).filter(|puzzle| examiner.runner.suits(puzzle, mode));
        for puzzle in suited.take((CELLS_IN_A_ROUND / current.picture.len()).max(4)) {
            let trial = examiner.settings.trial(puzzle)?;
            trials.extend(trial.parting.is_none().then_some(Arc::new(trial)));
        }
        let mut attempts =
            examiner.run(trials, mode, &mut budget, |attempt| !attempt.is_clean())?;
        match attempts.pop_if(|attempt| !attempt.is_clean()) {
            Some(smaller) => smallest = Some(smaller),
            None => break,
        }
    }
    let confirmed =
        smallest.map(|smallest| examiner.run_one(smallest.trial, Mode::Alone)).transpose()?;
    Ok(confirmed.filter(|attempt| !attempt.is_clean()).unwrap_or_else(|| failure.clone()))
}

/// The boldest first. Each has fewer cells than the failing maze, or fewer open ones.
fn candidates(failure: &Attempt) -> impl Iterator<Item = Puzzle> {
    let puzzle = &failure.trial.puzzle;
    let widths =
        std::iter::successors(Some(puzzle.rows.max(puzzle.cols) / 2), |width| Some(width / 2))
            .take_while(|&width| width > 0);
    let cuts = widths.flat_map(move |width| {
        let bands = move |length: i32| {
            (0..length / width).rev().map(move |at| at * width..(at + 1) * width)
        };
        let both = bands(puzzle.rows)
            .flat_map(move |rows| bands(puzzle.cols).map(move |cols| (rows.clone(), cols)));
        let one = bands(puzzle.rows)
            .map(|rows| (rows, 0..0))
            .chain(bands(puzzle.cols).map(|cols| (0..0, cols)));
        one.chain(both)
    });

    let mut is_used = vec![false; puzzle.size()];
    for step in failure.run.moves.iter().chain(&failure.trial.expected.moves) {
        is_used[step.cell as usize] = true;
    }
    let open: Vec<usize> = (0..puzzle.size())
        .filter(|&cell| puzzle.is_open(cell) && cell != puzzle.start_index())
        .collect();
    let unused: Vec<usize> = open.iter().copied().filter(|&cell| !is_used[cell]).collect();
    let walls = (unused.len() > 1)
        .then_some(unused)
        .into_iter()
        .chain(open.into_iter().map(|cell| vec![cell]));
    let walled = walls.map(|cells| {
        let mut walled = puzzle.clone();
        cells.into_iter().for_each(|cell| walled.squares[cell] = WALL);
        walled
    });
    cuts.filter_map(|(rows, cols)| without(puzzle, &rows, &cols)).chain(walled)
}

/// `None` if nothing would be left. If the start is cut out, its neighbour takes over.
fn without(puzzle: &Puzzle, cut_rows: &Range<i32>, cut_cols: &Range<i32>) -> Option<Puzzle> {
    let (rows, cols) = (puzzle.rows - cut_rows.len() as i32, puzzle.cols - cut_cols.len() as i32);
    (rows > 0 && cols > 0).then_some(())?;
    let is_kept = |cell: Cell| !cut_rows.contains(&cell.row) && !cut_cols.contains(&cell.col);
    let squares = (0..puzzle.size())
        .filter(|&cell| is_kept(puzzle.cell(cell)))
        .map(|cell| puzzle.squares[cell])
        .collect();
    let shift = |at: i32, cut: &Range<i32>, length: i32| {
        (at - (at.clamp(cut.start, cut.end) - cut.start)).min(length - 1)
    };
    let start = Cell {
        row: shift(puzzle.start.row, cut_rows, rows),
        col: shift(puzzle.start.col, cut_cols, cols),
    };
    Some(Puzzle { kind: puzzle.kind, rows, cols, squares, start })
}
