//! Mistakes in choosing the next cell.

use super::{Diagnosis, Evidence, explored, has_choice_of_way_back, named, wrong_cells};
use crate::exercise::maze::grid::{Cell, Direction, Grid, Order, TRAIL, WALL};
use crate::exercise::maze::judge::trace::BreachKind;
use crate::exercise::maze::judge::{JudgedRun, Mutant};

use crate::exercise::maze::reference::{Backtrack, Search, SolvedMaze};
use crate::slot::recorder::Change;
use crate::text;

pub fn search_left_to_main(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let relies_on_main = |judged: &&JudgedRun| judged.is_clean() && judged.run.main.carried_on;
    if !evidence.seen.iter().any(relies_on_main) {
        return None;
    }
    named(
        "search-left-to-main",
        "`takeStep` returns half way, and `main` goes on with the search.",
        "One call of `takeStep` must do the whole search, by recursion. The sweep makes only that call.",
    )
}

pub fn swapped_axes(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let is_square = |judged: &&JudgedRun| judged.solved.grid.is_square();
    let only_on_oblongs = |symptom: fn(&JudgedRun) -> bool| {
        let showing = evidence.failures().filter(|judged| symptom(judged));
        showing.filter(|judged| judged.solved.grid.size() <= 25).count() >= 5
            && !evidence.failures().filter(is_square).any(symptom)
    };
    let reads_transposed = || {
        let mut squares = evidence.samples().filter(is_square);
        let as_if_transposed = |judged: &JudgedRun| {
            let mut grid = judged.solved.grid.clone();
            let side = grid.cols as usize;
            grid.squares = (0..side * side)
                .map(|cell| grid.squares[cell % side * side + cell / side])
                .collect();
            explored(judged)
                == SolvedMaze::new(grid, evidence.order, Backtrack::Stack).expected.explored
        };
        evidence.failures().filter(is_square).any(|judged| !judged.breaches.is_empty())
            && squares.by_ref().take(100).all(as_if_transposed)
    };
    let enough = evidence.samples().filter(is_square).count() >= 100;
    let shown = only_on_oblongs(|_| true)
        || only_on_oblongs(|judged| judged.run.cell_outside().is_some())
        || reads_transposed();
    if !enough || !shown {
        return None;
    }
    let hint = "The row comes first, and is bounded by the number of rows; the column comes second. Check each pair.";
    named("rows-and-columns-swapped", "You have rows and columns swapped somewhere.", hint)
}

pub fn missing_bounds_check(evidence: &Evidence<'_>) -> Option<Diagnosis> {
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
    edge_crossed(evidence.smallest)?;
    // A solver that swaps rows and columns also steps off an edge, but never on a square maze.
    evidence.failures().filter(|judged| judged.solved.grid.is_square()).find_map(edge_crossed)?;
    let crossed: Vec<Direction> =
        evidence.failures().chain([evidence.smallest]).filter_map(edge_crossed).collect();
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
        |grid: &Grid, cell: usize| !grid.is_open(cell) && grid.squares[cell] != WALL;
    let has_other_walls = |judged: &JudgedRun| {
        (0..judged.picture.len()).any(|cell| is_other_wall(&judged.solved.grid, cell))
    };
    let (smallest, grid) = (evidence.smallest, evidence.grid);
    let written_on = smallest.run.wall_written().and_then(|cell| grid.index(cell));
    let mut entered =
        written_on.into_iter().chain(smallest.run.moves.iter().map(|made| made.cell as usize));
    let wall = grid.squares[entered.find(|&cell| is_other_wall(grid, cell))?];
    if !evidence.failures().all(has_other_walls) {
        return None;
    }
    named(
        "only-hash-is-wall",
        format!("You take # for a wall, but not {}.", text::name_of(wall)),
        "Any character can be a wall. Ask instead whether a square is open.",
    )
}

pub fn blocked_start_ignored(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let smallest = evidence.smallest;
    let acts = !wrong_cells(smallest).is_empty()
        || !explored(smallest).is_empty()
        || smallest.run.wall_written().is_some();
    let has_evidence = !evidence.grid.starts_open() && acts;
    if !has_evidence {
        return None;
    }
    named(
        "blocked-start-ignored",
        "You go ahead although the start is a wall.",
        "A blocked start is a base case: nothing is marked at all.",
    )
}

pub fn other_directions(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    // A few hundred passing runs and a few hundred failing ones settle it as well as thousands do.
    let of_sort = |is_clean: bool| {
        let all: Vec<&JudgedRun> =
            evidence.samples().filter(|judged| judged.is_clean() == is_clean).collect();
        let stride = all.len() / 400 + 1;
        all.into_iter().step_by(stride)
    };
    let samples: Vec<_> =
        of_sort(false).chain(of_sort(true)).map(|judged| (judged, explored(judged))).collect();
    let fits = |directions: &Vec<Direction>| {
        let mutant = Mutant::Tries(directions.clone());
        samples.iter().all(|(judged, explored)| {
            let grid = &judged.solved.grid;
            let model = Search::of(grid, mutant.run(grid, evidence.order).moves);
            model.explored == *explored || has_choice_of_way_back(grid, &model)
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
    // Several lists of directions may fit. For example, a search that never goes right has no
    // chance to go left either.
    let tried: Vec<Direction> = Direction::ALL
        .into_iter()
        .filter(|direction| candidates.iter().any(|candidate| candidate.contains(direction)))
        .collect();
    let moves_at_all = samples.iter().any(|(_, explored)| !explored.is_empty());
    if moves_at_all && (1..4).contains(&tried.len()) {
        return named(
            "direction-never-tried",
            format!("Your search {}.", Mutant::Tries(tried)),
            "Check that there are four directions, and the condition that guards each.",
        );
    }
    let [directions] = &candidates[..] else { return None };
    let order = Order::try_from(directions.clone()).ok()?;
    if order == evidence.order {
        return None;
    }
    named(
        "wrong-order",
        format!("You try {order}."),
        format!("The order must be {}.", evidence.order),
    )
}

pub fn past_the_exit(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let (smallest, grid) = (evidence.smallest, evidence.grid);
    let goal = smallest.solved.expected.goal(grid)?;
    let mut from_goal = smallest.run.moves.iter().skip_while(|made| made.cell as usize != goal);
    let backtracks_from_finish =
        evidence.drops_crumbs() && from_goal.any(|made| made.change == Change::Mark(false));
    let dots_more_exits = smallest.picture[goal] == TRAIL
        && wrong_cells(smallest).into_iter().any(|cell| grid.is_goal(cell));
    let has_evidence = evidence.first_breach() == Some(BreachKind::AfterGoal)
        || evidence.first_breach().is_none() && (backtracks_from_finish || dots_more_exits);
    if !has_evidence {
        return None;
    }
    let message = format!("You search on after reaching {}.", grid.kind.spec().goal);
    named(
        "searches-past-exit",
        message,
        "Once a call reports success, its caller must stop too, and try no other direction.",
    )
}
