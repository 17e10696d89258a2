//! Grades each student whose results are not up to date, and writes their files.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::derive::Student;
use super::people::fold;
use super::store::{FEEDBACK, Ledger, OLD_RECORD, Stored};
use crate::check::{Grader, Outcome};
use crate::error::{Blame, Error, Result};
use crate::grade::{Status, StudentGrade, VERSION};
use crate::report::{self, Format, Style, Summary};
use crate::scan::Source;
use crate::{cache, files, interrupt};

const RESULT_FILES: [&str; 4] = ["result.json", "report.html", FEEDBACK[0], FEEDBACK[1]];

pub struct Batch<'a> {
    pub grader: &'a Grader<'a>,
    pub ledger: &'a Ledger,
    pub jobs: usize,
    pub use_stored: bool,
    /// The students to grade afresh, whatever is stored.
    pub afresh: &'a [usize],
}

pub struct Graded {
    pub summary: Summary,
    /// Why this run could not grade them. The summary may then be of an earlier run.
    pub failure: Option<String>,
}

impl Batch<'_> {
    /// One result for each student.
    pub fn run(&self, students: &[Student<'_>]) -> Result<Vec<Graded>> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.jobs.min(students.len()))
            .stack_size(8 << 20)
            .build();
        let style = ProgressStyle::with_template("{bar:40} {pos}/{len} students, {eta} left")
            .or_grader("cannot draw progress")?;
        let progress = ProgressBar::new(students.len() as u64).with_style(style);
        let update = |(at, student): (usize, &Student<'_>)| {
            let graded = self.update(student, self.use_stored && !self.afresh.contains(&at));
            progress.inc(1);
            graded
        };
        let results: Result<Vec<Graded>> = pool
            .or_grader("cannot start threads")?
            .install(|| students.par_iter().enumerate().with_max_len(1).map(update).collect());
        progress.finish_and_clear();
        results.inspect(|_| self.remove_folders_of_others(students))
    }

    fn update(&self, student: &Student<'_>, use_stored: bool) -> Result<Graded> {
        interrupt::check()?;
        let folder = self.ledger.student_folder(&student.folder);
        let stored = Stored::read(&folder);
        let sources: Vec<Source> = student
            .sources
            .iter()
            .map(|source| self.ledger.source(source))
            .collect::<Result<_>>()?;
        let graded = self.stamp(student, &sources).and_then(|stamp| {
            let is_written = || RESULT_FILES.iter().all(|name| folder.join(name).exists());
            match &stored {
                Some(stored) if use_stored && stored.stamp == stamp && is_written() => {
                    Ok(Ok(stored.summary.clone()))
                }
                _ => Ok(Err((
                    self.grader.best_of(
                        &sources,
                        &student.other_files(),
                        &student.adjustments,
                        use_stored,
                    )?,
                    stamp,
                ))),
            }
        });
        let (outcome, stamp, failure) = match graded {
            Ok(Ok(summary)) => return Ok(Graded { summary, failure: None }),
            Ok(Err((outcome, stamp))) => (outcome, stamp, None),
            Err(Error::Grader(cause)) => {
                // An earlier result for their own work is worth more than the news that the grader failed.
                let is_theirs = |stored: &&Stored| {
                    student.versions.iter().any(|version| version.work == stored.work)
                };
                let has_score = |stored: &&Stored| {
                    stored.summary.score.is_some() && stored.summary.status != Status::Missing
                };
                if let Some(earlier) = stored.as_ref().filter(is_theirs).filter(has_score) {
                    return Ok(Graded { summary: earlier.summary.clone(), failure: Some(cause) });
                }
                (
                    self.grader.ungraded(Status::GraderError, &cause, &student.adjustments),
                    String::new(),
                    Some(cause),
                )
            }
            Err(other) => return Err(other),
        };
        if let Some(stored) = stored {
            // Were the run killed among the files, the old stamp would vouch for a mixture.
            Stored { stamp: String::new(), ..stored }.write(&folder)?;
        }
        let summary = write(student, &folder, outcome)?;
        let work = student.counted.as_ref().map(|version| version.work.clone()).unwrap_or_default();
        Stored { summary: summary.clone(), work, stamp }.write(&folder)?;
        Ok(Graded { summary, failure })
    }

    fn stamp(&self, student: &Student<'_>, sources: &[Source]) -> Result<String> {
        let keys: Vec<String> = sources
            .iter()
            .map(|source| Ok(self.grader.key(source)?.to_string()))
            .collect::<Result<_>>()?;
        let assignment = self.grader.assignment;
        let setting = (&assignment.settings, assignment.max_score(), VERSION);
        let questions = Vec::from_iter(student.doubts.iter().map(|doubt| doubt.question));
        let shown =
            (&student.label, &student.adjustments, &student.told, student.other_files(), questions);
        Ok(cache::key(&(keys, setting, shown)).to_string())
    }

    /// A corrected roster or layout leaves folders whose students are no more.
    fn remove_folders_of_others(&self, students: &[Student<'_>]) {
        let in_use: HashSet<&str> =
            students.iter().map(|student| student.folder.as_str()).collect();
        let folded: HashSet<String> = in_use.iter().map(|name| fold(name)).collect();
        let found = Vec::from_iter(
            fs::read_dir(self.ledger.student_folder(""))
                .into_iter()
                .flatten()
                .flatten()
                .map(|entry| entry.path()),
        );
        let exact: HashSet<String> = found
            .iter()
            .map(|folder| files::name(folder))
            .filter(|name| in_use.contains(name.as_str()))
            .map(|name| fold(&name))
            .collect();
        for folder in found {
            let name = files::name(&folder);
            // A file system may list a folder that is in use under another letter case.
            let is_in_use = in_use.contains(name.as_str())
                || folded.contains(&fold(&name)) && !exact.contains(&fold(&name));
            if !is_in_use
                && [Stored::FILE, OLD_RECORD].iter().any(|ours| folder.join(ours).exists())
            {
                remove_ours(&folder, &[]);
                let _ = fs::remove_dir(folder);
            }
        }
    }
}

fn write(
    student: &Student<'_>,
    folder: &Path,
    Outcome { mut grade, outs }: Outcome,
) -> Result<Summary> {
    grade.notes.extend(student.told.iter().cloned());
    let summary = Summary::of(&grade);
    if student.doubts.iter().any(|doubt| doubt.hides_score(&summary)) {
        grade.score = None;
        grade.notes.push(
            "There is no score yet, because your instructor has something to decide first."
                .to_owned(),
        );
    }
    let for_student = StudentGrade::from(grade.clone());
    let results = [
        report::json(&grade)?,
        report::staff_page(&grade, &student.label)?,
        Format::Text.render(&for_student, Style::PLAIN)?,
        report::student_page(&for_student)?,
    ];
    let results = RESULT_FILES.into_iter().map(str::to_owned).zip(&results);
    let outs = grade.cases.iter().zip(&outs).map(|(case, out)| (format!("{}.out", case.name), out));
    let source = grade
        .source
        .iter()
        .map(|source| (format!("source.{}", source.language.ending()), &source.text));
    let mut written = vec![Stored::FILE.to_owned()];
    for (name, content) in results.chain(outs).chain(source) {
        files::write(&folder.join(&name), content)?;
        written.push(name);
    }
    remove_ours(folder, &written);
    Ok(summary)
}

/// Removes the files that gretel wrote in a student's folder, but for those to `keep`.
fn remove_ours(folder: &Path, keep: &[String]) {
    for name in
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| files::name(&entry.path()))
    {
        let is_ours = name.ends_with(".out")
            || name.starts_with("source.")
            || name.starts_with(".gretel-")
            || RESULT_FILES.iter().chain(&[Stored::FILE, OLD_RECORD]).any(|ours| *ours == name);
        if is_ours && !keep.contains(&name) {
            let _ = fs::remove_file(folder.join(name));
        }
    }
}
