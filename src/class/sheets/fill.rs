//! `--fill`: puts the scores into a platform's own sheet, and keeps the marks that a person entered.

use super::cells::Cell;
use super::grade_sheet::GradeSheet;
use super::table::CsvRow;
use crate::class::derive::{Class, doubt};
use crate::class::people::{Directory, IdKind, Person, are_alike};
use crate::class::sheet_history::SheetHistory;
use crate::class::tables::StudentRow;
use crate::points::Points;
use crate::text::listed;

const ADVICE: &str = "a --roster can settle it";

/// The flags that were given with a sheet. They hold until another sheet is given.
#[derive(Debug, Clone, Copy, Default)]
pub struct FillOptions {
    pub scales: bool,
    pub overwrites: bool,
}

pub struct Filled {
    pub bytes: Vec<u8>,
    pub count: usize,
    /// What was left out or replaced, and why.
    pub remarks: Vec<String>,
}

pub struct Filler<'a> {
    pub sheet: &'a GradeSheet,
    /// What full marks are in the sheet's column.
    pub full_marks: Points,
    pub overwrites: bool,
    pub history: &'a mut SheetHistory,
}

/// What becomes of one cell.
#[derive(Default)]
struct Filling {
    text: Option<String>,
    remark: Option<String>,
}

impl Filling {
    fn left_alone(remark: impl Into<String>) -> Self {
        Self { text: None, remark: Some(remark.into()) }
    }
}

impl Filler<'_> {
    /// `rows` has one row for each of the class's students. Each whose cell holds another mark from
    /// a person gets a doubt.
    pub fn fill(mut self, class: &Class<'_>, rows: &mut [StudentRow]) -> Filled {
        let sheet = self.sheet;
        let (lines, people) = sheet.people(class.bare_id_kind);
        let (claims, mut left_out) = claims(&lines, &people, class, rows);
        let (mut cells, mut remarks) = (Vec::new(), Vec::new());
        for ((line, person), claims) in lines.into_iter().zip(&people).zip(claims) {
            let Filling { text, remark } = match claims[..] {
                [] => Filling::left_alone("matches nobody"),
                [at] => self.filling(line.get(sheet.column), &mut rows[at]),
                _ => {
                    let labels = Vec::from_iter(claims.iter().map(|&at| &rows[at].student));
                    Filling::left_alone(format!("could be {}; {ADVICE}", listed(&labels, "or")))
                }
            };
            let who = person
                .get(IdKind::Name)
                .or(IdKind::TYPED.iter().find_map(|&id_kind| person.get(id_kind)));
            let who = who.unwrap_or(line.get(0));
            remarks.extend(remark.map(|remark| format!("line {}, {who}: {remark}", line.line)));
            cells.extend(text.map(|text| (line, text)));
        }
        remarks.append(&mut left_out);
        Filled { count: cells.len(), bytes: sheet.table.bytes_with(sheet.column, cells), remarks }
    }

    /// `held` is the text of the student's cell.
    fn filling(&mut self, held: &str, row: &mut StudentRow) -> Filling {
        let GradeSheet { table, columns, column } = self.sheet;
        let (heading, cell) = (&table.headings[*column], Cell::of(held));
        let is_a_persons = match cell {
            Cell::Empty => false,
            Cell::Points(points) => !self.history.see(&row.student, heading, points),
            Cell::Excused | Cell::Text => true,
        };
        let mark = row.exported().map(|score| self.scaled(score, row));
        if mark.is_none() && !row.is_excused() {
            return Filling::left_alone("has no score yet");
        } else if is_a_persons && self.agrees(cell, row) {
            return Filling::default();
        } else if is_a_persons && !self.overwrites {
            let doubt = doubt::entered_mark(&row.student, held, mark, self.keeping(cell, row));
            row.doubts.push(doubt);
            return Filling::left_alone(format!("keeps its `{held}`"));
        }
        let text = match mark {
            Some(mark) => {
                self.history.add(&row.student, Some(heading), mark);
                mark.to_string()
            }
            None if columns.is_canvas => "EX".to_owned(),
            None => return Filling::left_alone("is excused, which you must mark on the platform"),
        };
        let remarks = [
            is_a_persons.then(|| format!("`{held}` is replaced by {text}")),
            (columns.is_moodle() && mark > Some(self.full_marks))
                .then(|| format!("{text} is above the maximum, which Moodle does not accept")),
        ];
        let remark = remarks.into_iter().flatten().reduce(|one, other| format!("{one}; {other}"));
        Filling { text: Some(text), remark }
    }

    fn scaled(&self, score: Points, row: &StudentRow) -> Points {
        score.scaled(row.summary.max_score, self.full_marks)
    }

    fn unscaled(&self, mark: Points, row: &StudentRow) -> Points {
        mark.scaled(self.full_marks, row.summary.max_score)
    }

    /// Scaling rounds, so a score agrees with a mark if either converts to the other.
    fn agrees(&self, cell: Cell, row: &StudentRow) -> bool {
        match (cell, row.exported()) {
            (Cell::Points(mark), Some(score)) => {
                self.scaled(score, row) == mark || self.unscaled(mark, row) == score
            }
            _ => cell == Cell::Excused && row.is_excused(),
        }
    }

    /// The column and the value of a decision that agrees with the cell.
    fn keeping(&self, cell: Cell, row: &StudentRow) -> (&'static str, String) {
        match cell {
            Cell::Points(points) => ("score", self.unscaled(points, row).to_string()),
            Cell::Excused => ("excused", "yes".to_owned()),
            Cell::Empty | Cell::Text => ("score", "THEIR SCORE".to_owned()),
        }
    }
}

/// For each line of the sheet, the students who match it. Also gives a sentence on each student who
/// has a score, and no one line.
fn claims(
    lines: &[&CsvRow],
    people: &[Person],
    class: &Class<'_>,
    rows: &[StudentRow],
) -> (Vec<Vec<usize>>, Vec<String>) {
    let directory = Directory::of(people);
    let (mut claims, mut left_out) = (vec![Vec::new(); lines.len()], Vec::new());
    for (place, (student, row)) in class.students.iter().zip(rows).enumerate() {
        let mut found = directory.find(&student.person);
        found.retain(|&at| !is_someone_else(lines[at], &people[at], &student.person));
        match found[..] {
            [at] => claims[at].push(place),
            _ if row.exported().is_none() => {}
            [] => left_out.push(format!("{} has a score, but no row in the sheet", row.student)),
            _ => {
                let numbers = Vec::from_iter(found.iter().map(|&at| lines[at].line.to_string()));
                let numbers = listed(&numbers, "or");
                left_out.push(format!("{} could be on line {numbers}; {ADVICE}", row.student));
            }
        }
    }
    (claims, left_out)
}

/// Whether a row that has the student's Moodle number belongs to someone else. If the student's
/// name is nowhere in it, the number is a team's, or the sheet is another assignment's. Every cell
/// is searched, since the headings may be in a language that gretel does not know.
fn is_someone_else(row: &CsvRow, in_row: &Person, student: &Person) -> bool {
    let name = student.get(IdKind::Name).filter(|_| in_row.shares(student, IdKind::Moodle));
    let texts = Vec::from_iter(row.cells.iter().filter(|cell| cell.contains(char::is_alphabetic)));
    texts.len() > 1 && name.is_some_and(|name| !texts.iter().any(|cell| are_alike(cell, name)))
}
