//! The two assignments, and what sets them apart.

use serde::{Deserialize, Serialize};

use super::Direction::{Down, Left, Right, Up};
use super::{BadMaze, Cell, Grid, Order, escape_file, forest_file};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    HanselGretel,
    Escape,
}

pub struct Spec {
    pub name: &'static str,
    pub title: &'static str,
    pub order: Order,
    /// What the assignment calls the cell where the search ends.
    pub goal: &'static str,
    /// What it leaves on the trail.
    pub mark: &'static str,
    pub read: fn(&str, Option<Cell>) -> Result<Grid, BadMaze>,
    pub write: fn(&Grid) -> String,
    /// Writes the `.out` of a picture: the squares, with a dot on each one of the trail.
    pub write_out: fn(&Grid, &[char]) -> String,
}

const HANSEL_GRETEL: Spec = Spec {
    name: "hansel-gretel",
    title: "Hansel and Gretel",
    order: Order([Right, Left, Down, Up]),
    goal: "FINISH",
    mark: "crumb",
    read: forest_file::read,
    write: forest_file::write,
    write_out: forest_file::write_out,
};

const ESCAPE: Spec = Spec {
    name: "escape",
    title: "Escape",
    order: Order([Up, Down, Left, Right]),
    goal: "the exit",
    mark: "dot",
    read: escape_file::read,
    write: escape_file::write,
    write_out: escape_file::write_out,
};

impl Kind {
    pub const ALL: [Self; 2] = [Self::HanselGretel, Self::Escape];

    pub fn spec(self) -> &'static Spec {
        match self {
            Self::HanselGretel => &HANSEL_GRETEL,
            Self::Escape => &ESCAPE,
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.spec().name == name)
    }

    /// What a maze file plainly is.
    pub fn of_maze(text: &str) -> Self {
        if forest_file::resembles(text) { Self::HanselGretel } else { Self::Escape }
    }
}
