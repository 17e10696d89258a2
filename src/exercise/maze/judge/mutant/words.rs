//! What a student is told whose solver does what a mutant does.
//!
//! A message says only how the solver behaves, which is proven. What in the code may cause that
//! belongs in the hint.

use super::{GoalTest, Looking, Mutant, OnFailure, OnSuccess};
use crate::exercise::maze::Kind;
use crate::exercise::maze::grid::{Direction, Directions, Order};
use crate::exercise::{Diagnosis, Mistake};
use crate::text;

impl Mutant {
    pub fn mistake(self) -> Mistake {
        match self {
            Self::Order(_) => Mistake::WrongOrder,
            Self::NeverTries(_) => Mistake::DirectionNeverTried,
            Self::NoBoundsCheck(..) => Mistake::MissingBoundsCheck,
            Self::TightBound(_) => Mistake::BoundTooTight,
            Self::Transposed | Self::Mismeasures { .. } => Mistake::RowsAndColumnsSwapped,
            Self::OnlyHashIsWall => Mistake::OnlyHashIsWall,
            Self::WallsIgnored => Mistake::WallsIgnored,
            Self::WallStartIgnored => Mistake::BlockedStartIgnored,
            Self::Goal(_) => Mistake::WrongGoalTest,
            Self::Success(OnSuccess::GoesOn { .. }) => Mistake::SearchesPastExit,
            Self::Success(_) => Mistake::SuccessLost,
            Self::Failure(OnFailure::GivesUp | OnFailure::Ends) => Mistake::SearchNotResumed,
            Self::Failure(OnFailure::Circles { .. }) => Mistake::CirclesAtDeadEnd,
            Self::Failure(_) => Mistake::FailureTakenForSuccess,
            Self::StopsAtStart => Mistake::StopsAtStart,
            Self::WayBack(..) => Mistake::WrongWayBack,
            Self::NotErased => Mistake::DeadEndsNotErased,
            Self::NotBlocked => Mistake::DeadEndsNotBlocked,
            Self::WrongCellErased => Mistake::WrongCellErased,
            Self::StartErased => Mistake::StartErased,
            Self::NeverMarks => Mistake::CellsNeverMarked,
            Self::MarksLate { .. } => Mistake::MarkedTooLate,
            Self::MarksUnread(_) => Mistake::MarksNotChecked,
            Self::FlagsCleared => Mistake::FlagsCleared,
            Self::StartNotFlagged | Self::StartNotDotted { .. } => Mistake::StartNotMarked,
            Self::GoalNotMarked => Mistake::FinishNotMarked,
            Self::DotsEarly { .. } => Mistake::DotsTooEarly,
            Self::DotsDeadEnds => Mistake::DeadEndsDotted,
            Self::DotsWith(_) => Mistake::WrongMark,
        }
    }

    /// `order` is the assignment's.
    pub fn diagnosis(self, kind: Kind, order: Order) -> Diagnosis {
        Diagnosis::new(self.mistake(), self.message(kind), self.hint(kind, order))
    }

    /// A message that is true of all its mistake's mutants, for when several of them fit.
    pub fn vague_message(self, kind: Kind) -> Option<String> {
        Some(match self.mistake() {
            Mistake::WrongOrder => "You try the directions in another order.".to_owned(),
            Mistake::MissingBoundsCheck => {
                "A bounds check is missing or wrong: you step off an edge.".to_owned()
            }
            Mistake::WrongGoalTest => format!("Your test for {} is wrong.", kind.spec().goal),
            Mistake::SuccessLost => Self::Success(OnSuccess::MarksAndGoesOn).message(kind),
            Mistake::MarksNotChecked => Self::MarksUnread(Directions::ALL).message(kind),
            _ => return None,
        })
    }

