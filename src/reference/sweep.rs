//! The small mazes of the sweep: every tiny one, then seeded ones. All are fair.

use std::sync::Arc;

use fastrand::Rng;

use super::{Backtrack, Trial, generate};
use crate::maze::{Kind, OPEN, Order, Puzzle, Style, WALL};
use crate::record::Change;

const SEED: u64 = 1812;
const SEEDED_MAZES: usize = 64;
const LONGEST_SEEDED_SIDE: i32 = 11;
/// In cells.
pub const LARGEST_SMALL_MAZE: usize = LONGEST_SEEDED_SIDE.pow(2) as usize;

/// Square mazes come first, so that a failure on another shape says that the shape is the cause.
pub fn sweep(kind: Kind, order: Order) -> Vec<Arc<Trial>> {
    let side = longest_side(kind);
    let mut trials = Vec::new();
    for (rows, cols) in (1..=side).flat_map(|rows| (1..=side).map(move |cols| (rows, cols))) {
        let open = Puzzle::filled(kind, rows, cols, OPEN);
        let starts = if kind == Kind::HanselGretel { 1 } else { open.size() };
        for start in 0..starts {
            branch(Puzzle { start: open.cell(start), ..open.clone() }, 0, order, &mut trials);
        }
    }
    let mut rng = Rng::with_seed(SEED);
    trials.extend((0..SEEDED_MAZES).map(|number| seeded(kind, number, order, &mut rng)));
    trials.sort_by_cached_key(|trial| {
        (!trial.puzzle.is_square(), trial.puzzle.size(), trial.expected.moves.len())
    });
    trials.into_iter().map(Arc::new).collect()
}

fn longest_side(kind: Kind) -> i32 {
    if kind == Kind::HanselGretel { 4 } else { 5 }
}

/// Whether the sweep has every maze of this one's size.
pub fn is_swept_in_full(puzzle: &Puzzle) -> bool {
    puzzle.rows.max(puzzle.cols) <= longest_side(puzzle.kind)
}

/// Adds the maze, and each one that differs from it in a cell that matters.
///
/// The cells that matter are met in an order that depends only on those met before. So walling
/// one of them, and settling those before it as open, makes each maze exactly once.
fn branch(puzzle: Puzzle, settled: usize, order: Order, trials: &mut Vec<Trial>) {
    let trial = Trial::new(puzzle, order, Backtrack::Stack);
    let mattering: Vec<usize> = match trial.puzzle.kind {
        Kind::HanselGretel => trial.puzzle.reachable(),
        Kind::Escape => {
            let flagged =
                trial.expected.moves.iter().filter(|step| step.change == Change::Mark(true));
            flagged.map(|step| step.cell as usize).collect()
        }
    };
    for (at, &cell) in mattering.iter().enumerate().skip(settled) {
        let mut walled = trial.puzzle.clone();
        walled.squares[cell] = WALL;
        branch(walled, at, order, trials);
    }
    if trial.parting.is_none() {
        trials.push(trial);
    }
}

fn seeded(kind: Kind, number: usize, order: Order, rng: &mut Rng) -> Trial {
    let rows = rng.i32(5..=LONGEST_SEEDED_SIDE);
    let cols = if rng.bool() { rows } else { rng.i32(5..=LONGEST_SEEDED_SIDE) };
    let mut puzzle = generate(kind, (rows, cols), Style::ALL[number % 4], &[order], rng);
    if kind == Kind::Escape {
        for square in puzzle.squares.iter_mut().filter(|square| **square == WALL) {
            *square = ['#', 'X', '+', '*', '|', '0'][usize::from(rng.u8(..6))];
        }
        // Some start anywhere at all: on a wall, or on the border.
        if number.is_multiple_of(3) {
            puzzle.start = puzzle.cell(rng.u32(..puzzle.size() as u32) as usize);
        }
    }
    Trial::new(puzzle, order, Backtrack::Stack)
}
