//! Which of the two mazes an assignment is, and what every maze must say about itself.
//!
//! Code asks the [`Spec`], or matches on the kind with no catch-all arm. It never compares kinds, so
//! a new maze cannot quietly be taken for one of the others.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::grid::{BadMaze, Cell, Grid, Order, forest_file};
use super::java_main::OutputSlip;
use super::judge::Mutant;
use super::{escape, hansel_gretel};
use crate::contract::{Contract, Names};
use crate::exercise::{Mistake, Rule};

// Both contracts take these names, since students carry habits over from one maze to the other.
pub(super) const SOLVING_METHODS: Names =
    &["take_step", "back_track", "takeStep", "backtrack", "backTrack", "solve", "escapeMaze"];
pub(super) const CHANGING_METHODS: Names =
    &["set_crumb", "block", "set_square", "set_explored", "setSquare", "setExplored"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    HanselGretel,
    Escape,
}

pub(super) struct Spec {
    pub contract: &'static Contract,
    /// Of the rules on the trace, the first in this list that is broken is the one paid for. A new
    /// rule goes last, so that the others keep their places in the JSON.
    pub rules: &'static [Rule],
    /// The handout's order of directions.
    pub order: Order,
    /// What the handout calls the cell where the search ends.
    pub goal: &'static str,
    /// What the handout calls the mark on a cell of the trail.
    pub mark: &'static str,

    /// A cell gets its mark on the way in, and loses it if it is a dead end. If this is false, cells
    /// are flagged on the way in, and marked only once a way out is found.
    pub drops_crumbs: bool,
    /// Each open cell of the border is a goal. If this is false, only the last cell is.
    pub has_exits_on_border: bool,
    /// If this is false, the start is always the first cell.
    pub starts_anywhere: bool,
    /// The characters that the sweep draws walls with, if a maze may have others than `#`.
    pub varied_walls: &'static [char],
    /// The sweep has every maze with no side longer than this.
    pub longest_swept_side: i32,

    pub read: fn(&str, Option<Cell>) -> Result<Grid, BadMaze>,
    pub write: fn(&Grid) -> String,
    /// Writes the `.out` for a picture.
    pub write_out: fn(&Grid, &[char]) -> String,
}

impl Kind {
    pub(super) fn spec(self) -> &'static Spec {
        match self {
            Self::HanselGretel => &hansel_gretel::SPEC,
            Self::Escape => &escape::SPEC,
        }
    }

    pub fn contract(self) -> &'static Contract {
        self.spec().contract
    }

    /// Whether, in some language, a solution's `main` reads the maze and writes the answer.
    pub(super) fn runs_main(self) -> bool {
        self.contract().all_terms().any(|terms| terms.runs_main)
    }

    pub fn rules(self) -> &'static [Rule] {
        self.spec().rules
    }

    /// The mistakes that gretel can name in a solution to this maze.
    pub fn mistakes(self) -> BTreeSet<Mistake> {
        let mutants = Mutant::all(self, self.default_order());
        let mut all = BTreeSet::from_iter(mutants.into_iter().map(Mutant::mistake));
        all.extend([Mistake::FailsOnLargeMazes, Mistake::Slip]);
        all.extend((!self.spec().drops_crumbs).then_some(Mistake::WrongMark));
        if self.runs_main() {
            all.extend(OutputSlip::ALL.map(|slip| slip.diagnosis().id));
            all.insert(Mistake::SearchLeftToMain);
        }
        all
    }

    pub fn default_order(self) -> Order {
        self.spec().order
    }

    /// The kind that a maze file plainly is.
    pub fn of_maze(text: &str) -> Self {
        if forest_file::resembles(text) { Self::HanselGretel } else { Self::Escape }
    }
}
