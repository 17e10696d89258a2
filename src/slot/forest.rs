use std::fmt;

use super::recorder::{Change, Recorder};

/// The Hansel and Gretel assignment. Return values are yours to use, and are not graded.
pub trait HanselAndGretel {
    /// Searches onward from (`row`, `col`). The grader calls it once, on (0, 0).
    fn take_step(&mut self, forest: &mut Forest, row: i32, col: i32) -> (i32, i32);

    /// Gives up the dead end at (`row`, `col`): erases its crumb and blocks it.
    fn back_track(&mut self, forest: &mut Forest, row: i32, col: i32) -> (i32, i32);
}

/// A grid of open cells and walls, with the crumbs dropped so far.
///
/// Naming a cell outside the grid ends the case as a crash.
pub struct Forest {
    open: Vec<bool>,
    crumbs: Vec<bool>,
    pub(crate) recorder: Recorder,
}

impl Forest {
    /// `squares` must not be empty. It has a space for each open cell.
    pub(crate) fn new(squares: &[char], recorder: Recorder) -> Self {
        let open: Vec<bool> = squares.iter().map(|&square| square == ' ').collect();
        let mut crumbs = vec![false; open.len()];
        crumbs[0] = open[0];
        Self { open, crumbs, recorder }
    }

    /// How many rows there are. FINISH is in the last.
    pub fn rows(&self) -> i32 {
        self.recorder.rows
    }

    /// How many columns there are. FINISH is in the last.
    pub fn cols(&self) -> i32 {
        self.recorder.cols
    }

    /// Whether the cell is neither a wall nor blocked.
    #[track_caller]
    pub fn is_open(&self, row: i32, col: i32) -> bool {
        self.open[self.recorder.touch(row, col)]
    }

    /// Whether a crumb lies on the cell.
    #[track_caller]
    pub fn has_crumb(&self, row: i32, col: i32) -> bool {
        self.crumbs[self.recorder.touch(row, col)]
    }

    /// Drops (`true`) or erases (`false`) the cell's crumb.
    #[track_caller]
    pub fn set_crumb(&mut self, row: i32, col: i32, crumb: bool) {
        let cell = self.recorder.touch(row, col);
        if std::mem::replace(&mut self.crumbs[cell], crumb) != crumb {
            self.recorder.record(cell, Change::Mark(crumb));
        }
    }

    /// Turns the cell into a wall.
    #[track_caller]
    pub fn block(&mut self, row: i32, col: i32) {
        let cell = self.recorder.touch(row, col);
        if std::mem::replace(&mut self.open[cell], false) {
            self.recorder.record(cell, Change::Block(true));
        }
    }
}

/// Draws `.` for a crumb, `#` for a wall and a space for an open cell.
impl fmt::Display for Forest {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.recorder.draw(out, |cell| match (self.crumbs[cell], self.open[cell]) {
            (true, _) => '.',
            (false, true) => ' ',
            (false, false) => '#',
        })
    }
}

impl fmt::Debug for Forest {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
