//! Gradescope's `results.json`.

use serde_json::{Value, json};

use super::prose::{self, paragraphs};
use super::tally;
use crate::exercise::Verdict;
use crate::grade::{Grade, StudentGrade};
use crate::points::Points;

/// Each hidden case in full, and the protections. This goes to stdout, which only staff see. It must
/// not be a hidden test, since Gradescope would then keep the total from students.
pub fn staff_detail(grade: &Grade) -> String {
    let hidden = grade.sections().iter().flat_map(|section| {
        section.cases.iter().filter(|case| case.hidden).map(|case| {
            let (name, detail) =
                (section.qualified(&case.name), prose::case(case, section.source_text()));
            Some(format!("Hidden case {name}: {}\n{detail}", case.verdict.name()))
        })
    });
    paragraphs(hidden.chain([Some(prose::protections(grade))])) + "\n"
}

pub fn render(grade: &StudentGrade) -> String {
    let output = paragraphs([&**grade].into_iter().chain(&grade.parts).flat_map(passages));
    let mut results =
        json!({ "output": output, "output_format": "text", "stdout_visibility": "hidden" });
    // Without a score and tests, Gradescope reports a failed autograder, and not a zero.
    if let Some(score) = grade.score {
        results["score"] = json!(score);
        results["tests"] = grade.sections().iter().flat_map(tests).collect();
    }
    format!("{results:#}\n")
}

fn passages(grade: &Grade) -> [Option<String>; 5] {
    let score = format!("{}\n{}", prose::score_line(grade), tally::in_text(grade));
    [
        Some(score.trim_end().to_owned()),
        prose::errors(grade),
        prose::notes(grade),
        prose::mistakes(grade),
        prose::hidden_cases(grade),
    ]
}

fn tests(grade: &Grade) -> Vec<Value> {
    let test = |name: &str, passed: bool, [score, max_score]: [Points; 2], output: String| {
        let status = if passed { "passed" } else { "failed" };
        json!({
            "name": grade.qualified(name), "status": status, "score": score, "max_score": max_score,
            "output": output, "output_format": "text", "visibility": "visible",
        })
    };
    let ungraded = grade.part.as_ref().and(prose::errors(grade)).map(|errors| {
        test(
            grade.status.name(),
            false,
            [Points::ZERO, grade.max_score - grade.unmarked_points()],
            errors,
        )
    });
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
    ungraded
        .into_iter()
        .chain(cases)
        .chain(sweep)
        .chain(rules)
        .chain(given_back)
        .chain(taken_off)
        .collect()
}
