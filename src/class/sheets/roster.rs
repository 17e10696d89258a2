//! `--roster`: everyone who should have handed something in.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::headings::{self, Column, Columns, KNOWN, is_data};
use super::table::Table;
use crate::class::people::{IdKind, Person, fold};
use crate::error::{Result, refuse};
use crate::text::{listed, plain};

/// The roles that are surely no student's, as [`plain`] writes them.
const STAFF: [&str; 13] = [
    "teacher",
    "instructor",
    "professor",
    "lecturer",
    "ta",
    "headta",
    "teachingassistant",
    "tutor",
    "grader",
    "reader",
    "staff",
    "admin",
    "observer",
];

pub struct RosterFile {
    table: Table,
    columns: Columns,
    pub people: Vec<Person>,
    pub staff: Vec<Person>,
}

impl RosterFile {
    pub fn read(path: &Path) -> Result<Self> {
        let mut table = Table::read(path)?;
        table.find_headings(headings::names_a_student, is_data)?;
        if table.headings.is_empty() && is_worksheet(&table) {
            table.find_headings(|_| true, is_data)?;
        }
        let mut columns = if table.headings.is_empty() {
            without_headings(&table)?
        } else {
            Columns::of(&table)?
        };
        if columns.is_moodle() {
            find_by_content(&table, &mut columns);
        }
        table.refuse_wide_rows(columns.all.len(), KNOWN)?;
        let role = table.headings.iter().position(|heading| plain(heading) == "role");
        let (mut people, mut staff) = (Vec::new(), Vec::new());
        for row in &table.rows {
            let person = columns.person(row);
            if let Some(email) = person.get(IdKind::Email).filter(|email| !email.contains('@')) {
                return Err(table.error_at(
                    row.line,
                    &format!("`{email}` is under the heading for email, but is no address"),
                ));
            }
            match person.label() {
                _ if columns.is_canvas_filler(&person) => {}
                "" => {
                    return Err(
                        table.error_at(row.line, &format!("this row names no student. {KNOWN}"))
                    );
                }
                _ if role.is_some_and(|at| is_staff(row.get(at), &columns)) => staff.push(person),
                _ => people.push(person),
            }
        }
        if people.is_empty() {
            let why = if staff.is_empty() { "" } else { ", since no `role` in it is `student`" };
            refuse!("{} names no students{why}", table.name);
        }
        Ok(Self { table, columns, people, staff })
    }

    /// Sentences on how the file was read, where the instructor might not expect it.
    pub fn remarks(&self) -> Vec<String> {
        let staff = listed(&Vec::from_iter(self.staff.iter().map(Person::label)), "and");
        let on_staff = (!staff.is_empty())
            .then(|| format!("Staff in {}, who get no row: {staff}.", self.table.name));
        self.remark_on_columns().into_iter().chain(on_staff).collect()
    }

    fn remark_on_columns(&self) -> Option<String> {
        let name = &self.table.name;
        if self.table.headings.is_empty() {
            let is_list = self.columns.all[0] == Some(Column::Identifier(IdKind::Label));
            let how = if is_list {
                "its first column names the students"
            } else {
                "it was read as Autolab's roster"
            };
            return Some(format!("{name} has no headings, so {how}."));
        }
        let unknown =
            Vec::from_iter(self.unknown_columns().map(|at| self.table.headings[at].as_str()));
        (!unknown.is_empty()).then(|| format!("Not used in {name}: {}.", listed(&unknown, "and")))
    }

    fn unknown_columns(&self) -> impl Iterator<Item = usize> {
        let is_unknown =
            |at: &usize| self.columns.all[*at].is_none() && self.table.column(*at).next().is_some();
        (0..self.columns.all.len()).filter(is_unknown)
    }

    /// Refuses the file if the senders who match nobody are named in a column whose heading is
    /// unknown.
    pub fn refuse_unknown_headings(&self, strangers: &[Person]) -> Result<()> {
        let typed = strangers
            .iter()
            .flat_map(|person| IdKind::TYPED.iter().filter_map(|&id_kind| person.get(id_kind)));
        let names: HashSet<String> =
            typed.flat_map(|name| name.split([' ', '-']).chain([name])).map(fold).collect();
        for at in self.unknown_columns() {
            if let Some((line, cell)) =
                self.table.column(at).find(|(_, cell)| names.contains(&fold(cell)))
            {
                let problem = match self.table.headings.get(at) {
                    Some(heading) => format!("gretel does not know the heading `{heading}`"),
                    None => "its column has no heading".to_owned(),
                };
                let cause =
                    format!("`{cell}` names a student who handed in, but {problem}. {KNOWN}");
                return Err(self.table.error_at(line, &cause));
            }
        }
        Ok(())
    }
}

