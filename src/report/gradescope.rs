//! Gradescope's `results.json`.

use serde_json::{Value, json};

use super::prose::{self, paragraphs, score_of};
use super::tally;
use crate::exercise::Verdict;
use crate::grade::{Grade, StudentGrade};
use crate::points::Points;

/// Each hidden case in full, and the protections. This goes to stdout, which only staff see. It must
/// not be a hidden test, since Gradescope would then keep the total from students.
pub fn staff_detail(grade: &Grade) -> String {
    let source = grade.source.as_ref().map_or("", |source| &source.text);
    let hidden = grade.cases.iter().filter(|case| case.hidden).map(|case| {
        let detail = prose::case(case, source);
        Some(format!("Hidden case {}: {}\n{detail}", case.name, case.verdict.name()))
    });
    paragraphs(hidden.chain([Some(prose::protections(grade))])) + "\n"
}

fn test(name: &str, passed: bool, [score, max_score]: [Points; 2], output: String) -> Value {
    let status = if passed { "passed" } else { "failed" };
    json!({
        "name": name, "status": status, "score": score, "max_score": max_score,
        "output": output, "output_format": "text", "visibility": "visible",
    })
}

pub fn render(grade: &StudentGrade) -> String {
    let cases = grade.cases.iter().map(|case| {
        test(
            &case.name,
            case.verdict == Verdict::Pass,
            [case.score, case.max_score],
            prose::case(case, grade.source_text()),
        )
    });
    let sweep = grade.sweep.iter().map(|sweep| {
        test(
            "sweep",
            sweep.passed,
            [sweep.score, sweep.max_score],
            prose::sweep(grade, grade.source_text()),
        )
    });
    let rules = grade.rules.iter().map(|rule| {
        test(
            &format!("rule {}", rule.id),
            rule.passed,
            [-rule.penalty, Points::ZERO],
            prose::findings(rule),
        )
    });
    let given_back = (grade.given_back > Points::ZERO).then(|| {
        let words = "A named mistake costs no more than its price.".to_owned();
        test("given back", true, [grade.given_back, Points::ZERO], words)
    });
    let taken_off = (grade.taken_off > Points::ZERO).then(|| {
        let words =
            "A function that is more than a slip from right costs at least its price.".to_owned();
        test("taken off", false, [-grade.taken_off, Points::ZERO], words)
    });
    let score =
        format!("Score: {}\n{}", score_of(grade.score, grade.max_score), tally::in_text(grade));
    let output = paragraphs([
        Some(score.trim_end().to_owned()),
        prose::errors(grade),
        prose::notes(grade),
        prose::mistakes(grade),
        prose::hidden_cases(grade),
    ]);
    let mut results =
        json!({ "output": output, "output_format": "text", "stdout_visibility": "hidden" });
    // Without a score and tests, Gradescope reports a failed autograder, and not a zero.
    if let Some(score) = grade.score {
        results["score"] = json!(score);
        results["tests"] =
            cases.chain(sweep).chain(rules).chain(given_back).chain(taken_off).collect();
    }
    format!("{results:#}\n")
}
