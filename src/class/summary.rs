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
        let named =
            grade.mistakes.iter().map(|found| found.diagnosis.id.to_string().replace('-', " "));
        // A named mistake is why a rule on the trace is broken, so the two are not counted apart.
        let rules = grade.broken_rules().filter_map(|rule| match rule.id.is_on_trace() {
            true => grade
                .mistakes
                .is_empty()
                .then(|| format!("unnamed mistake that breaks {}", rule.id)),
            false => Some(format!("breaks {}", rule.id)),
        });
        Self {
            status: grade.status,
            score: grade.score,
            earned: grade.earned(),
            max_score: grade.max_score,
            parts: grade.parts(),
            file: grade.file().to_owned(),
            failed_cases: failed.map(|case| case.name.clone()).collect(),
            mistakes: status.into_iter().chain(named).chain(rules).collect(),
        }
    }
}
