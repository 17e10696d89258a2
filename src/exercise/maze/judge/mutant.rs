//! Mutants: built-in solvers that each have one mistake. They test an assignment's cases, and show
//! which order a student follows.

use std::fmt;

use crate::exercise::maze::Kind;
use crate::exercise::maze::grid::{Cell, Direction, Grid, OPEN, Order, TRAIL, WALL};
use crate::exercise::maze::reference::Board;
use crate::exercise::maze::run::{MazeRun, Misuse};
use crate::record::Ending;
use crate::slot::recorder::{Change, Move};

/// The one way in which a solver departs from the reference.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Mutant {
    /// These directions only, in this order.
    Tries(Vec<Direction>),
    NoBoundsCheck(Direction),
    /// Reads (column, row) for (row, column).
    Transposed,
    NotErased,
    NotBlocked,
    WrongCellErased,
    GoalNotMarked,
    WallStartIgnored,
    PastGoal,
    FlagsCleared,
    OnlyHashIsWall,
    DotsEarly,
}

impl Mutant {
    pub fn all(kind: Kind, order: Order) -> Vec<Self> {
        let without = |left_out: Direction| {
            order.0.into_iter().filter(|&direction| direction != left_out).collect()
        };
        let mut mutants: Vec<Self> = Order::all()
            .filter(|&other| other != order)
            .map(|other| Self::Tries(other.0.to_vec()))
            .collect();
        mutants.extend(Direction::ALL.map(without).map(Self::Tries));
        mutants.extend([
            Self::Transposed,
            Self::GoalNotMarked,
            Self::WallStartIgnored,
            Self::PastGoal,
        ]);
        match kind {
            Kind::Escape => {
                mutants.extend([Self::FlagsCleared, Self::OnlyHashIsWall, Self::DotsEarly])
            }
            Kind::HanselGretel => {
                mutants.extend(Direction::ALL.map(Self::NoBoundsCheck));
                mutants.extend([Self::NotErased, Self::NotBlocked, Self::WrongCellErased]);
            }
        }
        mutants
    }

    /// Whether it may leave every trail right, so that only a rule can catch it.
    pub fn may_have_right_output(&self) -> bool {
        matches!(self, Self::NotBlocked | Self::FlagsCleared | Self::DotsEarly | Self::PastGoal)
    }

    /// This recurses once for each cell, so a large maze needs `with_stack_for`.
    pub fn run(&self, grid: &Grid, order: Order) -> MazeRun {
        let directions =
            if let Self::Tries(directions) = self { &directions[..] } else { &order.0 };
        let mut solver =
            MutantSolver { mutant: self, directions, board: Board::new(grid), moves: Vec::new() };
        let ending = solver.solve().err().unwrap_or(Ending::Finished);
        MazeRun::new(solver.moves, ending)
    }
}

impl fmt::Display for Mutant {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |directions: &[Direction], joint: &str| {
            directions.iter().map(|direction| direction.name()).collect::<Vec<_>>().join(joint)
        };
        out.write_str(match self {
            Self::Tries(all) if all.len() == 4 => return write!(out, "tries {}", list(all, ", ")),
            Self::Tries(some) => {
                let others: Vec<Direction> = Direction::ALL
                    .into_iter()
                    .filter(|direction| !some.contains(direction))
                    .collect();
                return write!(out, "never tries {}", list(&others, " or "));
            }
            Self::NoBoundsCheck(direction) => {
                return write!(out, "has no bounds check on the {} edge", direction.edge());
            }
            Self::Transposed => "swaps rows and columns",
            Self::NotErased => "does not erase dead ends",
            Self::NotBlocked => "does not block dead ends",
            Self::WrongCellErased => "erases the wrong cell",
            Self::GoalNotMarked => "does not mark the last cell of the trail",
            Self::WallStartIgnored => "ignores a blocked start",
            Self::PastGoal => "searches on past the way out",
            Self::FlagsCleared => "clears explored flags",
            Self::OnlyHashIsWall => "takes only # for a wall",
            Self::DotsEarly => "places dots on the way in",
        })
    }
}

