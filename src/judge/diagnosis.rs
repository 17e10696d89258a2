//! Names the mistake behind a failure. A wrong name is worse than none, so each needs evidence.

use serde::{Deserialize, Serialize};

use super::trace::Fault;
use super::{Attempt, Flaw};
use crate::maze::{Cell, Direction, Kind, Order, Puzzle, TRAIL, WALL};
use crate::record::{Change, Ending};
use crate::reference::{Backtrack, Board, Search, Trial};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnosis {
    pub id: String,
    pub message: String,
    pub hint: String,
}

/// `witness` is the smallest failure, and `seen` every run that a student may know of.
pub fn diagnose(witness: &Attempt<'_>, seen: &[&Attempt<'_>], order: Order) -> Option<Diagnosis> {
    // Earlier ones explain what the later ones would take for their own symptoms.
    let tests = [
        swapped_axes,
        wrong_way_back,
        missing_bounds_check,
        only_hash_is_wall,
        blocked_start_ignored,
        other_directions,
        never_marks,
        past_the_exit,
        flags_cleared,
        goal_not_marked,
        start_erased,
        wrong_cell_erased,
        not_blocked,
        not_erased,
        early_dots,
    ];
    let evidence = Evidence { witness, seen, order, puzzle: &witness.trial.puzzle };
    tests.into_iter().find_map(|test| test(&evidence))
}

struct Evidence<'a> {
    witness: &'a Attempt<'a>,
    puzzle: &'a Puzzle,
    seen: &'a [&'a Attempt<'a>],
    order: Order,
}

impl Evidence<'_> {
    fn failures(&self) -> impl Iterator<Item = &Attempt<'_>> {
        self.seen.iter().copied().filter(|attempt| !attempt.is_clean())
    }

    /// Small, finished searches from an open start: those that can be compared with a model.
    fn samples(&self) -> impl Iterator<Item = &Attempt<'_>> {
        self.seen.iter().copied().filter(|attempt| {
            let puzzle = &attempt.trial.puzzle;
            attempt.run.ending == Ending::Finished && puzzle.starts_open() && puzzle.size() <= 200
        })
    }

    fn fault(&self) -> Option<Fault> {
        self.witness.breaches.first().map(|breach| breach.fault)
    }

    fn ever(&self, change: Change) -> bool {
        self.seen.iter().any(|attempt| attempt.run.moves.iter().any(|step| step.change == change))
    }

    fn is_forest(&self) -> bool {
        self.puzzle.kind == Kind::HanselGretel
    }
}

fn named(id: &str, message: impl Into<String>, hint: impl Into<String>) -> Option<Diagnosis> {
    Some(Diagnosis { id: id.to_owned(), message: message.into(), hint: hint.into() })
}

fn explored(attempt: &Attempt<'_>) -> Vec<u32> {
    Search::of(&attempt.trial.puzzle, attempt.run.moves.clone()).explored
}

fn outside(attempt: &Attempt<'_>) -> Option<Cell> {
    if let Ending::Outside { cell, .. } = attempt.run.ending { Some(cell) } else { None }
}

/// The cells where its trail is not the expected one.
fn wrong_cells(attempt: &Attempt<'_>) -> Vec<usize> {
    (0..attempt.picture.len())
        .filter(|&cell| attempt.picture[cell] != attempt.trial.expected.picture[cell])
        .collect()
}

fn swapped_axes(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let is_square = |attempt: &&Attempt<'_>| attempt.trial.puzzle.is_square();
    let only_on_oblongs = |symptom: fn(&Attempt<'_>) -> bool| {
        let showing = evidence.failures().filter(|attempt| symptom(attempt));
        showing.filter(|attempt| attempt.trial.puzzle.size() <= 25).count() >= 5
            && !evidence.failures().filter(is_square).any(symptom)
    };
    let reads_transposed = || {
        let mut squares = evidence.samples().filter(is_square);
        let as_if_transposed = |attempt: &Attempt<'_>| {
            let mut puzzle = attempt.trial.puzzle.clone();
            let side = puzzle.cols as usize;
            puzzle.squares = (0..side * side)
                .map(|cell| puzzle.squares[cell % side * side + cell / side])
                .collect();
            explored(attempt)
                == Trial::new(puzzle, evidence.order, Backtrack::Stack).expected.explored
        };
        evidence.failures().filter(is_square).any(|attempt| !attempt.breaches.is_empty())
            && squares.by_ref().take(100).all(as_if_transposed)
    };
    let enough = evidence.samples().filter(is_square).count() >= 100;
    let shown = only_on_oblongs(|_| true)
        || only_on_oblongs(|attempt| outside(attempt).is_some())
        || reads_transposed();
    (enough && shown).then_some(())?;
    let hint = "The row comes first, and is bounded by the number of rows; the column comes second. Check each pair.";
    named("rows-and-columns-swapped", "You have rows and columns swapped somewhere.", hint)
}

