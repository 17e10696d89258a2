//! The search goes to a wrong cell, or fails to go to the right one.

use std::fmt;

use super::{Comparison, Due, Moment, Parting, Visit, at_move, at_return, on, returns};
use crate::exercise::maze::grid::{Direction, TRAIL};
use crate::exercise::maze::judge::trace::{BreachKind, forbidden_step};
use crate::exercise::maze::reference::Board;
use crate::record::Call;

impl Due {
    pub fn way(self) -> &'static str {
        self.from.direction_to(self.to).map_or("on", Direction::name)
    }
}

impl fmt::Display for Due {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "the way {} from {}", self.way(), self.from)
    }
}

impl<'a> Comparison<'a> {
    /// `board` is as it stands after the `done` right visits.
    pub fn wrong_visit(&self, done: usize, board: &Board<'_>) -> Parting<'a> {
        let Visit { at, cell: index } = self.visits[done];
        let (cell, line) = (self.grid.cell(index), self.guide.chooser_of(at));
        let goes = format!("goes to {cell}{}", on(line));
        let flaw = forbidden_step(board, index).map(|kind| match kind {
            BreachKind::IntoWall => "that is a wall",
            BreachKind::IntoBlocked => "that cell is blocked",
            BreachKind::OffTrail => "no cell beside it is marked",
            _ => "it has been there before",
        });
        // A call that is about a cell far from this one has only put its mark in the wrong place.
        let is_elsewhere = |call: &Call<'_>| {
            self.guide
                .cell_of(*call)
                .is_some_and(|own| own != cell && own.direction_to(cell).is_none())
        };
        if let (Some(flaw), Some(call)) = (flaw, self.guide.calls.mover(at).filter(is_elsewhere)) {
            let line = self.guide.line_of(at);
            return at_move(
                format!("`{call}` marks {cell}{}, although {flaw}.", on(line)),
                line,
                at,
            );
        }
        let message = match (flaw, self.due(done)) {
            (Some(flaw), _) => format!("The search {goes}, although {flaw}."),
            (None, Some(due)) => return self.wrong_turn(due, done, line),
            (None, None) if self.right.goal(self.grid).is_some() => {
                let goal = self.grid.kind.spec().goal;
                let message = format!("The search should end at {goal}, but it {goes} after that.");
                return self.lost_success(at).unwrap_or(at_move(message, line, at));
            }
            (None, None) => format!("The search should have ended, but it {goes}."),
        };
        at_move(message, line, at)
    }

