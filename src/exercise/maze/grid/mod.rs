//! Mazes: their cells and directions, their files, and random ones.

mod direction;
pub mod escape_file;
pub mod forest_file;
mod generate;
mod one_line;
#[cfg(test)]
pub mod tests;

pub use direction::{Cell, Direction, Directions, Order};
pub use generate::{MazeStyle, draw_at_random, parse_size};

use super::Kind;
use crate::error::{Error, Result};

pub const OPEN: char = ' ';
pub const WALL: char = '#';
pub const TRAIL: char = '.';
/// 2,000 × 2,000, in any shape.
pub const MOST_CELLS: usize = 4_000_000;

/// A maze of either kind, with its start. It has at least one cell, and the start is inside it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grid {
    pub kind: Kind,
    pub rows: i32,
    pub cols: i32,
    /// The character in each cell, row by row. Anything but [`OPEN`] is a wall.
    pub squares: Vec<char>,
    pub start: Cell,
}

/// Why a maze file cannot be read.
#[derive(Debug, PartialEq, Eq)]
pub struct BadMaze {
    pub line: usize,
    pub cause: String,
}

impl BadMaze {
    pub(super) fn at<T>(line: usize, cause: impl Into<String>) -> Result<T, Self> {
        Err(Self { line, cause: cause.into() })
    }

    pub(super) fn check_size(line: usize, rows: usize, cols: usize) -> Result<(), Self> {
        match rows.saturating_mul(cols) {
            0 => Self::at(line, "a maze needs at least one row and one column"),
            1..=MOST_CELLS => Ok(()),
            _ => Self::at(
                line,
                format!("{rows}×{cols} is too large: the limit is 2,000×2,000 cells"),
            ),
        }
    }
}

impl Grid {
    /// Reads the text of the file `name`. `start` overrides the file's own.
    pub fn read(kind: Kind, name: &str, text: &str, start: Option<Cell>) -> Result<Self> {
        (kind.spec().read)(text, start)
            .map_err(|bad| Error::Input(format!("{name}:{}: {}", bad.line, bad.cause)))
    }

    pub fn filled(kind: Kind, rows: i32, cols: i32, square: char) -> Self {
        let squares = vec![square; (rows * cols) as usize];
        Self { kind, rows, cols, squares, start: Cell::default() }
    }

    /// The text of its maze file.
    pub fn to_file(&self) -> String {
        (self.kind.spec().write)(self)
    }

    /// The text of the `.out` for a picture, which is the squares with a dot on each one of the trail.
    pub fn out(&self, picture: &[char]) -> String {
        (self.kind.spec().write_out)(self, picture)
    }

    pub fn size(&self) -> usize {
        self.squares.len()
    }

    pub fn is_square(&self) -> bool {
        self.rows == self.cols
    }

    pub fn index(&self, cell: Cell) -> Option<usize> {
        let inside = (0..self.rows).contains(&cell.row) && (0..self.cols).contains(&cell.col);
        inside.then(|| (cell.row * self.cols + cell.col) as usize)
    }

    pub fn cell(&self, index: usize) -> Cell {
        Cell { row: index as i32 / self.cols, col: index as i32 % self.cols }
    }

    pub fn start_index(&self) -> usize {
        (self.start.row * self.cols + self.start.col) as usize
    }

    pub fn is_open(&self, index: usize) -> bool {
        self.squares[index] == OPEN
    }

    pub fn starts_open(&self) -> bool {
        self.is_open(self.start_index())
    }

    /// Whether the search ends on this cell: FINISH, or an exit.
    pub fn is_goal(&self, index: usize) -> bool {
        self.is_open(index)
            && if self.kind.spec().has_exits_on_border {
                self.is_on_border(index)
            } else {
                index == self.size() - 1
            }
    }

    /// Whether the cell is a goal, or is beside one.
    pub fn sees_goal(&self, index: usize) -> bool {
        self.is_goal(index) || self.beside(index, Direction::ALL).any(|other| self.is_goal(other))
    }

    pub fn is_on_border(&self, index: usize) -> bool {
        let Cell { row, col } = self.cell(index);
        row == 0 || col == 0 || row == self.rows - 1 || col == self.cols - 1
    }

    /// The cells beside this one that are inside the maze, in the given order.
    pub fn beside(&self, index: usize, order: [Direction; 4]) -> impl Iterator<Item = usize> {
        let cell = self.cell(index);
        order.into_iter().filter_map(move |direction| self.index(cell.towards(direction)))
    }

    /// The open cells that are joined to the start, nearest first.
    pub fn reachable(&self) -> Vec<usize> {
        let mut seen = vec![false; self.size()];
        let mut found = Vec::with_capacity(self.size());
        seen[self.start_index()] = true;
        found.extend(self.starts_open().then_some(self.start_index()));
        let mut next = 0;
        while let Some(&cell) = found.get(next) {
            next += 1;
            for other in self.beside(cell, Direction::ALL) {
                if self.is_open(other) && !std::mem::replace(&mut seen[other], true) {
                    found.push(other);
                }
            }
        }
        found
    }
}
