//! `--roster`: everyone who should have handed something in.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::headings::{self, Column, Columns, KNOWN, is_data};
use super::table::Table;
use crate::class::people::{IdKind, Person, fold};
use crate::error::{Error, Result};
use crate::text::listed;

pub struct RosterFile {
    table: Table,
    columns: Columns,
    pub people: Vec<Person>,
}

impl RosterFile {
    pub fn read(path: &Path) -> Result<Self> {
        let mut table = Table::read(path)?;
        table.find_headings(headings::names_a_student, is_data)?;
        let columns = if table.headings.is_empty() {
            without_headings(&table)?
        } else {
            Columns::of(&table)?
        };
        table.refuse_wide_rows(columns.all.len(), KNOWN)?;
        let mut people = Vec::new();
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
                _ => people.push(person),
            }
        }
        if people.is_empty() {
            return Err(Error::Input(format!("{} names no students", table.name)));
        }
        Ok(Self { table, columns, people })
    }

    /// A sentence on how the file was read, if the instructor might not expect it.
    pub fn remark(&self) -> Option<String> {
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
        return Ok(Columns { all, is_canvas: false });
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
    Ok(Columns { all, is_canvas: false })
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
