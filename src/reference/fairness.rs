//! A maze is fair when the handout's two readings of backtracking do the same on it.

use fastrand::Rng;

use super::{Board, search};
use crate::maze::{Grid, Kind, MazeStyle, Order, WALL, draw_at_random};
use crate::record::{Change, Move};

/// A dead end whose first adjacent crumb is not the cell it came from.
#[derive(Debug, Clone, Copy)]
pub struct Divergence {
    pub cell: usize,
    /// How many explorations both readings share before it.
    pub shared: usize,
}

/// Every parting in the moves of a *stack* search.
pub fn divergences(grid: &Grid, order: Order, moves: &[Move]) -> Vec<Divergence> {
    let mut found = Vec::new();
    if grid.kind == Kind::Escape {
        return found;
    }
    let mut board = Board::new(grid);
    for made in moves {
        board.apply(made);
        let cell = made.cell as usize;
        if made.change == Change::Mark(false) {
            let first_crumb = grid.beside(cell, order.0).find(|&other| board.is_on_trail(other));
            if first_crumb != board.way_in(cell) {
                found.push(Divergence { cell, shared: board.explorations });
            }
        }
    }
    found
}

/// A seeded maze that is fair in each of the orders. Both sides must be at least 3.
pub fn generate(
    kind: Kind,
    size: (i32, i32),
    style: MazeStyle,
    orders: &[Order],
    rng: &mut Rng,
) -> Grid {
    let mut grid = draw_at_random(kind, size.0, size.1, style, rng);
    // A dead end is never on the trail, so walling it up leaves the way out. Each round adds a
    // wall, so the rounds end.
    let unfairness = |grid: &Grid| {
        let each = orders.iter().map(|&order| divergences(grid, order, &search(grid, order)));
        each.into_iter().find(|found| !found.is_empty())
    };
    while let Some(found) = unfairness(&grid) {
        found.iter().for_each(|divergence| grid.squares[divergence.cell] = WALL);
    }
    grid
}
