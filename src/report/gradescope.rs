//! Gradescope's `results.json`.

use serde_json::{Value, json};

use super::prose::{self, paragraphs, score_of};
use crate::exercise::Verdict;
use crate::grade::{Grade, StudentGrade};
use crate::points::Points;

pub fn render(grade: &StudentGrade) -> String {
    results(grade, Vec::new())
}

/// Adds each hidden case in full, as a test that only staff can see.
pub fn with_staff_detail(grade: &Grade) -> String {
    let hidden = grade.cases.iter().filter(|case| case.hidden).map(|case| {
        let mut test = test(
            &format!("{} (for staff)", case.name),
            case.verdict == Verdict::Pass,
            [Points::ZERO; 2],
            prose::case(case),
        );
        test["visibility"] = "hidden".into();
        test
    });
    results(&grade.clone().into(), hidden.collect())
}

fn test(name: &str, passed: bool, [score, max_score]: [Points; 2], output: String) -> Value {
    let status = if passed { "passed" } else { "failed" };
    json!({
        "name": name, "status": status, "score": score, "max_score": max_score,
        "output": output, "output_format": "text", "visibility": "visible",
    })
}

fn results(grade: &StudentGrade, for_staff: Vec<Value>) -> String {
    let cases = grade.cases.iter().map(|case| {
        test(
            &case.name,
            case.verdict == Verdict::Pass,
            [case.score, case.max_score],
            prose::case(case),
        )
    });
    let sweep = grade.sweep.iter().map(|sweep| {
        test("sweep", sweep.passed, [sweep.score, sweep.max_score], prose::sweep(grade))
    });
    let rules = grade.rules.iter().map(|rule| {
        test(
            &format!("rule {}", rule.id),
            rule.passed,
            [-rule.penalty, Points::ZERO],
            prose::findings(rule),
        )
    });
    let score = format!("Score: {}", score_of(grade.score, grade.max_score));
    let output = paragraphs([
        Some(score),
        prose::errors(grade),
        prose::notes(grade),
        prose::diagnosis(grade),
        prose::hidden_cases(grade),
        Some(prose::protections(grade)),
    ]);
    let mut results = json!({ "output": output, "output_format": "text" });
    // Without a score and tests, Gradescope reports a failed autograder, and not a zero.
    if let Some(score) = grade.score {
        results["score"] = json!(score);
        results["tests"] = cases.chain(sweep).chain(rules).chain(for_staff).collect();
    }
    format!("{results:#}\n")
}
