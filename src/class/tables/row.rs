//! What the class's tables say of one student.

use crate::class::derive::{Doubt, Question};
use crate::class::summary::GradeSummary;
use crate::points::Points;

pub struct StudentRow {
    /// What the tables call them; unique in the class.
    pub student: String,
    /// This and the five identifiers after it are empty if unknown.
    pub name: String,
    /// The best ID that is known, of whatever kind.
    pub id: String,
    pub email: String,
    pub canvas_id: String,
    pub number: String,
    pub login: String,
    /// The name of their folder under `students/`.
    pub folder: String,
    pub summary: GradeSummary,
    pub version: Option<u64>,
    pub late: bool,
    pub excused: bool,
    /// For staff, besides the doubts.
    pub notes: Vec<String>,
    pub doubts: Vec<Doubt>,
}

impl StudentRow {
    /// Every doubt of the class. Those that only wait, for a mark or for another doubt, come last.
    pub fn doubts_of(rows: &[Self]) -> Vec<(&Self, &Doubt)> {
        let mut all = Vec::from_iter(
            rows.iter().flat_map(|row| row.doubts.iter().map(move |doubt| (row, doubt))),
        );
        all.sort_by_key(|(_, doubt)| {
            (doubt.question == Question::Unmarked, doubt.question == Question::Waiting)
        });
        all
    }

    /// The doubts and the notes, as one text.
    pub fn note(&self) -> String {
        let doubts = self.doubts.iter().map(|doubt| format!("in review: {}", doubt.what));
        Vec::from_iter(doubts.chain(self.notes.iter().cloned())).join("; ")
    }

    pub fn status(&self) -> &'static str {
        let is_asked =
            |question: Question| self.doubts.iter().any(|doubt| doubt.question == question);
        if [Question::Unread, Question::Score, Question::Unmarked, Question::Mark]
            .into_iter()
            .any(is_asked)
        {
            "review"
        } else if self.excused {
            "excused"
        } else {
            self.summary.status.name()
        }
    }

    /// The score that staff see.
    pub fn score(&self) -> Option<Points> {
        self.score_so_far().filter(|_| !self.doubts.iter().any(Doubt::is_about_marks))
    }

    /// The score without the marks that are still to come.
    pub fn score_so_far(&self) -> Option<Points> {
        let hides = |doubt: &Doubt| !doubt.is_about_marks() && doubt.hides_score(&self.summary);
        self.summary.score.filter(|_| !self.excused && !self.doubts.iter().any(hides))
    }

    pub fn part_score(&self, name: &str) -> Option<Points> {
        self.score_so_far().and(self.summary.part(name)?.score)
    }

    /// What their marks add up to, once all are in.
    pub fn marked(&self) -> Option<Points> {
        self.score().and(self.summary.marked)
    }

    /// What went wrong in their work, if it has a score.
    pub fn mistakes(&self) -> &[String] {
        if self.score_so_far().is_some() { &self.summary.mistakes } else { &[] }
    }

    /// The score that a gradebook may have.
    pub fn exported(&self) -> Option<Points> {
        self.score().filter(|_| self.doubts.is_empty())
    }

    /// Whether a gradebook may mark them as excused.
    pub fn is_excused(&self) -> bool {
        self.excused && self.doubts.is_empty()
    }
}

/// One version of one student's work.
pub struct HandInRow {
    pub student: String,
    pub version: u64,
    /// "yes", or else the parts for which it counts.
    pub counts: String,
    pub time: String,
    pub late: bool,
    pub file: String,
    /// Where the results folder keeps that file's text.
    pub copy: String,
}

/// What a marker is given for one student.
pub struct MarksRow {
    pub student: String,
    pub name: String,
    pub version: String,
    pub source: String,
    /// One for each item.
    pub marks: Vec<Option<Points>>,
    pub comment: String,
}

/// A file of a download that was not graded.
#[derive(Debug, Clone)]
pub struct Skipped {
    pub file: String,
    pub reason: String,
}
