//! JUnit XML, within the strict `junit-10.xsd`.

use askama::Template;

use super::prose::{self, score_of};
use crate::error::{Context, Result};
use crate::exercise::Verdict;
use crate::grade::{Grade, Status, StudentGrade};
use crate::text::{one_line, printable};

#[derive(Template)]
#[template(path = "junit.xml", config = "src/report/askama.toml")]
struct Suite {
    name: String,
    properties: Vec<(&'static str, String)>,
    tests: Vec<Test>,
}

struct Test {
    /// It is repeated in the test's name, since GitLab keeps only one test of each name.
    group: &'static str,
    name: String,
    problem: Option<Problem>,
    printed: String,
}

struct Problem {
    /// `failure` or `error`.
    element: &'static str,
    kind: &'static str,
    text: String,
}

impl Suite {
    fn count(&self, element: &str) -> usize {
        self.tests
            .iter()
            .flat_map(|test| &test.problem)
            .filter(|problem| problem.element == element)
            .count()
    }
}

fn tests(grade: &Grade) -> Vec<Test> {
    let test = |group: &'static str, name: &str, passed: bool, kind: &'static str, text: String| {
        let element = if grade.status == Status::GraderError { "error" } else { "failure" };
        Test {
            group,
            name: one_line(&grade.qualified(name)),
            problem: (!passed).then_some(Problem { element, kind, text }),
            printed: String::new(),
        }
    };
    let mut tests = Vec::from_iter(
        prose::errors(grade)
            .map(|errors| test("submission", "build", false, grade.status.name(), errors)),
    );
    tests.extend(grade.cases.iter().map(|case| Test {
        printed: prose::prints(&case.detail, usize::MAX).unwrap_or_default(),
        ..test(
            "case",
            &case.name,
            case.verdict == Verdict::Pass,
            case.verdict.name(),
            prose::case(case, grade.source_text()),
        )
    }));
    tests.extend(grade.sweep.iter().map(|sweep| {
        test(
            "sweep",
            &format!("small {}s", grade.input_noun()),
            sweep.passed,
            "sweep",
            prose::sweep(grade, grade.source_text()),
        )
    }));
    tests.extend(
        grade.rules.iter().map(|rule| {
            test("rule", rule.id.id(), rule.passed, rule.id.id(), prose::findings(rule))
        }),
    );
    tests
}

pub fn render(grade: &StudentGrade) -> Result<String> {
    let tests = grade.sections().iter().flat_map(tests).collect();
    let properties = vec![
        ("status", grade.status.name().to_owned()),
        ("score", grade.score.map(|score| score.to_string()).unwrap_or_default()),
        ("max_score", grade.max_score.to_string()),
        ("protections", grade.protections.join(",")),
    ];
    let name = printable(&format!("{}: {}", grade.title, score_of(grade.score, grade.max_score)));
    Ok(Suite { name, properties, tests }.render().or_grader("cannot write JUnit XML")? + "\n")
}
