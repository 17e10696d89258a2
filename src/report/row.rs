//! What the class's tables say of one student.

use serde::{Deserialize, Serialize};

use crate::assignment::Points;
use crate::grade::{Grade, Status};
use crate::judge::Verdict;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    /// What the tables call them; unique in the class.
    pub student: String,
    /// Each of these is empty if unknown.
    pub name: String,
    pub id: String,
    pub email: String,
}

/// Enough of a grade for the class's tables, so that no whole grade stays in memory.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub status: Status,
    pub score: Option<Points>,
    pub max_score: Points,
    pub parts: Option<[Points; 3]>,
    pub file: String,
    pub version: Option<u64>,
    pub late: bool,
    pub failed_cases: Vec<String>,
    pub mistakes: Vec<String>,
}

impl Summary {
    pub fn of(grade: &Grade, version: Option<u64>, late: bool) -> Self {
        let failed = grade.cases.iter().filter(|case| case.verdict != Verdict::Pass);
        let status = (grade.status != Status::Graded).then(|| grade.status.name().to_owned());
        let diagnosis = grade.diagnosis.as_ref().map(|found| found.id.replace('-', " "));
        let rules = grade.broken_rules().map(|rule| format!("breaks {}", rule.id));
        Self {
            status: grade.status,
            score: grade.score,
            max_score: grade.max_score,
            parts: grade.parts(),
            file: grade.file().to_owned(),
            version,
            late,
            failed_cases: failed.map(|case| case.name.clone()).collect(),
            mistakes: status.into_iter().chain(diagnosis).chain(rules).collect(),
        }
    }
}

pub struct Row {
    pub person: Person,
    /// The name of their folder under `students/`.
    pub folder: String,
    pub summary: Summary,
    pub note: String,
}

/// A file of the download that was not graded.
#[derive(Debug, Clone, Serialize)]
pub struct Skipped {
    pub file: String,
    pub reason: String,
}