    fn message(self, kind: Kind) -> String {
        let spec = kind.spec();
        let (goal, mark) = (spec.goal, spec.mark);
        let marked = if spec.drops_crumbs { "have a crumb" } else { "are flagged as explored" };
        let going = |ways: Directions| match ways {
            Directions::ALL => String::new(),
            _ => format!(" when you go {}", ways.names()),
        };
        let fixed = match self {
            Self::Order(order) => return format!("You try {order}."),
            Self::NeverTries(ways) => return format!("Your search never tries {}.", ways.names()),
            Self::NoBoundsCheck(ways, Looking::ForWayBack) => {
                return format!(
                    "A bounds check is missing or wrong: as you look for the way back, you step off {}.",
                    ways.edges()
                );
            }
            Self::NoBoundsCheck(ways, _) => {
                return format!(
                    "A bounds check is missing or wrong: you step off {}.",
                    ways.edges()
                );
            }
            Self::TightBound(ways) => {
                return format!("You never go {} onto a cell of {}.", ways.names(), ways.edges());
            }
            Self::Goal(test) => return goal_message(test, kind),
            Self::Success(OnSuccess::GoesOn { .. }) => {
                return format!("You search on after reaching {goal}.");
            }
            Self::Success(OnSuccess::GivesUp) => {
                return format!("You backtrack even after {goal} is reached.");
            }
            Self::Success(OnSuccess::Ignores(ways)) => {
                return format!(
                    "The news that {goal} was reached gets lost{}: a caller goes on as if its call had failed.",
                    going(ways)
                );
            }
            Self::Success(_) => {
                return format!(
                    "The news that {goal} was reached gets lost: a caller goes on as if its call had failed."
                );
            }
            Self::WayBack(_, Some(way)) => {
                return format!("From a dead end, you never step back {}.", way.name());
            }
            Self::MarksUnread(ways) => {
                return format!("You step onto cells that {marked} already{}.", going(ways));
            }
            Self::GoalNotMarked => return format!("You leave no {mark} on {goal}."),
            Self::DotsWith(ch) => {
                return format!(
                    "You mark the way out with {}, and not with '.'.",
                    text::name_of(ch)
                );
            }
            Self::Transposed | Self::Mismeasures { .. } => {
                "You have rows and columns swapped somewhere."
            }
            Self::OnlyHashIsWall => "You take # for a wall, but not the other characters.",
            Self::WallsIgnored => "You walk through walls.",
            Self::WallStartIgnored => "You go ahead although the start is a wall.",
            Self::Failure(OnFailure::GivesUp | OnFailure::Ends) => {
                "After a dead end, your search tries no other way."
            }
            Self::Failure(OnFailure::Circles { .. }) => {
                "Your search never gets out of a dead end: its calls go round there without end."
            }
            Self::Failure(OnFailure::BouncesSucceed { .. }) => {
                "A way that is closed counts as a way out."
            }
            Self::Failure(_) => "A dead end counts as a way out.",
            Self::StopsAtStart => {
                "You stop as soon as you are back at START, though it may have another way open."
            }
            Self::WayBack(_, None) => "From a dead end, you step back to the wrong crumb.",
            Self::NotErased => "You leave the crumbs in dead ends.",
            Self::NotBlocked => "You do not block dead ends.",
            Self::WrongCellErased => "You erase the wrong cell's crumb.",
            Self::StartErased => "You erase START's crumb when there is no way out.",
            Self::NeverMarks if spec.drops_crumbs => {
                "You search on from cells without dropping a crumb on them."
            }
            Self::NeverMarks => "You search on from squares without flagging them as explored.",
            Self::MarksLate { .. } => {
                "You mark a cell only after the calls that search on from it."
            }
            Self::FlagsCleared => "You clear explored flags on the way back.",
            Self::StartNotFlagged => {
                "You do not flag the start as explored, so the search comes back to it."
            }
            Self::StartNotDotted { .. } => "You leave no dot on the start.",
            Self::DotsEarly { .. } => "You place dots on the way in.",
            Self::DotsDeadEnds => {
                "On the way back you dot every square, even one that led nowhere."
            }
        };
        fixed.to_owned()
    }

