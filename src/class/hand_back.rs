//! `hand-back.zip`: each student's feedback, named so that their platform takes it as an upload.

use std::fs::File;
use std::io::{self, BufWriter, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::derive::Student;
use super::layout::{self, Layout};
use super::people::IdKind;
use super::store::{FEEDBACK, HAND_BACK, ResultsFolder};
use super::tables::StudentRow;
use crate::error::Result;
use crate::files;

pub struct HandedBack {
    /// The platform that can take the zip as an upload. It is `Folders` if the zip just has a
    /// folder for each student.
    pub layout: Layout,
    pub count: usize,
    /// Those whose feedback is ready, but whom the platform gives no way to reach.
    pub unreached: Vec<String>,
}

/// `rows` has one row for each of the `students`. Nobody in doubt gets feedback, since it could be
/// someone else's.
pub fn write(
    results: &ResultsFolder,
    students: &[Student<'_>],
    rows: &[StudentRow],
) -> Result<HandedBack> {
    let can_reach = |layout: &Layout| {
        let is_used =
            results.class.facts.hand_ins.iter().any(|hand_in| hand_in.origin.layout == *layout);
        is_used && students.iter().any(|student| !names(student, *layout).is_empty())
    };
    let layout =
        [Layout::Canvas, Layout::Moodle].into_iter().find(can_reach).unwrap_or(Layout::Folders);
    let ready =
        students.iter().zip(rows).filter(|(_, row)| row.exported().is_some() || row.is_excused());
    let (reached, unreached): (Vec<&Student<'_>>, Vec<&Student<'_>>) =
        ready.map(|(student, _)| student).partition(|student| !names(student, layout).is_empty());
    files::write_with(&results.out.join(HAND_BACK), |file| {
        let mut zip = ZipWriter::new(BufWriter::new(file));
        for student in &reached {
            for (name, own_name) in names(student, layout).into_iter().zip(FEEDBACK) {
                zip.start_file(name, SimpleFileOptions::default())?;
                io::copy(
                    &mut File::open(results.student_folder(&student.folder).join(own_name))?,
                    &mut zip,
                )?;
            }
        }
        zip.finish()?.flush()
    })?;
    let unreached = unreached.into_iter().map(|student| student.label.clone()).collect();
    Ok(HandedBack { layout, count: reached.len(), unreached })
}

/// The names in the zip for the student's [`FEEDBACK`] files. Canvas takes only the first file. The
/// list is empty if the platform cannot reach the student.
fn names(student: &Student<'_>, layout: Layout) -> Vec<String> {
    let person = &student.person;
    let folder = match layout {
        Layout::Canvas => {
            // Canvas attaches the feedback to a file that the student uploaded themselves, in their
            // current attempt.
            let origins = student.versions.iter().map(|version| &version.hand_in.origin);
            let mut own = origins.filter(|origin| {
                origin.owners.iter().any(|owner| owner.shares(person, IdKind::Canvas))
            });
            let attachment = own.next_back().and_then(|origin| origin.number);
            let name =
                |(user, attachment)| layout::canvas_feedback_name(&student.label, user, attachment);
            return Vec::from_iter(person.get(IdKind::Canvas).zip(attachment).map(name));
        }
        Layout::Moodle => person
            .get(IdKind::Moodle)
            .map(|id| layout::moodle_feedback_folder(person.get(IdKind::Name), id)),
        _ => Some(student.folder.clone()),
    };
    folder.iter().flat_map(|folder| FEEDBACK.map(|name| format!("{folder}/{name}"))).collect()
}
