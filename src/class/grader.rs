//! Grades each student whose results are not up to date.

use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;
use rayon::prelude::*;

use super::derive::Student;
use super::store::{ResultsFolder, SavedResult, student_files};
use super::summary::GradeSummary;
use crate::check::{FromStaff, Grader, Work};
use crate::error::{Context, Error, Result};
use crate::grade::Status;
use crate::points::Points;
use crate::{VERSION, cache, interrupt};

pub struct ClassGrader<'a> {
    pub grader: &'a Grader<'a>,
    pub results: &'a ResultsFolder,
    pub jobs: usize,
    pub use_stored: bool,
    /// The students to grade afresh, whatever is stored.
    pub afresh: &'a [usize],
}

pub struct Graded {
    pub summary: GradeSummary,
    /// Why this run could not grade them, if it could not. The summary may then be from an earlier
    /// run.
    pub failure: Option<String>,
}

impl ClassGrader<'_> {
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
        results.inspect(|_| student_files::remove_others(self.results, students))
    }

    fn update(&self, student: &Student<'_>, use_stored: bool) -> Result<Graded> {
        interrupt::check()?;
        let folder = self.results.student_folder(&student.folder);
        let marks = student
            .marks
            .iter()
            .map(|(item, mark)| (item.clone(), mark.points, mark.comment.clone()));
        let staff = FromStaff { adjustments: student.adjustments.clone(), marks: marks.collect() };
        let cause = match self.grade(student, &staff, &folder, use_stored) {
            Ok(summary) => return Ok(Graded { summary, failure: None }),
            Err(Error::Grader(cause)) => cause,
            Err(other) => return Err(other),
        };
        // If there is an earlier score for work of theirs, it is kept in place of the grader's
        // error. But it must not go into a gradebook without the marks that have come since.
        let marked: Points = staff.marks.iter().map(|(_, points, _)| *points).sum();
        let earlier = SavedResult::read(&folder).filter(|stored| {
            let is_theirs = student.versions.iter().any(|version| version.work == stored.work);
            let GradeSummary { score, status, marked: then, .. } = stored.summary;
            is_theirs
                && score.is_some()
                && status != Status::Missing
                && then.unwrap_or_default() == marked
        });
        let summary = match earlier {
            Some(earlier) => earlier.summary,
            None => {
                let outcome = self.grader.failure(&cause, &staff);
                student_files::write(student, &folder, outcome, String::new())?
            }
        };
        Ok(Graded { summary, failure: Some(cause) })
    }

    fn grade(
        &self,
        student: &Student<'_>,
        staff: &FromStaff,
        folder: &Path,
        use_stored: bool,
    ) -> Result<GradeSummary> {
        let of_part = |at: usize| {
            let files = student.parts.get(at).into_iter().flat_map(|part| part.sources());
            files.map(|file| self.results.source(file)).collect()
        };
        let sources = (0..self.grader.homework.parts.len()).map(of_part).collect::<Result<_>>()?;
        let work = Work { sources, other_files: student.other_files(), is_strict: false };
        let stamp = self.stamp(student, &work, staff)?;
        if use_stored && let Some(summary) = student_files::written_with(folder, &stamp) {
            return Ok(summary);
        }
        let outcome = self.grader.grade(&work, staff, use_stored)?;
        if let (Status::GraderError, [cause, ..]) =
            (outcome.grade.status, &outcome.grade.errors[..])
        {
            return Err(Error::Grader(cause.message.clone()));
        }
        student_files::write(student, folder, outcome, stamp)
    }

    /// A digest of all that the student's files depend on.
    fn stamp(&self, student: &Student<'_>, work: &Work, staff: &FromStaff) -> Result<String> {
        let homework = self.grader.homework;
        let parts = homework.parts.iter().map(|part| (&part.name, &part.assignment.settings));
        let setting = (&homework.settings, parts.collect_vec(), homework.max_score(), VERSION);
        let questions = Vec::from_iter(student.doubts.iter().map(|doubt| doubt.question));
        let names = (&student.label, student.person.any_name());
        let shown = (names, staff, &student.told, &work.other_files, questions);
        Ok(cache::key(&(self.grader.keys(work)?, setting, shown)).to_string())
    }
}
