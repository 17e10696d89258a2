//! What a gradebook's column holds already: the students' marks, and its maximum.

use super::headings::Columns;
use super::table::{CsvRow, Table};
use crate::class::people::IdKind;
use crate::points::Points;
use crate::text::plain;

/// What Blackboard writes where work has no mark yet.
const PLACEHOLDERS: [&str; 3] = ["needsgrading", "needsmarking", "inprogress"];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cell {
    Empty,
    Excused,
    Points(Points),
    /// A letter grade, or any other words.
    Text,
}

impl Cell {
    pub fn of(text: &str) -> Self {
        match plain(text).as_str() {
            word if word.is_empty() || PLACEHOLDERS.contains(&word) => Self::Empty,
            "ex" | "excused" | "exempt" => Self::Excused,
            _ => points(text).map_or(Self::Text, Self::Points),
        }
    }
}

/// A comma is a decimal point, unless three digits follow it.
fn points(text: &str) -> Option<Points> {
    let is_thousands = text
        .split_once(',')
        .is_some_and(|(_, rest)| rest.split('.').next().map(str::len) == Some(3));
    let number: f64 = text.replace(',', if is_thousands { "" } else { "." }).parse().ok()?;
    number.try_into().ok()
}

/// The maximum of the column at `at`, if the sheet states one.
pub fn maximum(table: &Table, columns: &Columns, at: usize) -> Option<Points> {
    in_own_row(table, columns, at)
        .or_else(|| in_own_column(table, columns, at))
        .or_else(|| in_heading(&table.headings[at]))
}

/// Canvas has a row `Points Possible` above its students. In any language, it has no ID.
fn in_own_row(table: &Table, columns: &Columns, at: usize) -> Option<Points> {
    let is_it = |row: &&CsvRow| {
        let has_no_id = columns
            .person(row)
            .all()
            .all(|(id_kind, _)| matches!(id_kind, IdKind::Label | IdKind::Name));
        plain(row.get(0)) == "pointspossible" || columns.is_canvas && has_no_id
    };
    table.rows.iter().take(3).filter(is_it).find_map(|row| points(row.get(at)))
}

/// Moodle and Gradescope repeat it in each row of the next column.
fn in_own_column(table: &Table, columns: &Columns, at: usize) -> Option<Points> {
    let is_next = columns.is_moodle()
        || plain(table.headings.get(at + 1).map_or("", |next| next)).contains("max");
    let named = table.headings.iter().position(|heading| plain(heading) == "maximumgrade");
    let mut all = table.column(named.or(is_next.then_some(at + 1))?).map(|(_, cell)| points(cell));
    let first = all.next()?;
    first.filter(|_| all.all(|other| other == first))
}

/// Blackboard adds `[Total Pts: 40 Score]` to a heading, and Brightspace `<Numeric MaxPoints:40>`.
fn in_heading(heading: &str) -> Option<Points> {
    let added = heading.rsplit_once(['[', '<'])?.1.split([']', '>']).next()?;
    added.split_once(':')?.1.split_whitespace().find_map(points)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_is_read_as_platforms_write_it() {
        let marked = |number: f64| Cell::Points(number.try_into().unwrap());
        for (text, cell) in [
            ("-", Cell::Empty),
            ("Needs Grading", Cell::Empty),
            ("ex", Cell::Excused),
            ("0", marked(0.0)),
            ("27,50000", marked(27.5)),
            ("1,000.00", marked(1000.0)),
            ("B+", Cell::Text),
            ("85%", Cell::Text),
        ] {
            assert_eq!(Cell::of(text), cell, "{text}");
        }
    }
}
