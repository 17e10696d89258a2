//! The sweep's large mazes, which find an array of fixed size, or a limit on depth or on steps.
//!
//! Each is one corridor that winds from row to row, so it is fair in every order.

use super::{Backtrack, Trial, with_stack_for};
use crate::error::Result;
use crate::maze::{Cell, Kind, OPEN, Order, Puzzle, WALL};

/// Rows, columns, and whether there is a way out. Those that cost least to draw at every step come
/// first. Each number of rows lets the corridor end in a corner.
const SHAPES: [(i32, i32, bool); 5] =
    [(49, 49, true), (3, 1101, true), (1101, 3, true), (105, 105, false), (145, 145, true)];

pub fn large_mazes(kind: Kind, order: Order) -> Result<Vec<Trial>> {
    let puzzles = SHAPES.map(|(rows, cols, has_way_out)| winding(kind, rows, cols, has_way_out));
    let solve =
        |puzzle: Puzzle| Trial { tests_size: true, ..Trial::new(puzzle, order, Backtrack::Stack) };
    with_stack_for(puzzles.iter().map(Puzzle::size).max().unwrap_or(0), || {
        puzzles.map(solve).into()
    })
}

/// What a command calls it, since it is too large to spell out.
pub fn large_maze_name(puzzle: &Puzzle) -> String {
    format!("large-{}x{}", puzzle.rows, puzzle.cols)
}

fn winding(kind: Kind, rows: i32, cols: i32, has_way_out: bool) -> Puzzle {
    // Escape's corridor keeps off the border, where any open square is an exit.
    let margin = i32::from(kind == Kind::Escape);
    let (last_row, last_col) = (rows - 1 - 2 * margin, cols - 1 - 2 * margin);
    let index = |row: i32, col: i32| ((row + margin) * cols + col + margin) as usize;
    let turn_after = |row: i32| if row % 4 == 0 { last_col } else { 0 };
    let start = Cell { row: margin, col: margin };
    let mut puzzle = Puzzle { start, ..Puzzle::filled(kind, rows, cols, WALL) };
    for row in (0..=last_row).step_by(2) {
        puzzle.squares[index(row, 0)..=index(row, last_col)].fill(OPEN);
        if row < last_row {
            puzzle.squares[index(row + 1, turn_after(row))] = OPEN;
        }
    }
    match (kind, has_way_out) {
        (Kind::Escape, true) => puzzle.squares[index(last_row + 1, turn_after(last_row))] = OPEN,
        (Kind::HanselGretel, false) => puzzle.squares[index(last_row, last_col - 1)] = WALL,
        (Kind::Escape, false) | (Kind::HanselGretel, true) => {}
    }
    puzzle
}
