//! A built-in solver in which a dead end returns to its caller.

use super::look::Sight;
use super::{Solver, Stop};
use crate::exercise::maze::judge::mutant::{GoalTest, Mutant, OnFailure, OnSuccess};
use crate::slot::recorder::Change;

/// How the search from a cell came out.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Found {
    /// The cell is left on the trail.
    stays: bool,
    /// What its call returns.
    reports: bool,
}

impl Found {
    const WAY_OUT: Self = Self { stays: true, reports: true };
    const NOTHING: Self = Self { stays: false, reports: false };
}

impl Solver<'_, '_> {
    /// Gives what the call for this cell returns.
    pub fn visit(&mut self, cell: usize, came_from: usize, depth: usize) -> Result<bool, Stop> {
        let plan = self.plan;
        if depth > 2 * self.grid.size() {
            return Err(Stop::Circles);
        }
        let is_goal = self.arrive(cell)?;
        if is_goal && self.leaves_goal_bare(cell) {
            return Ok(true);
        }
        let [on_way_in, on_success, on_failure] = plan.marks;
        if on_way_in && !(depth == 0 && plan.has(Mutant::StartNotFlagged)) {
            self.make(cell, Change::Mark(true))?;
        }
        if plan.has(Mutant::DotsEarly { wipes: true })
            || plan.has(Mutant::DotsEarly { wipes: false })
        {
            self.dot(cell)?;
        }
        let found = if is_goal && plan.on_success != (OnSuccess::GoesOn { from_goal: true }) {
            Found::WAY_OUT
        } else {
            self.try_ways(cell, is_goal, depth)?
        };
        if if found.stays { on_success } else { on_failure } {
            self.make(cell, Change::Mark(true))?;
        }
        let skips_dot = plan.has(Mutant::StartNotDotted { unless_exit: false })
            || plan.has(Mutant::StartNotDotted { unless_exit: true }) && !is_goal;
        match plan.on_failure {
            _ if found.stays && depth == 0 && skips_dot => {}
            _ if found.stays => self.dot(cell)?,
            OnFailure::Circles { gives_up, at_start } if at_start || depth > 0 => {
                gives_up.then(|| self.give_up(cell, came_from)).transpose()?;
                return Err(Stop::Circles);
            }
            _ => self.give_up(cell, came_from)?,
        }
        Ok(found.reports)
    }

    fn try_ways(&mut self, cell: usize, is_goal: bool, depth: usize) -> Result<Found, Stop> {
        let (plan, from) = (self.plan, self.grid.cell(cell));
        let mut found = if is_goal { Found::WAY_OUT } else { Found::NOTHING };
        self.look_around(from)?;
        for way in plan.order.0 {
            let sight = self.look(from, way)?;
            let succeeds = match (sight, plan.on_failure) {
                (Sight::Free(next), _) => self.visit(next, cell, depth + 1)?,
                (Sight::Wall, OnFailure::BouncesSucceed { walls, .. }) => walls,
                (Sight::Marked, OnFailure::BouncesSucceed { explored, .. }) => explored,
                _ => sight == Sight::Edge && plan.goal == GoalTest::BeyondEdge,
            };
            match plan.on_success {
                _ if !succeeds => {
                    let stops = plan.on_failure == OnFailure::GivesUp
                        || depth == 0 && plan.has(Mutant::StopsAtStart);
                    if stops && matches!(sight, Sight::Free(_)) {
                        return Ok(found);
                    }
                }
                OnSuccess::Ignores(ways) if ways.has(way) => {}
                OnSuccess::Right | OnSuccess::Ignores(_) => return Ok(Found::WAY_OUT),
                OnSuccess::ReportsFailure { stays } => return Ok(Found { stays, reports: false }),
                OnSuccess::GivesUp => return Ok(Found { stays: false, reports: true }),
                OnSuccess::GoesOn { .. } => found = Found::WAY_OUT,
                OnSuccess::MarksAndGoesOn => found.stays = true,
            }
        }
        Ok(match plan.on_failure {
            _ if found != Found::NOTHING => found,
            OnFailure::Ends => Found { stays: false, reports: true },
            OnFailure::Succeeds { marks } => Found { stays: marks, reports: true },
            _ => found,
        })
    }
}
