//! Autolab: the text report, a line of formatted feedback, and last of all the scores.

use serde_json::{Map, Value, json};

use super::{TextStyle, prose, terminal};
use crate::exercise::Verdict;
use crate::grade::{Grade, StudentGrade};
use crate::text::{one_line, shorten};

pub fn render(grade: &StudentGrade) -> String {
    // Autolab cuts the output at a megabyte, which would lose the last line.
    let report = shorten(&terminal::render(grade, TextStyle::PLAIN), 200_000);
    // With no line of scores, Autolab shows an error. It keeps any scores that the hand-in has.
    let Some(problems) = grade.problems() else { return report };
    let scores: Map<String, Value> = Grade::PROBLEMS
        .into_iter()
        .zip(problems)
        .map(|(name, points)| (name.to_owned(), json!(points)))
        .collect();
    format!("{report}\n{}\n{}\n", feedback(grade), json!({ "scores": scores }))
}

type Stage = (String, Map<String, Value>);

fn feedback(grade: &Grade) -> Value {
    let stages = Vec::from_iter(grade.sections().iter().flat_map(stages));
    let mut feedback = json!({ "_presentation": "semantic", "stages": stages.iter().map(|(name, _)| name).collect::<Vec<_>>() });
    // Autolab shows only the stages, so this is for staff who read the raw output.
    feedback["gretel"] = prose::protections(grade).into();
    for (name, tests) in stages {
        feedback[name] = tests.into();
    }
    feedback
}

fn stages(grade: &Grade) -> Vec<Stage> {
    let test = |name: &str, passed: bool, hint: &str| {
        let hint = if passed { String::new() } else { one_line(&shorten(hint, 300)) };
        (name.to_owned(), json!({ "passed": passed, "hint": hint }))
    };
    let build =
        grade.errors.iter().take(1).map(|error| test(grade.status.name(), false, &error.message));
    let cases = grade.cases.iter().take(500).map(|case| {
        test(
            &case.name,
            case.verdict == Verdict::Pass,
            case.detail
                .first_difference
                .as_ref()
                .map_or(case.verdict.name(), |first| &first.message),
        )
    });
    let sweep = grade.sweep.iter().map(|sweep| {
        test(
            &format!("small {}s", grade.input_noun()),
            sweep.passed,
            &prose::mistakes(grade).unwrap_or(prose::sweep_standing(grade, sweep)),
        )
    });
    let rules = grade.rules.iter().map(|rule| {
        test(rule.id.id(), rule.passed, rule.findings.first().map_or("", |found| &found.message))
    });

    let stages: [(&str, Map<String, Value>); 4] = [
        ("Build", build.collect()),
        ("Cases", cases.collect()),
        ("Sweep", sweep.collect()),
        ("Rules", rules.collect()),
    ];
    let filled = stages.into_iter().filter(|(_, tests)| !tests.is_empty());
    filled.map(|(name, tests)| (grade.qualified(name), tests)).collect()
}
