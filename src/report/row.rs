//! What the class's tables say of one student.

use serde::{Deserialize, Serialize};

use crate::assignment::Points;
use crate::grade::{Grade, Status};
use crate::judge::Verdict;

/// Enough of a grade for the class's tables, so that no whole grade stays in memory.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GradeSummary {
    pub status: Status,
    pub score: Option<Points>,
    /// The score before the instructor adds or takes off any points.
    #[serde(default)]
    pub earned: Points,
    pub max_score: Points,
    pub parts: Option<[Points; 3]>,
    pub file: String,
    pub failed_cases: Vec<String>,
    pub mistakes: Vec<String>,
}

impl GradeSummary {
    pub fn of(grade: &Grade) -> Self {
        let failed = grade.cases.iter().filter(|case| case.verdict != Verdict::Pass);
        let status = (grade.status != Status::Graded).then(|| grade.status.name().to_owned());
        let diagnosis = grade.diagnosis.as_ref().map(|found| found.id.replace('-', " "));
        let rules = grade.broken_rules().map(|rule| format!("breaks {}", rule.id));
        Self {
            status: grade.status,
            score: grade.score,
            earned: grade.earned(),
            max_score: grade.max_score,
            parts: grade.parts(),
            file: grade.file().to_owned(),
            failed_cases: failed.map(|case| case.name.clone()).collect(),
            mistakes: status.into_iter().chain(diagnosis).chain(rules).collect(),
        }
    }
}

/// Something that a person must decide. Until then, its student is in no gradebook.
#[derive(Debug, Clone, PartialEq)]
pub struct Doubt {
    pub question: Question,
    pub what: String,
    /// The exact way to settle it.
    pub settle: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Question {
    /// Whose is this hand-in?
    Whose,
    /// Is one of the hand-ins in doubt this student's?
    Waiting,
    /// Does a file that could not be read hold the solution?
    Unread,
    /// Which version, file or decision counts?
    Score,
}

impl Doubt {
    /// A file that could not be read does not matter if another earned full marks.
    pub fn stands(&self, summary: &GradeSummary) -> bool {
        self.question != Question::Unread || summary.earned < summary.max_score
    }

    /// Whose a hand-in is does not change what it earns. Even so, nobody in doubt is shown a 0.
    pub fn hides_score(&self, summary: &GradeSummary) -> bool {
        self.stands(summary)
            && (self.question != Question::Whose || summary.score == Some(Points::ZERO))
    }
}

pub struct StudentRow {
    /// What the tables call them; unique in the class.
    pub student: String,
    /// This and the five identifiers after it are empty if unknown.
    pub name: String,
    /// Of whichever system is known.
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
    pub note: String,
    pub doubts: Vec<Doubt>,
}

impl StudentRow {
    /// Every doubt of the class. Those that only wait on another come last.
    pub fn doubts_of(rows: &[Self]) -> Vec<(&Self, &Doubt)> {
        let mut all = Vec::from_iter(
            rows.iter().flat_map(|row| row.doubts.iter().map(move |doubt| (row, doubt))),
        );
        all.sort_by_key(|(_, doubt)| doubt.question == Question::Waiting);
        all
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
#[derive(Debug, Clone, Serialize)]
pub struct Skipped {
    pub file: String,
    pub reason: String,
}
