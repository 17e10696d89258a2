//! How a score adds up.

use super::prose::{self, score_of};
use crate::exercise::Verdict;
use crate::grade::{Grade, Status};
use crate::points::Points;
use crate::text::count;

pub struct Item {
    pub label: String,
    pub points: String,
    pub reason: String,
}

pub fn tally(grade: &Grade) -> Vec<Item> {
    let item = |label: &str, points: String, reason: String| Item {
        label: label.to_owned(),
        points,
        reason,
    };
    let mut items = Vec::new();
    if grade.status == Status::Graded {
        let passed = grade.cases.iter().filter(|case| case.verdict == Verdict::Pass).count();
        let worth: Points = grade.cases.iter().map(|case| case.max_score).sum();
        let reason = format!(
            "Your answer is right on {passed} of {}.",
            count(grade.cases.len(), grade.input_noun())
        );
        items.push(item("Cases", score_of(Some(grade.case_points()), worth), reason));
    }
    if let Some(sweep) = &grade.sweep {
        items.push(item(
            "Sweep",
            score_of(Some(sweep.score), sweep.max_score),
            prose::sweep_standing(grade, sweep),
        ));
    }
    if grade.functions.len() > 1 {
        let each = grade.functions.iter().map(|function| {
            format!("`{}` {}", function.name, score_of(Some(function.score), function.max_score))
        });
        items.push(item(
            "Of these",
            String::new(),
            format!("{}.", Vec::from_iter(each).join(", ")),
        ));
    }
    for rule in grade.rules.iter().filter(|rule| rule.penalty > Points::ZERO) {
        let reason = format!("The rule `{}` is broken: {}.", rule.id, rule.id.meaning());
        items.push(item("Penalty", format!("-{}", rule.penalty), reason));
    }
    if let Some(price) = grade.price().filter(|_| grade.given_back > Points::ZERO) {
        let reason = match grade.mistakes.len() {
            1 => format!("One mistake explains every failure, and it costs only {price}."),
            many => format!(
                "{many} mistakes explain every failure, and together they cost only {price}."
            ),
        };
        items.push(item("Given back", format!("+{}", grade.given_back), reason));
    }
    let never_below = |points: Points| {
        item("Given back", format!("+{points}"), "A score is never below 0.".to_owned())
    };
    items.extend((grade.balance() < Points::ZERO).then(|| never_below(-grade.balance())));
    for adjustment in &grade.adjustments {
        let points = if adjustment.points == Points::ZERO {
            String::new()
        } else {
            format!("{:+}", adjustment.points)
        };
        items.push(item("Instructor", points, prose::adjustment(adjustment)));
    }
    let adjusted =
        grade.earned() + grade.adjustments.iter().map(|adjustment| adjustment.points).sum();
    items.extend((adjusted < Points::ZERO).then(|| never_below(-adjusted)));
    items
}

/// The tally as a table in plain text.
pub fn in_text(grade: &Grade) -> String {
    let items = tally(grade);
    let width =
        |part: fn(&Item) -> &str| items.iter().map(|item| part(item).len()).max().unwrap_or(0);
    let (label, points) = (width(|item| &item.label), width(|item| &item.points));
    let lines = items
        .iter()
        .map(|item| format!("{:label$}  {:>points$}  {}", item.label, item.points, item.reason));
    Vec::from_iter(lines).join("\n")
}
