//! Turns a maze into an input for the harness, and the events of a run back into moves on a maze.

use super::grid::{Cell, Grid};
use super::java_main::MainRun;
use crate::record::{Calls, Ending, Event, Input, Run};
use crate::slot::recorder::{Change, Move, tag};

/// The harnesses read this in `slot/harness/mazes.rs` and `GretelMazeHarness.java`.
pub fn encode(grid: &Grid, is_large: bool, records_calls: bool) -> Input {
    let shape = [grid.rows, grid.cols, grid.start.row, grid.start.col].map(|number| number as u32);
    let mut words = Vec::with_capacity(shape.len() + grid.size());
    words.extend(shape);
    words.extend(grid.squares.iter().map(|&square| u32::from(square)));
    Input { words, size: grid.size(), is_large, records_calls, ..Input::default() }
}

/// A [`Run`], with its events read as moves on a maze.
#[derive(Debug, Clone)]
pub struct MazeRun {
    /// Every cell in them is inside the maze.
    pub moves: Vec<Move>,
    calls: Option<Box<Calls>>,
    pub ending: Ending,
    pub last_accessed: Vec<u32>,
    pub printed: Vec<u8>,
    pub text_was_withheld: bool,
    pub main: MainRun,
}

/// An access that ends the run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Misuse {
    Outside(Cell),
    /// A write on a wall.
    OnWall(Cell),
}

impl MazeRun {
    pub fn of(run: Run) -> Self {
        let main = MainRun::of(&run);
        let Run { moves, calls, mut ending, last_accessed, printed, text_was_withheld, .. } = run;
        let recorded = moves.len();
        let moves: Vec<Move> = moves.into_iter().map_while(to_move).collect();
        if moves.len() < recorded {
            ending = Ending::Garbled;
        }
        Self { moves, calls, ending, last_accessed, printed, text_was_withheld, main }
    }

    /// For a solver that runs inside the grader.
    pub fn new(moves: Vec<Move>, ending: Ending) -> Self {
        Self { moves, ..Self::of(Run::empty(ending)) }
    }

    pub fn calls(&self) -> &Calls {
        self.calls.as_deref().unwrap_or(Calls::NONE)
    }

    pub fn misuse(&self) -> Option<Misuse> {
        let Ending::Misused(event) = self.ending else { return None };
        let cell = Cell { row: event.first as i32, col: event.second as i32 };
        match event.tag {
            tag::OUTSIDE => Some(Misuse::Outside(cell)),
            tag::ON_WALL => Some(Misuse::OnWall(cell)),
            _ => None,
        }
    }

    /// Whether it was stopped by a limit that a search without end reaches.
    pub fn runs_away(&self) -> bool {
        use Ending::*;
        matches!(self.ending, OutOfStack | OutOfAccesses | OutOfTime | OutOfOutput)
    }

    /// The cell outside the maze that ended the run, if one did.
    pub fn cell_outside(&self) -> Option<Cell> {
        if let Some(Misuse::Outside(cell)) = self.misuse() { Some(cell) } else { None }
    }

    /// The wall that it ended the run by writing on, if it did.
    pub fn wall_written(&self) -> Option<Cell> {
        if let Some(Misuse::OnWall(cell)) = self.misuse() { Some(cell) } else { None }
    }
}

impl Misuse {
    pub fn ending(self) -> Ending {
        let (tag, cell) = match self {
            Self::Outside(cell) => (tag::OUTSIDE, cell),
            Self::OnWall(cell) => (tag::ON_WALL, cell),
        };
        Ending::Misused(Event { tag, line: 0, first: cell.row as u32, second: cell.col as u32 })
    }
}

/// `None` for an event that no harness writes, which a solver must have forged.
fn to_move(event: Event) -> Option<Move> {
    let change = match event.tag {
        tag::MARK => Change::Mark(event.second != 0),
        tag::BLOCK => Change::Block(event.second != 0),
        tag::SQUARE => Change::Square(char::from_u32(event.second)?),
        _ => return None,
    };
    Some(Move { cell: event.first, change, line: event.line })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_that_no_harness_writes_garbles_the_run() {
        let event = |tag: u32, second: u32| Event { tag, line: 0, first: 0, second };
        for forged in [event(tag::SQUARE, u32::MAX), event(tag::SQUARE + 1, 0)] {
            let moves = vec![event(tag::MARK, 1), forged, event(tag::MARK, 0)];
            let run = MazeRun::of(Run { moves, ..Run::empty(Ending::Finished) });
            assert_eq!((run.moves.len(), run.ending), (1, Ending::Garbled));
        }
    }
}
