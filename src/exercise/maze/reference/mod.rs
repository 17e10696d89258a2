//! Runs the model solutions of `reference/` inside the grader. They alone say what is expected.

#[path = "../../../../reference/escape.rs"]
mod escape;
#[path = "../../../../reference/hansel_gretel_neighbour.rs"]
mod neighbour;
#[path = "../../../../reference/hansel_gretel.rs"]
mod stack;

mod board;
mod fairness;
mod large;
mod solved;
mod sweep;
#[cfg(test)]
mod tests;

pub use board::Board;
pub use fairness::generate;
pub use large::{large_maze_name, large_mazes};
pub use solved::{Backtrack, Search, SolvedMaze};
pub use sweep::{LARGEST_SMALL_MAZE, is_swept_in_full, sweep};

use super::Kind;
use super::grid::{Cell, Direction, Grid, Order};
use crate::error::{Context, Error, Result};
use crate::slot::recorder::{Move, Recorder};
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
fn search(grid: &Grid, order: Order) -> Vec<Move> {
    let order = order.0.map(Direction::offset);
    match grid.kind {
        Kind::HanselGretel => walk_forest(grid, stack::Solution { order }).0,
        Kind::Escape => {
            let mut maze = Maze::new(&grid.squares, Recorder::new(grid.rows, grid.cols, None));
            escape::Solution { order }.solve(&mut maze, grid.start.row, grid.start.col);
            maze.recorder.moves
        }
    }
}

/// The moves of the *neighbour* reading, and the cell where it stopped.
fn search_by_neighbour(grid: &Grid, order: Order) -> (Vec<Move>, Cell) {
    walk_forest(grid, neighbour::Solution { order: order.0.map(Direction::offset) })
}

fn walk_forest(grid: &Grid, mut solution: impl HanselAndGretel) -> (Vec<Move>, Cell) {
    let mut forest = Forest::new(&grid.squares, Recorder::new(grid.rows, grid.cols, None));
    let (row, col) = solution.take_step(&mut forest, 0, 0);
    (forest.recorder.moves, Cell { row, col })
}
