//! Mistakes in choosing the next cell.

use super::{Diagnosis, Evidence, explored, has_choice_of_way_back, named, wrong_cells};
use crate::judge::trace::Fault;
use crate::judge::{Attempt, Flaw};
use crate::maze::{Cell, Direction, Order, Puzzle, TRAIL, WALL};
use crate::record::{Change, Ending};
use crate::reference::{Backtrack, Search, Trial};
use crate::text;

pub fn search_left_to_main(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let relies_on_main = |attempt: &&Attempt| attempt.is_clean() && attempt.run.was_carried_on;
    evidence.seen.iter().any(relies_on_main).then_some(())?;
    named(
        "search-left-to-main",
        "`takeStep` returns half way, and `main` goes on with the search.",
        "One call of `takeStep` must do the whole search, by recursion. The sweep makes only that call.",
    )
}

pub fn swapped_axes(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let is_square = |attempt: &&Attempt| attempt.trial.puzzle.is_square();
    let only_on_oblongs = |symptom: fn(&Attempt) -> bool| {
        let showing = evidence.failures().filter(|attempt| symptom(attempt));
        showing.filter(|attempt| attempt.trial.puzzle.size() <= 25).count() >= 5
            && !evidence.failures().filter(is_square).any(symptom)
    };
    let reads_transposed = || {
        let mut squares = evidence.samples().filter(is_square);
        let as_if_transposed = |attempt: &Attempt| {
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

pub fn missing_bounds_check(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let edge_crossed = |attempt: &Attempt| {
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
    // Swapped rows and columns also step off an edge, but never a square maze's.
    evidence
        .failures()
        .filter(|attempt| attempt.trial.puzzle.is_square())
        .find_map(edge_crossed)?;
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

pub fn only_hash_is_wall(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let is_other_wall =
        |puzzle: &Puzzle, cell: usize| !puzzle.is_open(cell) && puzzle.squares[cell] != WALL;
    let has_other_walls = |attempt: &Attempt| {
        (0..attempt.picture.len()).any(|cell| is_other_wall(&attempt.trial.puzzle, cell))
    };
    let (witness, puzzle) = (evidence.witness, evidence.puzzle);
    let written_on = match witness.run.ending {
        Ending::OnWall { cell, .. } => puzzle.index(cell),
        _ => None,
    };
    let mut entered =
        written_on.into_iter().chain(witness.run.moves.iter().map(|step| step.cell as usize));
    let wall = puzzle.squares[entered.find(|&cell| is_other_wall(puzzle, cell))?];
    evidence.failures().all(has_other_walls).then_some(())?;
    named(
        "only-hash-is-wall",
        format!("You take # for a wall, but not {}.", text::name_of(wall)),
        "Any character can be a wall. Ask instead whether a square is open.",
    )
}

pub fn blocked_start_ignored(evidence: &Evidence<'_>) -> Option<Diagnosis> {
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

pub fn other_directions(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    // A few hundred runs of each sort settle it as well as thousands do.
    let of_sort = |is_clean: bool| {
        let all: Vec<&Attempt> =
            evidence.samples().filter(|attempt| attempt.is_clean() == is_clean).collect();
        let stride = all.len() / 400 + 1;
        all.into_iter().step_by(stride)
    };
    let samples: Vec<_> =
        of_sort(false).chain(of_sort(true)).map(|attempt| (attempt, explored(attempt))).collect();
    let fits = |directions: &Vec<Direction>| {
        let flaw = Flaw::Tries(directions.clone());
        samples.iter().all(|(attempt, explored)| {
            let puzzle = &attempt.trial.puzzle;
            let model = Search::of(puzzle, flaw.run(puzzle, evidence.order).moves);
            model.explored == *explored || has_choice_of_way_back(puzzle, &model)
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
    // A search that never goes right has no chance to go left, so several may fit.
    let tried: Vec<Direction> = Direction::ALL
        .into_iter()
        .filter(|direction| candidates.iter().any(|candidate| candidate.contains(direction)))
        .collect();
    let moves_at_all = samples.iter().any(|(_, explored)| !explored.is_empty());
    if moves_at_all && (1..4).contains(&tried.len()) {
        return named(
            "direction-never-tried",
            format!("Your search {}.", Flaw::Tries(tried)),
            "Check that there are four directions, and the condition that guards each.",
        );
    }
    let [directions] = &candidates[..] else { return None };
    let order = Order::try_from(directions.clone()).ok()?;
    (order != evidence.order).then_some(())?;
    named(
        "wrong-order",
        format!("You try {order}."),
        format!("The order must be {}.", evidence.order),
    )
}

pub fn past_the_exit(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let (witness, puzzle) = (evidence.witness, evidence.puzzle);
    let goal = witness.trial.expected.goal(puzzle)?;
    let mut from_goal = witness.run.moves.iter().skip_while(|step| step.cell as usize != goal);
    let backtracks_from_finish =
        evidence.is_forest() && from_goal.any(|step| step.change == Change::Mark(false));
    let dots_more_exits = witness.picture[goal] == TRAIL
        && wrong_cells(witness).into_iter().any(|cell| puzzle.is_goal(cell));
    (evidence.fault() == Some(Fault::AfterGoal)
        || evidence.fault().is_none() && (backtracks_from_finish || dots_more_exits))
        .then_some(())?;
    let message = format!("You search on after reaching {}.", puzzle.kind.facts().goal);
    named(
        "searches-past-exit",
        message,
        "Once a call reports success, its caller must stop too, and try no other direction.",
    )
}

fn outside(attempt: &Attempt) -> Option<Cell> {
    if let Ending::Outside { cell, .. } = attempt.run.ending { Some(cell) } else { None }
}
