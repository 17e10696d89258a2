use std::fmt;

use super::recorder::{Change, Recorder};

/// The escape assignment. The return value is yours to use, and is not graded.
pub trait Escape {
    /// Looks for a way from (`row`, `col`) to the border, and dots it once it is found.
    fn solve(&mut self, maze: &mut Maze, row: i32, col: i32) -> bool;
}

/// A grid of characters. A space is open, `.` is the way out, and anything else is a wall.
///
/// Naming a square outside the grid ends the case as a crash.
pub struct Maze {
    squares: Vec<char>,
    explored: Vec<bool>,
    pub(crate) recorder: Recorder,
}

impl Maze {
    pub(crate) fn new(squares: &[char], recorder: Recorder) -> Self {
        Self { squares: squares.to_vec(), explored: vec![false; squares.len()], recorder }
    }

    /// How many columns there are.
    pub fn width(&self) -> i32 {
        self.recorder.cols
    }

    /// How many rows there are.
    pub fn height(&self) -> i32 {
        self.recorder.rows
    }

    /// The character on the square.
    #[track_caller]
    pub fn square(&self, row: i32, col: i32) -> char {
        self.squares[self.recorder.touch(row, col)]
    }

    /// Writes on a square that holds a space or a dot. Writing on a wall is a crash.
    #[track_caller]
    pub fn set_square(&mut self, row: i32, col: i32, ch: char) {
        let cell = self.recorder.touch(row, col);
        if !matches!(self.squares[cell], ' ' | '.') {
            self.recorder.crash_on_wall(row, col);
        }
        if std::mem::replace(&mut self.squares[cell], ch) != ch {
            self.recorder.record(cell, Change::Square(ch));
        }
    }

    /// The square's explored flag, which starts as `false`.
    #[track_caller]
    pub fn is_explored(&self, row: i32, col: i32) -> bool {
        self.explored[self.recorder.touch(row, col)]
    }

    /// Sets or clears the square's explored flag.
    #[track_caller]
    pub fn set_explored(&mut self, row: i32, col: i32, explored: bool) {
        let cell = self.recorder.touch(row, col);
        if std::mem::replace(&mut self.explored[cell], explored) != explored {
            self.recorder.record(cell, Change::Mark(explored));
        }
    }
}

/// Draws the squares, a line to a row.
impl fmt::Display for Maze {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.recorder.draw(out, |cell| self.squares[cell])
    }
}

impl fmt::Debug for Maze {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
