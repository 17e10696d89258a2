//! A built-in solver in which a dead end steps to the first crumb beside it. No call ever returns
//! before the search is over, so the mutants of return values mean nothing here.

use super::look::Sight;
use super::{Solver, Stop};
use crate::exercise::maze::grid::Cell;
use crate::exercise::maze::judge::mutant::{Looking, Mutant, OnFailure};
use crate::slot::recorder::Change;

impl Solver<'_, '_> {
    pub fn walk(&mut self, start: usize) -> Result<(), Stop> {
        let plan = self.plan;
        let mut cell = start;
        loop {
            let is_goal = self.arrive(cell)?;
            let is_new = !self.board.states[cell].blocked;
            if plan.marks[0] && is_new && !(is_goal && self.leaves_goal_bare(cell)) {
                self.make(cell, Change::Mark(true))?;
            }
            if is_goal {
                return Ok(());
            }
            let from = self.grid.cell(cell);
            if let Some(next) = self.first_free(from)? {
                cell = next;
                continue;
            }
            if cell == start {
                let has_crumb_beside =
                    self.grid.beside(cell, plan.order.0).any(|other| self.board.is_on_trail(other));
                return if has_crumb_beside {
                    Err(Stop::Stranded)
                } else {
                    self.give_up(cell, cell)
                };
            }
            let way_back = self.first_crumb(from);
            self.give_up(cell, way_back.ok().flatten().unwrap_or(cell))?;
            cell = way_back?.ok_or(Stop::Stranded)?;
            if cell == start && plan.has(Mutant::StopsAtStart) || plan.on_failure == OnFailure::Ends
            {
                return Ok(());
            }
        }
    }

    fn first_free(&self, from: Cell) -> Result<Option<usize>, Stop> {
        self.look_around(from)?;
        for way in self.plan.order.0 {
            if let Sight::Free(next) = self.look(from, way)? {
                return Ok(Some(next));
            }
        }
        Ok(None)
    }

    fn first_crumb(&self, from: Cell) -> Result<Option<usize>, Stop> {
        let (order, left_out) = self.plan.way_back;
        for way in order.0.into_iter().filter(|&way| Some(way) != left_out) {
            let cell = self.beside(from, way, Looking::ForWayBack)?;
            if cell.is_some_and(|cell| self.board.is_on_trail(cell)) {
                return Ok(cell);
            }
        }
        Ok(None)
    }
}