fn missing_bounds_check(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let edge_crossed = |attempt: &Attempt<'_>| {
        let (puzzle, cell) = (&attempt.trial.puzzle, outside(attempt)?);
        Direction::ALL.into_iter().find(|direction| {
            let (down, right) = direction.offset();
            puzzle
                .index(Cell {
                    row: cell.row.saturating_sub(down),
                    col: cell.col.saturating_sub(right),
                })
                .is_some()
        })
    };
    edge_crossed(evidence.witness)?;
    let crossed: Vec<Direction> =
        evidence.failures().chain([evidence.witness]).filter_map(edge_crossed).collect();
    let edges: Vec<&str> = Direction::ALL
        .into_iter()
        .filter(|direction| crossed.contains(direction))
        .map(Direction::edge)
        .collect();
    let message = format!(
        "A bounds check is missing: you step off the {} edge.",
        edges.join(" edge and the ")
    );
    named(
        "missing-bounds-check",
        message,
        "Make sure that a cell is inside the maze before you ask anything about it.",
    )
}

fn only_hash_is_wall(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let is_other_wall =
        |puzzle: &Puzzle, cell: usize| !puzzle.is_open(cell) && puzzle.squares[cell] != WALL;
    let has_other_walls = |attempt: &Attempt<'_>| {
        (0..attempt.picture.len()).any(|cell| is_other_wall(&attempt.trial.puzzle, cell))
    };
    let enters = evidence
        .witness
        .run
        .moves
        .iter()
        .any(|step| is_other_wall(evidence.puzzle, step.cell as usize))
        || matches!(evidence.witness.run.ending, Ending::OnWall { .. })
            && has_other_walls(evidence.witness);
    (enters && evidence.failures().all(has_other_walls)).then_some(())?;
    named(
        "only-hash-is-wall",
        "You take only # for a wall.",
        "Any character can be a wall. Ask instead whether a square is open.",
    )
}

fn blocked_start_ignored(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let witness = evidence.witness;
    let acts = !wrong_cells(witness).is_empty()
        || !explored(witness).is_empty()
        || matches!(witness.run.ending, Ending::OnWall { .. });
    (!evidence.puzzle.starts_open() && acts).then_some(())?;
    named(
        "blocked-start-ignored",
        "You go ahead although the start is a wall.",
        "A blocked start is a base case: nothing is marked at all.",
    )
}

fn other_directions(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let fits = |directions: &Vec<Direction>| {
        let flaw = Flaw::Tries(directions.clone());
        evidence.samples().all(|attempt| {
            let puzzle = &attempt.trial.puzzle;
            let model = Search::of(puzzle, flaw.run(puzzle, evidence.order).moves);
            model.explored == explored(attempt) || has_choice_of_way_back(puzzle, &model)
        })
    };
    let mut candidates: Vec<Vec<Direction>> = Vec::new();
    for start in
        Order::all().flat_map(|order| (1..=4).map(move |length| order.0[..length].to_vec()))
    {
        if !candidates.contains(&start) {
            candidates.push(start);
        }
    }
    candidates.retain(fits);
    let [directions] = &candidates[..] else { return None };
    let Ok(order) = Order::try_from(directions.clone()) else {
        let message = format!("Your search {}.", Flaw::Tries(directions.clone()));
        return named(
            "direction-never-tried",
            message,
            "Check that there are four directions, and the condition that guards each.",
        );
    };
    (order != evidence.order).then_some(())?;
    named(
        "wrong-order",
        format!("You try {order}."),
        format!("The order must be {}.", evidence.order),
    )
}

/// Whether some dead end has two crumbs beside it, so that ways of backtracking could differ.
fn has_choice_of_way_back(puzzle: &Puzzle, search: &Search) -> bool {
    let mut board = Board::new(puzzle);
    search.moves.iter().any(|step| {
        board.apply(step);
        let crumbs = puzzle
            .beside(step.cell as usize, Direction::ALL)
            .filter(|&cell| board.is_on_trail(cell));
        step.change == Change::Mark(false) && crumbs.count() > 1
    })
}

fn wrong_way_back(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let had_choice = |attempt: &Attempt<'_>| {
        has_choice_of_way_back(&attempt.trial.puzzle, &attempt.trial.expected)
    };
    let goes_again = |attempt: &Attempt<'_>| {
        attempt.breaches.iter().any(|breach| matches!(breach.fault, Fault::Again { .. }))
    };
    let only_then = evidence.failures().all(|attempt| had_choice(attempt) && !goes_again(attempt));
    (evidence.is_forest() && only_then && evidence.failures().count() >= 20).then_some(())?;
    let hint = format!(
        "Where a dead end has several crumbs beside it, look for one in the order {}.",
        evidence.order
    );
    named("wrong-way-back", "From a dead end, you step back to the wrong crumb.", hint)
}

fn never_marks(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let mut breaches = evidence.failures().flat_map(|attempt| &attempt.breaches);
    let shows =
        breaches.any(|breach| matches!(breach.fault, Fault::RunsAway | Fault::DotWithoutExploring));
    (shows && evidence.seen.iter().all(|attempt| explored(attempt).is_empty())).then_some(())?;
    let hint = "Mark each cell before you search on from it, and never step onto a marked one.";
    named("cells-never-marked", "You never mark the cells that you explore.", hint)
}

