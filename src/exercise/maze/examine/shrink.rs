//! Makes a failing maze smaller, by rows, columns and walls, for as long as it still fails.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::runner::MazeRunner;
use crate::error::Result;
use crate::exercise::examiner::{Examiner, Shrinking};
use crate::exercise::maze::grid::{Cell, Grid, WALL};
use crate::exercise::maze::judge::JudgedRun;
use crate::record::Mode;

/// The candidates of one round have at most this many cells together.
const CELLS_IN_A_ROUND: usize = 400_000;

/// Smaller mazes are tried in `mode`.
pub fn shrink(runner: &MazeRunner<'_, '_>, failure: &JudgedRun, mode: Mode) -> Result<JudgedRun> {
    let smaller = |current: &JudgedRun| {
        let suited = candidates(current).filter(runner.can_run(mode));
        let round = suited.take((CELLS_IN_A_ROUND / current.picture().len()).max(4));
        let solved = round.map(|grid| runner.setup.solve(grid).map(Arc::new));
        solved.filter_ok(|solved| solved.divergence.is_none()).collect()
    };
    let shrinking = Shrinking { mode, rounds: 60, budget: runner.case_runner.budget(1.0) };
    runner.shrink(failure, shrinking, smaller, |judged| !judged.is_clean())
}

/// Smaller versions of the failing maze, with the biggest cuts first. Each has fewer cells, or
/// fewer open ones.
fn candidates(failure: &JudgedRun) -> impl Iterator<Item = Grid> {
    let grid = &failure.solved.grid;
    let widths = std::iter::successors(Some(grid.rows.max(grid.cols) / 2), |width| Some(width / 2))
        .take_while(|&width| width > 0);
    let cuts = widths.flat_map(move |width| {
        let bands = move |length: i32| {
            (0..length / width).rev().map(move |at| at * width..(at + 1) * width)
        };
        let both = bands(grid.rows)
            .flat_map(move |rows| bands(grid.cols).map(move |cols| (rows.clone(), cols)));
        let one = bands(grid.rows)
            .map(|rows| (rows, 0..0))
            .chain(bands(grid.cols).map(|cols| (0..0, cols)));
        one.chain(both)
    });

    let mut is_used = vec![false; grid.size()];
    for made in failure.run.moves.iter().chain(&failure.solved.expected.moves) {
        is_used[made.cell as usize] = true;
    }
    let open: Vec<usize> =
        (0..grid.size()).filter(|&cell| grid.is_open(cell) && cell != grid.start_index()).collect();
    let unused: Vec<usize> = open.iter().copied().filter(|&cell| !is_used[cell]).collect();
    let walls = (unused.len() > 1)
        .then_some(unused)
        .into_iter()
        .chain(open.into_iter().map(|cell| vec![cell]));
    let walled = walls.map(|cells| {
        let mut walled = grid.clone();
        cells.into_iter().for_each(|cell| walled.squares[cell] = WALL);
        walled
    });
    cuts.filter_map(|(rows, cols)| without(grid, &rows, &cols)).chain(walled)
}

/// The maze without these rows and columns, or `None` if nothing would be left. If the start is cut
/// out, a cell beside the cut becomes the start.
fn without(grid: &Grid, cut_rows: &Range<i32>, cut_cols: &Range<i32>) -> Option<Grid> {
    let (rows, cols) = (grid.rows - cut_rows.len() as i32, grid.cols - cut_cols.len() as i32);
    if rows <= 0 || cols <= 0 {
        return None;
    }
    let is_kept = |cell: Cell| !cut_rows.contains(&cell.row) && !cut_cols.contains(&cell.col);
    let squares = (0..grid.size())
        .filter(|&cell| is_kept(grid.cell(cell)))
        .map(|cell| grid.squares[cell])
        .collect();
    let shift = |at: i32, cut: &Range<i32>, length: i32| {
        (at - (at.clamp(cut.start, cut.end) - cut.start)).min(length - 1)
    };
    let start = Cell {
        row: shift(grid.start.row, cut_rows, rows),
        col: shift(grid.start.col, cut_cols, cols),
    };
    Some(Grid { kind: grid.kind, rows, cols, squares, start })
}