    fn wrong_turn(&self, due: Due, done: usize, line: Option<u32>) -> Parting<'a> {
        let at = self.visits[done].at;
        if let Some(parting) = self.turned_back_from(due, done, at) {
            return parting;
        }
        let in_charge = self.guide.in_charge_of(due.from, at);
        // With crumbs, a helper may hand a cell back and return before the search goes on from it.
        let has_given_up =
            |call: &Call<'_>| !self.grid.kind.spec().drops_crumbs && call.moves().end <= at;
        let cell = self.cell_moved(at);
        let message = match (in_charge.filter(has_given_up), due.from.direction_to(cell)) {
            (Some(call), _) => {
                let message = format!("{}, although {due} was still open.", returns(call));
                return at_return(message, Some(call), at);
            }
            (None, Some(way)) => format!(
                "At {} the search goes {}{}, but {} was open and comes first.",
                due.from,
                way.name(),
                on(line),
                due.way()
            ),
            (None, None) => format!(
                "The search goes to {cell}{}, but {due} was open and comes first.",
                on(line)
            ),
        };
        at_move(message, line, at)
    }

    /// The search did make a call for the cell that is due, before the move at `before`. But that
    /// call returned, and did not mark it.
    pub fn turned_back_from(&self, due: Due, done: usize, before: usize) -> Option<Parting<'a>> {
        let since = done.checked_sub(1).map_or(0, |last| self.visits[last].at + 1);
        let has_ended = before == self.judged.run.moves.len();
        let calls =
            self.guide.calls.begun_after(since).take_while(|call| call.moves().start <= before);
        let is_goal = self.grid.index(due.to).is_some_and(|cell| self.grid.is_goal(cell));
        let tried = calls.filter(|&call| {
            self.guide.cell_of(call) == Some(due.to)
                && (self.guide.searches(call) || has_ended && is_goal)
                && call.moves().end <= before
                && call.return_line().is_some()
        });
        let call = tried.max_by_key(|&call| (self.guide.searches(call), call.number))?;
        let spec = self.grid.kind.spec();
        let message = if is_goal {
            format!("{}, and {} at {} gets no {}.", returns(call), spec.goal, due.to, spec.mark)
        } else {
            format!(
                "{} without marking {}, although {due} is open and comes next.",
                returns(call),
                due.to
            )
        };
        Some(at_return(message, Some(call), before))
    }

    pub fn early_stop(&self, due: Due) -> Parting<'a> {
        let (moves, guide) = (self.judged.run.moves.len(), &self.guide);
        if let Some(parting) = self.turned_back_from(due, self.visits.len(), moves) {
            return parting;
        }
        let Some(solver) = guide.solver() else { return self.stop_without_calls(due) };
        let last = self.visits.last().map_or(self.grid.start_index(), |visit| visit.cell);
        let drops_crumbs = self.grid.kind.spec().drops_crumbs;
        let stands_on = if drops_crumbs && self.end.picture[last] == TRAIL {
            self.grid.cell(last)
        } else {
            due.from
        };
        let last_mover = moves.checked_sub(1).and_then(|at| guide.calls.mover(at));
        let call = guide
            .in_charge_of(stands_on, moves)
            .or(last_mover.filter(|mover| mover.number > solver.number));
        // In escape, a call for another cell is right to return when it finds no way out.
        let is_involved =
            |callee: Call<'_>| drops_crumbs || guide.cell_of(callee) == Some(due.from);
        let dead_end =
            guide.in_charge_of(self.grid.cell(last), moves).into_iter().flat_map(Call::stack);
        let mut at_dead_end =
            dead_end.take_while(|&call| guide.cell_of(call) == Some(self.grid.cell(last)));
        let claims_success = at_dead_end.find(|call| call.value() == Some("true"));
        let call = guide.source_of_value(claims_success.or(call).unwrap_or(solver), is_involved);
        if guide.backtracks(call) && guide.cell_of(call) == Some(due.from) && call.line().is_some()
        {
            let message = format!(
                "The search ends at {}, when `{call}` is called{}, although {due} was still open.",
                due.from,
                on(call.line())
            );
            return Parting { line: call.line(), ..at_return(message, Some(call), moves) };
        }
        let message = format!(
            "The search ends {}, when {}, although {due} was still open.",
            self.place_of_stop(due),
            returns(call)
        );
        let call = guide.calls.is_complete().then_some(call);
        call.map_or_else(
            || self.stop_without_calls(due),
            |call| at_return(message, Some(call), moves),
        )
    }

    fn stop_without_calls(&self, due: Due) -> Parting<'a> {
        let (moves, calls) = (self.judged.run.moves.len(), self.guide.calls);
        if let Some(main) =
            calls.iter().find(|call| call.name() == "main").filter(|_| calls.is_complete())
        {
            let solver = self.outline.source.language.terms(self.grid.kind.contract()).solvers[0];
            let message = format!("`main` never calls `{solver}`, so no search is made.");
            return Parting { line: main.declared_on(), ..at_return(message, Some(main), moves) };
        }
        let message =
            format!("The search ends {}, although {due} was still open.", self.place_of_stop(due));
        at_return(message, None, moves)
    }

    fn place_of_stop(&self, due: Due) -> String {
        let last = self.visits.last().map_or(self.grid.start, |visit| self.grid.cell(visit.cell));
        format!("{} {last}", if last == due.from { "at" } else { "after the dead end" })
    }

    /// The move at `at` rightly erases a dead end, but backtracking then goes on from another cell
    /// than the one that the search came from.
    pub fn wrong_way_back(&self, at: usize, board: &Board<'_>) -> Option<Parting<'a>> {
        let (guide, dead_end) = (&self.guide, self.cell_moved(at));
        let mover = guide.calls.mover(at).filter(|&mover| guide.backtracks(mover))?;
        let solvers = self.grid.kind.contract().solver_names();
        let mut later = guide.calls.begun_after(at + 1).take(32);
        let next = later.find(|call| solvers.contains(&call.name()))?;
        let came_from = self.grid.cell(board.way_in(self.grid.index(dead_end)?)?);
        let cell = guide
            .cell_of(next)
            .filter(|&cell| cell != came_from && dead_end.direction_to(cell).is_some())?;
        // On an unfair maze, the other reading steps back to another cell.
        (next.caller()?.number == mover.number && self.judged.solved.divergence.is_none()).then(|| {
            let message = format!(
                "From the dead end {dead_end} the search steps back to {cell}{}, but it came from {came_from}.",
                on(next.line())
            );
            Parting { message, line: next.line(), moment: Moment::Return(Some(next), at + 1) }
        })
    }

    /// A call that reports failure before the move at `before`, though the goal was reached within it.
    pub fn lost_success(&self, before: usize) -> Option<Parting<'a>> {
        let goal = self.grid.cell(self.right.goal(self.grid)?);
        let at_goal =
            self.guide.in_charge_of(goal, before).filter(|&call| !self.guide.backtracks(call))?;
        let mut ended = at_goal.stack().take_while(|call| call.moves().end <= before);
        let call = ended.find(|call| matches!(call.value(), Some("false" | "null" | "None")))?;
        let name = self.grid.kind.spec().goal;
        let message = format!("{}, although {name} at {goal} has been reached.", returns(call));
        Some(at_return(message, Some(call), before))
    }
}
