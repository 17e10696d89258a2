//! The rules on the recorded calls. A rule is broken only on proof, so a run whose calls were not
//! all recorded counts for nothing.

use super::JudgedRun;
use super::call_guide::CallGuide;
use crate::record::{Call, Ending};
use crate::scan::{Source, SourceError};
use crate::slot::recorder::Change;

/// A right solver may take fewer steps than this without calling itself.
const STEPS_THAT_NEED_RECURSION: usize = 4;

/// `must-recurse`.
pub fn missing_recursion(runs: &[&JudgedRun], source: &Source) -> Option<SourceError> {
    let contract = runs.first()?.solved.grid.kind.contract();
    let solvers = contract.solver_names();
    // Reading or writing a file by recursion is no part of the search.
    let exempt = contract
        .all_terms()
        .flat_map(|terms| terms.may_loop)
        .copied()
        .filter(|&name| name != "main");
    let exempt = Vec::from_iter(exempt);
    if runs.iter().any(|judged| judged.run.calls().recurses(&exempt)) {
        return None;
    }
    let proof = runs.iter().find(|judged| {
        judged.run.calls().is_complete() && judged.explored().len() >= STEPS_THAT_NEED_RECURSION
    })?;
    let solver = proof.run.calls().iter().find(|call| solvers.contains(&call.name()))?;
    let message =
        "the search runs with no recursion: no function is called again before it returns";
    Some(error_on(source, solver.declared_on(), message, "it must call itself to go on"))
}

/// `calls-backtrack`, for a solver whose source does mention the call.
pub fn idle_backtrack(runs: &[&JudgedRun], source: &Source) -> Option<SourceError> {
    let mut proof: Option<SourceError> = None;
    for judged in
        runs.iter().filter(|judged| judged.run.moves.iter().any(|made| gives_up(made.change)))
    {
        let guide = CallGuide::of(judged);
        let mut backtracks =
            Vec::from_iter(guide.calls.iter().filter(|&call| guide.backtracks(call)));
        let searches_on = |call: Call<'_>| call.callees().any(|callee| guide.searches(callee));
        if backtracks.iter().any(|&call| !call.moves().is_empty() || searches_on(call)) {
            return None;
        }
        if proof.is_some() || !leaves_a_dead_end(judged, &guide) {
            continue;
        }
        // At START there is nothing for it to do.
        backtracks.retain(|&call| guide.cell_of(call) != Some(judged.solved.grid.start));
        if backtracks.is_empty() {
            let solver = guide.solver()?;
            let message = format!(
                "`{}` leaves dead ends, but your backtracking method never runs at one",
                solver.name()
            );
            proof = Some(error_on(
                source,
                solver.declared_on(),
                &message,
                "a dead end must be handed to it",
            ));
        } else if let Some(call) =
            backtracks.into_iter().find(|&call| !may_give_way_back(call, &guide, judged))
        {
            let message = format!(
                "`{}` is called at a dead end, but changes nothing in the maze",
                call.name()
            );
            proof = Some(error_on(
                source,
                call.declared_on(),
                &message,
                "erase and block the dead end here",
            ));
        }
    }
    proof
}

fn gives_up(change: Change) -> bool {
    matches!(change, Change::Mark(false) | Change::Block(true))
}

/// Whether what it returns could tell its caller where to step back to.
fn may_give_way_back(call: Call<'_>, guide: &CallGuide<'_>, judged: &JudgedRun) -> bool {
    let value = call.value().unwrap_or_default();
    let dead_end = guide.cell_of(call).filter(|&cell| judged.solved.grid.index(cell).is_some());
    match dead_end.zip(guide.cell_in(value)) {
        Some((from, to)) => from.direction_to(to).is_some(),
        None => !matches!(value, "" | "null" | "true" | "false" | "an array"),
    }
}

/// Whether the solver itself erased or blocked a cell, in a run that ended normally. If it leaves
/// that undone, it pays for its wrong output instead.
fn leaves_a_dead_end(judged: &JudgedRun, guide: &CallGuide<'_>) -> bool {
    let is_in_solver =
        |at: usize| guide.calls.mover(at).is_some_and(|mover| mover.name() != "main");
    let mut moves = judged.run.moves.iter().enumerate();
    judged.run.ending == Ending::Finished
        && judged.solved.expected.moves.iter().any(|made| gives_up(made.change))
        && guide.calls.is_complete()
        && moves.any(|(at, made)| gives_up(made.change) && is_in_solver(at))
}

fn error_on(source: &Source, line: Option<u32>, message: &str, label: &str) -> SourceError {
    match line.and_then(|line| source.span_of_line(line)) {
        Some(span) => source.error_at(span, message, label),
        None => SourceError::without_place(message),
    }
}
