//! A platform's own sheet, and the column of it that takes the scores.

use std::path::Path;

use super::cells;
use super::headings::{self, Column, Columns, KNOWN};
use super::table::{CsvRow, Table};
use crate::class::people::{IdKind, Person, fold};
use crate::error::{Error, Result};
use crate::points::Points;

pub struct GradeSheet {
    pub(super) table: Table,
    pub(super) columns: Columns,
    pub(super) column: usize,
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

    /// What full marks are in the column. An error says why scores of that `maximum` do not go there.
    pub fn full_marks(&self, maximum: Points, scales: bool) -> Result<Points, String> {
        let (heading, name) = (&self.table.headings[self.column], &self.table.name);
        match cells::maximum(&self.table, &self.columns, self.column) {
            None if scales => Err(format!(
                "{name} states no maximum for `{heading}`, so --scale has nothing to go by"
            )),
            None => Ok(maximum),
            Some(stated) if stated == maximum || scales && stated > Points::ZERO => Ok(stated),
            Some(stated) => Err(format!(
                "`{heading}` in {name} is out of {stated}, but the assignment is out of {maximum}. \
                 Change the maximum on the platform and give a fresh sheet{}",
                if stated > Points::ZERO { ", or add --scale to convert the scores" } else { "" }
            )),
        }
    }

    /// The rows that are students, and who each is.
    pub(super) fn people(&self, bare_id_kind: Option<IdKind>) -> (Vec<&CsvRow>, Vec<Person>) {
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
}
