//! Which mutants each maze has.

use super::{GoalTest, Looking, Mutant, OnFailure, OnSuccess, Size};
use crate::exercise::maze::Kind;
use crate::exercise::maze::grid::{Direction, Directions, Order};

const BOTH: [bool; 2] = [false, true];

impl Mutant {
    /// The mutants that an assignment's cases must catch, each with the words that follow "a solver that".
    pub fn common(kind: Kind, order: Order) -> Vec<(Self, String)> {
        let orders = Order::all().filter(|&other| other != order);
        let mut all =
            Vec::from_iter(orders.map(|other| (Self::Order(other), format!("tries {other}"))));
        all.extend(
            Direction::ALL
                .map(|way| (Self::NeverTries(way.into()), format!("never tries {}", way.name()))),
        );
        let shared = [
            (Self::Transposed, "swaps rows and columns"),
            (Self::GoalNotMarked, "does not mark the last cell of the trail"),
            (Self::WallStartIgnored, "ignores a blocked start"),
            (Self::Success(OnSuccess::GoesOn { from_goal: true }), "searches on past the way out"),
        ];
        let own = match kind {
            Kind::Escape => [
                (Self::FlagsCleared, "clears explored flags"),
                (Self::OnlyHashIsWall, "takes only # for a wall"),
                (Self::DotsEarly { wipes: true }, "places dots on the way in"),
            ],
            Kind::HanselGretel => {
                all.extend(Direction::ALL.map(|way| {
                    let words = format!("has no bounds check on the {} edge", way.edge());
                    (Self::NoBoundsCheck(way.into(), Looking::InTurn), words)
                }));
                [
                    (Self::NotErased, "does not erase dead ends"),
                    (Self::NotBlocked, "does not block dead ends"),
                    (Self::WrongCellErased, "erases the wrong cell"),
                ]
            }
        };
        all.extend(shared.into_iter().chain(own).map(|(mutant, words)| (mutant, words.to_owned())));
        all
    }

    /// Whether it may leave every trail right, so that only a rule can catch it.
    pub fn may_have_right_output(self) -> bool {
        matches!(
            self,
            Self::NotBlocked | Self::FlagsCleared | Self::DotsEarly { .. } | Self::Success(_)
        )
    }

    /// Every mutant that a student's solver is compared with, except for [`DotsWith`](Self::DotsWith).
    pub fn all(kind: Kind, order: Order) -> Vec<Self> {
        let one_or_all = || Directions::each().filter(|ways| matches!(ways.count(), 1 | 4));
        let mut all = Vec::from_iter(Order::all().filter(|&other| other != order).map(Self::Order));
        all.extend(Directions::each().filter(|ways| ways.count() < 4).map(Self::NeverTries));
        all.extend(Directions::each().map(Self::TightBound));
        all.extend(one_or_all().map(Self::MarksUnread));
        all.extend(one_or_all().map(|ways| Self::Success(OnSuccess::Ignores(ways))));
        for size in [Size::Swapped, Size::RowsTwice, Size::ColumnsTwice] {
            let uses = [(true, true), (true, false), (false, true)];
            all.extend(uses.map(|(in_bounds, in_goal)| Self::Mismeasures {
                size,
                in_bounds,
                in_goal,
            }));
        }
        for so in BOTH {
            all.extend(
                [OnSuccess::GoesOn { from_goal: so }, OnSuccess::ReportsFailure { stays: so }]
                    .map(Self::Success),
            );
            all.push(Self::MarksLate { on_success: true, on_failure: so });
        }
        all.extend([
            Self::Transposed,
            Self::WallsIgnored,
            Self::WallStartIgnored,
            Self::GoalNotMarked,
            Self::NeverMarks,
            Self::Goal(GoalTest::Never),
            Self::Goal(GoalTest::BeforeWall { marks: true }),
            Self::Failure(OnFailure::GivesUp),
        ]);
        all.extend(match kind {
            Kind::HanselGretel => of_forest(order),
            Kind::Escape => of_escape(),
        });
        all
    }

    /// How much it claims of a solver. Of several mutants that fit, those that claim least are taken.
    pub fn claims(self) -> usize {
        match self {
            // Besides the mistake, these claim that the other directions are right.
            Self::MarksUnread(ways) | Self::Success(OnSuccess::Ignores(ways))
                if ways.count() == 1 =>
            {
                2
            }
            Self::NeverTries(ways) | Self::TightBound(ways) | Self::NoBoundsCheck(ways, _) => {
                ways.count()
            }
            _ => 1,
        }
    }

    /// Whether it is likely enough to be tried together with another. All pairs would take too long.
    pub fn may_be_paired(self) -> bool {
        match self {
            Self::WayBack(..) | Self::WallsIgnored => false,
            Self::NoBoundsCheck(ways, looking) => looking == Looking::InTurn && ways.count() != 3,
            _ => self.claims() == 1,
        }
    }
}

fn of_forest(order: Order) -> Vec<Mutant> {
    use Direction::{Down, Right};
    let mut all = vec![
        Mutant::Goal(GoalTest::OneShort),
        Mutant::Goal(GoalTest::BeforeWall { marks: false }),
        Mutant::Failure(OnFailure::Ends),
        Mutant::Success(OnSuccess::GivesUp),
        Mutant::StopsAtStart,
        Mutant::NotErased,
        Mutant::NotBlocked,
        Mutant::WrongCellErased,
        Mutant::StartErased,
    ];
    let edges: [&[Direction]; 3] = [&[Down, Right], &[Down], &[Right]];
    all.extend(edges.map(|edges| Mutant::Goal(GoalTest::AnyOf(edges.iter().copied().collect()))));
    for looking in [Looking::InTurn, Looking::OnArrival, Looking::ForWayBack] {
        all.extend(Directions::each().map(|ways| Mutant::NoBoundsCheck(ways, looking)));
    }
    for gives_up in BOTH {
        all.extend(BOTH.map(|at_start| Mutant::Failure(OnFailure::Circles { gives_up, at_start })));
    }
    all.extend(
        Order::all().filter(|&other| other != order).map(|other| Mutant::WayBack(other, None)),
    );
    all.extend(Direction::ALL.map(|left_out| Mutant::WayBack(order, Some(left_out))));
    all
}

fn of_escape() -> Vec<Mutant> {
    let mut all = vec![
        Mutant::OnlyHashIsWall,
        Mutant::FlagsCleared,
        Mutant::StartNotFlagged,
        Mutant::DotsDeadEnds,
        Mutant::MarksLate { on_success: false, on_failure: true },
        Mutant::Success(OnSuccess::MarksAndGoesOn),
    ];
    all.extend([GoalTest::AllEdges, GoalTest::NotAtStart, GoalTest::BeyondEdge].map(Mutant::Goal));
    let edges = Directions::each().filter(|&edges| edges != Directions::ALL);
    all.extend(edges.map(|edges| Mutant::Goal(GoalTest::AnyOf(edges))));
    for so in BOTH {
        all.extend([
            Mutant::StartNotDotted { unless_exit: so },
            Mutant::DotsEarly { wipes: so },
            Mutant::Failure(OnFailure::Succeeds { marks: so }),
        ]);
    }
    let bounces = [(true, true), (true, false), (false, true)];
    all.extend(
        bounces.map(|(walls, explored)| {
            Mutant::Failure(OnFailure::BouncesSucceed { walls, explored })
        }),
    );
    all
}
