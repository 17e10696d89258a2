//! Mutants: the mistakes that gretel can make on purpose. They test an assignment's cases, and they
//! prove a diagnosis by doing just what a student's solver does.

mod lists;
mod plan;
mod solver;
mod words;

pub use plan::{Plan, Style};
pub use solver::Stop;

use crate::exercise::maze::grid::{Direction, Directions, Order};

/// One way in which a solver departs from the reference. Code that differs a little can behave
/// quite differently, so one mistake may have several mutants.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mutant {
    Order(Order),
    NeverTries(Directions),
    NoBoundsCheck(Directions, Looking),
    /// It never steps onto the outermost row or column in these directions.
    TightBound(Directions),
    /// It reads (column, row) for (row, column).
    Transposed,
    Mismeasures {
        size: Size,
        in_bounds: bool,
        in_goal: bool,
    },
    OnlyHashIsWall,
    WallsIgnored,
    WallStartIgnored,
    Goal(GoalTest),
    Success(OnSuccess),
    Failure(OnFailure),
    StopsAtStart,
    /// It looks for a crumb to step back to in this order, and never in the direction left out.
    WayBack(Order, Option<Direction>),
    NotErased,
    NotBlocked,
    WrongCellErased,
    StartErased,
    NeverMarks,
    MarksLate {
        on_success: bool,
        on_failure: bool,
    },
    MarksUnread(Directions),
    FlagsCleared,
    StartNotFlagged,
    StartNotDotted {
        unless_exit: bool,
    },
    GoalNotMarked,
    DotsEarly {
        wipes: bool,
    },
    DotsDeadEnds,
    DotsWith(char),
}

impl Mutant {
    /// Whether it changes what a solver takes for a neighbour that is inside the maze, open and new.
    fn changes_sight(self) -> bool {
        use Mutant::*;
        matches!(
            self,
            NeverTries(_)
                | TightBound(_)
                | Transposed
                | Mismeasures { .. }
                | OnlyHashIsWall
                | WallsIgnored
                | MarksUnread(_)
                | Goal(GoalTest::BeforeWall { .. })
        )
    }
}

/// When a solver looks at a neighbour.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Looking {
    #[default]
    InTurn,
    /// At all four, before it tries any.
    OnArrival,
    ForWayBack,
}

/// What a solver takes the numbers of rows and of columns to be.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Size {
    #[default]
    Right,
    Swapped,
    RowsTwice,
    ColumnsTwice,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum GoalTest {
    #[default]
    Right,
    /// Any cell on one of these edges passes.
    AnyOf(Directions),
    /// A cell must be on every edge at once.
    AllEdges,
    Never,
    /// It is a row and a column short of FINISH.
    OneShort,
    /// It is made before the test for a wall.
    BeforeWall {
        marks: bool,
    },
    /// The start is never tested.
    NotAtStart,
    /// Only a step out of the grid passes.
    BeyondEdge,
}

/// What a call does when one that it made has reached the goal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum OnSuccess {
    #[default]
    Right,
    /// It tries its other directions too, and then reports success.
    GoesOn { from_goal: bool },
    /// In these directions, it takes no notice.
    Ignores(Directions),
    /// It tries no more, but reports failure. Its cell may stay on the trail or not.
    ReportsFailure { stays: bool },
    /// It reports success, but gives up its cell as a dead end.
    GivesUp,
    /// Its cell stays on the trail, but it tries on, and reports failure.
    MarksAndGoesOn,
}

/// What a call does when a way leads nowhere.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum OnFailure {
    #[default]
    Right,
    /// It tries no other direction, and gives up its own cell too.
    GivesUp,
    /// The dead end is given up, and the search ends there.
    Ends,
    /// The dead end reports success. It may mark itself or not.
    Succeeds { marks: bool },
    /// A wall, or an explored cell, reports success.
    BouncesSucceed { walls: bool, explored: bool },
    /// The calls go round at the dead end, which may have been given up first.
    Circles { gives_up: bool, at_start: bool },
}
