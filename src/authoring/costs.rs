//! What each thing costs, as the starter's README says it.

use std::collections::BTreeMap;

use crate::assignment::Assignment;
use crate::exercise::{Mistake, Rule};
use crate::points::Points;

/// The rows of the table of rules.
pub fn penalties(assignment: &Assignment) -> String {
    let sweep = assignment.settings.points.sweep;
    let row = |(rule, penalty): (Rule, Points)| {
        let cost = match rule.is_on_trace() {
            true if sweep > Points::ZERO => {
                format!("{penalty}, the sweep's {sweep}, and each case that comes out wrong")
            }
            true => format!("{penalty}, and each case that comes out wrong"),
            false => penalty.to_string(),
        };
        let words = if rule == Rule::ForbiddenWords && !assignment.settings.forbids_by_function() {
            format!(" (`{}`)", assignment.settings.forbid.0.join("`, `"))
        } else {
            String::new()
        };
        format!("| `{rule}`: {}{words} | {cost} |", rule.meaning())
    };
    Vec::from_iter(assignment.settings.penalties().map(row)).join("\n")
}

/// The sentences that say which penalties are not added together.
pub fn paid_once(assignment: &Assignment) -> String {
    let rules = Vec::from_iter(assignment.settings.penalties().map(|(rule, _)| rule));
    let on_trace = Vec::from_iter(
        rules.iter().filter(|rule| rule.is_on_trace()).map(|rule| format!("`{rule}`")),
    );
    let has_both = rules.contains(&Rule::NoLoops) && rules.contains(&Rule::MustRecurse);
    let is_by_function =
        |rule: &&Rule| **rule != Rule::ForbiddenWords || assignment.settings.forbids_by_function();
    let shared =
        Vec::from_iter(rules.iter().filter(is_by_function).map(|rule| format!("`{rule}`")));
    let is_shared = assignment.scheme().functions.len() > 1 && !shared.is_empty();
    let sentences = [
        is_shared.then(|| {
            format!(
                "Breaking {} in one function costs only that function's share of the penalty.\n",
                crate::text::listed(&shared, "or")
            )
        }),
        has_both.then(|| "You pay for only one of `no-loops` and `must-recurse`.\n".to_owned()),
        (on_trace.len() > 1).then(|| {
            format!("You pay for only one of {}.\n", crate::text::listed(&on_trace, "and"))
        }),
    ];
    sentences.into_iter().flatten().collect()
}

/// A paragraph on what a person marks. It is empty if there is nothing.
pub fn manual(items: &BTreeMap<String, Points>) -> String {
    let each = Vec::from_iter(items.iter().map(|(name, most)| format!("{name} ({most} points)")));
    if each.is_empty() {
        return String::new();
    }
    format!(
        "\nA person also marks your work for {}. `gretel check` cannot give those points.\n",
        crate::text::listed(&each, "and")
    )
}

/// A section on the mistakes' prices. It is empty if they have none.
pub fn prices(assignment: &Assignment, template: &str) -> String {
    let mut by_price: BTreeMap<(bool, Points), Vec<Mistake>> = BTreeMap::new();
    for (mistake, price) in assignment.settings.prices() {
        by_price.entry((mistake.costs_at_least(), price)).or_default().push(mistake);
    }
    let row = |((is_least, price), mistakes): (&(bool, Points), &Vec<Mistake>)| {
        let names = mistakes.iter().map(|mistake| mistake.to_string().replace('-', " "));
        let least = if *is_least { "At least " } else { "" };
        format!("| {least}{price} | {} |\n", Vec::from_iter(names).join(", "))
    };
    let rows: String = by_price.iter().map(row).collect();
    if rows.is_empty() { rows } else { format!("\n{template}{rows}") }
}
