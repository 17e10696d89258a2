//! No move was wrong, but the run crashed, never stopped, or wrote the wrong file.

use super::{Comparison, Moment, Parting, on};
use crate::exercise::maze::grid::Cell;
use crate::exercise::maze::java_main;
use crate::exercise::maze::run::Misuse;
use crate::record::{Call, Ending};
use crate::text;

/// No more of a cycle's calls than this are spelled out.
const MOST_LISTED: usize = 6;

impl<'a> Comparison<'a> {
    pub fn bad_ending(&self) -> Parting<'a> {
        let run = &self.judged.run;
        let cycle = if run.runs_away() { self.guide.calls.cycle() } else { Vec::new() };
        if !cycle.is_empty() {
            return self.runaway(&cycle);
        }
        let call = self.guide.calls.unfinished().filter(|_| self.guide.calls.is_complete());
        let within = call.map(|call| match call.line() {
            Some(line) => format!(", in the call `{call}` from line {line}"),
            None => format!(", in the call `{call}`"),
        });
        let (within, at) = (within.unwrap_or_default(), on(run.ending.line()));
        let (rows, cols) = (self.grid.rows, self.grid.cols);
        let what = match (&run.ending, run.misuse()) {
            (_, Some(Misuse::Outside(cell))) => {
                format!("uses {cell}{at}, which is outside the {rows}×{cols} maze{within}")
            }
            (_, Some(Misuse::OnWall(cell))) => format!("writes on the wall at {cell}{at}{within}"),
            (Ending::Panicked { message, line }, _) if message.contains("not yet implemented") => {
                let function =
                    self.outline.function_on_line(*line).map(|name| format!(": write `{name}`"));
                format!("reaches a placeholder{at}{}", function.unwrap_or_default())
            }
            (Ending::Panicked { message, .. }, _) => {
                let words =
                    text::one_line(&text::shorten(message.lines().next().unwrap_or_default(), 200));
                format!("fails{at}{within}: {}", words.trim_end_matches('.'))
            }
            (Ending::OutOfStack, _) => format!("fills the stack{within}"),
            (Ending::OutOfAccesses, _) => format!("keeps using the maze without end{within}"),
            (Ending::OutOfTime, _) => format!("runs out of time{within}"),
            (Ending::OutOfMemory, _) => format!("runs out of memory{within}"),
            (Ending::OutOfOutput, _) => format!("writes more than the output limit{within}"),
            (Ending::Exited | Ending::Aborted, _) => format!("ends the program{within}"),
            (Ending::Garbled | Ending::Misused(_) | Ending::Finished, _) => {
                "damages the record of its own moves".to_owned()
            }
        };
        let solver = self.guide.solver();
        let is_after_search = solver.zip(call).is_some_and(|(solver, call)| {
            solver.return_line().is_some()
                && call.name() != solver.name()
                && self.end.picture == self.right.picture
        });
        let message = match solver.filter(|_| is_after_search) {
            Some(solver) => {
                format!("`{}` is right on this maze, but after it your code {what}.", solver.name())
            }
            None => match self.goal_passed(call) {
                Some(goal) => format!(
                    "The search does not stop at {}, {goal}: it {what}.",
                    self.grid.kind.spec().goal
                ),
                None => format!("Your code {what}."),
            },
        };
        let innermost = self.guide.calls.unfinished().or(solver);
        let line = run.ending.line().or(innermost.and_then(Call::declared_on));
        Parting { message, line, moment: Moment::Ending }
    }

    /// The goal, if the call for it went on to make this call for another cell.
    fn goal_passed(&self, call: Option<Call<'a>>) -> Option<Cell> {
        let goal = self.grid.cell(self.right.goal(self.grid)?);
        let (call, is_for_goal) = (call?, |call: Call<'a>| self.guide.cell_of(call) == Some(goal));
        let goes_on =
            self.guide.searches(call) && self.guide.cell_of(call).is_some_and(|cell| cell != goal);
        (goes_on && call.caller().is_some_and(is_for_goal)).then_some(goal)
    }

    fn runaway(&self, cycle: &[Call<'a>]) -> Parting<'a> {
        let guide = &self.guide;
        let is_return_visit = |call: &&Call<'a>| {
            let mut earlier = call.stack().skip(1);
            earlier.any(|other| {
                other.has_function_of(**call) && guide.cell_of(other) == guide.cell_of(**call)
            })
        };
        let closing = *cycle.iter().find(is_return_visit).unwrap_or(&cycle[cycle.len() - 1]);
        // A helper may pass on the cell that its caller chose.
        let cell = guide.cell_of(closing);
        let index = cell.and_then(|cell| self.grid.index(cell));
        let for_cell = closing.stack().take(cycle.len()).take_while(|&call| {
            index.is_some() && cell.is_some_and(|cell| guide.is_sent_to(call, cell))
        });
        let moves_about = cycle.iter().any(|&call| guide.cell_of(call) != cell);
        let blamed = for_cell.last().filter(|_| moves_about).unwrap_or(closing);

        let listed =
            cycle.iter().take(MOST_LISTED).map(|call| format!("`{call}`{}", on(call.line())));
        let more = if cycle.len() > MOST_LISTED { "more calls, and " } else { "" };
        let round = format!("{}, {more}round again", Vec::from_iter(listed).join(", then "));
        let steps_back = moves_about && !cycle.iter().any(|&call| guide.backtracks(call));
        let message = match cell.zip(index).filter(|_| steps_back && is_return_visit(&&closing)) {
            Some((cell, index)) => {
                let state =
                    match (self.end.states[index].marked, self.grid.kind.spec().drops_crumbs) {
                        (true, true) => "already has a crumb",
                        (true, false) => "is already flagged as explored",
                        (false, _) => "it has passed but not marked",
                    };
                format!(
                    "The search steps onto {cell}{}, which {state}, and then never ends: {round}.",
                    on(blamed.line())
                )
            }
            None => format!("The calls never end: {round}."),
        };
        Parting { message, line: blamed.line().or(blamed.declared_on()), moment: Moment::Ending }
    }

    pub fn wrong_file(&self) -> Parting<'a> {
        let (run, solver) = (&self.judged.run, self.guide.solver());
        let main = self.guide.calls.iter().find(|call| call.name() == "main");
        let beside_solver =
            solver.and_then(Call::caller).or(main).into_iter().flat_map(Call::callees);
        let writer = beside_solver
            .last()
            .filter(|&call| !self.guide.searches(call) && call.name() != "readMaze");
        let line =
            java_main::line_of_slip(self.outline, self.judged.output_slip(), writer, &run.main);
        let line = line.or(main.and_then(Call::declared_on));
        let message = match solver.filter(|_| run.main.has_output()) {
            Some(solver) => format!(
                "`{}` is right on this maze, but the output file is not, so look at `main` and at the code that writes it{}.",
                solver.name(),
                line.map(|line| format!(" (line {line})")).unwrap_or_default()
            ),
            None => self.judged.explain_output(),
        };
        Parting { message, line, moment: Moment::Return(writer.or(main), run.moves.len()) }
    }
}
