//! Writes the files that are about the whole class.

use super::derive::Class;
use super::hand_back::{self, HandedBack};
use super::rows;
use super::sheets::{Filled, Filler};
use super::store::{CLASS_PAGE, FILLED, GRADES, HAND_INS, REVIEW, ResultsFolder, SKIPPED};
use super::tables::{self, StudentRow};
use crate::assignment::Assignment;
use crate::error::Result;
use crate::files;

/// What the summary needs to know of the files.
pub struct Published {
    pub skipped: usize,
    /// An error says why the stored sheet no longer suits the assignment.
    pub filled: Option<Result<Filled, String>>,
    pub handed_back: Option<HandedBack>,
}

/// `rows` has one row for each of the class's students. The sheet may add doubts to them.
pub fn publish(
    results: &ResultsFolder,
    assignment: &Assignment,
    class: &Class<'_>,
    rows: &mut [StudentRow],
) -> Result<Published> {
    let write = |name: &str, content: &[u8]| files::write(&results.out.join(name), content);
    let (kept, students) = (&results.class, &class.students);
    let skipped = rows::skipped(&kept.facts, class);
    let filled = fill_and_remember(results, assignment, class, rows)?;
    match &filled {
        Some(Ok(filled)) => write(FILLED, &filled.bytes)?,
        // An earlier run's scores must not be uploaded by mistake.
        Some(Err(_)) => drop(std::fs::remove_file(results.out.join(FILLED))),
        None => {}
    }
    write(GRADES, &tables::grades_csv(rows)?)?;
    write(REVIEW, &tables::review_csv(rows)?)?;
    write(HAND_INS, &tables::hand_ins_csv(&rows::hand_in_rows(students))?)?;
    write(SKIPPED, &tables::skipped_csv(&skipped)?)?;
    for gradebook in &kept.gradebooks {
        write(gradebook.file_name(), &gradebook.csv(rows, assignment.title())?)?;
    }
    write(CLASS_PAGE, tables::class_page(assignment, rows, &skipped)?.as_bytes())?;
    let handed_back =
        kept.hand_back.then(|| hand_back::write(results, students, rows)).transpose()?;
    Ok(Published { skipped: skipped.len(), filled, handed_back })
}

/// Fills the stored sheet, if there is one, and stores each mark that this run is about to export.
fn fill_and_remember(
    results: &ResultsFolder,
    assignment: &Assignment,
    class: &Class<'_>,
    rows: &mut [StudentRow],
) -> Result<Option<Result<Filled, String>>> {
    let mut history = results.mark_history.clone();
    history.relabel(class);
    let options = results.class.fill_options;
    let filled = results.sheet()?.map(|sheet| {
        let full_marks = sheet.full_marks(assignment.max_score(), options.scales)?;
        let filler = Filler {
            sheet: &sheet,
            full_marks,
            overwrites: options.overwrites,
            history: &mut history,
        };
        Ok(filler.fill(class, rows))
    });
    for gradebook in &results.class.gradebooks {
        for row in gradebook.known_and_unknown(rows).0 {
            row.exported().into_iter().for_each(|score| history.add(&row.student, None, score));
        }
    }
    results.save_mark_history(history)?;
    Ok(filled)
}
