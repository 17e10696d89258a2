//! `--fill`: a platform's own sheet, with one column filled in.

use std::collections::HashMap;
use std::path::Path;

use super::headings::{self, Column, Columns, KNOWN};
use super::table::{Row, Table};
use crate::class::derive::{Student, listed};
use crate::class::people::{Directory, Person, System, are_alike, fold, is_number};
use crate::error::{Error, Result};
use crate::report;

pub struct Sheet {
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

impl Sheet {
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
        table.find_headings(is_heading, |cell| cell.contains('@') || is_number(cell))?;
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

    /// `rows` go with `students`. `id_system` is what a column headed just `id` holds.
    pub fn fill(
        &self,
        students: &[Student<'_>],
        rows: &[report::Row],
        id_system: Option<System>,
    ) -> Filled {
        let people = self.table.rows.iter().map(|row| (row, self.columns.person(row)));
        let (lines, mut people): (Vec<&Row>, Vec<Person>) =
            people.filter(|(_, person)| !self.columns.is_canvas_s_own(person)).unzip();
        for person in people.iter_mut().filter(|_| !self.columns.is_canvas) {
            let id = person.first_of(&[System::Id]).to_owned();
            person.learn(id_system.unwrap_or(System::Id), &id);
        }
        let directory = Directory::of(&people);
        let mut claims: HashMap<usize, Vec<usize>> = HashMap::new();
        let (mut remarks, mut rowless) = (Vec::new(), Vec::new());
        for (at, student) in students.iter().enumerate() {
            let mut found = directory.find(&student.person);
            found.retain(|&line| !is_another_s(lines[line], &people[line], &student.person));
            match found[..] {
                [line] => claims.entry(line).or_default().push(at),
                _ if rows[at].exported().is_none() => {}
                [] => rowless.push(student.label.as_str()),
                _ => {
                    let numbers =
                        Vec::from_iter(found.iter().map(|&line| lines[line].line.to_string()));
                    let numbers = listed(&Vec::from_iter(numbers.iter().map(String::as_str)), "or");
                    remarks.push(format!(
                        "{} could be on line {numbers}; a --roster can settle it",
                        student.label
                    ));
                }
            }
        }
        let mut cells = Vec::new();
        for (at, line) in lines.into_iter().enumerate() {
            let who = [people[at].first_of(&System::TYPED), line.get(0)]
                .into_iter()
                .find(|who| !who.is_empty())
                .unwrap_or_default();
            let mut remark =
                |words: &str| remarks.push(format!("line {}, {who}: {words}", line.line));
            match claims.get(&at).map_or(&[][..], Vec::as_slice) {
                [] => remark("matches nobody"),
                [student] => match (&rows[*student], rows[*student].exported()) {
                    (row, Some(score)) => {
                        if score > row.summary.max_score {
                            remark(&format!(
                                "{score} is above the maximum, and Moodle would ignore it"
                            ));
                        }
                        cells.push((line, score.to_string()));
                    }
                    (row, None) if row.is_excused() && self.columns.is_canvas => {
                        cells.push((line, "EX".to_owned()))
                    }
                    (row, None) if row.is_excused() => {
                        remark("is excused, which you must mark on the platform")
                    }
                    (_, None) => remark("has no score yet"),
                },
                several => {
                    let labels = Vec::from_iter(
                        several.iter().map(|&student| students[student].label.as_str()),
                    );
                    remark(&format!(
                        "could be {}; a --roster can settle it",
                        listed(&labels, "or")
                    ));
                }
            }
        }
        remarks.extend(
            rowless
                .into_iter()
                .map(|label| format!("{label} has a score, but no row in the sheet")),
        );
        Filled { count: cells.len(), bytes: self.table.bytes_with(self.column, cells), remarks }
    }
}

/// A worksheet's headings may be in a language that gretel does not know. The name must still be
/// somewhere in the row, or else the number is a team's, or the sheet is another assignment's.
fn is_another_s(row: &Row, in_row: &Person, student: &Person) -> bool {
    let name = student.get(System::Name).filter(|_| in_row.shares(student, System::Moodle));
    name.is_some_and(|name| !row.cells.iter().any(|cell| are_alike(cell, name)))
}
