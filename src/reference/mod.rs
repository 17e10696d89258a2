//! Runs the model solutions of `reference/` inside the grader. They alone say what is expected.

#[path = "../../reference/escape.rs"]
mod escape;
#[path = "../../reference/hansel_gretel_neighbour.rs"]
mod neighbour;
#[path = "../../reference/hansel_gretel.rs"]
mod stack;

mod board;
mod fairness;
mod large;
mod sweep;
#[cfg(test)]
mod tests;
mod trial;

pub use board::Board;
pub use fairness::generate;
pub use large::{large_maze_name, large_mazes};
pub use sweep::{LARGEST_SMALL_MAZE, is_swept_in_full, sweep};
pub use trial::{Backtrack, Search, Trial};

use crate::error::{Blame, Error, Result};
use crate::maze::{Cell, Direction, Kind, Order, Puzzle};
use crate::record::Move;
use crate::slot::recorder::Recorder;
use crate::slot::{Escape, Forest, HanselAndGretel, Maze};

/// Runs `work` with stack enough for a recursion through `cells` cells.
pub fn with_stack_for<T: Send>(cells: usize, work: impl FnOnce() -> T + Send) -> Result<T> {
    if cells <= 1000 {
        return Ok(work());
    }
    std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().stack_size((8 << 20) + 1024 * cells);
        let running =
            builder.spawn_scoped(scope, work).or_grader("no room for the reference's stack")?;
        running.join().map_err(|_| Error::Grader("the reference solver failed".to_owned()))
    })
}

/// The moves of escape's reference, or of the *stack* reading.
fn search(puzzle: &Puzzle, order: Order) -> Vec<Move> {
    let order = order.0.map(Direction::offset);
    match puzzle.kind {
        Kind::HanselGretel => walk_forest(puzzle, stack::Solution { order }).0,
        Kind::Escape => {
            let mut maze =
                Maze::new(&puzzle.squares, Recorder::new(puzzle.rows, puzzle.cols, None));
            escape::Solution { order }.solve(&mut maze, puzzle.start.row, puzzle.start.col);
            maze.recorder.moves
        }
    }
}

/// The moves of the *neighbour* reading, and the cell where it stopped.
fn search_by_neighbour(puzzle: &Puzzle, order: Order) -> (Vec<Move>, Cell) {
    walk_forest(puzzle, neighbour::Solution { order: order.0.map(Direction::offset) })
}

fn walk_forest(puzzle: &Puzzle, mut solution: impl HanselAndGretel) -> (Vec<Move>, Cell) {
    let mut forest = Forest::new(&puzzle.squares, Recorder::new(puzzle.rows, puzzle.cols, None));
    let (row, col) = solution.take_step(&mut forest, 0, 0);
    (forest.recorder.moves, Cell { row, col })
}
