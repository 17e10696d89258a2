//! One submission as a page that works offline, with the replay.

use askama::Template;
use serde::Serialize;

use super::fixes::{self, Fix};
use super::{prose, tally};
use crate::error::{Context, Result};
use crate::exercise::function::Mark;
use crate::exercise::maze::Replay;
use crate::exercise::{Detail, Verdict};
use crate::grade::{CaseResult, Grade, StudentGrade};
use crate::text;

#[derive(Template)]
#[template(path = "page.html", config = "src/report/askama.toml")]
struct Page<'a> {
    grade: &'a Grade,
    source: &'a str,
    student: Option<&'a str>,
    is_for_staff: bool,
    fixes: Vec<(&'static str, Fix<'a>)>,
    scenes: Vec<Scene<'a>>,
}

#[derive(Serialize)]
struct Scene<'a> {
    title: String,
    /// The first difference, if there is one.
    words: Option<String>,
    replay: &'a Replay,
}

pub fn student_page(grade: &StudentGrade, student: Option<&str>) -> Result<String> {
    render(grade, grade.source_text(), student, false)
}

/// Shows hidden cases in full.
pub fn staff_page(grade: &Grade, student: &str) -> Result<String> {
    render(grade, grade.source.as_ref().map_or("", |source| &source.text), Some(student), true)
}

fn render(
    grade: &Grade,
    source: &str,
    student: Option<&str>,
    is_for_staff: bool,
) -> Result<String> {
    let smallest = grade.counterexample().map(|found| {
        let maze = if found.is_large { "A large maze" } else { "The smallest maze" };
        scene(format!("{maze} where it goes wrong"), &found.detail)
    });
    let mut cases = Vec::from_iter(&grade.cases);
    cases.sort_by_key(|case| case.detail.first_difference.is_none());
    let cases = cases
        .into_iter()
        .map(|case| scene(format!("Case {} ({})", case.name, case.verdict.name()), &case.detail));
    let scenes = smallest.into_iter().chain(cases).flatten().collect();
    let page = Page { grade, source, student, is_for_staff, fixes: fixes::fixes(grade), scenes };
    page.render().or_grader("cannot write the page")
}

fn scene(title: String, detail: &Detail) -> Option<Scene<'_>> {
    let words = detail.first_difference.as_ref().map(|first| text::printable(&first.message));
    Some(Scene { title, words, replay: detail.replay.as_ref()? })
}

impl Page<'_> {
    /// JSON that cannot close its script element.
    fn scenes_json(&self) -> String {
        serde_json::to_string(&self.scenes).unwrap_or_default().replace('<', "\\u003c")
    }

    /// Whether the replay opens on a failure. If so, it stands right below the things to fix.
    fn replays_a_failure(&self) -> bool {
        self.scenes.first().is_some_and(|scene| scene.words.is_some())
    }

    /// The visible cases that passed and have a tree of calls to show.
    fn right_trees(&self) -> impl Iterator<Item = &Detail> {
        let details = self
            .grade
            .cases
            .iter()
            .filter(|case| case.verdict == Verdict::Pass)
            .map(|case| &case.detail);
        details.filter(|detail| detail.tree.is_some())
    }

    fn cases_that(&self, pass: bool) -> Vec<&CaseResult> {
        self.grade.cases.iter().filter(|case| (case.verdict == Verdict::Pass) == pass).collect()
    }

    fn has_failure_without_replay(&self) -> bool {
        let mut details = self.grade.cases.iter().map(|case| &case.detail);
        details.any(|detail| detail.first_difference.is_some() && detail.replay.is_none())
    }

    fn excerpt(&self, detail: &Detail) -> Option<String> {
        fixes::excerpt(self.source, detail.first_difference.as_ref()?.line)
    }
}
