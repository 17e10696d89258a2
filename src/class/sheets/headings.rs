//! The columns that say who someone is, under the headings that the platforms give them.

use super::table::{Row, Table, plain};
use crate::class::layout::participant;
use crate::class::people::{Person, System, is_number};
use crate::error::Result;

pub const KNOWN: &str = "The headings that name a student are: student, name, first name, last name, email, \
    login, student number, Canvas ID, id, GitHub username and group";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Column {
    Identifier(System),
    FirstName,
    LastName,
    /// One that a platform's export has, and that says nothing that gretel needs.
    Unneeded,
}

pub fn column(heading: &str) -> Option<Column> {
    Some(Column::Identifier(match plain(heading).as_str() {
        "student" | "students" | "identifier" | "rosteridentifier" => System::Label,
        "name" | "fullname" | "studentname" => System::Name,
        "email" | "emailaddress" | "mail" => System::Email,
        "login" | "loginid" | "sisloginid" | "username" | "user" | "netid" => System::Login,
        "studentnumber" | "studentid" | "sid" | "idnumber" | "sisuserid" | "orgdefinedid" => {
            System::Number
        }
        "canvasid" | "canvasuserid" => System::Canvas,
        "id" | "userid" => System::Id,
        "github" | "githubusername" | "githubname" => System::Github,
        "group" | "groupname" | "team" => System::Group,
        "firstname" | "givenname" => return Some(Column::FirstName),
        "lastname" | "surname" | "familyname" => return Some(Column::LastName),
        "section" | "sections" | "semester" | "course" | "role" | "githubid" | "integrationid"
        | "rootaccount" | "lastaccess" | "availability" | "endoflineindicator" => {
            return Some(Column::Unneeded);
        }
        _ => return None,
    }))
}

pub fn names_a_student(heading: &str) -> bool {
    !matches!(column(heading), None | Some(Column::Unneeded | Column::Identifier(System::Group)))
}

/// Whether a cell is an address or a number, which no heading is.
pub fn is_data(cell: &str) -> bool {
    cell.contains('@') || is_number(cell)
}

/// What each column of a table holds; `None` where the heading is unknown.
pub struct Columns {
    pub all: Vec<Option<Column>>,
    /// The table is a gradebook from Canvas.
    pub is_canvas: bool,
}

impl Columns {
    pub fn of(table: &Table) -> Result<Self> {
        let has = |wanted: &str| table.headings.iter().any(|heading| plain(heading) == wanted);
        let has_sis = has("sisuserid") || has("sisloginid");
        let is_canvas = has_sis || table.headings.iter().take(3).eq(["Student", "ID", "Section"]);
        let mut all = Vec::from_iter(table.headings.iter().map(|heading| column(heading)));
        // A worksheet's first column has another heading in each language, and in some it is `ID`.
        let is_other = matches!(all.first(), Some(None | Some(Column::Identifier(System::Id))));
        let identifier = table.headings.iter().position(|heading| plain(heading) == "identifier");
        let at = identifier.filter(|_| !has("githubusername")).or(is_other.then_some(0));
        if let Some(at) = at.filter(|&at| holds_participants(table, at)) {
            all[at] = Some(Column::Identifier(System::Moodle));
        }
        let same_cells =
            |one: usize, other: usize| table.rows.iter().all(|row| row.get(one) == row.get(other));
        let named = Vec::from_iter(
            (0..all.len()).filter(|&at| !matches!(all[at], None | Some(Column::Unneeded))),
        );
        for (place, &at) in named.iter().enumerate() {
            if let Some(&other) = named[..place]
                .iter()
                .find(|&&other| all[other] == all[at] && !same_cells(other, at))
            {
                let (one, other) = (&table.headings[other], &table.headings[at]);
                let line = table.rows.first().map_or(1, |row| row.line - 1);
                let cause =
                    format!("`{one}` and `{other}` mean the same to gretel, so keep just one");
                return Err(table.fault(line, &format!("{cause}. {KNOWN}")));
            }
        }
        Ok(Self { all, is_canvas })
    }

    pub fn person(&self, row: &Row) -> Person {
        let cell = |wanted: Column| {
            let at = self.all.iter().position(|column| *column == Some(wanted));
            at.map(|at| row.get(at)).filter(|cell| is_filled(cell)).unwrap_or_default()
        };
        let mut person = Person::default();
        for system in self.all.iter().flatten().filter_map(|column| {
            if let Column::Identifier(system) = column { Some(*system) } else { None }
        }) {
            let text = cell(Column::Identifier(system));
            match system {
                System::Moodle => person.learn(system, participant(text).map_or("", |(_, id)| id)),
                // Brightspace puts a `#` before these.
                System::Login => person.learn(system, text.trim_start_matches('#')),
                System::Number => person.learn(system, whole(text.trim_start_matches('#'))),
                System::Canvas | System::Id => person.learn(system, whole(text)),
                _ => person.learn(system, text),
            }
        }
        let (first, last) = (cell(Column::FirstName), cell(Column::LastName));
        // Beside a first name and no last name, `name` is the surname.
        if !first.is_empty() && !self.all.contains(&Some(Column::LastName)) {
            let name = person.first_of(&[System::Name]).to_owned();
            if !name.contains(first) {
                person.forget(System::Name);
                person.learn(System::Name, &format!("{first} {name}"));
            }
        }
        person.learn(System::Name, &format!("{first} {last}"));
        let label = cell(Column::Identifier(System::Label));
        if label.contains('@') {
            person.learn(System::Email, label);
        } else if self.is_canvas || label.contains([' ', ',']) {
            person.learn(System::Name, label);
        }
        if self.is_canvas {
            let id = person.first_of(&[System::Id]).to_owned();
            person.learn(System::Canvas, &id);
        }
        person
    }

    /// A gradebook from Canvas has rows under its headings that are not students.
    pub fn is_canvas_s_own(&self, person: &Person) -> bool {
        self.is_canvas
            && person.id().is_empty()
            && ["", "Points Possible"].contains(&person.label())
    }
}

fn is_filled(cell: &str) -> bool {
    !["", "n/a", "null", "#n/a"].contains(&cell.to_lowercase().as_str())
        && cell.contains(char::is_alphanumeric)
}

/// An ID without the `.0` that a spreadsheet or a data tool may give a whole number.
fn whole(id: &str) -> &str {
    let digits = id.trim_end_matches('0').strip_suffix('.');
    digits.filter(|digits| is_number(digits)).unwrap_or(id)
}

/// Whether most cells of the column are one word and an ID, as in Moodle's worksheet.
fn holds_participants(table: &Table, column: usize) -> bool {
    let words = || table.column(column).filter_map(|(_, cell)| Some(participant(cell)?.0));
    // An account such as `student1` or `S123` has that form too.
    let is_word = |word: &&str| {
        !word.starts_with(char::is_lowercase) && (word.ends_with(' ') || word.len() > 8)
    };
    let count = |first: &str| words().filter(|word| *word == first).count();
    words().next().filter(is_word).is_some_and(|first| count(first) * 2 > table.rows.len())
}
