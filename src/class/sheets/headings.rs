//! The columns that say who someone is, under the headings that the platforms give them.

use super::table::{CsvRow, Table};
use crate::class::layout::participant;
use crate::class::people::{IdKind, Person, is_number};
use crate::error::Result;
use crate::text::plain;

pub const KNOWN: &str = "The headings that name a student are: student, name, first name, last name, email, \
    login, student number, Canvas ID, id, GitHub username and group";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Column {
    Identifier(IdKind),
    FirstName,
    LastName,
    /// One that a platform's export has, and that says nothing that gretel needs.
    Unneeded,
}

pub fn column(heading: &str) -> Option<Column> {
    Some(Column::Identifier(match plain(heading).as_str() {
        "student" | "students" | "identifier" | "rosteridentifier" => IdKind::Label,
        "name" | "fullname" | "studentname" => IdKind::Name,
        "email" | "emailaddress" | "mail" => IdKind::Email,
        "login" | "loginid" | "sisloginid" | "username" | "user" | "netid" => IdKind::Login,
        "studentnumber" | "studentid" | "sid" | "idnumber" | "sisuserid" | "orgdefinedid" => {
            IdKind::Number
        }
        "canvasid" | "canvasuserid" => IdKind::Canvas,
        "id" | "userid" => IdKind::Id,
        "github" | "githubusername" | "githubname" => IdKind::Github,
        "group" | "groupname" | "team" => IdKind::Group,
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
    !matches!(column(heading), None | Some(Column::Unneeded | Column::Identifier(IdKind::Group)))
}

/// Whether a cell is an address or a number, which no heading is.
pub fn is_data(cell: &str) -> bool {
    cell.contains('@') || is_number(cell)
}

/// What each column of a table holds; `None` where the heading is unknown.
#[derive(Default)]
pub struct Columns {
    pub all: Vec<Option<Column>>,
    /// The table is a gradebook from Canvas.
    pub is_canvas: bool,
    /// The table is a roster from Classroom 50, whose `username` is a GitHub name.
    pub is_classroom50: bool,
}

impl Columns {
    pub fn of(table: &Table) -> Result<Self> {
        let has = |wanted: &str| table.headings.iter().any(|heading| plain(heading) == wanted);
        let has_sis = has("sisuserid") || has("sisloginid");
        let is_canvas = has_sis || table.headings.iter().take(3).eq(["Student", "ID", "Section"]);
        let mut all = Vec::from_iter(table.headings.iter().map(|heading| column(heading)));
        // A worksheet's first column has another heading in each language, and in some it is `ID`.
        let is_other = matches!(all.first(), Some(None | Some(Column::Identifier(IdKind::Id))));
        let identifier = table.headings.iter().position(|heading| plain(heading) == "identifier");
        let at = identifier.filter(|_| !has("githubusername")).or(is_other.then_some(0));
        if let Some(at) = at.filter(|&at| holds_participants(table, at)) {
            all[at] = Some(Column::Identifier(IdKind::Moodle));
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
                return Err(table.error_at(line, &format!("{cause}. {KNOWN}")));
            }
        }
        let is_classroom50 = has("githubid") && has("username") && !has("githubusername");
        Ok(Self { all, is_canvas, is_classroom50 })
    }

    pub fn is_moodle(&self) -> bool {
        self.all.contains(&Some(Column::Identifier(IdKind::Moodle)))
    }

    pub fn person(&self, row: &CsvRow) -> Person {
        let cell = |wanted: Column| {
            let at = self.all.iter().position(|column| *column == Some(wanted));
            at.map(|at| row.get(at)).filter(|cell| is_filled(cell)).unwrap_or_default()
        };
        let mut person = Person::default();
        for id_kind in self.all.iter().flatten().filter_map(|column| {
            if let Column::Identifier(id_kind) = column { Some(*id_kind) } else { None }
        }) {
            let text = cell(Column::Identifier(id_kind));
            match id_kind {
                IdKind::Moodle => person.learn(id_kind, participant(text).map_or("", |(_, id)| id)),
                // Brightspace puts a `#` before these.
                IdKind::Login => person.learn(id_kind, text.trim_start_matches('#')),
                IdKind::Number => person.learn(id_kind, whole(text.trim_start_matches('#'))),
                IdKind::Canvas | IdKind::Id => person.learn(id_kind, whole(text)),
                _ => person.learn(id_kind, text),
            }
        }
        let (first, last) = (cell(Column::FirstName), cell(Column::LastName));
        // Beside a first name and no last name, `name` is the surname.
        if !first.is_empty() && !self.all.contains(&Some(Column::LastName)) {
            let name = person.first_of(&[IdKind::Name]).to_owned();
            if !name.contains(first) {
                person.forget(IdKind::Name);
                person.learn(IdKind::Name, &format!("{first} {name}"));
            }
        }
        person.learn(IdKind::Name, &format!("{first} {last}"));
        let label = cell(Column::Identifier(IdKind::Label));
        if label.contains('@') {
            person.learn(IdKind::Email, label);
        } else if self.is_canvas || label.contains([' ', ',']) {
            person.learn(IdKind::Name, label);
        }
        if self.is_classroom50 {
            person.learn(IdKind::Github, cell(Column::Identifier(IdKind::Login)));
        }
        if self.is_canvas {
            let id = person.first_of(&[IdKind::Id]).to_owned();
            person.learn(IdKind::Canvas, &id);
        }
        person
    }

    /// A gradebook from Canvas has rows under its headings that are not students.
    pub fn is_canvas_filler(&self, person: &Person) -> bool {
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
pub fn whole(id: &str) -> &str {
    let digits = id.trim_end_matches('0').strip_suffix('.');
    digits.filter(|digits| is_number(digits)).unwrap_or(id)
}

/// Whether most cells of the column are one word and an ID, as in Moodle's worksheet.
pub fn holds_participants(table: &Table, column: usize) -> bool {
    let words = || table.column(column).filter_map(|(_, cell)| Some(participant(cell)?.0));
    // Some languages put no space after the word, as in `Peserta2`. Accounts such as `jdoe1`,
    // `STU123` and `Student1` have that form too.
    let is_word = |word: &&str| {
        let is_all_capitals = word.is_ascii() && !word.contains(char::is_lowercase);
        let is_account = word.len() < 5 || is_all_capitals || *word == "Student";
        !word.starts_with(char::is_lowercase)
            && (word.ends_with(char::is_whitespace) || !is_account)
    };
    let count = |first: &str| words().filter(|word| *word == first).count();
    words().next().filter(is_word).is_some_and(|first| count(first) * 2 > table.rows.len())
}
