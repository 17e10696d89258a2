use itertools::Itertools;

use crate::exercise::Verdict;
use crate::grade::{Grade, Status};
use crate::points::Points;

/// Enough of a grade for the class's tables, so that no whole grade stays in memory.
#[derive(Debug, Clone, PartialEq)]
pub struct GradeSummary {
    pub status: Status,
    pub score: Option<Points>,
    /// The score if every mark were full, before the instructor adds or takes off any points.
    pub earned: Points,
    pub max_score: Points,
    /// See [`Grade::problems`].
    pub problems: Option<[Points; 3]>,
    /// What the marks add up to, if there is anything to mark.
    pub marked: Option<Points>,
    /// It is empty for an ordinary assignment.
    pub parts: Vec<PartSummary>,
    /// The name of each graded file.
    pub file: String,
    /// Where the student's folder has a copy of each.
    pub copies: Vec<String>,
    pub failed_cases: Vec<String>,
    pub mistakes: Vec<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct PartSummary {
    pub name: String,
    pub status: Status,
    pub score: Option<Points>,
}

impl GradeSummary {
    pub fn of(grade: &Grade) -> Self {
        let sections = || grade.sections().iter();
        let parts = grade.parts.iter().map(|part| PartSummary {
            name: part.part.clone().unwrap_or_default(),
            status: part.status,
            score: part.score,
        });
        let by_gretel = sections().map(|section| section.balance().max(Points::ZERO));
        let failed = sections().flat_map(|section| {
            let failed = section.cases.iter().filter(|case| case.verdict != Verdict::Pass);
            failed.map(|case| section.qualified(&case.name))
        });
        let named = |section: &Grade| match &section.part {
            Some(part) => {
                mistakes(section).iter().map(|mistake| format!("{part}: {mistake}")).collect()
            }
            None => mistakes(section),
        };
        Self {
            status: grade.status,
            score: grade.score,
            earned: by_gretel.chain(grade.all_marks().map(|mark| mark.max_score)).sum(),
            max_score: grade.max_score,
            problems: grade.problems(),
            marked: grade.marked_points(),
            parts: parts.collect(),
            file: sections()
                .filter_map(|section| Some(&section.source.as_ref()?.name))
                .unique()
                .join("; "),
            copies: sections().filter_map(copy_of_source).collect(),
            failed_cases: failed.collect(),
            mistakes: sections().flat_map(named).collect(),
        }
    }

    pub fn part(&self, name: &str) -> Option<&PartSummary> {
        self.parts.iter().find(|part| part.name == name)
    }
}

/// Where a student's folder has the source of this part.
pub fn copy_of_source(section: &Grade) -> Option<String> {
    Some(section.qualified(&format!("source.{}", section.source.as_ref()?.language.ending())))
}

fn mistakes(section: &Grade) -> Vec<String> {
    let status = (section.status != Status::Graded).then(|| section.status.name().to_owned());
    let named = section
        .mistakes
        .iter()
        .map(|found| found.diagnosis.id.to_string().replace('-', " "))
        .unique();
    // A mistake is why a rule on the trace is broken, so the two are not counted apart.
    let (on_trace, others): (Vec<_>, Vec<_>) =
        section.broken_rules().partition(|rule| rule.id.is_on_trace());
    let goes_wrong = !on_trace.is_empty()
        || section.cases.iter().any(|case| case.verdict != Verdict::Pass)
        || section.counterexample().is_some();
    let unnamed = (goes_wrong && section.mistakes.is_empty()).then(|| "unnamed mistake".to_owned());
    let rules = others.into_iter().map(|rule| format!("breaks {}", rule.id));
    status.into_iter().chain(named).chain(unnamed).chain(rules).collect()
}
