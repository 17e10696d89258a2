//! Who is who: identifiers, and how one person is found among many.

mod directory;
mod person;

use serde::{Deserialize, Serialize};

pub use directory::Directory;
pub use person::{IdKind, Person, are_alike, fold, is_number, squeezings, words};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    pub people: Vec<Person>,
    /// These are the people of a results folder of format 1, and may not be the whole class.
    #[serde(default)]
    pub is_inherited: bool,
}

impl Roster {
    /// Whether anyone who is not on it is a stranger.
    pub fn is_complete(&self) -> bool {
        !self.people.is_empty() && !self.is_inherited
    }
}
