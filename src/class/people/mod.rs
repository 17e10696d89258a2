//! Who is who: identifiers, and how one person is found among many.

mod directory;
mod person;

pub use directory::Directory;
pub use person::{IdKind, Person, are_alike, fold, is_number, squeezings, words};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Roster {
    pub people: Vec<Person>,
    /// These are the people of a results folder of format 1, and may not be the whole class.
    pub is_inherited: bool,
}

impl Roster {
    /// Whether it is known to list the whole class.
    pub fn is_complete(&self) -> bool {
        !self.people.is_empty() && !self.is_inherited
    }
}
