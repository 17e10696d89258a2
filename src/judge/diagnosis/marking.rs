//! Mistakes in marking cells, and in backing out of dead ends.

use super::{Diagnosis, Evidence, explored, has_choice_of_way_back, named, wrong_cells};
use crate::judge::Attempt;
use crate::judge::trace::Fault;
use crate::maze::TRAIL;
use crate::record::{Change, Ending};

pub fn never_marks(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let mut breaches = evidence.failures().flat_map(|attempt| &attempt.breaches);
    let shows =
        breaches.any(|breach| matches!(breach.fault, Fault::RunsAway | Fault::DotWithoutExploring));
    (shows && evidence.seen.iter().all(|attempt| explored(attempt).is_empty())).then_some(())?;
    let hint = "Mark each cell before you search on from it, and never step onto a marked one.";
    named("cells-never-marked", "You never mark the cells that you explore.", hint)
}

pub fn goal_not_marked(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let lacks_only_goal = |attempt: &Attempt| {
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

pub fn flags_cleared(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let clears = evidence.witness.run.moves.iter().any(|step| step.change == Change::Mark(false));
    (!evidence.is_forest() && clears && matches!(evidence.fault(), Some(Fault::Again { .. })))
        .then_some(())?;
    named(
        "flags-cleared",
        "You clear explored flags on the way back.",
        "A square that led nowhere once leads nowhere again: leave its flag set.",
    )
}

pub fn early_dots(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let searches_on_after_dot = |attempt: &Attempt| {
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

pub fn wrong_way_back(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let had_choice =
        |attempt: &Attempt| has_choice_of_way_back(&attempt.trial.puzzle, &attempt.trial.expected);
    let goes_again = |attempt: &Attempt| {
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

pub fn start_erased(evidence: &Evidence<'_>) -> Option<Diagnosis> {
    let is_stuck = |attempt: &Attempt| attempt.trial.expected.goal(&attempt.trial.puzzle).is_none();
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

pub fn wrong_cell_erased(evidence: &Evidence<'_>) -> Option<Diagnosis> {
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

pub fn not_blocked(evidence: &Evidence<'_>) -> Option<Diagnosis> {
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

pub fn not_erased(evidence: &Evidence<'_>) -> Option<Diagnosis> {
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
