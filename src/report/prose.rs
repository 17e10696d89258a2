//! The passages that several formats share. Whatever a student wrote is made printable here.

use std::collections::HashSet;

use super::TextStyle;
use super::fixes::excerpt;
use crate::exercise::function::{CallTree, DrawnNodes, Mark, TreeCall};
use crate::exercise::maze::View;
use crate::exercise::{Detail, Diagnosis, Finding};
use crate::grade::{Adjustment, CaseResult, Grade, RuleResult, Status, SweepResult};
use crate::points::Points;
use crate::text::{self, count, indent, printable};

/// The most lines of a tree of calls, outside the page.
const MOST_CALLS: usize = 12;

/// "21/40", or "no score".
pub fn score_of(score: Option<Points>, most: Points) -> String {
    score.map_or("no score".to_owned(), |score| format!("{score}/{most}"))
}

/// "Score: 21/40", or "Part maze: 21/40".
pub fn score_line(grade: &Grade) -> String {
    let label = grade.part.as_ref().map_or("Score".to_owned(), |part| format!("Part {part}"));
    format!("{label}: {}", score_of(grade.score, grade.max_score))
}

pub fn paragraphs(texts: impl IntoIterator<Item = Option<String>>) -> String {
    texts.into_iter().flatten().filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n\n")
}

pub fn headline(status: Status) -> &'static str {
    match status {
        Status::Graded => "It was graded.",
        Status::CompileError => "It does not compile.",
        Status::Rejected => "It was rejected, and not run.",
        Status::Missing => "There is nothing to grade.",
        Status::GraderError => {
            "The grader failed. This is not the submission's fault, and it has no score."
        }
    }
}

/// Why there are no results. A homework leaves that to its parts.
pub fn errors(grade: &Grade) -> Option<String> {
    let errors = grade.errors.iter().map(|error| Some(finding(error)));
    let headline = format!("{}: {}", grade.status.name(), headline(grade.status));
    (grade.status != Status::Graded && grade.parts.is_empty())
        .then(|| paragraphs([Some(headline)].into_iter().chain(errors)))
}

pub fn finding(finding: &Finding) -> String {
    if let Some(shown) = &finding.shown {
        return printable(shown);
    }
    let case = finding.case.as_ref().map(|case| format!("case {case}"));
    let place = case
        .into_iter()
        .chain(finding.line.map(|line| format!("line {line}")))
        .collect::<Vec<_>>()
        .join(", ");
    let mut words = finding.message.clone();
    if !place.is_empty() {
        words += &format!(" ({place})");
    }
    if let Some(maze) = &finding.maze {
        words += &format!("\non this maze of the sweep:\n{}", indent(maze, "  "));
    }
    printable(&words)
}

pub fn findings(rule: &RuleResult) -> String {
    // A helper's loop is found once for each function that calls it.
    let mut seen = HashSet::new();
    paragraphs(
        rule.findings
            .iter()
            .map(|found| Some(finding(found)).filter(|words| seen.insert(words.clone()))),
    )
}

pub fn rule_standing(rule: &RuleResult) -> String {
    match (rule.passed, rule.penalty == Points::ZERO) {
        (true, _) => "followed".to_owned(),
        (false, true) => "broken, not charged".to_owned(),
        (false, false) => format!("broken, -{}", rule.penalty),
    }
}

/// At most `most_lines` of what was printed.
pub fn prints(detail: &Detail, most_lines: usize) -> Option<String> {
    let most_chars = most_lines.saturating_mul(40);
    let lines: Vec<&str> = detail.printed.lines().collect();
    let is_cut = detail.printed_was_cut
        || lines.len() > most_lines
        || lines.iter().any(|line| line.chars().count() > most_chars);
    let shown =
        lines.iter().take(most_lines).map(|line| format!("| {}", text::shorten(line, most_chars)));
    let note = is_cut.then(|| "| (the output was cut here)".to_owned());
    (!lines.is_empty()).then(|| shown.chain(note).collect::<Vec<_>>().join("\n"))
}

