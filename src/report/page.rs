//! One submission as a page that works offline, with the replay.

use std::collections::BTreeSet;

use askama::Template;
use serde::Serialize;

use super::fixes::{self, Fix};
use super::{prose, tally};
use crate::error::{Context, Result};
use crate::exercise::function::{CallTree, DrawnGrid, Mark};
use crate::exercise::maze::Replay;
use crate::exercise::{Detail, Diagnosis, Verdict};
use crate::grade::{CaseResult, Grade, StudentGrade};
use crate::text;

/// The source beside a tree has this many lines around each that the tree names.
const LINES_ABOVE: u32 = 8;
const LINES_BELOW: u32 = 4;
const MOST_LINES: usize = 300;

#[derive(Template)]
#[template(path = "page.html", config = "src/report/askama.toml")]
struct Page<'a> {
    grade: &'a Grade,
    student: Option<&'a str>,
    is_for_staff: bool,
    /// The grade's own, and then one for each part.
    sections: Vec<Section<'a>>,
}

#[derive(Template)]
#[template(path = "section.html", config = "src/report/askama.toml")]
struct Section<'a> {
    grade: &'a Grade,
    source: &'a str,
    fixes: Vec<(&'static str, Fix<'a>)>,
    scenes: Vec<Scene<'a>>,
    /// It has a failure to replay, but another part has the page's one replay.
    lacks_replay: bool,
}

#[derive(Serialize)]
struct Scene<'a> {
    title: String,
    /// The first difference, if there is one.
    words: Option<String>,
    replay: &'a Replay,
}

pub fn student_page(grade: &StudentGrade, student: Option<&str>) -> Result<String> {
    render(grade, student, false)
}

/// Shows hidden cases in full.
pub fn staff_page(grade: &Grade, student: &str) -> Result<String> {
    render(grade, Some(student), true)
}

fn render(grade: &Grade, student: Option<&str>, is_for_staff: bool) -> Result<String> {
    let mut sections = Vec::from_iter([grade].into_iter().chain(&grade.parts).map(section));
    let mut by_need = Vec::from_iter(sections.iter_mut().filter(|each| !each.scenes.is_empty()));
    by_need.sort_by_key(|each| !each.replays_a_failure());
    for other in by_need.into_iter().skip(1) {
        (other.lacks_replay, other.scenes) = (other.replays_a_failure(), Vec::new());
    }
    Page { grade, student, is_for_staff, sections }.render().or_grader("cannot write the page")
}

fn section(grade: &Grade) -> Section<'_> {
    let smallest = grade.counterexample().map(|found| {
        let size = fixes::size_of(found);
        scene(
            format!("{}{} maze where it goes wrong", size[..1].to_uppercase(), &size[1..]),
            &found.detail,
        )
    });
    let mut cases = Vec::from_iter(&grade.cases);
    cases.sort_by_key(|case| case.detail.first_difference.is_none());
    let cases = cases
        .into_iter()
        .map(|case| scene(format!("Case {} ({})", case.name, case.verdict.name()), &case.detail));
    let scenes = smallest.into_iter().chain(cases).flatten().collect();
    let (source, fixes) = (grade.source_text(), fixes::fixes(grade));
    Section { grade, source, fixes, scenes, lacks_replay: false }
}

fn scene(title: String, detail: &Detail) -> Option<Scene<'_>> {
    let words = detail.first_difference.as_ref().map(|first| text::printable(&first.message));
    Some(Scene { title, words, replay: detail.replay.as_ref()? })
}

impl Page<'_> {
    fn has_functions(&self) -> bool {
        self.sections.iter().any(|section| !section.grade.functions.is_empty())
    }
}

impl Section<'_> {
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

    /// The lines of the source that the tree's calls stand on, and those between them, with their numbers.
    fn source_beside(&self, tree: &CallTree, marked: &Option<u32>) -> Vec<(u32, String)> {
        let used = tree
            .calls
            .iter()
            .flat_map(|call| [call.line, call.return_line])
            .chain([*marked])
            .flatten();
        let used = BTreeSet::from_iter(used);
        let is_near = |number: u32| {
            used.range(number.saturating_sub(LINES_BELOW)..=number + LINES_ABOVE).next().is_some()
        };
        let lines =
            (1..).zip(self.source.lines()).filter(|&(number, _)| is_near(number)).take(MOST_LINES);
        lines
            .map(|(number, line)| {
                (number, text::one_line(&text::shorten(&line.replace('\t', "    "), 200)))
            })
            .collect()
    }

    fn marked_line(&self, detail: &Detail) -> Option<u32> {
        detail.first_difference.as_ref()?.line
    }

    fn slip_excerpt(&self, diagnoses: &[&Diagnosis]) -> Option<String> {
        fixes::excerpt(self.source, diagnoses.iter().find_map(|found| found.line))
    }

    fn excerpt(&self, detail: &Detail) -> Option<String> {
        fixes::excerpt(self.source, self.marked_line(detail))
    }
}
