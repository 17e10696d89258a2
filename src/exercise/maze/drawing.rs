//! The pictures of a run, as the JSON has them: the two trails, and the two searches move by move.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::grid::{Cell, Grid};

/// The most rows, and the most columns, that are drawn.
const WINDOW: i32 = 25;

/// The part of a maze that is drawn: all of it, or a window centred on one cell.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Window {
    pub rows: Range<i32>,
    pub cols: Range<i32>,
    pub is_whole: bool,
}

impl Window {
    pub fn around(focus: Cell, grid: &Grid) -> Self {
        let side = |centre: i32, length: i32| {
            let first = centre.saturating_sub(WINDOW / 2).min(length - WINDOW).max(0);
            first..(first + WINDOW).min(length)
        };
        let is_whole = grid.rows.max(grid.cols) <= WINDOW;
        Self { rows: side(focus.row, grid.rows), cols: side(focus.col, grid.cols), is_whole }
    }

    pub fn draw(&self, grid: &Grid, square: impl Fn(usize) -> char) -> Vec<String> {
        let row = |row: i32| {
            self.cols.clone().map(|col| square((row * grid.cols + col) as usize)).collect()
        };
        self.rows.clone().map(row).collect()
    }
}

/// The expected trail and the student's. Each is a list of rows, in which a space is open and a dot
/// is the trail.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct View {
    pub window: Window,
    pub expected: Vec<String>,
    pub actual: Vec<String>,
    /// The cell of the first move that breaks a rule.
    pub misstep: Option<Cell>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Replay {
    pub window: Window,
    pub start: Cell,
    /// How many moves came before the first one that is kept.
    pub skipped: usize,
    /// How many of the kept moves to play in order to show the first difference.
    pub opens_at: usize,
    pub student: Track,
    pub reference: Track,
    /// The lines of the source that the student's moves were made on, by their numbers.
    pub code: BTreeMap<String, String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Track {
    /// The squares before the first kept move. A space is open, `#` is a wall, `.` is the trail,
    /// and `-` is explored but not on the trail.
    pub squares: Vec<String>,
    #[serde(rename = "steps")]
    pub moves: Vec<ShownMove>,
    /// Whether the search goes on after the last kept move.
    pub goes_on: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShownMove {
    #[serde(flatten)]
    pub cell: Cell,
    pub action: Action,
    pub line: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Crumb,
    Erase,
    Flag,
    Unflag,
    Dot,
    Undot,
}
