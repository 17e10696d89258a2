//! Classroom 50's `result.json`.

use std::time::SystemTime;

use chrono::{DateTime, SecondsFormat};
use serde_json::{Value, json};

use crate::exercise::Verdict;
use crate::grade::{Grade, Status, StudentGrade};
use crate::points::Points;

/// Each field that repeats a variable of the job's environment.
const VARIABLES: [(&str, &str); 6] = [
    ("classroom", "CLASSROOM"),
    ("assignment", "ASSIGNMENT"),
    ("submission", "SUBMISSION_TAG"),
    ("commit", "COMMIT_URL"),
    ("release", "RELEASE_URL"),
    ("review", "REVIEW_URL"),
];

/// `None` if the grader failed, since the platform has no way to say "no score".
///
/// The platform adds up whole points, and cases are worth fractions. So the first test holds the
/// whole score, and the others only pass or fail.
pub fn render(grade: &StudentGrade) -> Option<String> {
    let points = in_whole_points(grade.score?, grade.max_score);
    let total = test("score", grade.has_full_marks(), points);
    let others = grade.sections().iter().flat_map(tests);
    let mut result = json!({
        "schema": "classroom50/result/v1",
        "datetime": now(),
        "score": points[0],
        "max-score": points[1],
        "tests": Vec::from_iter([total].into_iter().chain(others)),
    });
    for (field, variable) in VARIABLES {
        result[field] = std::env::var(variable).unwrap_or_default().into();
    }
    Some(format!("{result:#}\n"))
}

fn tests(grade: &Grade) -> impl Iterator<Item = Value> {
    let ungraded = grade.part.iter().filter(|_| grade.status != Status::Graded);
    let ungraded = ungraded.map(|_| (grade.status.name().to_owned(), false));
    let cases = grade
        .cases
        .iter()
        .map(|case| (format!("case {}", case.name), case.verdict == Verdict::Pass));
    let sweep = grade.sweep.iter().map(|sweep| ("sweep".to_owned(), sweep.passed));
    let rules = grade.rules.iter().map(|rule| (format!("rule {}", rule.id), rule.passed));
    let all = ungraded.chain(cases).chain(sweep).chain(rules);
    all.map(|(name, passed)| test(&grade.qualified(&name), passed, [0, 0]))
}

fn test(name: &str, passed: bool, [score, max_score]: [u64; 2]) -> Value {
    json!({ "test-name": name, "passed": passed, "score": score, "max-score": max_score })
}

/// Rounding neither gives full marks nor takes them away.
fn in_whole_points(score: Points, max_score: Points) -> [u64; 2] {
    let rounded = |points: Points| points.to_f64().round() as u64;
    let most = rounded(max_score).max(1);
    [if score < max_score { rounded(score).min(most - 1) } else { most }, most]
}

fn now() -> String {
    let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    let now = DateTime::from_timestamp(seconds as i64, 0).unwrap_or_default();
    now.to_rfc3339_opts(SecondsFormat::Secs, true)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_full_marks_are_rounded_to_full_marks() {
        for (score, max_score, whole) in [
            (34.07, 34.07, [34, 34]),
            (34.0, 34.07, [33, 34]),
            (39.6, 40.0, [39, 40]),
            (20.5, 27.59, [21, 28]),
            (0.3, 0.3, [1, 1]),
        ] {
            let points = |number: f64| Points::try_from(number).unwrap();
            assert_eq!(in_whole_points(points(score), points(max_score)), whole);
        }
    }
}
