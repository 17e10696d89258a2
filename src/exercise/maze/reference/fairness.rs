//! The Hansel and Gretel handout's way out of a dead end has two readings: see
//! [`Backtrack`](super::Backtrack). A maze is *fair* if both make the same moves on it.

use fastrand::Rng;

use super::{Board, search};
use crate::exercise::maze::Kind;
use crate::exercise::maze::grid::{Grid, MazeStyle, Order, WALL, draw_at_random};
use crate::slot::recorder::{Change, Move};

/// A dead end at which the two readings part: the first crumb beside it is not the cell that the
/// search came from.
#[derive(Debug, Clone, Copy)]
pub struct Divergence {
    pub cell: usize,
    /// How many explorations both readings share before it.
    pub shared: usize,
}

/// Every divergence, found from the moves of the *stack* reading.
pub fn divergences(grid: &Grid, order: Order, moves: &[Move]) -> Vec<Divergence> {
    let mut found = Vec::new();
    if !grid.kind.spec().drops_crumbs {
        return found;
    }
    let mut board = Board::new(grid);
    for made in moves {
        board.apply(made);
        let cell = made.cell as usize;
        if made.change == Change::Mark(false) {
            let first_crumb = grid.beside(cell, order.0).find(|&other| board.is_on_trail(other));
            if first_crumb != board.way_in(cell) {
                found.push(Divergence { cell, shared: board.explored.len() });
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
    // Each unfair dead end is walled up. It is not on the trail, so the way out remains. Every
    // round adds a wall, so the rounds come to an end.
    let unfairness = |grid: &Grid| {
        let each = orders.iter().map(|&order| divergences(grid, order, &search(grid, order)));
        each.into_iter().find(|found| !found.is_empty())
    };
    while let Some(found) = unfairness(&grid) {
        found.iter().for_each(|divergence| grid.squares[divergence.cell] = WALL);
    }
    grid
}
