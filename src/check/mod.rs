//! Grades one student's work: each part by itself, and then the whole.

mod part;
mod work;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

pub use work::Work;

use crate::assignment::{Homework, ManualItem};
use crate::error::{Error, Result};
use crate::exercise::Scope;
use crate::grade::{Adjustment, CaseResult, Grade, MarkResult, Status};
use crate::points::Points;
use crate::toolchain::Host;
use part::PartGrader;

/// A grade, and each case's `.out`. The cache holds a part's as it is before scoring.
#[derive(Serialize, Deserialize)]
pub struct Outcome {
    pub grade: Grade,
    outs: Vec<String>,
}

impl Outcome {
    /// Each case, with the path and the text of its `.out`.
    pub fn out_files(&self) -> impl Iterator<Item = (&CaseResult, String, &String)> {
        let cases = self.grade.sections().iter().flat_map(|section| {
            section
                .cases
                .iter()
                .map(|case| (case, section.qualified(&format!("{}.out", case.name))))
        });
        cases.zip(&self.outs).map(|((case, path), out)| (case, path, out))
    }
}

/// What people add to a grade.
#[derive(Default, Serialize)]
pub struct FromStaff {
    pub adjustments: Vec<Adjustment>,
    /// Each item that is marked, with its points and its comment.
    pub marks: Vec<(ManualItem, Points, String)>,
}

pub struct Grader<'a> {
    pub homework: &'a Homework,
    parts: Vec<PartGrader<'a>>,
}

impl<'a> Grader<'a> {
    /// `host` is left with the last part's toolchains, so that a later grader finds them ready.
    pub fn new(homework: &'a Homework, host: &mut Host, scope: Scope) -> Self {
        let parts = homework.assignments().map(|assignment| {
            let known = homework.known.with(assignment.contract());
            *host = host.building_for(known, assignment.settings.compilers);
            PartGrader::new(assignment, host.clone(), scope)
        });
        Self { homework, parts: parts.collect() }
    }

    /// The same work has the same outcome for as long as these stay the same.
    pub fn keys(&self, work: &Work) -> Result<Vec<Vec<String>>> {
        let of_part = |(part, sources): (&PartGrader<'_>, &Vec<_>)| {
            sources.iter().map(|source| Ok(part.key(source)?.to_string())).collect()
        };
        self.parts.iter().zip(&work.sources).map(of_part).collect()
    }

    /// The grader's own failure becomes an outcome that says so.
    pub fn grade(&self, work: &Work, staff: &FromStaff, use_stored: bool) -> Result<Outcome> {
        let outcomes = (0..self.parts.len()).map(|at| {
            self.grade_part(at, work, staff, use_stored).or_else(|error| match error {
                Error::Grader(cause) => Ok(self.parts[at].ungraded(Status::GraderError, &cause)),
                other => Err(other),
            })
        });
        Ok(self.add_up(outcomes.try_collect()?, staff))
    }

    /// The outcome for a student whose work the grader could not even begin on.
    pub fn failure(&self, cause: &str, staff: &FromStaff) -> Outcome {
        let outcomes = self.parts.iter().map(|part| part.ungraded(Status::GraderError, cause));
        self.add_up(outcomes.collect(), staff)
    }

    fn grade_part(
        &self,
        at: usize,
        work: &Work,
        staff: &FromStaff,
        use_stored: bool,
    ) -> Result<Outcome> {
        let (grader, part, sources) =
            (&self.parts[at], &self.homework.parts[at], &work.sources[at]);
        if let Some(reason) = work.refusal(part, sources) {
            return Ok(grader.ungraded(Status::Rejected, &reason));
        }
        let waivers = staff.adjustments.iter().filter(|each| each.covers(part.name.as_ref()));
        let waivers = waivers.cloned().collect_vec();
        let Some(mut best) = grader.best_of(sources, &waivers, use_stored)? else {
            return Ok(grader.ungraded(Status::Missing, &work.why_missing(part)));
        };
        if part.name.is_some() && sources.len() > 1 {
            let names = sources.iter().map(|source| &source.name).join(", ");
            best.grade
                .notes
                .push(format!("Several files could be this part, and the best counts: {names}."));
        }
        Ok(best)
    }

    /// `outcomes` has one for each part.
    fn add_up(&self, outcomes: Vec<Outcome>, staff: &FromStaff) -> Outcome {
        let Homework { name, title, parts, items, .. } = self.homework;
        let with_staff = |mut grade: Grade| {
            let marks = items.iter().filter(|item| item.part == grade.part).map(|item| {
                let given = staff.marks.iter().find(|(marked, ..)| marked == item);
                MarkResult {
                    item: item.name.clone(),
                    score: given.map(|(_, points, _)| *points),
                    max_score: item.max,
                    comment: given.map(|(.., comment)| comment.clone()).unwrap_or_default(),
                }
            });
            let own = staff.adjustments.iter().filter(|each| each.part == grade.part);
            let (marks, own) = (marks.collect(), own.cloned().collect_vec());
            grade.add_up(marks, &own);
            grade
        };
        let (mut grades, mut outs) = (Vec::new(), Vec::new());
        for (part, outcome) in parts.iter().zip(outcomes) {
            grades.push(with_staff(Grade { part: part.name.clone(), ..outcome.grade }));
            outs.extend(outcome.outs);
        }
        let only = grades.pop_if(|grade| grade.part.is_none());
        let grade = only.unwrap_or_else(|| with_staff(Grade::of_parts(name, title, grades)));
        Outcome { grade, outs }
    }
}
