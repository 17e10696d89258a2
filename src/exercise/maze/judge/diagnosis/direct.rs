//! Mistakes that are seen directly, for a solver that no mutants fit.

use super::{Evidence, acts_on_a_wall_start, dots_on_the_way_in, ever};
use crate::exercise::maze::grid::{Cell, Direction, Directions};
use crate::exercise::maze::judge::call_guide::CallGuide;
use crate::exercise::maze::judge::mutant::OnSuccess;
use crate::exercise::maze::judge::trace::BreachKind;
use crate::exercise::maze::judge::{JudgedRun, Mutant};
use crate::exercise::{Diagnosis, Mistake, Mistakes};
use crate::slot::recorder::Change;

/// It takes this many clean runs on square mazes to show that only the shape matters.
const ENOUGH_SQUARES: usize = 100;

pub fn search_left_to_main(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let relies_on_main = |judged: &&JudgedRun| judged.is_clean() && judged.run.main.carried_on;
    evidence.shown.iter().any(relies_on_main).then(|| {
        Diagnosis::new(
            Mistake::SearchLeftToMain,
            "`takeStep` returns half way, and `main` goes on with the search.",
            "One call of `takeStep` must do the whole search, by recursion. The sweep makes only that call.",
        )
    })
}

pub fn first_seen(evidence: &Evidence<'_>) -> Mistakes {
    let (kind, order) = (evidence.setup.kind, evidence.setup.order);
    if fails_only_on_oblongs(evidence) {
        let explain_all =
            evidence.hidden.iter().all(|judged| judged.is_clean() || !is_square(judged));
        return Mistakes { named: vec![Mutant::Transposed.diagnosis(kind, order)], explain_all };
    }
    if let Some(found) = steps_off_an_edge(evidence) {
        return Mistakes { named: vec![found], explain_all: false };
    }
    let tests =
        [starts_in_a_wall, goes_on_from_goal, erases_another_cell, repeats_a_cell, marks_wrongly];
    let seen = tests.into_iter().find_map(|test| test(evidence));
    Mistakes {
        named: Vec::from_iter(seen.map(|mutant| mutant.diagnosis(kind, order))),
        explain_all: false,
    }
}

fn is_square(judged: &JudgedRun) -> bool {
    judged.solved.grid.is_square()
}

fn fails_only_on_oblongs(evidence: &Evidence<'_>) -> bool {
    evidence.shown.iter().filter(|judged| is_square(judged)).count() >= ENOUGH_SQUARES
        && !evidence.failures().any(is_square)
        && evidence.failures().filter(|judged| judged.solved.grid.size() <= 25).count() >= 5
}

/// A solver that swaps rows and columns also steps off an edge, but never on a square maze.
fn steps_off_an_edge(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let edge_crossed = |judged: &JudgedRun| {
        let (grid, cell) = (&judged.solved.grid, judged.run.cell_outside()?);
        Direction::ALL.into_iter().find(|direction| {
            let (down, right) = direction.offset();
            grid.index(Cell {
                row: cell.row.saturating_sub(down),
                col: cell.col.saturating_sub(right),
            })
            .is_some()
        })
    };
    let on_squares = || evidence.failures().filter(|judged| is_square(judged));
    // If anything else goes wrong, the step may be only a late effect of that.
    if on_squares().any(|judged| !judged.breaches.is_empty()) {
        return None;
    }
    let edges = Directions::from_iter(on_squares().filter_map(edge_crossed));
    // The step is seen, but not its cause: a check may be missing, or an index wrong.
    (edges.count() > 0).then(|| {
        Diagnosis::new(
            Mistake::MissingBoundsCheck,
            format!("You step off {}.", edges.edges()),
            "Look at the row and the column that you use there, and at the test that should keep them inside the maze.",
        )
    })
}

fn starts_in_a_wall(evidence: &Evidence<'_>) -> Option<Mutant> {
    acts_on_a_wall_start(evidence.smallest).then_some(Mutant::WallStartIgnored)
}

/// The call at the goal returns at once, as it should, but the search goes on after it.
fn goes_on_from_goal(evidence: &Evidence<'_>) -> Option<Mutant> {
    let is_seen = |judged: &JudgedRun| {
        let (grid, moves) = (&judged.solved.grid, &judged.run.moves);
        let breach = judged.breaches.iter().find(|breach| breach.kind == BreachKind::AfterGoal)?;
        let goal = judged.solved.expected.goal(grid)?;
        let call = CallGuide::of(judged).in_charge_of(grid.cell(goal), breach.at)?;
        let only_marks_goal = moves
            .get(call.moves())?
            .iter()
            .all(|made| made.cell as usize == goal && made.change != Change::Mark(false));
        let reports_failure = call
            .stack()
            .take_while(|call| call.moves().end <= breach.at)
            .any(|call| call.value() == Some("false"));
        (only_marks_goal && !reports_failure)
            .then_some(Mutant::Success(OnSuccess::GoesOn { from_goal: false }))
    };
    evidence.failures().find_map(is_seen)
}

/// Backtracking is handed the tip of the trail, and erases another cell.
fn erases_another_cell(evidence: &Evidence<'_>) -> Option<Mutant> {
    let (smallest, grid) = (evidence.smallest, &evidence.smallest.solved.grid);
    let guide = CallGuide::of(smallest);
    let mut trail: Vec<Cell> = vec![grid.start];
    for (at, made) in smallest.run.moves.iter().enumerate() {
        let cell = grid.cell(made.cell as usize);
        match made.change {
            Change::Mark(true) if cell != grid.start => trail.push(cell),
            Change::Mark(false) if trail.pop_if(|tip| *tip == cell).is_none() => {
                let mover = guide.calls.mover(at).filter(|&mover| guide.backtracks(mover))?;
                return (guide.cell_of(mover) == trail.pop()).then_some(Mutant::WrongCellErased);
            }
            _ => {}
        }
    }
    None
}

/// It explores a cell again, because it took away the mark and put nothing in its place.
fn repeats_a_cell(evidence: &Evidence<'_>) -> Option<Mutant> {
    let smallest = evidence.smallest;
    let breach = smallest
        .breaches
        .iter()
        .find(|breach| matches!(breach.kind, BreachKind::Again { first: 1.. }))?;
    let (before, cell) = (&smallest.run.moves[..breach.at], smallest.run.moves[breach.at].cell);
    if !before.iter().any(|made| made.cell == cell && made.change == Change::Mark(false)) {
        None
    } else if evidence.setup.kind.spec().drops_crumbs {
        (!ever(&evidence.shown, Change::Block(true))).then_some(Mutant::NotBlocked)
    } else {
        Some(Mutant::FlagsCleared)
    }
}

fn marks_wrongly(evidence: &Evidence<'_>) -> Option<Mutant> {
    let breaks = |judged: &JudgedRun, kind: BreachKind| {
        judged.breaches.iter().any(|breach| breach.kind == kind)
    };
    if evidence
        .failures()
        .any(|judged| breaks(judged, BreachKind::DotTooEarly) && dots_on_the_way_in(judged))
    {
        return Some(Mutant::DotsEarly { wipes: true });
    }
    let dots_unflagged =
        evidence.failures().any(|judged| breaks(judged, BreachKind::DotWithoutExploring));
    (dots_unflagged && !ever(&evidence.shown, Change::Mark(true))).then_some(Mutant::NeverMarks)
}
