//! A maze is fair when the handout's two readings of backtracking do the same on it.

use fastrand::Rng;

use super::{Board, search};
use crate::maze::{Kind, Order, Puzzle, Style, WALL, draw_at_random};
use crate::record::{Change, Move};

/// A dead end whose first adjacent crumb is not the cell it came from.
#[derive(Debug, Clone, Copy)]
pub struct Parting {
    pub cell: usize,
    /// How many explorations both readings share before it.
    pub shared: usize,
}

/// Every parting in the moves of a *stack* search.
pub fn partings(puzzle: &Puzzle, order: Order, moves: &[Move]) -> Vec<Parting> {
    let mut found = Vec::new();
    if puzzle.kind == Kind::Escape {
        return found;
    }
    let mut board = Board::new(puzzle);
    for step in moves {
        board.apply(step);
        let cell = step.cell as usize;
        if step.change == Change::Mark(false) {
            let first_crumb = puzzle.beside(cell, order.0).find(|&other| board.is_on_trail(other));
            if first_crumb != board.way_in(cell) {
                found.push(Parting { cell, shared: board.explorations });
            }
        }
    }
    found
}

/// A seeded maze that is fair in each of the orders. Both sides must be at least 3.
pub fn generate(
    kind: Kind,
    size: (i32, i32),
    style: Style,
    orders: &[Order],
    rng: &mut Rng,
) -> Puzzle {
    let mut puzzle = draw_at_random(kind, size.0, size.1, style, rng);
    // A dead end is never on the trail, so walling it up leaves the way out. Each round adds a
    // wall, so the rounds end.
    let unfairness = |puzzle: &Puzzle| {
        let each = orders.iter().map(|&order| partings(puzzle, order, &search(puzzle, order)));
        each.into_iter().find(|found| !found.is_empty())
    };
    while let Some(found) = unfairness(&puzzle) {
        found.iter().for_each(|parting| puzzle.squares[parting.cell] = WALL);
    }
    puzzle
}
