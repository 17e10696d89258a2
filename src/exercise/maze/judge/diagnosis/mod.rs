//! Names the mistake behind a failure. A wrong name is worse than none, so each needs evidence.

mod marking;
mod steering;

use super::JudgedRun;
use super::trace::BreachKind;
use crate::exercise::Diagnosis;
use crate::exercise::maze::grid::{Direction, Grid, Order};
use crate::exercise::maze::reference::{Board, Search};
use crate::record::Ending;
use crate::slot::recorder::Change;
use crate::text;

/// `smallest` is the smallest failure, and `seen` are all the runs but those on hidden cases.
pub fn diagnose(smallest: &JudgedRun, seen: &[&JudgedRun], order: Order) -> Option<Diagnosis> {
    // The order matters. A mistake early in the list can also cause the signs that a later test
    // looks for.
    let tests = [
        steering::search_left_to_main,
        steering::swapped_axes,
        marking::wrong_way_back,
        steering::missing_bounds_check,
        steering::only_hash_is_wall,
        steering::blocked_start_ignored,
        steering::other_directions,
        marking::never_marks,
        steering::past_the_exit,
        marking::flags_cleared,
        marking::goal_not_marked,
        marking::start_erased,
        marking::wrong_cell_erased,
        marking::not_blocked,
        marking::not_erased,
        marking::early_dots,
    ];
    let evidence = Evidence { smallest, seen, order, grid: &smallest.solved.grid };
    tests.into_iter().find_map(|test| test(&evidence))
}

/// For a failure on a large maze, by a solver that is right on all of the sweep's small ones.
pub fn diagnose_size(failure: &JudgedRun) -> Diagnosis {
    let Grid { rows, cols, .. } = failure.solved.grid;
    Diagnosis {
        id: "fails-on-large-mazes".to_owned(),
        message: format!(
            "Size is what breaks your solver. It is right on every small maze of the sweep, but fails on a large one of {rows}×{cols}, where the search must explore {}.",
            text::count(failure.solved.expected.explored.len(), "cell")
        ),
        hint: "Look for an array of a fixed size, or a limit on the depth or on the number of steps. A maze may have any size.".to_owned(),
    }
}

struct Evidence<'a> {
    smallest: &'a JudgedRun,
    grid: &'a Grid,
    seen: &'a [&'a JudgedRun],
    order: Order,
}

impl Evidence<'_> {
    fn failures(&self) -> impl Iterator<Item = &JudgedRun> {
        self.seen.iter().copied().filter(|judged| !judged.is_clean())
    }

    /// The runs that can be compared with a mutant's: small ones that began on an open cell, and
    /// finished.
    fn samples(&self) -> impl Iterator<Item = &JudgedRun> {
        self.seen.iter().copied().filter(|judged| {
            let grid = &judged.solved.grid;
            judged.run.ending == Ending::Finished && grid.starts_open() && grid.size() <= 200
        })
    }

    /// How the smallest failure first breaks a rule, if it does.
    fn first_breach(&self) -> Option<BreachKind> {
        self.smallest.breaches.first().map(|breach| breach.kind)
    }

    fn ever(&self, change: Change) -> bool {
        self.seen.iter().any(|judged| judged.run.moves.iter().any(|made| made.change == change))
    }

    fn drops_crumbs(&self) -> bool {
        self.grid.kind.spec().drops_crumbs
    }
}

fn named(id: &str, message: impl Into<String>, hint: impl Into<String>) -> Option<Diagnosis> {
    Some(Diagnosis { id: id.to_owned(), message: message.into(), hint: hint.into() })
}

fn explored(judged: &JudgedRun) -> Vec<u32> {
    Search::of(&judged.solved.grid, judged.run.moves.clone()).explored
}

/// The cells where its trail is not the expected one.
fn wrong_cells(judged: &JudgedRun) -> Vec<usize> {
    (0..judged.picture.len())
        .filter(|&cell| judged.picture[cell] != judged.solved.expected.picture[cell])
        .collect()
}

/// Whether some dead end has two crumbs beside it, so that ways of backtracking could differ.
fn has_choice_of_way_back(grid: &Grid, search: &Search) -> bool {
    let mut board = Board::new(grid);
    search.moves.iter().any(|made| {
        board.apply(made);
        let crumbs =
            grid.beside(made.cell as usize, Direction::ALL).filter(|&cell| board.is_on_trail(cell));
        made.change == Change::Mark(false) && crumbs.count() > 1
    })
}
