//! The `text` format.

use colored::Color;

use super::prose::{self, indent, paragraphs, score_of};
use crate::exercise::Detail;
use crate::exercise::Verdict;
use crate::grade::{CaseResult, Grade, StudentGrade};
use crate::text::{Paint, printable};

#[derive(Debug, Clone, Copy)]
pub struct TextStyle {
    pub paint: Paint,
    /// Show all that is known of a case, even if it passed.
    pub in_full: bool,
}

impl TextStyle {
    pub const PLAIN: Self = Self { paint: Paint(false), in_full: false };

    fn sign(self, passed: bool) -> String {
        if passed {
            self.paint.colour("ok  ", Color::Green)
        } else {
            self.paint.colour("FAIL", Color::Red)
        }
    }

    fn section(self, title: &str, body: Option<String>) -> Option<String> {
        body.filter(|body| !body.is_empty())
            .map(|body| format!("{}\n{}", self.paint.bold(title), indent(&body, "  ")))
    }
}

pub fn render(grade: &StudentGrade, style: TextStyle) -> String {
    let score = style.paint.bold(&format!("Score: {}", score_of(grade.score, grade.max_score)));
    let subject = [grade.title.as_str(), grade.file()].join(", ");
    let featured = featured_case(grade, style);
    let featured_title = featured.map(|case| {
        format!("{}: {}", if style.in_full { "Case" } else { "First failure" }, case.name)
    });
    let adjustments: Vec<String> = grade.adjustments.iter().map(prose::adjustment).collect();
    let report = paragraphs([
        Some(format!("{score}  ({})", printable(subject.trim_end_matches([',', ' '])))),
        prose::errors(grade),
        prose::notes(grade),
        style.section("Cases", Some(cases(grade, featured, style))),
        style.section("Sweep", sweep(grade, style)),
        style.section("Rules", Some(rules(grade, style))),
        style.section(
            &featured_title.unwrap_or_default(),
            featured.map(|case| prose::detail(&case.detail, style)),
        ),
        style.section(
            &format!("{} on which it goes wrong", prose::counterexample_name(grade)),
            prose::counterexample(grade, style),
        ),
        style.section("The likely mistake", prose::diagnosis(grade)),
        style.section("Your instructor's adjustments", Some(adjustments.join("\n"))),
        Some(format!(
            "{}\n{score}",
            style.paint.colour(&prose::protections(grade), Color::BrightBlack)
        )),
    ]);
    report + "\n"
}

/// What `rerun` says.
pub fn one_maze(verdict: Verdict, is_clean: bool, detail: &Detail) -> String {
    let style = TextStyle { in_full: true, ..TextStyle::PLAIN };
    let standing = match verdict {
        Verdict::Pass if is_clean => "pass: your solver is right on this maze.".to_owned(),
        _ if is_clean => {
            return "Your solver reaches a limit on this large maze before any wrong move. That costs no points.".to_owned();
        }
        Verdict::Pass => "The output is right, but the search is not.".to_owned(),
        _ => format!("{}: your solver goes wrong on this maze.", verdict.name()),
    };
    paragraphs([Some(standing), Some(prose::detail(detail, style))])
}

fn featured_case(grade: &Grade, style: TextStyle) -> Option<&CaseResult> {
    let mut visible = grade.cases.iter().filter(|case| !case.hidden);
    visible.find(|case| style.in_full || case.verdict != Verdict::Pass)
}

fn cases(grade: &Grade, featured: Option<&CaseResult>, style: TextStyle) -> String {
    let width = grade.cases.iter().map(|case| case.name.chars().count()).max().unwrap_or(0);
    let mut lines = Vec::new();
    let mut last_message = None;
    for case in &grade.cases {
        let (sign, score) =
            (style.sign(case.verdict == Verdict::Pass), score_of(Some(case.score), case.max_score));
        let hidden = if case.hidden { "hidden" } else { "" };
        lines.push(format!(
            "{sign}  {:width$}  {:14}  {score:9}  {hidden}",
            case.name,
            case.verdict.name()
        ));
        let message = case.detail.message.as_deref().and_then(|message| message.lines().next());
        let is_news = message.is_some() && std::mem::replace(&mut last_message, message) != message;
        if featured.is_none_or(|featured| featured.name != case.name) {
            let message =
                message.filter(|_| is_news && case.verdict != Verdict::WrongOutput).map(printable);
            lines.extend(
                message
                    .into_iter()
                    .chain(prose::prints(&case.detail, 4))
                    .map(|words| indent(&words, "      ")),
            );
        }
    }
    lines.extend(prose::hidden_cases(grade));
    lines.join("\n")
}

fn sweep(grade: &Grade, style: TextStyle) -> Option<String> {
    let sweep = grade.sweep.as_ref()?;
    Some(format!(
        "{}  {}  {}",
        style.sign(sweep.passed),
        prose::sweep_standing(grade)?,
        score_of(Some(sweep.score), sweep.max_score)
    ))
}

fn rules(grade: &Grade, style: TextStyle) -> String {
    let mut lines = Vec::new();
    for rule in &grade.rules {
        lines.push(format!(
            "{}  {:15}  {}",
            style.sign(rule.passed),
            rule.id,
            prose::rule_standing(rule)
        ));
        lines.extend((!rule.passed).then(|| indent(&prose::findings(rule), "      ")));
    }
    lines.join("\n")
}
