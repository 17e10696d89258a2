//! The `text` format.

use colored::Color;

use super::fixes::{Fix, excerpt, fixes};
use super::prose::{self, paragraphs, score_of};
use super::tally;
use crate::exercise::{Single, Verdict};
use crate::grade::{CaseResult, Grade, StudentGrade};
use crate::text::{Paint, count, indent, printable};

#[derive(Debug, Clone, Copy)]
pub struct TextStyle {
    pub paint: Paint,
    /// Show all that is known of a case, even if it passed.
    pub in_full: bool,
    /// List each case and rule that passed, and the protections.
    pub is_verbose: bool,
}

impl TextStyle {
    pub const PLAIN: Self = Self { paint: Paint(false), in_full: false, is_verbose: false };

    fn sign(self, passed: bool) -> String {
        if passed {
            self.paint.colour("ok  ", Color::Green)
        } else {
            self.paint.colour("FAIL", Color::Red)
        }
    }

    fn section(self, title: &str, body: String) -> Option<String> {
        (!body.is_empty()).then(|| format!("{}\n{}", self.paint.bold(title), indent(&body, "  ")))
    }
}

pub fn render(grade: &StudentGrade, style: TextStyle) -> String {
    let last =
        [style.is_verbose.then(|| prose::protections(grade)), Some(score_line(grade, style))];
    let sections =
        [&**grade].into_iter().chain(&grade.parts).map(|each| Some(section(each, style)));
    paragraphs(sections.chain(last)) + "\n"
}

fn score_line(grade: &Grade, style: TextStyle) -> String {
    style.paint.bold(&prose::score_line(grade))
}

/// All about one grade, but for what its parts say themselves.
fn section(grade: &Grade, style: TextStyle) -> String {
    let subject = [grade.title.as_str(), grade.file()].join(", ");
    let subject = printable(subject.trim_end_matches([',', ' ']));
    let lead = format!(
        "{}  ({subject})\n{}",
        score_line(grade, style),
        indent(&tally::in_text(grade), "  ")
    );
    let mut passages = vec![Some(lead.trim_end().to_owned()), prose::errors(grade)];
    let fixes = fixes(grade);
    let has_shown_search = fixes.iter().any(|(_, fix)| matches!(fix, Fix::Search(_)));
    passages.extend(
        fixes.iter().map(|(title, fix)| style.section(title, fix_words(fix, grade, style))),
    );
    if let Some(case) = grade.cases.first().filter(|_| style.in_full && !has_shown_search) {
        passages.push(
            style.section(&format!("Case: {}", case.name), prose::detail(&case.detail, "", style)),
        );
    }
    passages.extend([
        prose::notes(grade),
        style.section("Cases", cases(grade, style)),
        style.section("Rules", rules(grade, style)),
    ]);
    paragraphs(passages)
}

/// What `rerun` says.
pub fn one_run(run: &Single, noun: &str, source: &str) -> String {
    let style = TextStyle { in_full: true, ..TextStyle::PLAIN };
    let standing = match run.verdict {
        _ if !run.is_checked => format!(
            "This copy of the assignment has no expected answer to that input, so compare this with your report. Your solver:\n{}",
            indent(run.out.as_deref().unwrap_or_default(), "  ")
        ),
        Verdict::Pass if run.is_clean => format!("pass: your solver is right on this {noun}."),
        _ if run.is_clean => {
            return "Your solver reaches a limit on this large maze before any wrong move. That costs no points.".to_owned();
        }
        Verdict::Pass => "The output is right, but the search is not.".to_owned(),
        verdict => format!("{}: your solver goes wrong on this {noun}.", verdict.name()),
    };
    paragraphs([Some(standing), Some(prose::detail(&run.detail, source, style))])
}

fn fix_words(fix: &Fix<'_>, grade: &Grade, style: TextStyle) -> String {
    match fix {
        Fix::Rule(rule) => format!(
            "The rule `{}` says: {}.\n\n{}",
            rule.id,
            rule.id.meaning(),
            prose::findings(rule)
        ),
        Fix::Search(failure) => paragraphs([
            prose::diagnoses(failure.diagnoses.iter().copied()),
            Some(format!(
                "{}:\n{}",
                failure.place,
                prose::detail(failure.detail, grade.source_text(), style)
            )),
            failure.command.map(prose::rerun),
        ]),
        Fix::Unseen(words, diagnoses) => paragraphs([
            prose::diagnoses(diagnoses.iter().copied()),
            excerpt(grade.source_text(), diagnoses.iter().find_map(|found| found.line)),
            Some(words.clone()),
        ]),
    }
}

fn cases(grade: &Grade, style: TextStyle) -> String {
    let passes = |case: &CaseResult| case.verdict == Verdict::Pass;
    // A student who prints in order to debug should see that it works.
    let first_to_print = grade.cases.iter().position(|case| !case.detail.printed.is_empty());
    let first_remark =
        grade.cases.iter().position(|case| passes(case) && case.detail.message.is_some());
    let is_listed = |&(at, case): &(usize, &CaseResult)| {
        style.is_verbose
            || style.in_full
            || !passes(case)
            || [first_to_print, first_remark].contains(&Some(at))
    };
    let listed =
        Vec::from_iter(grade.cases.iter().enumerate().filter(is_listed).map(|(_, case)| case));
    let width = listed.iter().map(|case| case.name.chars().count()).max().unwrap_or(0);
    let folded = grade.cases.len() - listed.len();
    let mut lines = Vec::from_iter((folded > 0).then(|| {
        format!("{}  {} passed (--verbose lists them)", style.sign(true), count(folded, "case"))
    }));
    for case in listed {
        let (sign, score) = (style.sign(passes(case)), score_of(Some(case.score), case.max_score));
        let hidden = if case.hidden { "hidden" } else { "" };
        lines.push(format!(
            "{sign}  {:width$}  {:14}  {score:9}  {hidden}",
            case.name,
            case.verdict.name()
        ));
        let first = case.detail.first_difference.as_ref().map(|first| &first.message);
        let words = first.or(case.detail.message.as_ref()).map(|words| printable(words));
        let more =
            words.into_iter().chain(prose::prints(&case.detail, 4)).filter(|_| !style.in_full);
        lines.extend(more.map(|words| indent(&words, "      ")));
    }
    lines.extend(prose::hidden_cases(grade));
    lines.join("\n")
}

fn rules(grade: &Grade, style: TextStyle) -> String {
    let (listed, folded): (Vec<_>, Vec<_>) =
        grade.rules.iter().partition(|rule| style.is_verbose || !rule.passed);
    let names = Vec::from_iter(folded.iter().map(|rule| rule.id.id())).join(", ");
    let mut lines = Vec::from_iter(
        (!folded.is_empty()).then(|| format!("{}  followed: {names}", style.sign(true))),
    );
    for rule in listed {
        lines.push(format!(
            "{}  {:15}  {}",
            style.sign(rule.passed),
            rule.id,
            prose::rule_standing(rule)
        ));
        // The other rules have been shown among the things to fix.
        lines.extend(
            (!rule.passed && rule.id.is_on_trace())
                .then(|| indent(&prose::findings(rule), "      ")),
        );
    }
    lines.join("\n")
}
