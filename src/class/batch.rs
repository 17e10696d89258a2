//! Grades each student whose results are not up to date, and writes their files.

use std::fs;
use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::ledger::{Ledger, Record};
use crate::assignment::Points;
use crate::check::{Grader, Outcome};
use crate::error::{Blame, Error, Result};
use crate::grade::{Adjustment, Status, StudentGrade};
use crate::report::{self, Format, Row, Style, Summary};
use crate::scan::Language;
use crate::{cache, files, interrupt};

const RESULT_FILES: [&str; 4] = ["result.json", "report.html", "feedback.txt", "feedback.html"];

pub struct Batch<'a> {
    pub grader: &'a Grader<'a>,
    pub jobs: usize,
    pub use_stored: bool,
    /// The index of the one student to grade.
    pub only: Option<usize>,
}

/// A score that is not what it was after the last run.
pub struct Change {
    pub student: String,
    pub before: Option<Points>,
    pub after: Option<Points>,
}

impl Batch<'_> {
    pub fn run(&self, ledger: &mut Ledger) -> Result<Vec<Change>> {
        let out = &ledger.out;
        let chosen = match self.only {
            Some(at) => &mut ledger.records[at..=at],
            None => &mut ledger.records[..],
        };
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.jobs.min(chosen.len()))
            .stack_size(8 << 20)
            .build();
        let style = ProgressStyle::with_template("{bar:40} {pos}/{len} students, {eta} left")
            .or_grader("cannot draw progress")?;
        let progress = ProgressBar::new(chosen.len() as u64).with_style(style);
        let update = |record: &mut Record| {
            let before = record.summary.as_ref().map(|summary| summary.score);
            self.update(record, out)?;
            progress.inc(1);
            let after = record.summary.as_ref().and_then(|summary| summary.score);
            let student = record.hand_in.person.student.clone();
            Ok(before.filter(|&before| before != after).map(|before| Change {
                student,
                before,
                after,
            }))
        };
        let changes: Result<Vec<Option<Change>>> = pool
            .or_grader("cannot start threads")?
            .install(|| chosen.par_iter_mut().with_max_len(1).map(update).collect());
        progress.finish_and_clear();
        Ok(changes?.into_iter().flatten().collect())
    }

    fn update(&self, record: &mut Record, out: &Path) -> Result<()> {
        interrupt::check()?;
        let adjustments: Vec<Adjustment> =
            record.decisions.iter().map(|decision| decision.adjustment.clone()).collect();
        let folder = record.path(out);
        let graded = self.stamp(record).and_then(|stamp| {
            let is_written = || RESULT_FILES.iter().all(|name| folder.join(name).exists());
            if self.use_stored && record.failure.is_none() && record.stamp == stamp && is_written()
            {
                return Ok(None);
            }
            Ok(Some((
                self.grader.best_of(
                    &record.hand_in.sources,
                    &record.hand_in.other_files,
                    &adjustments,
                    self.use_stored,
                )?,
                stamp,
            )))
        });
        match graded {
            Ok(None) => return Ok(()),
            Ok(Some((outcome, stamp))) => {
                self.write(record, out, outcome)?;
                (record.stamp, record.failure) = (stamp, None);
            }
            Err(Error::Grader(cause)) => {
                // An earlier result is worth more than the news that the grader failed.
                if record.summary.as_ref().is_none_or(|earlier| {
                    matches!(earlier.status, Status::Missing | Status::GraderError)
                }) {
                    self.write(
                        record,
                        out,
                        self.grader.ungraded(Status::GraderError, &cause, &adjustments),
                    )?;
                }
                record.failure = Some(cause);
            }
            Err(other) => return Err(other),
        }
        record.save(out)
    }

    fn stamp(&self, record: &Record) -> Result<String> {
        let hand_in = &record.hand_in;
        let keys: Vec<String> = hand_in
            .sources
            .iter()
            .map(|source| Ok(self.grader.key(source)?.to_string()))
            .collect::<Result<_>>()?;
        let assignment = self.grader.assignment;
        let setting = (&assignment.settings, assignment.max_score(), crate::grade::VERSION);
        Ok(cache::key(&(
            keys,
            setting,
            &record.decisions,
            &hand_in.other_files,
            &hand_in.person.student,
            hand_in.version,
            hand_in.late,
        ))
        .to_string())
    }

    fn write(
        &self,
        record: &mut Record,
        out: &Path,
        Outcome { grade, outs }: Outcome,
    ) -> Result<()> {
        if !record.stamp.is_empty() {
            // Were the run killed among these files, the old stamp would vouch for a mixture.
            record.stamp.clear();
            record.save(out)?;
        }
        let folder = record.path(out);
        let for_student = StudentGrade::from(grade.clone());
        let results = [
            report::json(&grade)?,
            report::staff_page(&grade, &record.hand_in.person.student)?,
            Format::Text.render(&for_student, Style::PLAIN)?,
            report::student_page(&for_student)?,
        ];
        let mut written: Vec<(String, &str)> = RESULT_FILES
            .into_iter()
            .map(str::to_owned)
            .zip(results.iter().map(String::as_str))
            .collect();
        written.extend(
            grade
                .cases
                .iter()
                .zip(&outs)
                .map(|(case, out)| (format!("{}.out", case.name), out.as_str())),
        );
        written.extend(grade.source.iter().map(|source| {
            (
                format!("source.{}", if source.language == Language::Java { "java" } else { "rs" }),
                source.text.as_str(),
            )
        }));
        written.iter().try_for_each(|(name, content)| files::write(&folder.join(name), content))?;
        for name in fs::read_dir(&folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| files::name(&entry.path()))
        {
            let is_ours = name.ends_with(".out")
                || name.starts_with("source.")
                || name.starts_with(".gretel-");
            if is_ours && !written.iter().any(|(fresh, _)| *fresh == name) {
                let _ = fs::remove_file(folder.join(name));
            }
        }
        record.summary = Some(Summary::of(&grade, record.hand_in.version, record.hand_in.late));
        Ok(())
    }
}

impl Ledger {
    /// A row for each student who has been graded, by name.
    pub fn rows(&self) -> Vec<Row> {
        let row = |record: &Record| {
            let summary = record.summary.clone()?;
            let kept = if summary.score.is_some() {
                "grader-error, so the earlier result stands: "
            } else {
                ""
            };
            let failure = record
                .failure
                .as_ref()
                .map(|cause| format!("{kept}{}", crate::text::one_line(cause)));
            let adjusted =
                (!record.decisions.is_empty()).then(|| "adjusted by the instructor".to_owned());
            let notes: Vec<String> = failure
                .into_iter()
                .chain(record.hand_in.notes.iter().cloned())
                .chain(adjusted)
                .collect();
            Some(Row {
                person: record.hand_in.person.clone(),
                folder: record.folder.clone(),
                summary,
                note: notes.join("; "),
            })
        };
        let mut rows: Vec<Row> = self.records.iter().filter_map(row).collect();
        rows.sort_by_cached_key(|row| {
            (row.person.student.to_lowercase(), row.person.student.clone())
        });
        rows
    }
}