fn past_the_exit(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let (witness, puzzle) = (evidence.witness, evidence.puzzle);
    let goal = witness.trial.expected.goal(puzzle)?;
    let leaves_finish = evidence.is_forest()
        && witness
            .run
            .moves
            .iter()
            .any(|step| step.cell as usize == goal && step.change == Change::Mark(false));
    let dots_more_exits = witness.picture[goal] == TRAIL
        && wrong_cells(witness).into_iter().any(|cell| puzzle.is_goal(cell));
    (evidence.fault() == Some(Fault::AfterGoal)
        || evidence.fault().is_none() && (leaves_finish || dots_more_exits))
        .then_some(())?;
    let message = format!("You search on after reaching {}.", puzzle.kind.facts().goal);
    named(
        "searches-past-exit",
        message,
        "Once a call reports success, its caller must stop too, and try no other direction.",
    )
}

fn flags_cleared(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let clears = evidence.witness.run.moves.iter().any(|step| step.change == Change::Mark(false));
    (!evidence.is_forest() && clears && matches!(evidence.fault(), Some(Fault::Again { .. })))
        .then_some(())?;
    named(
        "flags-cleared",
        "You clear explored flags on the way back.",
        "A square that led nowhere once leads nowhere again: leave its flag set.",
    )
}

fn goal_not_marked(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let lacks_only_goal = |attempt: &Attempt<'_>| {
        let goal = attempt.trial.expected.goal(&attempt.trial.puzzle);
        attempt.run.ending == Ending::Finished
            && goal.is_some_and(|goal| {
                wrong_cells(attempt) == [goal] && attempt.picture[goal] != TRAIL
            })
    };
    (lacks_only_goal(evidence.witness) && evidence.failures().all(lacks_only_goal)).then_some(())?;
    let facts = evidence.puzzle.kind.facts();
    named(
        "finish-not-marked",
        format!("You leave no {} on {}.", facts.mark, facts.goal),
        "The trail includes its last cell. Look at your base case.",
    )
}

fn start_erased(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let is_stuck =
        |attempt: &Attempt<'_>| attempt.trial.expected.goal(&attempt.trial.puzzle).is_none();
    let erases_start = evidence
        .witness
        .run
        .moves
        .iter()
        .any(|step| step.cell == 0 && step.change == Change::Mark(false));
    (evidence.is_forest()
        && erases_start
        && wrong_cells(evidence.witness) == [0]
        && evidence.failures().all(is_stuck))
    .then_some(())?;
    named(
        "start-erased",
        "You erase START's crumb when there is no way out.",
        "Backtracking stops at START, and its crumb stays.",
    )
}

fn wrong_cell_erased(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let witness = evidence.witness;
    let before_breach = witness.breaches.first().map_or(usize::MAX, |breach| breach.at);
    let mut trail: Vec<u32> = vec![0];
    let erases_behind_the_tip =
        witness.run.moves.iter().take(before_breach).any(|step| match step.change {
            Change::Mark(true) if step.cell != 0 => {
                trail.push(step.cell);
                false
            }
            Change::Mark(false) => trail.pop() != Some(step.cell),
            _ => false,
        });
    (evidence.is_forest() && erases_behind_the_tip).then_some(())?;
    let hint = "Erase the dead end that you stand on, and no other cell.";
    named("wrong-cell-erased", "You erase the wrong cell's crumb.", hint)
}

fn not_blocked(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    (evidence.is_forest()
        && matches!(evidence.fault(), Some(Fault::Again { .. }))
        && !evidence.ever(Change::Block(true)))
    .then_some(())?;
    named(
        "dead-ends-not-blocked",
        "You erase dead ends, but do not block them.",
        "Without its crumb, a dead end looks new. Make it a wall as well.",
    )
}

fn not_erased(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let witness = evidence.witness;
    let is_dead_end = |cell: &usize| {
        witness.picture[*cell] == TRAIL && witness.trial.expected.explored.contains(&(*cell as u32))
    };
    let leaves_dead_ends = matches!(evidence.fault(), None | Some(Fault::RunsAway))
        && wrong_cells(witness).iter().any(is_dead_end);
    (evidence.is_forest() && leaves_dead_ends && !evidence.ever(Change::Mark(false)))
        .then_some(())?;
    named(
        "dead-ends-not-erased",
        "You leave the crumbs in dead ends.",
        "A cell that leads nowhere is not on the trail: erase its crumb as you backtrack.",
    )
}

fn early_dots(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let searches_on_after_dot = |attempt: &Attempt<'_>| {
        let dot = attempt.breaches.iter().find(|breach| breach.fault == Fault::DotTooEarly);
        dot.is_some_and(|dot| explored(attempt).len() > dot.step)
    };
    evidence.failures().any(searches_on_after_dot).then_some(())?;
    named(
        "dots-too-early",
        "You place dots on the way in.",
        "Dot a square only once the search from it has found an exit.",
    )
}
