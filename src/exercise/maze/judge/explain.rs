//! Puts verdicts and breaches into words that a beginner can act on.

use std::collections::BTreeSet;

use super::JudgedRun;
use super::call_guide::CallGuide;
use super::trace::{Breach, BreachKind};
use crate::exercise::maze::grid::{Cell, Direction, TRAIL};
use crate::exercise::maze::java_main::{CARRIED_ON_MESSAGE, UNCLEAR_MESSAGE};
use crate::exercise::maze::run::Misuse;
use crate::exercise::{Verdict, first_difference};
use crate::record::Ending;
use crate::scan::Outline;
use crate::text;

const DAMAGED: &str = "The program damaged the record of its own moves.";

impl JudgedRun {
    /// What went wrong in the run, apart from any broken rules.
    pub fn explain(&self, outline: &Outline<'_>) -> Option<String> {
        let grid = &self.solved.grid;
        let circling = self.circled_cells().map(|cells| format!(" It keeps returning to {cells}."));
        let circling = circling.unwrap_or_default();
        let line = self.run.ending.line();
        let place = line.map_or("Your code".to_owned(), |line| format!("Line {line}"));
        Some(match &self.run.ending {
            Ending::Finished if self.verdict == Verdict::Pass && self.is_unclear => UNCLEAR_MESSAGE.to_owned(),
            Ending::Finished if self.verdict == Verdict::Pass => {
                return self.run.main.carried_on.then(|| CARRIED_ON_MESSAGE.to_owned());
            }
            Ending::Finished => self.explain_output(),
            Ending::Panicked { message, .. } => match line.and_then(|line| outline.function_on_line(line)) {
                Some(function) if message.contains("not yet implemented") => {
                    format!("{place} is still a placeholder: write `{function}`.")
                }
                _ => format!("{place} failed: {}", text::printable(message.trim_end())),
            },
            Ending::Misused(_) => match self.run.misuse() {
                Some(Misuse::Outside(cell)) => format!("{place} uses {cell}, which is outside the {}×{} maze.", grid.rows, grid.cols),
                Some(Misuse::OnWall(cell)) => format!("{place} writes on {cell}, which is a wall."),
                None => DAMAGED.to_owned(),
            },
            Ending::Exited | Ending::Aborted => "The program ended before the search returned. Return from your method; do not exit or abort.".to_owned(),
            Ending::Garbled => DAMAGED.to_owned(),
            Ending::OutOfAccesses => format!("The search never ended, and used the maze more often than the limit allows.{circling} Does every call get closer to a base case?"),
            Ending::OutOfTime => "The program ran out of time. Look for something that waits, or that never ends.".to_owned(),
            Ending::OutOfStack => format!("The recursion never stopped, and filled the stack.{circling} Does every call get closer to a base case?"),
            Ending::OutOfMemory => "The program ran out of memory. Look for a huge array, a list that keeps growing, or many threads.".to_owned(),
            Ending::OutOfOutput => format!("The program wrote more than the output limit, and was stopped.{circling} Look for a print that repeats without end."),
        })
    }

    pub(super) fn explain_output(&self) -> String {
        let (grid, expected) = (&self.solved.grid, &self.solved.expected.picture);
        let mark = grid.kind.spec().mark;
        let out = self.out();
        match self.first_wrong_cell() {
            _ if out.trim().is_empty() && self.run.main.has_output() => {
                self.run.main.explain_empty_output(&self.solved, &self.run.printed)
            }
            Some(cell) if self.picture()[cell] == TRAIL => {
                format!("{} has a {mark}, but is not on the trail.", grid.cell(cell))
            }
            Some(cell) if expected[cell] == TRAIL && self.picture()[cell] == grid.squares[cell] => {
                format!("{} is on the trail, but has no {mark}.", grid.cell(cell))
            }
            _ => match first_difference(&self.solved.expected_out(), &out) {
                Some(difference) if !self.run.main.has_output() => {
                    format!("The output differs at {difference}.")
                }
                Some(difference) => format!(
                    "The output file differs at {difference}.{}",
                    difference.quote_line_of(&out)
                ),
                None => {
                    "The output has crumbs that the search never dropped in the array it was given."
                        .to_owned()
                }
            },
        }
    }

    pub fn first_wrong_cell(&self) -> Option<usize> {
        self.picture()
            .iter()
            .zip(&self.solved.expected.picture)
            .position(|(ours, theirs)| ours != theirs)
    }

    /// The open cells among those that a runaway accessed last, as a list for a sentence.
    fn circled_cells(&self) -> Option<String> {
        let grid = &self.solved.grid;
        let touched = self.run.last_accessed.iter().map(|&cell| cell as usize);
        let cells: BTreeSet<Cell> =
            touched.filter(|&cell| grid.is_open(cell)).map(|cell| grid.cell(cell)).collect();
        let names: Vec<String> = cells.iter().take(8).map(Cell::to_string).collect();
        let more = if cells.len() > names.len() { " and more" } else { "" };
        (!cells.is_empty()).then(|| format!("{}{more}", names.join(", ")))
    }

    pub fn line_of(&self, breach: &Breach) -> Option<u32> {
        let guide = CallGuide::of(self);
        match breach.kind {
            BreachKind::DotTooEarly | BreachKind::DotWithoutExploring => guide.line_of(breach.at),
            _ => guide.chooser_of(breach.at),
        }
    }

    pub fn explain_breach(&self, breach: &Breach) -> String {
        let grid = &self.solved.grid;
        let goal = grid.kind.spec().goal;
        let cell =
            self.run.moves.get(breach.at).map_or(grid.start, |made| grid.cell(made.cell as usize));
        let (at, what) = match breach.kind {
            BreachKind::RunsAway => {
                let cells = self.circled_cells().unwrap_or("the same cells".to_owned());
                return format!("the search circles {cells} without end");
            }
            BreachKind::DotWithoutExploring => {
                return format!("{cell} gets a dot, but is never marked as explored");
            }
            BreachKind::IntoWall => (cell, "stepped into a wall".to_owned()),
            BreachKind::IntoBlocked => (cell, "stepped into a cell that was blocked".to_owned()),
            BreachKind::OffTrail => {
                (cell, "explored a cell that is not next to the trail".to_owned())
            }
            BreachKind::Again { first: 0 } => (cell, "explored the start again".to_owned()),
            BreachKind::Again { first } => {
                (cell, format!("explored this cell again, as at step {first}"))
            }
            BreachKind::AfterGoal => (cell, format!("explored on after {goal} was reached")),
            BreachKind::NothingLeft => {
                (cell, "explored a cell when the search should have ended".to_owned())
            }
            BreachKind::DotTooEarly => {
                (cell, "placed a dot before any way out was found".to_owned())
            }
            BreachKind::OutOfOrder { from, next } => {
                let from = grid.cell(from);
                let due = from.direction_to(grid.cell(next)).map_or("another way", Direction::name);
                let went = from
                    .direction_to(cell)
                    .map_or(format!("to {cell}"), |direction| direction.name().to_owned());
                (from, format!("went {went}, but {due} was open and comes first"))
            }
        };
        format!("step {}, at {at}: {what}", breach.step)
    }
}
