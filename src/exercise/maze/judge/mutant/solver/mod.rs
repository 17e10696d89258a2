//! Runs a [`Plan`] on a maze.

mod look;
mod neighbour;
mod stack;

use super::{GoalTest, Mutant, Plan, Style};
use crate::exercise::maze::grid::{Grid, OPEN};
use crate::exercise::maze::reference::Board;
use crate::exercise::maze::run::{MazeRun, Misuse};
use crate::record::Ending;
use crate::slot::recorder::{Change, Move};

/// Why a built-in solver stops, other than by returning.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    Misuse(Misuse),
    /// It goes round without exploring anything new.
    Circles,
    /// It is about to explore another cell than the one that it was to follow, or one too many.
    Strays,
    /// It is left with no crumb to step back to. The handout does not say what happens then.
    Stranded,
}

/// What a built-in solver did on one maze.
pub struct Outcome<'a> {
    pub board: Board<'a>,
    pub stop: Option<Stop>,
    /// It placed a dot before it had explored a cell that is beside an exit.
    pub has_early_dot: bool,
}

impl Plan<'_> {
    /// This recurses up to twice for each cell, so a large maze needs `with_stack_for`.
    pub fn run(&self, grid: &Grid) -> MazeRun {
        let mut solver = Solver::new(self, grid, None);
        let ending = match solver.solve() {
            Ok(()) | Err(Stop::Stranded) => Ending::Finished,
            Err(Stop::Misuse(misuse)) => misuse.ending(),
            Err(Stop::Circles | Stop::Strays) => Ending::OutOfAccesses,
        };
        MazeRun::new(solver.moves, ending)
    }

    /// Like [`run`](Self::run), but it goes only as far as it explores these very cells.
    pub fn follow<'a>(&self, grid: &'a Grid, explored: &[u32]) -> Outcome<'a> {
        let mut solver = Solver::new(self, grid, Some(explored));
        let stop = solver.solve().err();
        Outcome { board: solver.board, stop, has_early_dot: solver.has_early_dot }
    }
}

struct Solver<'a, 'grid> {
    plan: &'a Plan<'a>,
    grid: &'grid Grid,
    board: Board<'grid>,
    to_follow: Option<&'a [u32]>,
    /// They are kept only if there is nothing to follow.
    moves: Vec<Move>,
    /// How often it has arrived at a cell since it last explored one.
    idle_visits: usize,
    has_exit_in_sight: bool,
    has_early_dot: bool,
}

impl<'a, 'grid> Solver<'a, 'grid> {
    fn new(plan: &'a Plan<'a>, grid: &'grid Grid, to_follow: Option<&'a [u32]>) -> Self {
        Self {
            plan,
            grid,
            board: Board::new(grid),
            to_follow,
            moves: Vec::new(),
            idle_visits: 0,
            has_exit_in_sight: false,
            has_early_dot: false,
        }
    }

    fn solve(&mut self) -> Result<(), Stop> {
        let start = self.grid.start_index();
        if !self.plan.has(Mutant::WallStartIgnored) && !self.looks_open(start)? {
            return Ok(());
        }
        match self.plan.style {
            Style::Stack | Style::Unbounded => self.visit(start, start, 0).map(drop),
            Style::Neighbour { .. } => self.walk(start),
        }
    }

    /// Notes an arrival at the cell, and says whether the solver takes it for the goal.
    fn arrive(&mut self, cell: usize) -> Result<bool, Stop> {
        self.idle_visits += 1;
        if self.idle_visits > 8 * self.grid.size() {
            return Err(Stop::Circles);
        }
        Ok(self.passes_goal_test(cell))
    }

    /// Whether the goal, which the solver has arrived at, goes without its mark.
    fn leaves_goal_bare(&self, cell: usize) -> bool {
        self.plan.has(Mutant::GoalNotMarked)
            || self.plan.goal == (GoalTest::BeforeWall { marks: false }) && !self.grid.is_open(cell)
    }

    fn give_up(&mut self, cell: usize, way_back: usize) -> Result<(), Stop> {
        let plan = self.plan;
        if !self.grid.kind.spec().drops_crumbs {
            if plan.has(Mutant::FlagsCleared) {
                self.make(cell, Change::Mark(false))?;
            }
            if plan.has(Mutant::DotsEarly { wipes: true }) {
                self.make(cell, Change::Square(OPEN))?;
            }
            return if plan.has(Mutant::DotsDeadEnds) { self.dot(cell) } else { Ok(()) };
        }
        if cell == self.grid.start_index() && !plan.has(Mutant::StartErased) {
            return Ok(());
        }
        if !plan.has(Mutant::NotErased) {
            let erased = if plan.has(Mutant::WrongCellErased) { way_back } else { cell };
            self.make(erased, Change::Mark(false))?;
        }
        if plan.has(Mutant::NotBlocked) { Ok(()) } else { self.make(cell, Change::Block(true)) }
    }

    fn dot(&mut self, cell: usize) -> Result<(), Stop> {
        if self.grid.kind.spec().drops_crumbs {
            return Ok(());
        } else if !self.grid.is_open(cell) {
            return Err(Stop::Misuse(Misuse::OnWall(self.grid.cell(cell))));
        }
        let mut seen = self
            .board
            .explored
            .iter()
            .rev()
            .map(|&cell| cell as usize)
            .chain([self.grid.start_index()]);
        self.has_exit_in_sight = self.has_exit_in_sight
            || !self.has_early_dot && seen.any(|cell| self.grid.sees_goal(cell));
        self.has_early_dot |= !self.has_exit_in_sight;
        self.make(cell, Change::Square(self.plan.dot))
    }

    fn make(&mut self, cell: usize, change: Change) -> Result<(), Stop> {
        let made = Move { cell: cell as u32, change, line: 0 };
        if self.board.explores(&made) {
            let done = self.board.explored.len();
            let may_go_on = match self.to_follow {
                Some(cells) => cells.get(done) == Some(&made.cell),
                None => self.moves.len() < 100_000 + 16 * self.grid.size(),
            };
            if !may_go_on {
                return Err(Stop::Strays);
            }
            self.idle_visits = 0;
        }
        self.board.apply(&made);
        self.moves.extend(self.to_follow.is_none().then_some(made));
        Ok(())
    }
}