/// How the run ended, unless the first difference has said that already.
pub fn outcome(detail: &Detail) -> Option<&str> {
    let message = detail.message.as_deref()?;
    let is_said = detail.first_difference.as_ref().is_some_and(|first| {
        let is_same_crash =
            detail.breach.is_none() && detail.line.is_some() && detail.line == first.line;
        first.message.contains(message) || is_same_crash && !message.contains('\n')
    });
    (!is_said).then_some(message)
}

/// `source` is quoted at the first difference. It may be empty.
pub fn detail(detail: &Detail, source: &str, style: TextStyle) -> String {
    let first = detail.first_difference.as_ref();
    let message = detail
        .message
        .as_deref()
        .filter(|&message| first.is_none_or(|first| first.message != message));
    let words = [
        if style.in_full { message } else { outcome(detail) }.map(str::to_owned),
        detail
            .breach
            .as_ref()
            .filter(|_| style.in_full)
            .map(|breach| format!("It breaks a rule: {breach}.")),
    ];
    // The picture is clearer than the diff, unless the trail is right and only the text is wrong.
    let needs_diff =
        style.in_full || detail.view.as_ref().is_none_or(|view| view.expected == view.actual);
    let needs_picture = |view: &&View| {
        view.expected != view.actual || view.misstep.is_some() || detail.diff.is_none()
    };
    paragraphs([
        first.map(|first| printable(&first.message)),
        first.and_then(|first| excerpt(source, first.line)),
        Some(printable(&words.into_iter().flatten().collect::<Vec<_>>().join("\n"))),
        detail.view.as_ref().filter(needs_picture).map(|view| view.to_text(style.paint)),
        detail
            .diff
            .as_ref()
            .filter(|_| needs_diff)
            .map(|diff| format!("The .out file (- expected, + yours):\n{}", diff.trim_end())),
        first.map(|_| printable(&DrawnNodes::to_text(&detail.nodes))),
        (!detail.is_told_by_nodes()).then(|| {
            paragraphs(detail.sides.iter().map(|sides| Some(printable(&sides.to_text()))))
        }),
        detail
            .tree
            .as_ref()
            .filter(|_| style.in_full || first.is_some())
            .and_then(|calls| tree(calls, if style.in_full { usize::MAX } else { MOST_CALLS })),
        prints(detail, if style.in_full { usize::MAX } else { 20 })
            .map(|prints| format!("It printed:\n{prints}")),
    ])
}

/// A tree of one call would say nothing new. Of a long one, the part around the last mark is shown.
fn tree(tree: &CallTree, most_lines: usize) -> Option<String> {
    let lines = tree.branches();
    let last_wrong =
        lines.iter().rposition(|(_, call)| call.mark.is_some_and(Mark::is_focus)).unwrap_or(0);
    let fold = |call: &TreeCall| {
        call.fold().map(|fold| format!("\n  {}{fold}", "   ".repeat(call.depth.saturating_sub(1))))
    };
    let first = (last_wrong + 4).min(lines.len()).saturating_sub(most_lines);
    let shown = lines.iter().skip(first).take(most_lines).map(|(branches, call)| {
        format!("{}\n  {branches}{}", fold(call).unwrap_or_default(), call.label())
    });
    let gap = |is_cut: bool| if is_cut { "\n  …" } else { "" };
    let is_cut = tree.is_cut || lines.len() - first > most_lines;
    (lines.len() > 1).then(|| {
        printable(&format!(
            "{}Your calls:{}{}{}",
            tree.caption.as_ref().map(|caption| format!("{caption}\n")).unwrap_or_default(),
            gap(first > 0),
            String::from_iter(shown),
            gap(is_cut)
        ))
    })
}

/// The verdict, and whatever is known of the case.
pub fn case(case: &CaseResult, source: &str) -> String {
    let verdict =
        format!("{}{}", case.verdict.name(), if case.hidden { " (a hidden case)" } else { "" });
    paragraphs([Some(verdict), Some(detail(&case.detail, source, TextStyle::PLAIN))])
}

pub fn sweep_standing(grade: &Grade, sweep: &SweepResult) -> String {
    if !grade.functions.is_empty() {
        return functions_standing(grade, sweep);
    }
    let mazes = count(sweep.mazes, "more maze");
    match &sweep.message {
        _ if sweep.passed => format!("You solve all of the {mazes} that gretel makes itself."),
        Some(message) => format!("gretel ran {mazes} of its own. {message}"),
        None => {
            format!("gretel ran {mazes} of its own, and you must solve every one within the rules.")
        }
    }
}

