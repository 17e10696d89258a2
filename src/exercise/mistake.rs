use serde::{Deserialize, Serialize};
use strum::Display;

use crate::points::Points;

/// The names are published, in `gretel.toml` and in results. `docs/rules.md` says what each means.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Mistake {
    WrongOrder,
    DirectionNeverTried,
    MissingBoundsCheck,
    BoundTooTight,
    RowsAndColumnsSwapped,
    OnlyHashIsWall,
    WallsIgnored,
    BlockedStartIgnored,
    WrongGoalTest,
    SearchesPastExit,
    SuccessLost,
    FailureTakenForSuccess,
    SearchNotResumed,
    StopsAtStart,
    CirclesAtDeadEnd,
    WrongWayBack,
    DeadEndsNotErased,
    DeadEndsNotBlocked,
    WrongCellErased,
    StartErased,
    CellsNeverMarked,
    MarksNotChecked,
    MarkedTooLate,
    FlagsCleared,
    StartNotMarked,
    FinishNotMarked,
    DotsTooEarly,
    DeadEndsDotted,
    WrongMark,
    OutputMisplaced,
    OutputMissing,
    WrongArrayWritten,
    WrongOutputFormat,
    FailsOnLargeMazes,
    SearchLeftToMain,
    BaseCaseNeverReached,
    ArgumentDoesNotShrink,
    RepeatedCalls,
    TooDeep,
    FailsOnLargeInputs,
    Slip,
    WrongBaseCase,
    IntegerOverflow,
    MissingThrow,
    NoAttempt,
    Unexplained,
}

impl Mistake {
    /// Those that have a price in an assignment of functions.
    pub const OF_FUNCTIONS: [Self; 6] = [
        Self::Slip,
        Self::WrongBaseCase,
        Self::IntegerOverflow,
        Self::MissingThrow,
        Self::Unexplained,
        Self::NoAttempt,
    ];

    /// Whether its price is the least that it costs, and not the most.
    pub fn costs_at_least(self) -> bool {
        matches!(self, Self::NoAttempt | Self::Unexplained)
    }

    /// Out of 40 points. In a maze, leaving out the task itself has no price.
    pub fn default_price(self) -> Option<Points> {
        use Mistake::*;
        Some(Points::whole(match self {
            BoundTooTight
            | RowsAndColumnsSwapped
            | OnlyHashIsWall
            | BlockedStartIgnored
            | StopsAtStart
            | StartErased
            | StartNotMarked
            | FinishNotMarked
            | WrongMark
            | OutputMisplaced
            | WrongArrayWritten
            | WrongOutputFormat => 6,
            FailsOnLargeMazes | Slip | WrongBaseCase | IntegerOverflow | MissingThrow => 8,
            Unexplained => 16,
            NoAttempt => 40,
            WrongOrder
            | DirectionNeverTried
            | MissingBoundsCheck
            | WrongGoalTest
            | SearchesPastExit
            | SuccessLost
            | FailureTakenForSuccess
            | SearchNotResumed
            | CirclesAtDeadEnd
            | WrongWayBack
            | DeadEndsNotErased
            | DeadEndsNotBlocked
            | WrongCellErased
            | MarksNotChecked
            | MarkedTooLate
            | FlagsCleared
            | DotsTooEarly
            | DeadEndsDotted
            | OutputMissing => 10,
            WallsIgnored | CellsNeverMarked | SearchLeftToMain => return None,
            // These are named from one run, which cannot show that they explain every failure.
            BaseCaseNeverReached
            | ArgumentDoesNotShrink
            | RepeatedCalls
            | TooDeep
            | FailsOnLargeInputs => return None,
        }))
    }
}
