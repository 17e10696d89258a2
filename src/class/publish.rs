//! Writes the files that are about the whole class.

use super::derive::Class;
use super::hand_back::{self, HandedBack};
use super::rows;
use super::sheets::{Filled, GradeSheet};
use super::store::{CLASS_PAGE, FILLED, GRADES, HAND_INS, REVIEW, ResultsFolder, SKIPPED};
use super::tables::{self, StudentRow};
use crate::assignment::Assignment;
use crate::error::Result;
use crate::files;

/// What the summary needs to know of the files.
pub struct Published {
    pub skipped: usize,
    pub filled: Option<Filled>,
    pub handed_back: Option<HandedBack>,
}

/// `rows` has one row for each of the class's students.
pub fn publish(
    results: &ResultsFolder,
    assignment: &Assignment,
    class: &Class<'_>,
    rows: &[StudentRow],
) -> Result<Published> {
    let write = |name: &str, content: &[u8]| files::write(&results.out.join(name), content);
    let (kept, students) = (&results.class, &class.students);
    let skipped = rows::skipped(&kept.facts, students);
    write(GRADES, &tables::grades_csv(rows)?)?;
    write(REVIEW, &tables::review_csv(rows)?)?;
    write(HAND_INS, &tables::hand_ins_csv(&rows::hand_in_rows(students))?)?;
    write(SKIPPED, &tables::skipped_csv(&skipped)?)?;
    for gradebook in &kept.gradebooks {
        write(gradebook.file_name(), &gradebook.csv(rows, assignment.title())?)?;
    }
    write(CLASS_PAGE, tables::class_page(assignment, rows, &skipped)?.as_bytes())?;
    let sheet = kept
        .fill_column
        .as_ref()
        .map(|column| GradeSheet::read(&results.sheet_path(), column))
        .transpose()?;
    let filled = sheet.map(|sheet| sheet.fill(students, rows, class.bare_id_kind));
    filled.iter().try_for_each(|filled| write(FILLED, &filled.bytes))?;
    let handed_back =
        kept.hand_back.then(|| hand_back::write(results, students, rows)).transpose()?;
    Ok(Published { skipped: skipped.len(), filled, handed_back })
}