/// Other platforms have many words for a student, so there only a known role is taken for staff.
fn is_staff(role: &str, columns: &Columns) -> bool {
    match plain(&fold(role)).as_str() {
        "" => false,
        role if columns.is_classroom50 => !role.contains("student"),
        role => STAFF.contains(&role),
    }
}

/// Whether it is Moodle's worksheet, with its headings in a language that gretel does not know.
fn is_worksheet(table: &Table) -> bool {
    let has_headings = table.rows.first().is_some_and(|first| {
        first.width() > 1
            && !first.cells.iter().any(|cell| cell.contains(char::is_numeric) || is_data(cell))
    });
    has_headings && headings::holds_participants(table, 0)
}

/// In any language, a worksheet's second column has the names. If the marking is blind, it has
/// the status instead, which most rows share.
fn find_by_content(table: &Table, columns: &mut Columns) {
    let cells = |at: usize| table.column(at).map(|(_, cell)| cell);
    let is_email =
        |&at: &usize| cells(at).next().is_some() && cells(at).all(|cell| cell.contains('@'));
    let email = (1..columns.all.len()).find(is_email);
    let is_status = table.headings.get(1).is_some_and(|heading| plain(heading) == "status");
    let has_names = !is_status && 2 * cells(1).collect::<HashSet<_>>().len() > table.rows.len();
    for (at, id_kind) in [(email, IdKind::Email), (has_names.then_some(1), IdKind::Name)] {
        let column = Some(Column::Identifier(id_kind));
        if !columns.all.contains(&column)
            && let Some(unknown @ None) = at.and_then(|at| columns.all.get_mut(at))
        {
            *unknown = column;
        }
    }
}

/// Autolab's roster has no headings, and nor has a plain list.
fn without_headings(table: &Table) -> Result<Columns> {
    use Column::{FirstName, Identifier, LastName};
    let width = table.rows.iter().map(|row| row.width()).max().unwrap_or(0).max(1);
    let mut all = vec![None; width];
    let is_email = |at: &usize| table.rows.iter().all(|row| row.get(*at).contains('@'));
    let is_semester = table.column(0).count() < table.rows.len() || {
        let semesters: HashSet<&str> = table.column(0).map(|(_, cell)| cell).collect();
        semesters.len() == 1
    };
    if width >= 4 && is_email(&1) && is_semester {
        all[1..4].copy_from_slice(&[Identifier(IdKind::Email), LastName, FirstName].map(Some));
        return Ok(Columns { all, ..Columns::default() });
    }
    // A first row with no address or number, above rows that have one, is a row of unknown headings.
    if let [first, rest @ ..] = &table.rows[..]
        && !first.cells.iter().any(|cell| is_data(cell))
        && (width > 1 || !rest.is_empty() && rest.iter().all(|row| is_data(row.get(0))))
    {
        return Err(
            table.error_at(first.line, &format!("gretel knows none of these headings. {KNOWN}"))
        );
    }
    all[0] = Some(Identifier(IdKind::Label));
    if let Some(at) = (1..width).find(is_email) {
        all[at] = Some(Identifier(IdKind::Email));
    }
    Ok(Columns { all, ..Columns::default() })
}

/// Makes one person of rows that agree, as when a student is in two sections. Rows with no more
/// than a name stay apart, since they may be namesakes.
pub fn without_repeats(rows: impl IntoIterator<Item = Person>) -> Vec<Person> {
    let mut people: Vec<Person> = Vec::new();
    let mut by_identifier: HashMap<(IdKind, String), usize> = HashMap::new();
    for row in rows {
        let is_label_a_name = row.get(IdKind::Label) == row.get(IdKind::Name);
        let identifies = |id_kind: &IdKind| {
            IdKind::UNIQUE.contains(id_kind)
                || *id_kind == IdKind::Id
                || *id_kind == IdKind::Label && !is_label_a_name
        };
        let keys = Vec::from_iter(
            row.all()
                .filter(|(id_kind, _)| identifies(id_kind))
                .map(|(id_kind, id)| (id_kind, id_kind.key(id))),
        );
        let agrees = |at: &usize| {
            row.all().all(|(id_kind, _)| {
                people[*at].get(id_kind).is_none() || people[*at].shares(&row, id_kind)
            })
        };
        let at = keys
            .iter()
            .filter_map(|key| by_identifier.get(key).copied())
            .find(agrees)
            .unwrap_or(people.len());
        people.resize_with(people.len().max(at + 1), Person::default);
        people[at].learn_from(&row);
        by_identifier.extend(keys.into_iter().map(|key| (key, at)));
    }
    people
}
