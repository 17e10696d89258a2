use crate::exercise::Verdict;
use crate::grade::{Grade, Status};
use crate::points::Points;

/// Enough of a grade for the class's tables, so that no whole grade stays in memory.
#[derive(Debug, Clone, PartialEq)]
pub struct GradeSummary {
    pub status: Status,
    pub score: Option<Points>,
    /// The score before the instructor adds or takes off any points.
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
