//! The sweep's large mazes, which find an array of fixed size, or a limit on depth or on steps.
//!
//! Each is one corridor that winds from row to row, so it is fair in every order.

use super::{Backtrack, SolvedMaze, with_stack_for};
use crate::error::Result;
use crate::exercise::maze::Kind;
use crate::exercise::maze::grid::{Cell, Grid, OPEN, Order, WALL};

/// Rows, columns, and whether there is a way out. The cheapest come first, so that a slow solver
/// gets through as many as it can. Each number of rows lets the corridor end in a corner.
const SHAPES: [(i32, i32, bool); 5] =
    [(49, 49, true), (3, 1101, true), (1101, 3, true), (105, 105, false), (145, 145, true)];

pub fn large_mazes(kind: Kind, order: Order) -> Result<Vec<SolvedMaze>> {
    let grids = SHAPES.map(|(rows, cols, has_way_out)| winding(kind, rows, cols, has_way_out));
    let solve = |grid: Grid| SolvedMaze {
        is_large: true,
        ..SolvedMaze::new(grid, order, Backtrack::Stack)
    };
    with_stack_for(grids.iter().map(Grid::size).max().unwrap_or(0), || grids.map(solve).into())
}

/// The maze's name in a `gretel rerun` command, which could not spell it out.
pub fn large_maze_name(grid: &Grid) -> String {
    format!("large-{}x{}", grid.rows, grid.cols)
}

fn winding(kind: Kind, rows: i32, cols: i32, has_way_out: bool) -> Grid {
    // Where an open cell of the border would be an exit, the corridor keeps off it.
    let margin = i32::from(kind.spec().has_exits_on_border);
    let (last_row, last_col) = (rows - 1 - 2 * margin, cols - 1 - 2 * margin);
    let index = |row: i32, col: i32| ((row + margin) * cols + col + margin) as usize;
    let turn_after = |row: i32| if row % 4 == 0 { last_col } else { 0 };
    let start = Cell { row: margin, col: margin };
    let mut grid = Grid { start, ..Grid::filled(kind, rows, cols, WALL) };
    for row in (0..=last_row).step_by(2) {
        grid.squares[index(row, 0)..=index(row, last_col)].fill(OPEN);
        if row < last_row {
            grid.squares[index(row + 1, turn_after(row))] = OPEN;
        }
    }
    match (kind, has_way_out) {
        (Kind::Escape, true) => grid.squares[index(last_row + 1, turn_after(last_row))] = OPEN,
        (Kind::HanselGretel, false) => grid.squares[index(last_row, last_col - 1)] = WALL,
        (Kind::Escape, false) | (Kind::HanselGretel, true) => {}
    }
    grid
}