fn functions_standing(grade: &Grade, sweep: &SweepResult) -> String {
    if sweep.passed {
        return format!(
            "Your answer is right on all of the sweep's {}.",
            count(sweep.mazes, "input")
        );
    }
    let failing = grade
        .functions
        .iter()
        .filter(|function| function.sweep.as_ref().is_some_and(|own| !own.passed));
    let subject = match &Vec::from_iter(failing.map(|function| format!("`{}`", function.spelt())))[..]
    {
        [only] => format!("{only} is"),
        several => format!("{} are", text::listed(several, "and")),
    };
    format!("A function must be right on every input of the sweep, and {subject} not.")
}

pub fn notes(grade: &Grade) -> Option<String> {
    Some(paragraphs(grade.notes.iter().map(|note| Some(printable(note)))))
        .filter(|notes| !notes.is_empty())
}

pub fn rerun(command: &str) -> String {
    format!("Run it again with:\n  {}", printable(command))
}

pub fn mistakes(grade: &Grade) -> Option<String> {
    diagnoses(grade.mistakes.iter().map(|found| &found.diagnosis))
}

pub fn diagnoses<'a>(all: impl Iterator<Item = &'a Diagnosis>) -> Option<String> {
    let each =
        all.map(|found| Some(printable(&format!("{}\nHint: {}", found.message, found.hint))));
    Some(paragraphs(each)).filter(|words| !words.is_empty())
}

/// All that the sweep has to say.
pub fn sweep(grade: &Grade, source: &str) -> String {
    let standing = grade.sweep.as_ref().map(|sweep| sweep_standing(grade, sweep));
    let own_sweeps = || grade.functions.iter().flat_map(|function| &function.sweep);
    let smallest = own_sweeps()
        .chain(grade.sweep.iter().filter(|_| grade.functions.is_empty()))
        .flat_map(|sweep| &sweep.counterexample);
    let failures = smallest
        .flat_map(|found| [detail(&found.detail, source, TextStyle::PLAIN), rerun(&found.command)]);
    let messages = own_sweeps().map(|sweep| sweep.message.clone());
    paragraphs([standing, mistakes(grade)].into_iter().chain(messages).chain(failures.map(Some)))
}

/// A sentence that says how many hidden cases there are, and what they are worth.
pub fn hidden_cases(grade: &Grade) -> Option<String> {
    let hidden: Vec<&CaseResult> = grade.cases.iter().filter(|case| case.hidden).collect();
    if grade.withheld_cases > 0 && grade.parts.is_empty() {
        let (cases, points) = (count(grade.withheld_cases, "hidden case"), grade.withheld_points);
        return Some(format!(
            "{points} more points are hidden: your instructor will also run {cases}."
        ));
    }
    let worth: Points = hidden.iter().map(|case| case.max_score).sum();
    let cases = count(hidden.len(), "hidden case");
    (!hidden.is_empty()).then(|| {
        format!(
            "{worth} of the points come from {cases}, whose {}s students are not shown.",
            grade.input_noun()
        )
    })
}

pub fn adjustment(adjustment: &Adjustment) -> String {
    let waiver = adjustment.waives.map(|rule| rule.waived(adjustment.waived_in.as_deref()));
    let points = match *adjustment {
        Adjustment { excuses: true, .. } => Some("excused".to_owned()),
        Adjustment { sets: Some(score), .. } => Some(format!("score set to {score}")),
        Adjustment { percent: Some(percent), points, .. } => {
            Some(format!("{percent:+}% of what you earned, which is {points:+} points"))
        }
        Adjustment { points: Points::ZERO, waives: Some(_), .. } => None,
        Adjustment { points, .. } => Some(format!("{points:+} points")),
    };
    let what = waiver.into_iter().chain(points).collect::<Vec<_>>().join(", ");
    text::one_line(format!("{what}: {}", adjustment.reason).trim_end_matches([':', ' ']))
}

/// For staff, and for `--verbose`.
pub fn protections(grade: &Grade) -> String {
    format!("gretel {}; protections: {}", grade.gretel, grade.protections.join(", "))
}
