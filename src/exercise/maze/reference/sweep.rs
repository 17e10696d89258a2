//! The small mazes of the sweep: every tiny one, then seeded ones. All are fair.

use std::sync::Arc;

use fastrand::Rng;

use super::{Backtrack, SolvedMaze, generate};
use crate::exercise::maze::Kind;
use crate::exercise::maze::grid::{Grid, MazeStyle, OPEN, Order, WALL};
use crate::slot::recorder::Change;

const SEED: u64 = 1812;
const SEEDED_MAZES: usize = 64;
const LONGEST_SEEDED_SIDE: i32 = 11;
/// The number of cells in the largest of these mazes.
pub const LARGEST_SMALL_MAZE: usize = LONGEST_SEEDED_SIDE.pow(2) as usize;

/// Square mazes come first. If the first failure has another shape, the shape is likely to be its
/// cause.
pub fn sweep(kind: Kind, order: Order) -> Vec<Arc<SolvedMaze>> {
    let side = kind.spec().longest_swept_side;
    let mut mazes = Vec::new();
    for (rows, cols) in (1..=side).flat_map(|rows| (1..=side).map(move |cols| (rows, cols))) {
        let open = Grid::filled(kind, rows, cols, OPEN);
        let starts = if kind.spec().starts_anywhere { open.size() } else { 1 };
        for start in 0..starts {
            branch(Grid { start: open.cell(start), ..open.clone() }, 0, order, &mut mazes);
        }
    }
    let mut rng = Rng::with_seed(SEED);
    mazes.extend((0..SEEDED_MAZES).map(|number| seeded(kind, number, order, &mut rng)));
    mazes.sort_by_cached_key(|solved| {
        (!solved.grid.is_square(), solved.grid.size(), solved.expected.moves.len())
    });
    mazes.into_iter().map(Arc::new).collect()
}

/// Whether the sweep has every maze of this one's size.
pub fn is_swept_in_full(grid: &Grid) -> bool {
    grid.rows.max(grid.cols) <= grid.kind.spec().longest_swept_side
}

/// Adds the maze, and every maze that has more walls and on which a search can tell the difference.
///
/// A cell matters if a search can reach it. Those cells are met in a fixed order, and which comes
/// next depends only on those before it. So each in turn is walled up, with all before it `settled`
/// as open. That makes every distinct maze exactly once.
fn branch(grid: Grid, settled: usize, order: Order, mazes: &mut Vec<SolvedMaze>) {
    let solved = SolvedMaze::new(grid, order, Backtrack::Stack);
    let mattering: Vec<usize> = match solved.grid.kind {
        Kind::HanselGretel => solved.grid.reachable(),
        Kind::Escape => {
            let flagged =
                solved.expected.moves.iter().filter(|made| made.change == Change::Mark(true));
            flagged.map(|made| made.cell as usize).collect()
        }
    };
    for (at, &cell) in mattering.iter().enumerate().skip(settled) {
        let mut walled = solved.grid.clone();
        walled.squares[cell] = WALL;
        branch(walled, at, order, mazes);
    }
    if solved.divergence.is_none() {
        mazes.push(solved);
    }
}

fn seeded(kind: Kind, number: usize, order: Order, rng: &mut Rng) -> SolvedMaze {
    let rows = rng.i32(5..=LONGEST_SEEDED_SIDE);
    let cols = if rng.bool() { rows } else { rng.i32(5..=LONGEST_SEEDED_SIDE) };
    let mut grid = generate(kind, (rows, cols), MazeStyle::ALL[number % 4], &[order], rng);
    let walls = kind.spec().varied_walls;
    if !walls.is_empty() {
        for square in grid.squares.iter_mut().filter(|square| **square == WALL) {
            *square = walls[usize::from(rng.u8(..walls.len() as u8))];
        }
    }
    // A third of them may start on a wall, or on the border.
    if kind.spec().starts_anywhere && number.is_multiple_of(3) {
        grid.start = grid.cell(rng.u32(..grid.size() as u32) as usize);
    }
    SolvedMaze::new(grid, order, Backtrack::Stack)
}
