//! What reports draw: the two trails side by side, and the two searches step by step.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Attempt;
use crate::maze::{Cell, Kind, Puzzle, TRAIL};
use crate::record::{Change, Ending, Move};
use crate::reference::Board;
use crate::scan::Source;
use crate::text;

const WINDOW: i32 = 25;
/// A replay keeps this many steps on each side of the first difference.
const STEPS_AROUND: usize = 200;

/// The part of a maze that is drawn: all of it, or a window centred on one cell.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Window {
    pub rows: Range<i32>,
    pub cols: Range<i32>,
    pub is_whole: bool,
}

impl Window {
    fn around(focus: Cell, puzzle: &Puzzle) -> Self {
        let side = |centre: i32, length: i32| {
            let first = centre.saturating_sub(WINDOW / 2).min(length - WINDOW).max(0);
            first..(first + WINDOW).min(length)
        };
        let is_whole = puzzle.rows.max(puzzle.cols) <= WINDOW;
        Self { rows: side(focus.row, puzzle.rows), cols: side(focus.col, puzzle.cols), is_whole }
    }

    fn draw(&self, puzzle: &Puzzle, square: impl Fn(usize) -> char) -> Vec<String> {
        let row = |row: i32| {
            self.cols.clone().map(|col| square((row * puzzle.cols + col) as usize)).collect()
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
    pub steps: Vec<Step>,
    /// Whether the search goes on after the last step kept.
    pub goes_on: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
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

impl Attempt {
    pub fn view(&self) -> View {
        let puzzle = &self.trial.puzzle;
        let misstep = self.breaches.first().and_then(|breach| self.run.moves.get(breach.at));
        let misstep = misstep.map(|step| puzzle.cell(step.cell as usize));
        let focus = match self.run.ending {
            Ending::Outside { cell, .. } | Ending::OnWall { cell, .. } => cell,
            _ => self
                .first_wrong_cell()
                .map(|cell| puzzle.cell(cell))
                .or(misstep)
                .unwrap_or(puzzle.start),
        };
        let window = Window::around(focus, puzzle);
        let expected = window.draw(puzzle, |cell| self.trial.expected.picture[cell]);
        View { expected, actual: window.draw(puzzle, |cell| self.picture[cell]), misstep, window }
    }

    pub fn replay(&self, source: &Source) -> Replay {
        let puzzle = &self.trial.puzzle;
        let (ours, theirs) = (&self.run.moves, &self.trial.expected.moves);
        let (student, reference) = (steps(puzzle, ours), steps(puzzle, theirs));
        let pairs = student.iter().zip(&reference);
        let alike = pairs
            .take_while(|((_, one), (_, other))| {
                (one.cell, one.action) == (other.cell, other.action)
            })
            .count();
        let difference = if self.is_clean() { 0 } else { alike };
        let focus = student.get(difference).or(reference.get(difference)).or(student.last());
        let window = Window::around(focus.map_or(puzzle.start, |(_, step)| step.cell), puzzle);
        let kept = difference.saturating_sub(STEPS_AROUND)..difference + STEPS_AROUND;
        let track = |moves: &[Move], steps: &[(usize, Step)]| {
            let before = steps.get(kept.start).map_or(moves.len(), |&(at, _)| at);
            let board = Board::after(puzzle, &moves[..before]);
            Track {
                squares: window.draw(puzzle, |cell| replay_square(&board, cell)),
                steps: steps
                    .iter()
                    .skip(kept.start)
                    .take(kept.len())
                    .map(|&(_, step)| step)
                    .collect(),
                goes_on: steps.len() > kept.end,
            }
        };
        let student = track(ours, &student);
        let mut reference = track(theirs, &reference);
        reference.steps.iter_mut().for_each(|step| step.line = 0);
        let lines: Vec<&str> = source.text.lines().collect();
        let code = student.steps.iter().filter_map(|step| {
            let line = lines.get((step.line as usize).checked_sub(1)?)?;
            Some((step.line.to_string(), text::one_line(&text::shorten(line.trim(), 160))))
        });
        Replay {
            code: code.collect(),
            start: puzzle.start,
            skipped: kept.start,
            opens_at: if self.is_clean() { 0 } else { difference - kept.start + 1 },
            student,
            reference,
            window,
        }
    }
}

fn replay_square(board: &Board<'_>, cell: usize) -> char {
    match (board.picture[cell], board.puzzle.is_open(cell)) {
        (_, false) => '#',
        (TRAIL, _) => TRAIL,
        _ if board.states[cell].explored_at > 0 => '-',
        _ => ' ',
    }
}

/// The moves that show, with their indexes. Those that depend on a solver's style are left out,
/// so that two right searches keep in step.
fn steps(puzzle: &Puzzle, moves: &[Move]) -> Vec<(usize, Step)> {
    let mut board = Board::new(puzzle);
    let shown = |(at, step): (usize, &Move)| {
        let cell = step.cell as usize;
        let had_trail = board.picture[cell] == TRAIL;
        let explored = board.apply(step);
        let action = match (puzzle.kind, had_trail, board.picture[cell] == TRAIL) {
            (Kind::HanselGretel, false, true) => Action::Crumb,
            (Kind::HanselGretel, true, false) => Action::Erase,
            (Kind::Escape, false, true) => Action::Dot,
            (Kind::Escape, true, false) => Action::Undot,
            (Kind::Escape, ..) if explored => Action::Flag,
            (Kind::Escape, ..) if step.change == Change::Mark(false) => Action::Unflag,
            _ => return None,
        };
        Some((at, Step { cell: puzzle.cell(cell), action, line: step.line }))
    };
    moves.iter().enumerate().filter_map(shown).collect()
}
