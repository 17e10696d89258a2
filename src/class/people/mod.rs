//! Who is who: identifiers, and how one person is found among many.

mod directory;
mod person;

pub use directory::Directory;
pub use person::{IdKind, Person, are_alike, fold, is_number, squeezings, words};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Roster {
    pub people: Vec<Person>,
    /// They get no row, and what they hand in is not graded.
    pub staff: Vec<Person>,
    /// These are the people of a results folder of format 1, and may not be the whole class.
    pub is_inherited: bool,
}

impl Roster {
    /// Someone who is listed as both is a student.
    pub fn new(people: Vec<Person>, mut staff: Vec<Person>) -> Self {
        let students = Directory::of(&people);
        staff.retain(|person| students.by_unique_id(person).is_empty());
        Self { people, staff, is_inherited: false }
    }

    /// The students, and then the staff.
    pub fn everyone(&self) -> impl Iterator<Item = &Person> {
        self.people.iter().chain(&self.staff)
    }

    /// Whether it is known to list the whole class.
    pub fn is_complete(&self) -> bool {
        !self.people.is_empty() && !self.is_inherited
    }
}
