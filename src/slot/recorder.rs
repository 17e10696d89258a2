//! Notes what a solver does to a maze.

use std::fmt;
use std::panic::{self, Location};

use super::log::SharedLog;

/// The mazes' own events.
pub mod tag {
    // Moves. The operands are the cell's index and its new value.
    pub const MARK: u32 = 32;
    pub const BLOCK: u32 = 33;
    pub const SQUARE: u32 = 34;
    // Misuses. The operands are the row and the column.
    pub const OUTSIDE: u32 = 48;
    pub const ON_WALL: u32 = 49;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Change {
    /// The crumb, or the explored flag.
    Mark(bool),
    Block(bool),
    Square(char),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Move {
    /// The cell's index, counted row by row.
    pub cell: u32,
    pub change: Change,
    /// The solver's source line; 0 if unknown.
    pub line: u32,
}

pub struct Recorder {
    pub rows: i32,
    pub cols: i32,
    /// A submission's moves go to the log. The reference runs without one, and its moves go to
    /// `moves`.
    log: Option<SharedLog>,
    pub moves: Vec<Move>,
}

impl Recorder {
    pub fn new(rows: i32, cols: i32, log: Option<SharedLog>) -> Self {
        Self { rows, cols, log, moves: Vec::new() }
    }

    /// Counts an access, and gives the cell's index. A cell outside the maze ends the run.
    #[track_caller]
    #[inline]
    pub fn touch(&self, row: i32, col: i32) -> usize {
        if !(0..self.rows).contains(&row) || !(0..self.cols).contains(&col) {
            self.crash(tag::OUTSIDE, row, col);
        }
        let cell = row * self.cols + col;
        if let Some(log) = self.log {
            log.count_access(cell as u32);
        }
        cell as usize
    }

    #[track_caller]
    pub fn record(&mut self, cell: usize, change: Change) {
        let (cell, line) = (cell as u32, Location::caller().line());
        match (self.log, change) {
            (None, _) => self.moves.push(Move { cell, change, line }),
            (Some(log), Change::Mark(on)) => log.push_move(tag::MARK, line, cell, on.into()),
            (Some(log), Change::Block(on)) => log.push_move(tag::BLOCK, line, cell, on.into()),
            (Some(log), Change::Square(ch)) => {
                log.push_move(tag::SQUARE, line, cell, ch.into());
            }
        }
    }

    #[track_caller]
    pub fn crash_on_wall(&self, row: i32, col: i32) -> ! {
        self.crash(tag::ON_WALL, row, col)
    }

    /// The crash is recorded before the unwinding starts, so a solver that catches it still fails.
    #[track_caller]
    #[cold]
    fn crash(&self, tag: u32, row: i32, col: i32) -> ! {
        let Some(log) = self.log else {
            // This is a student's own test, which should say what went wrong, and where.
            let what = if tag == tag::OUTSIDE { "outside the maze" } else { "a wall" };
            panic!("({row}, {col}) is {what}");
        };
        log.push_move(tag, Location::caller().line(), row as u32, col as u32);
        panic::resume_unwind(Box::new(()))
    }

    /// Draws the maze, until the solver has used up its allowance of text. After that it writes
    /// nothing, so that a solver which prints the maze in every call stays within the output limit.
    pub fn draw(
        &self,
        out: &mut fmt::Formatter<'_>,
        square: impl Fn(usize) -> char,
    ) -> fmt::Result {
        let (rows, cols) = (self.rows as usize, self.cols as usize);
        if self.log.is_some_and(|log| !log.may_draw(rows * (cols + 1))) {
            return Ok(());
        }
        let row = |row: usize| (row * cols..(row + 1) * cols).map(&square).chain(['\n']);
        out.write_str(&(0..rows).flat_map(row).collect::<String>())
    }
}
