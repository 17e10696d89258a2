//! The pictures of a run, as the JSON has them: the two trails, and the two searches move by move.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::grid::{Cell, Direction, Grid};

/// How many rows and columns are drawn around one cell.
const WINDOW: i32 = 25;
/// A search moves a cell at a time, so only a solver that jumps about reaches these two limits.
const MOST_GROWTH: i32 = 200;
const MOST_CELLS: usize = 60_000;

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

    /// This window, grown to hold the cells and those beside them.
    pub fn holding(mut self, cells: impl Iterator<Item = Cell>, grid: &Grid) -> Self {
        let grow = |side: &mut Range<i32>, at: i32, length: i32| {
            if (side.start - MOST_GROWTH..side.end + MOST_GROWTH).contains(&at) {
                *side = side.start.min(at - 1).max(0)..side.end.max(at + 2).min(length);
            }
        };
        for cell in cells {
            grow(&mut self.rows, cell.row, grid.rows);
            grow(&mut self.cols, cell.col, grid.cols);
            if self.rows.len() * self.cols.len() > MOST_CELLS {
                break;
            }
        }
        Self { is_whole: self.rows.len() * self.cols.len() == grid.size(), ..self }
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
    /// The trail is marked on the way in, and not on the way back.
    pub drops_crumbs: bool,
    /// FINISH, or the exits.
    pub goals: Vec<Cell>,
    /// What else happens in the student's run, between the moves or after them.
    pub events: Vec<ShownEvent>,
    /// The calls that the student's moves and events refer to, by their indexes here.
    pub calls: Vec<ShownCall>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ShownCall {
    /// Such as `solve(1, 2)`.
    pub text: String,
    /// The line that made it, or 0.
    pub line: u32,
    /// How many calls were under way when it began.
    pub depth: usize,
    /// It is left out for a call that is very far from any move.
    pub caller: Option<usize>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ShownEvent {
    /// How many of the kept moves come before it.
    pub after: usize,
    pub kind: EventKind,
    /// It may be outside the maze.
    pub cell: Option<Cell>,
    pub line: u32,
    pub call: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EventKind {
    /// The call at which the searches part, if no move is shown for that.
    Call,
    /// One call of those that go round without end.
    Circle,
    /// A step off the edge.
    Outside,
    Crash,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Track {
    /// The squares before the first kept move. A space is open, `#` is a wall, `.` is the trail,
    /// and `-` is explored but not on the trail.
    pub squares: Vec<String>,
    /// The same rows, with an arrow for the way in which each explored cell was entered.
    pub ways: Vec<String>,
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
    /// For a step, the line that chose it. It is 0 if it is not known.
    pub line: u32,
    /// The number of the step that this is, or that it follows.
    pub step: usize,
    /// The way in which a step enters its cell.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub way: Option<Direction>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub call: Option<usize>,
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
