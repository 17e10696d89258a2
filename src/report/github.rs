//! GitHub Actions: the text report, annotations on the student's lines, and a step summary.

use itertools::Itertools;

use super::prose::{self, score_of};
use super::{TextStyle, terminal};
use crate::exercise::{Detail, Verdict};
use crate::grade::{Grade, StudentGrade};
use crate::text::{indent, printable, shorten};

/// GitHub shows no more of a step's errors than this.
const MOST_ERRORS: usize = 10;

pub fn render(grade: &StudentGrade) -> String {
    // The report quotes the student, whose text could otherwise act as a command.
    let token = format!("{:032x}", fastrand::u128(..));
    let mut lines = vec![format!(
        "::stop-commands::{token}\n{}::{token}::",
        terminal::render(grade, TextStyle::PLAIN)
    )];
    // Each part that has errors gets some of the few places.
    let ranked = grade.sections().iter().flat_map(|each| errors(each).into_iter().enumerate());
    lines.extend(ranked.sorted_by_key(|(rank, _)| *rank).take(MOST_ERRORS).map(|(_, error)| error));
    lines.push(format!(
        "::notice title=gretel::Score: {}\n",
        score_of(grade.score, grade.max_score)
    ));
    lines.join("\n")
}

fn errors(grade: &Grade) -> Vec<String> {
    let line_of = |detail: &Detail| {
        detail.first_difference.as_ref().and_then(|first| first.line).or(detail.line)
    };
    let error = |title: &str, line: Option<u32>, message: &str| {
        let file = (!grade.file().is_empty())
            .then(|| format!("file={},", property(&grade.file().replace('\\', "/"))));
        let line = line.map(|line| format!("line={line},"));
        let place: String = file.into_iter().chain(line).collect();
        format!(
            "::error {place}title={}::{}",
            property(&grade.qualified(title)),
            escape(&shorten(message, 1000))
        )
    };
    let mut errors: Vec<String> = grade
        .errors
        .iter()
        .map(|found| error(grade.status.name(), found.line, &found.message))
        .collect();
    let smallest_line = grade.counterexample().and_then(|smallest| line_of(&smallest.detail));
    let mistake_line =
        grade.mistakes.iter().find_map(|found| found.diagnosis.line).or(smallest_line);
    errors.extend(
        prose::mistakes(grade).map(|words| error("the likely mistake", mistake_line, &words)),
    );
    for rule in grade.broken_rules() {
        errors.extend(
            rule.findings
                .iter()
                .take(4)
                .map(|found| error(rule.id.id(), found.line, &found.message)),
        );
    }
    if grade.sweep.as_ref().is_some_and(|sweep| !sweep.passed) {
        errors.push(error("sweep", smallest_line, &prose::sweep(grade, "")));
    }
    let failed = grade.cases.iter().filter(|case| case.verdict != Verdict::Pass);
    errors.extend(failed.map(|case| {
        error(&format!("case {}", case.name), line_of(&case.detail), &prose::case(case, ""))
    }));
    errors
}

fn escape(text: &str) -> String {
    printable(text).replace('%', "%25").replace('\n', "%0A").replace("##[", "## [")
}

fn property(text: &str) -> String {
    escape(text).replace(':', "%3A").replace(',', "%2C")
}

/// For a step's summary or a release's body. GitHub takes 125,000 characters for the second.
pub fn markdown(grade: &StudentGrade) -> String {
    // The report is indented to make it a code block. The student's text could close a fenced one.
    let report = indent(&terminal::render(grade, TextStyle::PLAIN), "    ");
    format!(
        "## gretel: {}\n\n{}\n",
        score_of(grade.score, grade.max_score),
        shorten(&report, 120_000)
    )
}