struct MutantSolver<'a> {
    mutant: &'a Mutant,
    directions: &'a [Direction],
    board: Board<'a>,
    moves: Vec<Move>,
}

impl MutantSolver<'_> {
    fn solve(&mut self) -> Result<bool, Ending> {
        let grid = self.board.grid;
        let start = grid.start_index();
        if self.is(Mutant::WallStartIgnored) || self.looks_open(start)? {
            self.visit(start, start)
        } else {
            Ok(false)
        }
    }

    fn is(&self, mutant: Mutant) -> bool {
        *self.mutant == mutant
    }

    fn looks_open(&self, cell: usize) -> Result<bool, Ending> {
        let grid = self.board.grid;
        let Cell { row, col } = grid.cell(cell);
        let swapped = Cell { row: col, col: row };
        Ok(match self.mutant {
            Mutant::Transposed => {
                grid.is_open(grid.index(swapped).ok_or(Misuse::Outside(swapped).ending())?)
            }
            Mutant::OnlyHashIsWall => grid.squares[cell] != WALL,
            _ => grid.is_open(cell),
        })
    }

    fn make(&mut self, cell: usize, change: Change) -> Result<(), Ending> {
        let grid = self.board.grid;
        if self.moves.len() > 100_000 + 16 * grid.size() {
            return Err(Ending::OutOfAccesses);
        }
        if matches!(change, Change::Square(_)) && !grid.is_open(cell) {
            return Err(Misuse::OnWall(grid.cell(cell)).ending());
        }
        let made = Move { cell: cell as u32, change, line: 0 };
        self.board.apply(&made);
        self.moves.push(made);
        Ok(())
    }

    fn visit(&mut self, cell: usize, came_from: usize) -> Result<bool, Ending> {
        let grid = self.board.grid;
        let is_goal = grid.is_goal(cell);
        if is_goal && self.is(Mutant::GoalNotMarked) {
            return Ok(true);
        }
        self.make(cell, Change::Mark(true))?;
        if self.is(Mutant::DotsEarly) {
            self.make(cell, Change::Square(TRAIL))?;
        }
        let mut found = is_goal;
        for &direction in self.directions {
            if found && !self.is(Mutant::PastGoal) {
                break;
            }
            let next = grid.cell(cell).towards(direction);
            match grid.index(next) {
                None if self.is(Mutant::NoBoundsCheck(direction)) => {
                    return Err(Misuse::Outside(next).ending());
                }
                Some(next)
                    if self.looks_open(next)?
                        && !self.board.states[next].marked
                        && !self.board.states[next].blocked =>
                {
                    found |= self.visit(next, cell)?;
                }
                _ => {}
            }
        }
        match (found, grid.kind) {
            (true, Kind::Escape) => self.make(cell, Change::Square(TRAIL))?,
            (true, Kind::HanselGretel) => {}
            (false, _) => self.give_up(cell, came_from)?,
        }
        Ok(found)
    }

    fn give_up(&mut self, cell: usize, came_from: usize) -> Result<(), Ending> {
        let changes: &[(usize, Change)] = match (self.mutant, self.board.grid.kind) {
            (Mutant::FlagsCleared, _) => &[(cell, Change::Mark(false))],
            (Mutant::DotsEarly, _) => &[(cell, Change::Square(OPEN))],
            (_, Kind::Escape) => &[],
            (_, Kind::HanselGretel) if cell == came_from => &[],
            (Mutant::NotErased, _) => &[(cell, Change::Block(true))],
            (Mutant::NotBlocked, _) => &[(cell, Change::Mark(false))],
            (Mutant::WrongCellErased, _) => {
                &[(came_from, Change::Mark(false)), (cell, Change::Block(true))]
            }
            (_, Kind::HanselGretel) => &[(cell, Change::Mark(false)), (cell, Change::Block(true))],
        };
        changes.iter().try_for_each(|&(cell, change)| self.make(cell, change))
    }
}
