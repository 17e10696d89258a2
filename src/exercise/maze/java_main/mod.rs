//! The special cases for a Java solution that has a `main`, as Hansel and Gretel's does.
//!
//! Such a program reads the maze from a file and writes its own `.out`. So its output need not be
//! what its moves made, and `main` may do work that `takeStep` should.

mod slip;

pub use slip::{OutputSlip, line_of_slip};

use super::grid::{Grid, forest_file};
use super::reference::{Board, Search, SolvedMaze};
use crate::exercise::output::first_difference;
use crate::record::{Mode, Run};
use crate::text;

// The notes that `GretelMain.java` and `GretelForest.java` leave in the log.
/// The text of the output file. There are two: before and after open files were flushed.
const WRITTEN: u32 = 65;
/// `main` explored on after `takeStep` had returned.
const CARRIED_ON: u32 = 66;
/// Words for the file that `main` wrote, if it left the output file empty.
const WROTE_ELSEWHERE: u32 = 67;
/// The text of that other file.
const OTHER_FILE: u32 = 68;

pub const CARRIED_ON_MESSAGE: &str =
    "`takeStep` returned half way, and `main` went on with the search.";
pub const UNCLEAR_MESSAGE: &str = "The output is right, but it is not the trail in the crumbs that `takeStep` was given, so the search could not be followed. Drop and erase the crumbs in that array as you go, and write it out.";

/// Whether it is fair to run such a program on this maze.
///
/// `readMaze` reads only square mazes. The sweep skips `main`, so it also leaves out the mazes that
/// students often deal with there: a single cell, and a blocked START.
pub fn can_run(grid: &Grid, mode: Mode) -> bool {
    grid.is_square()
        && match mode {
            Mode::FreshState => true,
            Mode::SharedState => grid.size() > 1 && grid.starts_open(),
        }
}

/// What `main` did in one run. It is all empty if no `main` ran.
#[derive(Debug, Clone, Default)]
pub struct MainRun {
    written: Vec<Vec<u8>>,
    /// `takeStep` returned half way, and `main` went on with the search.
    pub carried_on: bool,
    wrote_elsewhere: Option<String>,
    other_file: Vec<u8>,
}

impl MainRun {
    pub fn of(run: &Run) -> Self {
        let describe =
            |words: &[u8]| String::from_utf8_lossy(&words[..words.len().min(300)]).into_owned();
        Self {
            written: run.notes(WRITTEN).take(2).map(<[u8]>::to_vec).collect(),
            carried_on: run.notes(CARRIED_ON).next().is_some(),
            wrote_elsewhere: run.notes(WROTE_ELSEWHERE).last().map(describe),
            other_file: run.notes(OTHER_FILE).last().map(<[u8]>::to_vec).unwrap_or_default(),
        }
    }

    /// Whether the output is a file that `main` wrote, and not the board that the moves left.
    pub fn has_output(&self) -> bool {
        !self.written.is_empty()
    }

    /// Whether the file is that of the `right` search. The crumbs in it must have been dropped, so
    /// that a solver cannot search where gretel does not see it.
    pub fn wrote(&self, right: &Search, board: &Board<'_>) -> bool {
        let grid = board.grid;
        let was_dropped = |cell: usize| {
            right.picture[cell] == grid.squares[cell] || board.states[cell].explored_at > 0
        };
        let expected = grid.out(&right.picture);
        (0..grid.size()).all(was_dropped)
            && self.texts(grid).any(|out| first_difference(&expected, &out).is_none())
    }

    /// The picture in the file, if it can be read as one.
    pub fn picture(&self, grid: &Grid) -> Option<Vec<char>> {
        forest_file::read_trail(grid, &self.texts(grid).next()?)
    }

    /// The text of the file. If only one of its two versions is right, it is that one.
    pub fn out(&self, solved: &SolvedMaze) -> Option<String> {
        let is_right = |out: &String| first_difference(&solved.expected_out(), out).is_none();
        self.texts(&solved.grid).find(is_right).or_else(|| self.texts(&solved.grid).next())
    }

    pub fn explain_empty_output(&self, solved: &SolvedMaze, printed: &[u8]) -> String {
        let printed = String::from_utf8_lossy(printed);
        let expected = solved.expected_out();
        let first_row = expected.lines().next().unwrap_or_default().trim_end();
        let instead = match &self.wrote_elsewhere {
            Some(file) => {
                format!("Your program wrote to {}, but it must write", text::one_line(file))
            }
            None if printed.lines().any(|line| line.trim_end() == first_row) => {
                "Your program printed rows on the console, but it must write them".to_owned()
            }
            None => "Your program must write the crumbs".to_owned(),
        };
        format!("{instead} to the file that `args[1]` names. That file is empty or missing.")
    }

    /// The file's versions, the later first. A first line that holds only the size is dropped.
    fn texts(&self, grid: &Grid) -> impl Iterator<Item = String> {
        self.written.iter().rev().map(|bytes| {
            let text = text::decode(bytes);
            match text.split_once('\n') {
                Some((first, rest))
                    if first.trim() == grid.rows.to_string() && !rest.trim().is_empty() =>
                {
                    rest.to_owned()
                }
                _ => text,
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::slot::log::tag::{MISUSES, MOVES, NOTES};
    use crate::slot::recorder::tag::*;
    use crate::testing::{java_constants, rust_constants};

    #[test]
    fn java_has_the_same_tags_for_the_mazes() {
        let ours = rust_constants![
            MARK,
            BLOCK,
            SQUARE,
            OUTSIDE,
            ON_WALL,
            WRITTEN,
            CARRIED_ON,
            WROTE_ELSEWHERE,
            OTHER_FILE
        ];
        assert_eq!(
            java_constants(include_str!("../../../lang/java/harness/mazes/GretelMazeHarness.java")),
            ours
        );
        assert!([MARK, BLOCK, SQUARE].iter().all(|tag| MOVES.contains(tag)));
        assert!([OUTSIDE, ON_WALL].iter().all(|tag| MISUSES.contains(tag)));
        assert!(
            [WRITTEN, CARRIED_ON, WROTE_ELSEWHERE, OTHER_FILE]
                .iter()
                .all(|tag| NOTES.contains(tag))
        );
    }
}
