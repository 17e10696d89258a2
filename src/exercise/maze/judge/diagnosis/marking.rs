//! Mistakes in marking cells, and in backing out of dead ends.

use super::{Diagnosis, Evidence, explored, has_choice_of_way_back, named, wrong_cells};
use crate::exercise::maze::grid::TRAIL;
use crate::exercise::maze::judge::JudgedRun;
use crate::exercise::maze::judge::trace::BreachKind;
use crate::record::Ending;
use crate::slot::recorder::Change;

pub fn never_marks(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let mut breaches = evidence.failures().flat_map(|judged| &judged.breaches);
    let shows = breaches.any(|breach| {
        matches!(breach.kind, BreachKind::RunsAway | BreachKind::DotWithoutExploring)
    });
    let has_evidence = shows && evidence.seen.iter().all(|judged| explored(judged).is_empty());
    if !has_evidence {
        return None;
    }
    let hint = "Mark each cell before you search on from it, and never step onto a marked one.";
    named("cells-never-marked", "You never mark the cells that you explore.", hint)
}

pub fn goal_not_marked(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let lacks_only_goal = |judged: &JudgedRun| {
        let goal = judged.solved.expected.goal(&judged.solved.grid);
        judged.run.ending == Ending::Finished
            && goal
                .is_some_and(|goal| wrong_cells(judged) == [goal] && judged.picture[goal] != TRAIL)
    };
    let has_evidence =
        lacks_only_goal(evidence.smallest) && evidence.failures().all(lacks_only_goal);
    if !has_evidence {
        return None;
    }
    let spec = evidence.grid.kind.spec();
    named(
        "finish-not-marked",
        format!("You leave no {} on {}.", spec.mark, spec.goal),
        "The trail includes its last cell. Look at your base case.",
    )
}

pub fn flags_cleared(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let clears = evidence.smallest.run.moves.iter().any(|made| made.change == Change::Mark(false));
    let has_evidence = !evidence.drops_crumbs()
        && clears
        && matches!(evidence.first_breach(), Some(BreachKind::Again { .. }));
    if !has_evidence {
        return None;
    }
    named(
        "flags-cleared",
        "You clear explored flags on the way back.",
        "A square that led nowhere once leads nowhere again: leave its flag set.",
    )
}

pub fn early_dots(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let searches_on_after_dot = |judged: &JudgedRun| {
        let dot = judged.breaches.iter().find(|breach| breach.kind == BreachKind::DotTooEarly);
        dot.is_some_and(|dot| explored(judged).len() > dot.step)
    };
    if !evidence.failures().any(searches_on_after_dot) {
        return None;
    }
    named(
        "dots-too-early",
        "You place dots on the way in.",
        "Dot a square only once the search from it has found an exit.",
    )
}

pub fn wrong_way_back(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let had_choice =
        |judged: &JudgedRun| has_choice_of_way_back(&judged.solved.grid, &judged.solved.expected);
    let goes_again = |judged: &JudgedRun| {
        judged.breaches.iter().any(|breach| matches!(breach.kind, BreachKind::Again { .. }))
    };
    let only_then = evidence.failures().all(|judged| had_choice(judged) && !goes_again(judged));
    let has_evidence = evidence.drops_crumbs() && only_then && evidence.failures().count() >= 20;
    if !has_evidence {
        return None;
    }
    let hint = format!(
        "Where a dead end has several crumbs beside it, look for one in the order {}.",
        evidence.order
    );
    named("wrong-way-back", "From a dead end, you step back to the wrong crumb.", hint)
}

pub fn start_erased(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let is_stuck = |judged: &JudgedRun| judged.solved.expected.goal(&judged.solved.grid).is_none();
    let erases_start = evidence
        .smallest
        .run
        .moves
        .iter()
        .any(|made| made.cell == 0 && made.change == Change::Mark(false));
    let has_evidence = evidence.drops_crumbs()
        && erases_start
        && wrong_cells(evidence.smallest) == [0]
        && evidence.failures().all(is_stuck);
    if !has_evidence {
        return None;
    }
    named(
        "start-erased",
        "You erase START's crumb when there is no way out.",
        "Backtracking stops at START, and its crumb stays.",
    )
}

pub fn wrong_cell_erased(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let smallest = evidence.smallest;
    let before_breach = smallest.breaches.first().map_or(usize::MAX, |breach| breach.at);
    let mut trail: Vec<u32> = vec![0];
    let erases_behind_the_tip =
        smallest.run.moves.iter().take(before_breach).any(|made| match made.change {
            Change::Mark(true) if made.cell != 0 => {
                trail.push(made.cell);
                false
            }
            Change::Mark(false) => trail.pop() != Some(made.cell),
            _ => false,
        });
    let has_evidence = evidence.drops_crumbs() && erases_behind_the_tip;
    if !has_evidence {
        return None;
    }
    let hint = "Erase the dead end that you stand on, and no other cell.";
    named("wrong-cell-erased", "You erase the wrong cell's crumb.", hint)
}

pub fn not_blocked(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let has_evidence = evidence.drops_crumbs()
        && matches!(evidence.first_breach(), Some(BreachKind::Again { .. }))
        && !evidence.ever(Change::Block(true));
    if !has_evidence {
        return None;
    }
    named(
        "dead-ends-not-blocked",
        "You erase dead ends, but do not block them.",
        "Without its crumb, a dead end looks new. Make it a wall as well.",
    )
}

pub fn not_erased(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let smallest = evidence.smallest;
    let is_dead_end = |cell: &usize| {
        smallest.picture[*cell] == TRAIL
            && smallest.solved.expected.explored.contains(&(*cell as u32))
    };
    let leaves_dead_ends = matches!(evidence.first_breach(), None | Some(BreachKind::RunsAway))
        && wrong_cells(smallest).iter().any(is_dead_end);
    let has_evidence =
        evidence.drops_crumbs() && leaves_dead_ends && !evidence.ever(Change::Mark(false));
    if !has_evidence {
        return None;
    }
    named(
        "dead-ends-not-erased",
        "You leave the crumbs in dead ends.",
        "A cell that leads nowhere is not on the trail: erase its crumb as you backtrack.",
    )
}
