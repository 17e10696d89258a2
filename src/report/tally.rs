//! How a score adds up.

use itertools::Itertools;

use super::prose::{self, score_of};
use crate::exercise::{Mistake, Verdict};
use crate::grade::{FunctionResult, Grade, Status};
use crate::points::Points;
use crate::text::{count, one_line};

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
    let mut items = Vec::from_iter(grade.parts.iter().map(part_item));
    if grade.status == Status::Graded && grade.parts.is_empty() {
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
            format!("`{}` {}", function.spelt(), score_of(Some(function.score), function.max_score))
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
    items.extend(grade.functions.iter().filter_map(price_of));
    if let Some(price) =
        grade.price().filter(|_| grade.given_back > Points::ZERO && grade.functions.is_empty())
    {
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
    items.extend(marks(grade));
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
    if grade.lacks_larger_inputs && grade.status == Status::Graded {
        let reason = "Your instructor also runs inputs that your project lacks, such as larger ones, so your final score may differ.";
        items.push(item("Not final", String::new(), reason.to_owned()));
    }
    items
}

fn part_item(part: &Grade) -> Item {
    let unmarked = part.unmarked_points();
    let reason = match part.status {
        Status::Graded if part.has_full_marks() && unmarked > Points::ZERO => {
            format!("It is right, and a person marks the other {unmarked} points.")
        }
        Status::Graded if part.has_full_marks() => "It has full marks.".to_owned(),
        Status::Graded => "Its section says where the other points went.".to_owned(),
        status => format!("{}: {}", status.name(), prose::headline(status)),
    };
    let label = part.part.clone().unwrap_or_default();
    Item { label, points: score_of(part.score, part.max_score), reason }
}

/// One comment may have come with several marks, and is shown once.
fn marks(grade: &Grade) -> Vec<Item> {
    let mut items = Vec::from_iter(grade.marks.iter().map(|mark| {
        let (points, reason) = match mark.score {
            Some(score) => (score.to_string(), "A person marked this."),
            None => {
                ("-".to_owned(), "These points are marked by a person, and are not in this score.")
            }
        };
        Item {
            label: mark.item.clone(),
            points: format!("{points}/{}", mark.max_score),
            reason: reason.to_owned(),
        }
    }));
    let comments = grade.marks.iter().map(|mark| &mark.comment).filter(|words| !words.is_empty());
    items.extend(comments.unique().map(|words| Item {
        label: "Comment".to_owned(),
        points: String::new(),
        reason: one_line(words),
    }));
    items
}

/// What a function's price gives back, or takes off.
pub fn price_of(function: &FunctionResult) -> Option<Item> {
    let (name, points) = (function.spelt(), function.given_back);
    let cost = function.max_score - function.score - points;
    let (label, reason) = match function.priced_as.filter(|_| points != Points::ZERO)? {
        Mistake::NoAttempt => {
            ("Taken off", format!("`{name}` does not work its answers out, which costs {cost}."))
        }
        Mistake::Unexplained => (
            "Taken off",
            format!(
                "`{name}` is wrong, and gretel finds no single slip that explains it. That costs {cost}."
            ),
        ),
        _ => (
            "Given back",
            format!("One mistake explains every failure of `{name}`, and it costs only {cost}."),
        ),
    };
    Some(Item { label: label.to_owned(), points: format!("{points:+}"), reason })
}

/// The tally as a table in plain text.
pub fn in_text(grade: &Grade) -> String {
    let items = tally(grade);
    let width = |cell: fn(&Item) -> &str| {
        items.iter().map(|item| cell(item).chars().count()).max().unwrap_or(0)
    };
    let (label, points) = (width(|item| &item.label), width(|item| &item.points));
    let lines = items
        .iter()
        .map(|item| format!("{:label$}  {:>points$}  {}", item.label, item.points, item.reason));
    Vec::from_iter(lines).join("\n")
}
