//! `--fill`: a platform's own sheet, with one column filled in.

use std::path::Path;

use super::headings::{self, Column, Columns, KNOWN};
use super::table::{CsvRow, Table};
use crate::class::derive::Student;
use crate::class::people::{Directory, IdKind, Person, are_alike, fold};
use crate::class::tables::StudentRow;
use crate::error::{Error, Result};
use crate::text::listed;

const ADVICE: &str = "a --roster can settle it";

pub struct GradeSheet {
    table: Table,
    columns: Columns,
    column: usize,
}

pub struct Filled {
    pub bytes: Vec<u8>,
    pub count: usize,
    /// What was left out, and why.
    pub remarks: Vec<String>,
}

impl GradeSheet {
    pub fn read(path: &Path, column: &str) -> Result<Self> {
        let mut table = Table::read(path)?;
        let wanted = fold(column);
        // Platforms add to an assignment's name, as in `Lab 5 (4711)` or `Lab 5 Points Grade <…>`.
        let begins_so = |heading: &str| {
            fold(heading)
                .strip_prefix(&wanted)
                .is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
        };
        let is_heading = |cell: &str| begins_so(cell) || headings::names_a_student(cell);
        table.find_headings(is_heading, headings::is_data)?;
        let with = |fits: &dyn Fn(&str) -> bool| {
            Vec::from_iter((0..table.headings.len()).filter(|&at| fits(&table.headings[at])))
        };
        let exact = with(&|heading| fold(heading) == wanted);
        let found = if exact.is_empty() { with(&begins_so) } else { exact };
        let columns = Columns::of(&table)?;
        let name = &table.name;
        let cause = match found[..] {
            [at] if columns.all[at].is_some() => format!(
                "`{column}` in {name} describes the students; name the column for the scores"
            ),
            [_] if !columns.all.iter().flatten().any(|column| *column != Column::Unneeded) => {
                format!("no column of {name} says who the students are. {KNOWN}")
            }
            [at] => {
                table.refuse_wide_rows(
                    table.headings.len(),
                    "Give the sheet as the platform wrote it",
                )?;
                return Ok(Self { table, columns, column: at });
            }
            [] if table.headings.is_empty() && table.rows.is_empty() => format!("{name} is empty"),
            [] => {
                let first =
                    table.rows.first().map(|row| &row.cells).filter(|_| table.headings.is_empty());
                format!(
                    "{name} has no column `{column}`; it has: {}",
                    first.unwrap_or(&table.headings).join(", ")
                )
            }
            _ => {
                let headings = Vec::from_iter(found.iter().map(|&at| table.headings[at].as_str()));
                format!("`{column}` could be several columns of {name}: {}", headings.join(", "))
            }
        };
        Err(Error::Input(crate::text::shorten(&cause, 2000)))
    }

    /// The file as it was given.
    pub fn bytes(&self) -> Vec<u8> {
        self.table.bytes_with(self.column, [])
    }

    /// `rows` has one row for each of the `students`. `bare_id_kind` is what a column headed just
    /// `id` holds.
    pub fn fill(
        &self,
        students: &[Student<'_>],
        rows: &[StudentRow],
        bare_id_kind: Option<IdKind>,
    ) -> Filled {
        let (lines, people) = self.people(bare_id_kind);
        let directory = Directory::of(&people);
        let mut claims: Vec<Vec<&StudentRow>> = vec![Vec::new(); lines.len()];
        let mut left_out = Vec::new();
        for (student, row) in students.iter().zip(rows) {
            let mut found = directory.find(&student.person);
            found.retain(|&at| !is_someone_else(lines[at], &people[at], &student.person));
            match found[..] {
                [at] => claims[at].push(row),
                _ if row.exported().is_none() => {}
                [] => {
                    left_out.push(format!("{} has a score, but no row in the sheet", row.student))
                }
                _ => {
                    let numbers =
                        Vec::from_iter(found.iter().map(|&at| lines[at].line.to_string()));
                    left_out.push(format!(
                        "{} could be on line {}; {ADVICE}",
                        row.student,
                        listed(&numbers, "or")
                    ));
                }
            }
        }
        let (mut cells, mut remarks) = (Vec::new(), Vec::new());
        for ((line, person), claims) in lines.into_iter().zip(&people).zip(claims) {
            let (cell, remark) = self.cell_and_remark(&claims);
            let who = person
                .get(IdKind::Name)
                .or(IdKind::TYPED.iter().find_map(|&id_kind| person.get(id_kind)));
            let who = who.unwrap_or(line.get(0));
            remarks.extend(remark.map(|remark| format!("line {}, {who}: {remark}", line.line)));
            cells.extend(cell.map(|cell| (line, cell)));
        }
        remarks.append(&mut left_out);
        Filled { count: cells.len(), bytes: self.table.bytes_with(self.column, cells), remarks }
    }

    /// The rows that are students, and who each is.
    fn people(&self, bare_id_kind: Option<IdKind>) -> (Vec<&CsvRow>, Vec<Person>) {
        let read = |row| {
            let mut person = self.columns.person(row);
            if self.columns.is_canvas {
                // In Canvas's sheet, `ID` is known to be a Canvas ID. It must not also be compared
                // with folder names, as a bare ID is.
                person.forget(IdKind::Id);
            }
            let id = person.first_of(&[IdKind::Id]).to_owned();
            (row, person.with(bare_id_kind.unwrap_or(IdKind::Id), &id))
        };
        self.table
            .rows
            .iter()
            .map(read)
            .filter(|(_, person)| !self.columns.is_canvas_filler(person))
            .unzip()
    }

    /// What to put in one row of the sheet, and what to tell the instructor about it. `claims` are
    /// the students who match the row.
    fn cell_and_remark(&self, claims: &[&StudentRow]) -> (Option<String>, Option<String>) {
        let is_moodle = self.columns.all.contains(&Some(Column::Identifier(IdKind::Moodle)));
        let remark = match claims {
            [] => "matches nobody".to_owned(),
            [row] => match row.exported() {
                Some(score) => {
                    let warning =
                        format!("{score} is above the maximum, which Moodle does not accept");
                    return (
                        Some(score.to_string()),
                        (is_moodle && score > row.summary.max_score).then_some(warning),
                    );
                }
                None if !row.is_excused() => "has no score yet".to_owned(),
                None if self.columns.is_canvas => return (Some("EX".to_owned()), None),
                None => "is excused, which you must mark on the platform".to_owned(),
            },
            several => {
                let labels = Vec::from_iter(several.iter().map(|row| &row.student));
                format!("could be {}; {ADVICE}", listed(&labels, "or"))
            }
        };
        (None, Some(remark))
    }
}

/// Whether a row that has the student's Moodle number belongs to someone else. If the student's
/// name is nowhere in it, the number is a team's, or the sheet is another assignment's. Every cell
/// is searched, since the headings may be in a language that gretel does not know.
fn is_someone_else(row: &CsvRow, in_row: &Person, student: &Person) -> bool {
    let name = student.get(IdKind::Name).filter(|_| in_row.shares(student, IdKind::Moodle));
    let texts = Vec::from_iter(row.cells.iter().filter(|cell| cell.contains(char::is_alphabetic)));
    texts.len() > 1 && name.is_some_and(|name| !texts.iter().any(|cell| are_alike(cell, name)))
}
