//! The files in each student's folder. All of them can be made again from the facts.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::folder::{read_json, write_json};
use super::format1::RECORD_FILE as OLD_RECORD;
use super::{FEEDBACK, ResultsFolder};
use crate::check::Outcome;
use crate::class::derive::{Doubt, Student};
use crate::class::people::IdKind;
use crate::class::stored::StoredResult;
use crate::class::summary::{GradeSummary, copy_of_source};
use crate::error::Result;
use crate::files;
use crate::grade::StudentGrade;
use crate::report::{self, Format, TextStyle};

const RESULT_FILES: [&str; 4] = ["result.json", "report.html", FEEDBACK[0], FEEDBACK[1]];
const NO_SCORE_YET: &str =
    "There is no score yet, because your instructor has something to decide first.";
const NO_MARKS_YET: &str = "There is no score yet, because a person has still to mark your work.";

/// `students/ID/summary.json`: what the files beside it say, and what they were made from.
#[derive(Clone)]
pub struct SavedResult {
    pub summary: GradeSummary,
    /// A digest of what was graded. Empty if nothing was handed in.
    pub work: String,
    /// A digest of all that the files depend on. Empty if they must be written again.
    pub stamp: String,
}

impl SavedResult {
    const FILE: &str = "summary.json";

    /// A file that cannot be read is treated as missing. Grading then makes it again from the
    /// facts.
    pub fn read(folder: &Path) -> Option<Self> {
        read_json::<StoredResult>(&folder.join(Self::FILE)).ok()?.map(Self::from)
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        write_json(&folder.join(Self::FILE), &StoredResult::from(self.clone()))
    }
}

/// The summary, if the folder's files are all there and bear this stamp.
pub fn written_with(folder: &Path, stamp: &str) -> Option<GradeSummary> {
    let stored = SavedResult::read(folder).filter(|stored| stored.stamp == stamp)?;
    RESULT_FILES.iter().all(|name| folder.join(name).exists()).then_some(stored.summary)
}

pub fn write(
    student: &Student<'_>,
    folder: &Path,
    mut outcome: Outcome,
    stamp: String,
) -> Result<GradeSummary> {
    let grade = &mut outcome.grade;
    grade.notes.extend(student.told.iter().cloned());
    let summary = GradeSummary::of(grade);
    if student.doubts.iter().any(|doubt| doubt.hides_score(&summary)) {
        let awaits_marks = student.doubts.iter().all(Doubt::is_about_marks);
        grade.score = None;
        grade.notes.push(if awaits_marks { NO_MARKS_YET } else { NO_SCORE_YET }.to_owned());
    }
    let grade = &outcome.grade;
    if let Some(stored) = SavedResult::read(folder) {
        // If the run is killed while it writes the files, the old stamp must not vouch for a
        // mixture of old and new.
        SavedResult { stamp: String::new(), ..stored }.write(folder)?;
    }
    let for_student = StudentGrade::from(grade.clone());
    let name = student.person.get(IdKind::Name).unwrap_or(&student.label);
    let results = [
        report::json(grade)?,
        report::staff_page(grade, &student.label)?,
        Format::Text.render(&for_student, TextStyle::PLAIN)?,
        report::student_page(&for_student, Some(name))?,
    ];
    let results = RESULT_FILES.into_iter().map(str::to_owned).zip(&results);
    let outs = outcome.out_files().map(|(_, path, out)| (path, out));
    let sections = grade.sections().iter();
    let sources =
        sections.filter_map(|each| Some((copy_of_source(each)?, &each.source.as_ref()?.text)));
    let mut written = vec![folder.join(SavedResult::FILE)];
    for (name, content) in results.chain(outs).chain(sources) {
        files::write(&folder.join(&name), content)?;
        written.push(folder.join(name));
    }
    remove_ours(folder, &written);
    let work = student.counted.as_ref().map(|version| version.work.clone()).unwrap_or_default();
    SavedResult { summary: summary.clone(), work, stamp }.write(folder)?;
    Ok(summary)
}

/// Removes the files that gretel wrote in a student's folder and in those of its parts, except those
/// to `keep`.
fn remove_ours(folder: &Path, keep: &[PathBuf]) {
    // Real paths are compared, since a file system may list a part's folder under another letter case.
    let keep: HashSet<PathBuf> = keep.iter().map(|path| files::real_path(path)).collect();
    let entries = WalkDir::new(files::real_path(folder)).min_depth(1).max_depth(2);
    for entry in entries.into_iter().flatten() {
        let (path, name) = (entry.path(), files::name(entry.path()));
        let is_result =
            RESULT_FILES.iter().chain(&[SavedResult::FILE, OLD_RECORD]).any(|ours| *ours == name);
        let is_ours = name.ends_with(".out")
            || name.starts_with("source.")
            || name.starts_with(".gretel-")
            || is_result && entry.depth() == 1;
        if is_ours && !keep.contains(path) && fs::remove_file(path).is_ok() && entry.depth() == 2 {
            let _ = path.parent().map(fs::remove_dir);
        }
    }
}

/// Removes the folders of students who are no longer in the class, as after a corrected roster or
/// layout.
pub fn remove_others(results: &ResultsFolder, students: &[Student<'_>]) {
    // Real paths are compared, since a file system may list a folder under another letter case.
    let folders = students.iter().map(|student| results.student_folder(&student.folder));
    let in_use: HashSet<PathBuf> =
        folders.filter_map(|folder| folder.canonicalize().ok()).collect();
    for folder in fs::read_dir(results.student_folder(""))
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
    {
        let is_unused = folder.canonicalize().is_ok_and(|real| !in_use.contains(&real));
        if is_unused
            && [SavedResult::FILE, OLD_RECORD].iter().any(|ours| folder.join(ours).exists())
        {
            remove_ours(&folder, &[]);
            let _ = fs::remove_dir(folder);
        }
    }
}
