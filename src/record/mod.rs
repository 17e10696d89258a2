//! What a solver did on one maze, and the sheet that it is read from.

mod decode;
mod job;

pub use crate::slot::recorder::{Change, Move};
pub use decode::{decode, word};
pub use job::{Allowance, Job, Mode};

use crate::maze::Cell;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Ending {
    Finished,
    Panicked {
        message: String,
        line: u32,
    },
    /// Named a cell outside the maze.
    Outside {
        cell: Cell,
        line: u32,
    },
    /// Called `set_square` on a wall.
    OnWall {
        cell: Cell,
        line: u32,
    },
    /// The process ended in mid-run, by its own doing.
    Exited,
    /// The process died, by its own doing or not.
    Aborted,
    /// The record makes no sense.
    Garbled,
    OutOfAccesses,
    OutOfTime,
    OutOfStack,
    OutOfMemory,
    OutOfOutput,
}

impl Ending {
    /// Whether it took the process with it.
    pub fn is_fatal(&self) -> bool {
        !matches!(
            self,
            Self::Finished | Self::Panicked { .. } | Self::Outside { .. } | Self::OnWall { .. }
        )
    }

    /// Whether it takes a whole time limit, or much of one, to come about.
    pub fn used_up_its_time(&self) -> bool {
        matches!(self, Self::OutOfTime | Self::OutOfOutput)
    }

    pub fn line(&self) -> Option<u32> {
        match *self {
            Self::Panicked { line, .. }
            | Self::Outside { line, .. }
            | Self::OnWall { line, .. } => (line > 0).then_some(line),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Run {
    /// Every cell in them is inside the maze.
    pub moves: Vec<Move>,
    pub ending: Ending,
    /// After a fatal ending: the cells that its last steps touched, if it took many.
    pub last_touched: Vec<u32>,
    /// The start of what it printed: one byte more than is kept, if there was more.
    pub printed: Vec<u8>,
    /// The `.out` of a program that writes its own: before and after its open files were flushed.
    pub written: Vec<Vec<u8>>,
    /// The solving method returned half way, and its caller went on with the search.
    pub was_carried_on: bool,
    /// The file that a program wrote while it left its `.out` empty, in words for a report.
    pub wrote_elsewhere: Option<String>,
    /// Java's `takeStep` takes the crumbs before the maze.
    pub has_crumbs_first: bool,
    /// The solver drew the maze so often that its text went empty.
    pub text_was_withheld: bool,
}

impl Run {
    pub fn new(moves: Vec<Move>, ending: Ending) -> Self {
        Self {
            moves,
            ending,
            last_touched: Vec::new(),
            printed: Vec::new(),
            written: Vec::new(),
            was_carried_on: false,
            wrote_elsewhere: None,
            has_crumbs_first: false,
            text_was_withheld: false,
        }
    }
}
