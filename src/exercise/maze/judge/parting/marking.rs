//! The search goes the right way, but marks or erases a wrong cell.

use super::{Comparison, Parting, at_move, at_return, on, returns};
use crate::exercise::maze::grid::{Cell, TRAIL};
use crate::slot::recorder::Change;
use crate::text;

impl<'a> Comparison<'a> {
    pub fn move_from_a_wall(&self, at: usize) -> Parting<'a> {
        let (start, cell, line) = (self.grid.start, self.cell_moved(at), self.guide.chooser_of(at));
        let line = if cell == start { self.guide.line_of(at) } else { line };
        let message = format!(
            "The start {start} is a wall, so there is nothing to search, but {cell} is marked{}.",
            on(line)
        );
        at_move(message, line, at)
    }

    pub fn dot_without_flag(&self, at: usize) -> Parting<'a> {
        self.on_its_line(at, "gets a dot", "but was never flagged as explored")
    }

    pub fn early_dot(&self, at: usize) -> Parting<'a> {
        // The rule is broken by the dot or by the flag, whichever comes later.
        let moves = &self.judged.run.moves[..=at];
        let dot = moves
            .iter()
            .rposition(|made| made.cell == moves[at].cell && made.change == Change::Square(TRAIL));
        self.on_its_line(dot.unwrap_or(at), "gets a dot", "before any way out has been found")
    }

    pub fn wrong_dot(&self, at: usize) -> Parting<'a> {
        match self.end.picture[self.judged.run.moves[at].cell as usize] {
            TRAIL => self.on_its_line(at, "gets a dot", "but is not on the way out"),
            other => {
                let gets = format!("gets {}", text::name_of(other));
                self.on_its_line(at, &gets, "but only the way out is marked, and with '.'")
            }
        }
    }

    fn on_its_line(&self, at: usize, what: &str, objection: &str) -> Parting<'a> {
        let line = self.guide.line_of(at);
        at_move(format!("{} {what}{}, {objection}.", self.cell_moved(at), on(line)), line, at)
    }

    /// The move at `at` erases a crumb that is still needed after `done` visits.
    pub fn early_erase(&self, at: usize, done: usize) -> Parting<'a> {
        let (cell, due) = (self.cell_moved(at), self.due(done));
        let has_reached_goal = due.is_none() && self.right.goal(self.grid).is_some();
        let cause = match due {
            Some(due) => self.turned_back_from(due, done, at),
            None => self.lost_success(at),
        };
        if let Some(parting) = cause {
            return parting;
        }
        let objection = match due.filter(|due| due.from == cell) {
            Some(due) => format!("although the way {} from it is still open", due.way()),
            None if has_reached_goal => "although FINISH has been reached".to_owned(),
            None if cell == self.grid.start => "but START's crumb must stay".to_owned(),
            None => "although it is no dead end yet".to_owned(),
        };
        // If backtracking was asked to give up this very cell, the fault is its caller's.
        let stack = self.guide.calls.mover(at).into_iter().flat_map(|mover| mover.stack().take(3));
        let asked = stack
            .take_while(|&call| self.guide.cell_of(call) == Some(cell))
            .find(|&call| self.guide.backtracks(call) && call.line().is_some())
            .filter(|_| cell != self.grid.start || due.is_some() || has_reached_goal);
        match asked {
            Some(call) => {
                let message = format!(
                    "`{call}` is called{} and erases {cell}, {objection}.",
                    on(call.line())
                );
                at_move(message, call.line(), at)
            }
            None => self.on_its_line(at, "loses its crumb", &objection),
        }
    }

    /// `before` is the index of the move by which the crumb should be gone.
    pub fn dead_end_kept(&self, cell: Cell, before: usize) -> Parting<'a> {
        let call = self.guide.in_charge_of(cell, before);
        match call.filter(|call| call.moves().end <= before) {
            Some(call) => {
                let source = self.guide.source_of_value(call, |_| true);
                let message = if self.guide.cell_of(source) == Some(cell) {
                    format!(
                        "{cell} is a dead end, but {} and leaves its crumb there.",
                        returns(source)
                    )
                } else {
                    format!(
                        "{}, and the search never comes back to erase the dead end {cell}.",
                        returns(source)
                    )
                };
                at_return(message, Some(source), before)
            }
            None => {
                let within = call.map(|call| format!(" in `{call}`")).unwrap_or_default();
                let message = format!(
                    "{cell} is a dead end, but the search goes on{within} and leaves its crumb there."
                );
                let parting = at_return(message, call, before);
                Parting { line: call.and_then(|call| call.declared_on()), ..parting }
            }
        }
    }

    /// The cell of the way out that is nearest to the exit and ends with no dot, if there is one.
    pub fn missing_dot(&self) -> Option<Parting<'a>> {
        let moves = &self.judged.run.moves;
        let dotted = self.right.moves.iter().filter(|made| made.change == Change::Square(TRAIL));
        let index =
            dotted.map(|made| made.cell).find(|&cell| self.end.picture[cell as usize] != TRAIL)?;
        let wipes =
            |at: &usize| moves[*at].cell == index && matches!(moves[*at].change, Change::Square(_));
        if let Some(at) = (0..moves.len()).rfind(wipes) {
            return Some(self.on_its_line(at, "loses its dot", "although it is on the way out"));
        }
        let cell = self.grid.cell(index as usize);
        let call = self.guide.in_charge_of(cell, moves.len());
        // A call that reports failure takes the dots from all its callers too.
        let is_within = |lost: &Parting<'_>| match lost.moment {
            super::Moment::Return(Some(lost), _) => {
                call.is_none_or(|call| lost.number > call.number)
            }
            _ => false,
        };
        self.lost_success(moves.len()).filter(is_within).or_else(|| {
            let how = call
                .map_or("it is left".to_owned(), |call| format!("{} and leaves it", returns(call)));
            let message = format!("{cell} is on the way out, but {how} with no dot.");
            Some(at_return(message, call.or(self.guide.solver()), moves.len()))
        })
    }
}
