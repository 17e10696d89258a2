//! One submission as a page that works offline, with the replay.

use askama::Template;
use serde::Serialize;

use super::prose;
use crate::error::{Blame, Result};
use crate::exercise::Detail;
use crate::exercise::Verdict;
use crate::exercise::maze::Replay;
use crate::grade::{Grade, StudentGrade};

#[derive(Template)]
#[template(path = "page.html", config = "src/report/askama.toml")]
struct Page<'a> {
    grade: &'a Grade,
    /// The student's name. It is set only on the instructor's copy.
    student: Option<&'a str>,
    scenes: Vec<Scene<'a>>,
}

#[derive(Serialize)]
struct Scene<'a> {
    title: String,
    words: Vec<&'a str>,
    replay: &'a Replay,
}

pub fn student_page(grade: &StudentGrade) -> Result<String> {
    render(grade, None)
}

/// Shows hidden cases in full.
pub fn staff_page(grade: &Grade, student: &str) -> Result<String> {
    render(grade, Some(student))
}

fn render(grade: &Grade, student: Option<&str>) -> Result<String> {
    let smallest = grade.counterexample().map(|smallest| {
        scene(
            format!("{} on which it goes wrong", prose::counterexample_name(grade)),
            &smallest.detail,
        )
    });
    let cases = grade
        .cases
        .iter()
        .map(|case| scene(format!("Case {} ({})", case.name, case.verdict.name()), &case.detail));
    let scenes = smallest.into_iter().chain(cases).flatten().collect();
    Page { grade, student, scenes }.render().or_grader("cannot write the page")
}

fn scene(title: String, detail: &Detail) -> Option<Scene<'_>> {
    let words =
        [&detail.breach, &detail.message].into_iter().flatten().map(String::as_str).collect();
    Some(Scene { title, words, replay: detail.replay.as_ref()? })
}

impl Page<'_> {
    /// JSON that cannot close its script element.
    fn scenes_json(&self) -> String {
        serde_json::to_string(&self.scenes).unwrap_or_default().replace('<', "\\u003c")
    }
}
