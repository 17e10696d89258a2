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
    /// Every doubt of the class. Those that only wait for another to be settled come last.
    pub fn doubts_of(rows: &[Self]) -> Vec<(&Self, &Doubt)> {
        let mut all = Vec::from_iter(
            rows.iter().flat_map(|row| row.doubts.iter().map(move |doubt| (row, doubt))),
        );
        all.sort_by_key(|(_, doubt)| doubt.question == Question::Waiting);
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
        if is_asked(Question::Unread) || is_asked(Question::Score) {
            "review"
        } else if self.excused {
            "excused"
        } else {
            self.summary.status.name()
        }
    }

    /// The score that staff see.
    pub fn score(&self) -> Option<Points> {
        let is_hidden =
            self.excused || self.doubts.iter().any(|doubt| doubt.hides_score(&self.summary));
        self.summary.score.filter(|_| !is_hidden)
    }

    /// What went wrong in their work, if it has a score.
    pub fn mistakes(&self) -> &[String] {
        if self.score().is_some() { &self.summary.mistakes } else { &[] }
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
    pub counts: bool,
    pub time: String,
    pub late: bool,
    pub file: String,
    /// Where the results folder keeps that file's text.
    pub copy: String,
}

/// A file of a download that was not graded.
#[derive(Debug, Clone)]
pub struct Skipped {
    pub file: String,
    pub reason: String,
}
