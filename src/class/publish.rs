//! Writes the files that are about the whole class.

use super::derive::Class;
use super::hand_back::{self, HandedBack};
use super::rows;
use super::sheets::{Filled, Sheet};
use super::store::{CLASS_PAGE, FILLED, GRADES, HAND_INS, Ledger, REVIEW, SKIPPED};
use crate::assignment::Assignment;
use crate::error::Result;
use crate::files;
use crate::report::{self, Row};

/// What the summary needs to know of the files.
pub struct Published {
    pub skipped: usize,
    pub filled: Option<Filled>,
    pub handed_back: Option<HandedBack>,
}

/// `rows` go with the class's students.
pub fn publish(
    ledger: &Ledger,
    assignment: &Assignment,
    class: &Class<'_>,
    rows: &[Row],
) -> Result<Published> {
    let write = |name: &str, content: &[u8]| files::write(&ledger.out.join(name), content);
    let (kept, students) = (&ledger.class, &class.students);
    let skipped = rows::skipped(&kept.facts, students);
    write(GRADES, &report::grades_csv(rows)?)?;
    write(REVIEW, &report::review_csv(rows)?)?;
    write(HAND_INS, &report::hand_ins_csv(&rows::hand_in_rows(students))?)?;
    write(SKIPPED, &report::skipped_csv(&skipped)?)?;
    for gradebook in &kept.gradebooks {
        write(gradebook.file_name(), &gradebook.csv(rows, assignment.settings.title())?)?;
    }
    write(CLASS_PAGE, report::class_page(assignment, rows, &skipped)?.as_bytes())?;
    let sheet = kept
        .fill_column
        .as_ref()
        .map(|column| Sheet::read(&ledger.sheet_path(), column))
        .transpose()?;
    let filled = sheet.map(|sheet| sheet.fill(students, rows, class.id_system));
    filled.iter().try_for_each(|filled| write(FILLED, &filled.bytes))?;
    let handed_back =
        kept.hand_back.then(|| hand_back::write(ledger, students, rows)).transpose()?;
    Ok(Published { skipped: skipped.len(), filled, handed_back })
}
