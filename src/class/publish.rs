//! Writes the files that are about the whole class.

use super::derive::Class;
use super::hand_back::{self, HandedBack};
use super::mark::Mark;
use super::rows;
use super::sheets::{Filled, Filler};
use super::store::{CLASS_PAGE, FILLED, GRADES, HAND_INS, MARKS, REVIEW, ResultsFolder, SKIPPED};
use super::tables::{self, StudentRow};
use crate::assignment::Homework;
use crate::error::Result;
use crate::files;

/// What the summary needs to know of the files.
pub struct Published {
    pub skipped: usize,
    /// An error says why the stored sheet no longer suits the assignment.
    pub filled: Option<Result<Filled, String>>,
    pub handed_back: Option<HandedBack>,
    /// `marks.csv` was left as someone had edited it.
    pub kept_marks_file: bool,
}

/// `rows` has one row for each of the class's students. The sheet may add doubts to them.
pub fn publish(
    results: &ResultsFolder,
    homework: &Homework,
    class: &Class<'_>,
    rows: &mut [StudentRow],
) -> Result<Published> {
    let write = |name: &str, content: &[u8]| files::write(&results.out.join(name), content);
    let (kept, students) = (&results.class, &class.students);
    let skipped = rows::skipped(&kept.facts, class);
    let filled = fill_and_remember(results, homework, class, rows)?;
    match &filled {
        Some(Ok(filled)) => write(FILLED, &filled.bytes)?,
        // An earlier run's scores must not be uploaded by mistake.
        Some(Err(_)) => drop(std::fs::remove_file(results.out.join(FILLED))),
        None => {}
    }
    write(GRADES, &tables::grades_csv(rows, &homework.part_names())?)?;
    write(REVIEW, &tables::review_csv(rows)?)?;
    write(HAND_INS, &tables::hand_ins_csv(&rows::hand_in_rows(students))?)?;
    write(SKIPPED, &tables::skipped_csv(&skipped)?)?;
    for gradebook in &kept.gradebooks {
        write(gradebook.file_name(), &gradebook.csv(rows, &homework.title)?)?;
    }
    write(CLASS_PAGE, tables::class_page(homework, rows, &skipped)?.as_bytes())?;
    let handed_back =
        kept.hand_back.then(|| hand_back::write(results, students, rows)).transpose()?;
    let kept_marks_file =
        !homework.items.is_empty() && !write_marks_file(results, homework, class, rows)?;
    Ok(Published { skipped: skipped.len(), filled, handed_back, kept_marks_file })
}

/// Its cells are empty, so that no marker's copy repeats another's marks. Only marks that were typed
/// into this very file stay in it. Says whether the file is up to date.
fn write_marks_file(
    results: &ResultsFolder,
    homework: &Homework,
    class: &Class<'_>,
    rows: &[StudentRow],
) -> Result<bool> {
    let (path, files) = (results.out.join(MARKS), &results.class.facts.mark_files);
    let own = files.iter().position(|file| file.is_at(&path, &results.out));
    let is_own = |mark: &Mark| Some(mark.file) == own;
    let all = class.students.iter().zip(rows);
    let all = all.map(|(student, row)| rows::marks_row(student, row, &homework.items, is_own));
    results.write_marks_file(&tables::marks_csv(all, &homework.items)?)
}

/// Fills the stored sheet, if there is one, and stores each mark that this run is about to export.
fn fill_and_remember(
    results: &ResultsFolder,
    homework: &Homework,
    class: &Class<'_>,
    rows: &mut [StudentRow],
) -> Result<Option<Result<Filled, String>>> {
    let mut history = results.sheet_history.clone();
    history.relabel(class);
    let options = results.class.fill_options;
    let filled = results.sheet()?.map(|sheet| {
        let full_marks = sheet.full_marks(homework.max_score(), options.scales)?;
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
    results.save_sheet_history(history)?;
    Ok(filled)
}
