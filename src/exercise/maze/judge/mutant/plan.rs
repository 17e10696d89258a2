//! A built-in solver, as the choices that it makes.

use super::{GoalTest, Looking, Mutant, OnFailure, OnSuccess, Size};
use crate::exercise::maze::grid::{Direction, Directions, Order};
use crate::exercise::maze::{Backtrack, Kind};

/// Ways of writing a solver that are all right, but that make one mistake behave differently.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// A dead end returns to its caller.
    Stack,
    /// A dead end steps to the first crumb beside it, in the handout's order or in the solver's own.
    Neighbour { in_own_order: bool },
    /// As `Stack`, with no test of the bounds. Escape needs none, since it ends on the border.
    Unbounded,
}

impl Style {
    pub fn all(kind: Kind, backtrack: Backtrack) -> &'static [Self] {
        const FOREST: [Style; 3] = [
            Style::Stack,
            Style::Neighbour { in_own_order: true },
            Style::Neighbour { in_own_order: false },
        ];
        match (kind, backtrack) {
            (Kind::Escape, _) => &[Self::Unbounded, Self::Stack],
            (Kind::HanselGretel, Backtrack::Either) => &FOREST,
            (Kind::HanselGretel, Backtrack::Stack) => &FOREST[..1],
            (Kind::HanselGretel, Backtrack::Neighbour) => &FOREST[1..],
        }
    }
}

/// The choices that have values are worked out once. The solver asks [`has`](Self::has) for the rest.
pub struct Plan<'a> {
    mutants: &'a [Mutant],
    pub(super) style: Style,
    pub(super) order: Order,
    pub(super) never_tries: Directions,
    pub(super) unchecked: (Directions, Looking),
    pub(super) tight: Directions,
    pub(super) unread: Directions,
    pub(super) size_in_bounds: Size,
    pub(super) size_in_goal: Size,
    pub(super) goal: GoalTest,
    pub(super) on_success: OnSuccess,
    pub(super) on_failure: OnFailure,
    pub(super) way_back: (Order, Option<Direction>),
    /// Whether a cell is marked on the way in, after a success, and after a failure.
    pub(super) marks: [bool; 3],
    pub(super) dot: char,
    /// No mutant changes how it sees a neighbour, which lets it look much faster.
    pub(super) sees_plainly: bool,
}

impl<'a> Plan<'a> {
    /// A solver that searches in `order`, but for the mutants.
    pub fn new(order: Order, style: Style, mutants: &'a [Mutant]) -> Self {
        let mut plan = Self {
            mutants,
            style,
            order,
            never_tries: Directions::default(),
            unchecked: Default::default(),
            tight: Directions::default(),
            unread: Directions::default(),
            size_in_bounds: Size::Right,
            size_in_goal: Size::Right,
            goal: GoalTest::Right,
            on_success: OnSuccess::Right,
            on_failure: OnFailure::Right,
            way_back: (order, None),
            marks: [true, false, false],
            dot: '.',
            sees_plainly: !mutants.iter().any(|mutant| mutant.changes_sight()),
        };
        if style == Style::Unbounded {
            plan.unchecked.0 = Directions::ALL;
        }
        mutants.iter().for_each(|&mutant| plan.apply(mutant));
        plan
    }

    /// The plainest solver that has this mutant.
    pub fn of(order: Order, mutant: &'a Mutant) -> Self {
        Self::new(order, Style::Stack, std::slice::from_ref(mutant))
    }

    pub fn has(&self, mutant: Mutant) -> bool {
        self.mutants.contains(&mutant)
    }

    fn apply(&mut self, mutant: Mutant) {
        match mutant {
            Mutant::Order(order) => {
                self.order = order;
                if self.style == (Style::Neighbour { in_own_order: true }) {
                    self.way_back.0 = order;
                }
            }
            Mutant::NeverTries(ways) => self.never_tries = ways,
            Mutant::NoBoundsCheck(ways, looking) => self.unchecked = (ways, looking),
            Mutant::TightBound(ways) => self.tight = ways,
            Mutant::MarksUnread(ways) => self.unread = ways,
            Mutant::Mismeasures { size, in_bounds, in_goal } => {
                self.size_in_bounds = if in_bounds { size } else { Size::Right };
                self.size_in_goal = if in_goal { size } else { Size::Right };
            }
            Mutant::Goal(test) => self.goal = test,
            Mutant::Success(habit) => self.on_success = habit,
            Mutant::Failure(habit) => self.on_failure = habit,
            Mutant::WayBack(order, left_out) => self.way_back = (order, left_out),
            Mutant::NeverMarks => self.marks = [false; 3],
            Mutant::MarksLate { on_success, on_failure } => {
                self.marks = [false, on_success, on_failure]
            }
            Mutant::DotsWith(dot) => self.dot = dot,
            _ => {}
        }
    }
}
