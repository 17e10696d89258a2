use itertools::Itertools;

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
        let named = grade
            .mistakes
            .iter()
            .map(|found| found.diagnosis.id.to_string().replace('-', " "))
            .unique();
        // A mistake is why a rule on the trace is broken, so the two are not counted apart.
        let (on_trace, others): (Vec<_>, Vec<_>) =
            grade.broken_rules().partition(|rule| rule.id.is_on_trace());
        let goes_wrong = !on_trace.is_empty()
            || failed.clone().next().is_some()
            || grade.counterexample().is_some();
        let unnamed =
            (goes_wrong && grade.mistakes.is_empty()).then(|| "unnamed mistake".to_owned());
        let rules = others.into_iter().map(|rule| format!("breaks {}", rule.id));
        Self {
            status: grade.status,
            score: grade.score,
            earned: grade.earned(),
            max_score: grade.max_score,
            parts: grade.parts(),
            file: grade.file().to_owned(),
            failed_cases: failed.map(|case| case.name.clone()).collect(),
            mistakes: status.into_iter().chain(named).chain(unnamed).chain(rules).collect(),
        }
    }
}
