//! Puts verdicts and breaches into words that a beginner can act on.

use std::collections::BTreeSet;

use super::trace::{Breach, BreachKind};
use super::{JudgedRun, Verdict, first_difference};
use crate::maze::{Cell, Direction, TRAIL};
use crate::record::Ending;
use crate::scan::Outline;
use crate::text;

impl JudgedRun {
    /// What is amiss with the run, but for broken rules.
    pub fn explain(&self, outline: &Outline<'_>) -> Option<String> {
        let grid = &self.solved.grid;
        let circling = self.circled_cells().map(|cells| format!(" It keeps returning to {cells}."));
        let circling = circling.unwrap_or_default();
        let line = self.run.ending.line();
        let place = line.map_or("Your code".to_owned(), |line| format!("Line {line}"));
        Some(match &self.run.ending {
            Ending::Finished if self.verdict == Verdict::Pass && self.is_unclear => {
                "The output is right, but it is not the trail in the crumbs that `takeStep` was given, so the search could not be followed. Drop and erase the crumbs in that array as you go, and write it out.".to_owned()
            }
            Ending::Finished if self.verdict == Verdict::Pass => {
                return self.run.was_carried_on.then(|| "`takeStep` returned half way, and `main` went on with the search.".to_owned());
            }
            Ending::Finished => self.explain_output(),
            Ending::Panicked { message, .. } => match line.and_then(|line| outline.function_on_line(line)) {
                Some(function) if message.contains("not yet implemented") => {
                    format!("{place} is still a placeholder: write `{function}`.")
                }
                _ => format!("{place} failed: {}", text::printable(message.trim_end())),
            },
            Ending::Outside { cell, .. } => format!("{place} uses {cell}, which is outside the {}×{} maze.", grid.rows, grid.cols),
            Ending::OnWall { cell, .. } => format!("{place} writes on {cell}, which is a wall."),
            Ending::Exited | Ending::Aborted => "The program ended before the search returned. Return from your method; do not exit or abort.".to_owned(),
            Ending::Garbled => "The program damaged the record of its own moves.".to_owned(),
            Ending::OutOfAccesses => format!("The search used up its steps without ending.{circling} Does every call get closer to a base case?"),
            Ending::OutOfTime => "The program ran out of time. Look for something that waits, or that never ends.".to_owned(),
            Ending::OutOfStack => format!("The recursion never stopped, and filled the stack.{circling} Does every call get closer to a base case?"),
            Ending::OutOfMemory => "The program ran out of memory. Look for a huge array, a list that keeps growing, or many threads.".to_owned(),
            Ending::OutOfOutput => format!("The program wrote more than the output limit, and was stopped.{circling} Look for a print that repeats without end."),
        })
    }

    fn explain_output(&self) -> String {
        let (grid, expected) = (&self.solved.grid, &self.solved.expected.picture);
        let mark = grid.kind.spec().mark;
        let out = self.out();
        match self.first_wrong_cell() {
            _ if out.trim().is_empty() && !self.run.written.is_empty() => {
                self.explain_empty_output()
            }
            Some(cell) if self.picture[cell] == TRAIL => {
                format!("{} has a {mark}, but is not on the trail.", grid.cell(cell))
            }
            Some(cell) if expected[cell] == TRAIL && self.picture[cell] == grid.squares[cell] => {
                format!("{} is on the trail, but has no {mark}.", grid.cell(cell))
            }
            _ => match first_difference(&self.solved.expected_out(), &out) {
                Some(difference) if self.run.written.is_empty() => {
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

    fn explain_empty_output(&self) -> String {
        let printed = String::from_utf8_lossy(&self.run.printed);
        let expected = self.solved.expected_out();
        let first_row = expected.lines().next().unwrap_or_default().trim_end();
        let instead = match &self.run.wrote_elsewhere {
            Some(file) => {
                format!("Your program wrote to {}, but it must write", text::one_line(file))
            }
            None if printed.lines().any(|line| line.trim_end() == first_row) => {
                "Your program printed rows on the console, but it must write them".to_owned()
            }
            None => "Your program must write the crumbs".to_owned(),
        };
        format!("{instead} to the file that `args[1]` names. That file is empty or missing.")
    }

    pub fn first_wrong_cell(&self) -> Option<usize> {
        self.picture
            .iter()
            .zip(&self.solved.expected.picture)
            .position(|(ours, theirs)| ours != theirs)
    }

    /// The open cells among those that a runaway touched last.
    fn circled_cells(&self) -> Option<String> {
        let grid = &self.solved.grid;
        let touched = self.run.last_touched.iter().map(|&cell| cell as usize);
        let cells: BTreeSet<Cell> =
            touched.filter(|&cell| grid.is_open(cell)).map(|cell| grid.cell(cell)).collect();
        let names: Vec<String> = cells.iter().take(8).map(Cell::to_string).collect();
        let more = if cells.len() > names.len() { " and more" } else { "" };
        (!cells.is_empty()).then(|| format!("{}{more}", names.join(", ")))
    }

    pub fn line_of(&self, breach: &Breach) -> Option<u32> {
        self.run.moves.get(breach.at).map(|made| made.line).filter(|&line| line > 0)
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
