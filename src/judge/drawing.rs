//! What reports draw: the two trails side by side, and the two searches step by step.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::JudgedRun;
use crate::maze::{Cell, Grid, Kind, TRAIL};
use crate::record::{Change, Ending, Move};
use crate::reference::Board;
use crate::scan::Source;
use crate::text;

const WINDOW: i32 = 25;
/// A replay keeps this many steps on each side of the first difference.
const MOVES_AROUND: usize = 200;

/// The part of a maze that is drawn: all of it, or a window centred on one cell.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Window {
    pub rows: Range<i32>,
    pub cols: Range<i32>,
    pub is_whole: bool,
}

impl Window {
    fn around(focus: Cell, grid: &Grid) -> Self {
        let side = |centre: i32, length: i32| {
            let first = centre.saturating_sub(WINDOW / 2).min(length - WINDOW).max(0);
            first..(first + WINDOW).min(length)
        };
        let is_whole = grid.rows.max(grid.cols) <= WINDOW;
        Self { rows: side(focus.row, grid.rows), cols: side(focus.col, grid.cols), is_whole }
    }

    fn draw(&self, grid: &Grid, square: impl Fn(usize) -> char) -> Vec<String> {
        let row = |row: i32| {
            self.cols.clone().map(|col| square((row * grid.cols + col) as usize)).collect()
        };
        self.rows.clone().map(row).collect()
    }
}

/// Rows of squares: a space is open, and a dot is the trail.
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
    /// How many steps came before the first one kept.
    pub skipped: usize,
    /// How many of the kept steps to play to show the first difference.
    pub opens_at: usize,
    pub student: Track,
    pub reference: Track,
    /// The lines of the source that the student's steps name.
    pub code: BTreeMap<String, String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Track {
    /// The squares before the first step kept: a space is open, `#` a wall, `.` the trail, and `-`
    /// explored but off the trail.
    pub squares: Vec<String>,
    #[serde(rename = "steps")]
    pub shown: Vec<ShownMove>,
    /// Whether the search goes on after the last step kept.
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

impl JudgedRun {
    pub fn view(&self) -> View {
        let grid = &self.solved.grid;
        let misstep = self.breaches.first().and_then(|breach| self.run.moves.get(breach.at));
        let misstep = misstep.map(|made| grid.cell(made.cell as usize));
        let focus = match self.run.ending {
            Ending::Outside { cell, .. } | Ending::OnWall { cell, .. } => cell,
            _ => self
                .first_wrong_cell()
                .map(|cell| grid.cell(cell))
                .or(misstep)
                .unwrap_or(grid.start),
        };
        let window = Window::around(focus, grid);
        let expected = window.draw(grid, |cell| self.solved.expected.picture[cell]);
        View { expected, actual: window.draw(grid, |cell| self.picture[cell]), misstep, window }
    }

    pub fn replay(&self, source: &Source) -> Replay {
        let grid = &self.solved.grid;
        let (ours, theirs) = (&self.run.moves, &self.solved.expected.moves);
        let (student, reference) = (shown_moves(grid, ours), shown_moves(grid, theirs));
        let pairs = student.iter().zip(&reference);
        let alike = pairs
            .take_while(|((_, one), (_, other))| {
                (one.cell, one.action) == (other.cell, other.action)
            })
            .count();
        let difference = if self.is_clean() { 0 } else { alike };
        let focus = student.get(difference).or(reference.get(difference)).or(student.last());
        let window = Window::around(focus.map_or(grid.start, |(_, made)| made.cell), grid);
        let kept = difference.saturating_sub(MOVES_AROUND)..difference + MOVES_AROUND;
        let track = |moves: &[Move], shown: &[(usize, ShownMove)]| {
            let before = shown.get(kept.start).map_or(moves.len(), |&(at, _)| at);
            let board = Board::after(grid, &moves[..before]);
            Track {
                squares: window.draw(grid, |cell| replay_square(&board, cell)),
                shown: shown
                    .iter()
                    .skip(kept.start)
                    .take(kept.len())
                    .map(|&(_, made)| made)
                    .collect(),
                goes_on: shown.len() > kept.end,
            }
        };
        let student = track(ours, &student);
        let mut reference = track(theirs, &reference);
        reference.shown.iter_mut().for_each(|made| made.line = 0);
        let lines: Vec<&str> = source.text.lines().collect();
        let code = student.shown.iter().filter_map(|made| {
            let line = lines.get((made.line as usize).checked_sub(1)?)?;
            Some((made.line.to_string(), text::one_line(&text::shorten(line.trim(), 160))))
        });
        Replay {
            code: code.collect(),
            start: grid.start,
            skipped: kept.start,
            opens_at: if self.is_clean() { 0 } else { difference - kept.start + 1 },
            student,
            reference,
            window,
        }
    }
}

fn replay_square(board: &Board<'_>, cell: usize) -> char {
    match (board.picture[cell], board.grid.is_open(cell)) {
        (_, false) => '#',
        (TRAIL, _) => TRAIL,
        _ if board.states[cell].explored_at > 0 => '-',
        _ => ' ',
    }
}

/// The moves that show, with their indexes. Those that depend on a solver's style are left out,
/// so that two right searches keep in step.
fn shown_moves(grid: &Grid, moves: &[Move]) -> Vec<(usize, ShownMove)> {
    let mut board = Board::new(grid);
    let shown = |(at, made): (usize, &Move)| {
        let cell = made.cell as usize;
        let had_trail = board.picture[cell] == TRAIL;
        let explored = board.apply(made);
        let action = match (grid.kind, had_trail, board.picture[cell] == TRAIL) {
            (Kind::HanselGretel, false, true) => Action::Crumb,
            (Kind::HanselGretel, true, false) => Action::Erase,
            (Kind::Escape, false, true) => Action::Dot,
            (Kind::Escape, true, false) => Action::Undot,
            (Kind::Escape, ..) if explored => Action::Flag,
            (Kind::Escape, ..) if made.change == Change::Mark(false) => Action::Unflag,
            _ => return None,
        };
        Some((at, ShownMove { cell: grid.cell(cell), action, line: made.line }))
    };
    moves.iter().enumerate().filter_map(shown).collect()
}