    fn hint(self, kind: Kind, order: Order) -> String {
        let fixed = match self {
            Self::Order(_) => return format!("The order must be {order}."),
            Self::WayBack(..) => {
                return format!(
                    "Look for a crumb beside the dead end in all four directions, in the order {order}."
                );
            }
            Self::NeverTries(_) => {
                "Check that there are four directions, and the condition that guards each."
            }
            Self::NoBoundsCheck(..) => {
                "Make sure that a cell is inside the maze before you ask anything about it."
            }
            Self::TightBound(_) => {
                "A bounds check may be off by one. Row 0, column 0, and the last row and column are all inside the maze."
            }
            Self::Transposed | Self::Mismeasures { .. } => {
                "The row comes first, and is bounded by the number of rows; the column comes second. Check each pair. A maze need not be square."
            }
            Self::OnlyHashIsWall => {
                "Any character can be a wall. Ask instead whether a square is open."
            }
            Self::WallsIgnored => "Ask whether a cell is open before you step onto it.",
            Self::WallStartIgnored => "A blocked start is a base case: nothing is marked at all.",
            Self::Goal(GoalTest::BeforeWall { .. }) => {
                "Test for a wall first, and for the goal after that."
            }
            Self::Goal(_) if kind.spec().has_exits_on_border => {
                "Each open square in row 0, column 0, the last row or the last column is an exit. The last row is the height minus 1."
            }
            Self::Goal(_) => {
                "FINISH is in the last row and in the last column, and the search returns there. The last row is the number of rows minus 1."
            }
            Self::Success(OnSuccess::GoesOn { .. }) => {
                "Once a call reports success, its caller must stop too, and try no other direction."
            }
            Self::Success(_) => {
                "Look at what each recursive call returns. On success, stop trying directions and report success in turn."
            }
            Self::Failure(OnFailure::GivesUp | OnFailure::Ends) => {
                "The search must go on from the cell before the dead end, with the directions that are left there."
            }
            Self::Failure(OnFailure::Circles { .. }) => {
                "Erase and block the dead end, and then go on from the cell before it. A dead end at START ends the search."
            }
            Self::Failure(_) => {
                "Report success only if an exit was reached. Look at each value that you return."
            }
            Self::StopsAtStart => {
                "There is no way out only when START itself is a dead end. Search on from it as from any cell."
            }
            Self::NotErased => {
                "A cell that leads nowhere is not on the trail: erase its crumb as you backtrack."
            }
            Self::NotBlocked => "Without its crumb, a dead end looks new. Make it a wall as well.",
            Self::WrongCellErased => "Erase the dead end that you stand on, and no other cell.",
            Self::StartErased => "Backtracking stops at START, and its crumb stays.",
            Self::NeverMarks | Self::MarksLate { .. } | Self::StartNotFlagged => {
                "Mark each cell before you search on from it, and never step onto a marked one."
            }
            Self::MarksUnread(_) => {
                "The marks are set, but they do not stop the search. Test a cell's mark before you search on from it."
            }
            Self::FlagsCleared => {
                "A square that led nowhere once leads nowhere again: leave its flag set."
            }
            Self::StartNotDotted { .. } => "The way out includes its first square.",
            Self::GoalNotMarked => "The trail includes its last cell. Look at your base case.",
            Self::DotsEarly { .. } | Self::DotsDeadEnds => {
                "Dot a square only once the search from it has found an exit."
            }
            Self::DotsWith(_) => "The output is compared character by character.",
        };
        fixed.to_owned()
    }
}

fn goal_message(test: GoalTest, kind: Kind) -> String {
    match (test, kind) {
        (GoalTest::AnyOf(edges), Kind::Escape) => {
            let missed =
                Directions::from_iter(Direction::ALL.into_iter().filter(|&edge| !edges.has(edge)));
            format!("Your exit test misses {}.", missed.edges())
        }
        (GoalTest::AnyOf(edges), Kind::HanselGretel) => {
            let lines = edges.iter().map(|edge| {
                if edge == Direction::Down { "the last row" } else { "the last column" }
            });
            format!(
                "You take any cell in {} for FINISH.",
                text::listed(&Vec::from_iter(lines), "or")
            )
        }
        (GoalTest::OneShort, _) => {
            "You take the cell diagonally before FINISH for FINISH.".to_owned()
        }
        (GoalTest::BeforeWall { .. }, _) => {
            format!("You take a wall for {}, if it stands in that place.", kind.spec().goal)
        }
        (GoalTest::NotAtStart, _) => {
            "You do not see that a start on the border is an exit.".to_owned()
        }
        (GoalTest::BeyondEdge, _) => {
            "You do not stop on the border, but only beyond it.".to_owned()
        }
        (GoalTest::Never | GoalTest::AllEdges | GoalTest::Right, _) => {
            format!("Your search does not stop when it reaches {}.", kind.spec().goal)
        }
    }
}
