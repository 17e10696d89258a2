//! How a built-in solver sees the maze: its bounds, its walls and its goal.

use super::{Solver, Stop};
use crate::exercise::maze::grid::{Cell, Direction, Directions, WALL};
use crate::exercise::maze::judge::mutant::{GoalTest, Looking, Mutant, Size};
use crate::exercise::maze::run::Misuse;

/// What the solver sees in one direction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sight {
    Free(usize),
    Wall,
    Marked,
    Edge,
}

impl Solver<'_, '_> {
    #[inline]
    pub fn look(&self, from: Cell, way: Direction) -> Result<Sight, Stop> {
        let Some(cell) = self.grid.index(from.towards(way)).filter(|_| self.plan.sees_plainly)
        else {
            return self.look_with_mutants(from, way);
        };
        let state = self.board.states[cell];
        Ok(match (self.grid.is_open(cell) && !state.blocked, state.marked) {
            (false, _) => Sight::Wall,
            (true, true) => Sight::Marked,
            (true, false) => Sight::Free(cell),
        })
    }

    fn look_with_mutants(&self, from: Cell, way: Direction) -> Result<Sight, Stop> {
        let plan = self.plan;
        if plan.never_tries.has(way) {
            return Ok(Sight::Marked);
        }
        let Some(cell) = self.beside(from, way, Looking::InTurn)? else { return Ok(Sight::Edge) };
        let state = self.board.states[cell];
        Ok(if plan.tight.has(way) && self.is_on_edge(from.towards(way), way, plan.size_in_bounds) {
            Sight::Edge
        } else if !self.looks_open(cell)? || state.blocked && !plan.has(Mutant::WallsIgnored) {
            Sight::Wall
        } else if state.marked && !plan.unread.has(way) {
            Sight::Marked
        } else {
            Sight::Free(cell)
        })
    }

    /// A solver that looks at all its neighbours first crashes before it tries any.
    pub fn look_around(&self, from: Cell) -> Result<(), Stop> {
        if self.plan.unchecked.1 != Looking::OnArrival {
            return Ok(());
        }
        let mut ways = self.plan.order.0.into_iter();
        ways.try_for_each(|way| self.beside(from, way, Looking::OnArrival).map(drop))
    }

    /// The neighbour, unless the solver's bounds check turns it away.
    pub fn beside(
        &self,
        from: Cell,
        way: Direction,
        looking: Looking,
    ) -> Result<Option<usize>, Stop> {
        let (unchecked, when) = self.plan.unchecked;
        let (next, (rows, cols)) = (from.towards(way), self.measure(self.plan.size_in_bounds));
        let seems_inside = (0..rows).contains(&next.row) && (0..cols).contains(&next.col);
        if seems_inside || unchecked.has(way) && when == looking {
            self.grid.index(next).map(Some).ok_or(Stop::Misuse(Misuse::Outside(next)))
        } else {
            Ok(None)
        }
    }

    pub fn looks_open(&self, cell: usize) -> Result<bool, Stop> {
        let (grid, plan) = (self.grid, self.plan);
        Ok(if plan.has(Mutant::Transposed) {
            let Cell { row, col } = grid.cell(cell);
            let swapped = Cell { row: col, col: row };
            grid.is_open(grid.index(swapped).ok_or(Stop::Misuse(Misuse::Outside(swapped)))?)
        } else {
            grid.is_open(cell)
                || plan.has(Mutant::WallsIgnored)
                || plan.has(Mutant::OnlyHashIsWall) && grid.squares[cell] != WALL
                || matches!(plan.goal, GoalTest::BeforeWall { .. }) && self.passes_goal_test(cell)
        })
    }

    pub fn passes_goal_test(&self, index: usize) -> bool {
        let (cell, size) = (self.grid.cell(index), self.plan.size_in_goal);
        let is_on = |edge: Direction| self.is_on_edge(cell, edge, size);
        match self.plan.goal {
            GoalTest::Never | GoalTest::BeyondEdge => false,
            GoalTest::NotAtStart if index == self.grid.start_index() => false,
            GoalTest::AnyOf(edges) => edges.iter().any(is_on),
            GoalTest::AllEdges => Directions::ALL.iter().all(is_on),
            GoalTest::OneShort => (cell.row + 2, cell.col + 2) == self.measure(size),
            _ if self.grid.kind.spec().has_exits_on_border => Direction::ALL.into_iter().any(is_on),
            _ => is_on(Direction::Down) && is_on(Direction::Right),
        }
    }

    fn is_on_edge(&self, cell: Cell, edge: Direction, size: Size) -> bool {
        let (rows, cols) = self.measure(size);
        match edge {
            Direction::Right => cell.col == cols - 1,
            Direction::Left => cell.col == 0,
            Direction::Down => cell.row == rows - 1,
            Direction::Up => cell.row == 0,
        }
    }

    fn measure(&self, size: Size) -> (i32, i32) {
        let (rows, cols) = (self.grid.rows, self.grid.cols);
        match size {
            Size::Right => (rows, cols),
            Size::Swapped => (cols, rows),
            Size::RowsTwice => (rows, rows),
            Size::ColumnsTwice => (cols, cols),
        }
    }
}
