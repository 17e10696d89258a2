//! What the starter's files say about the functions.

use itertools::Itertools;

use super::budget::ALLOWANCE;
use super::setup::{FunctionSetup, Setup};
use super::table::Table;
use crate::contract::{Declarations, OwnTypes};
use crate::exercise::Rule;
use crate::lang::Language;
use crate::text::indent;
use crate::value::{Type, in_notation};

pub fn values(setup: &Setup, table: &Table, language: Language) -> Vec<(&'static str, String)> {
    let mut sections =
        (0..setup.functions.len()).map(|function| section(setup, table, function, language));
    let declarations = setup.interface.in_language(language);
    vec![
        ("functions", on_types(declarations) + &sections.join("\n")),
        ("stub", declarations.stub().text),
    ]
}

type IsOfKind = fn(&Type) -> bool;

/// The paragraphs on the course's own types, and on how values are written, if the functions need any.
fn on_types(declarations: &Declarations) -> String {
    let OwnTypes { given, definitions, .. } = &declarations.own_types;
    let mut paragraphs = Vec::from_iter(given.iter().map(|file| {
        format!("`{}` comes with the task. Do not change it, since your instructor's copy is the one that counts.", file.name)
    }));
    if !declarations.language.has_null() && given.is_empty() && !definitions.is_empty() {
        let texts = definitions.iter().map(|each| indent(&each.text, "    "));
        paragraphs.push(format!(
            "These types come with the task, in the crate `gretel`:\n\n{}",
            texts.format("\n\n")
        ));
    }
    let notations: [(IsOfKind, &str); 6] = [
        (
            |kind| matches!(kind, Type::Chain(_)),
            "A linked list is written `1 -> 2 -> null`, and the empty one `null`.",
        ),
        (
            |kind| matches!(kind, Type::Tree(_)),
            "A tree is written with each node's children in brackets after it, as in `5(3, 8(null, 9))`. One node alone is `5()`, and no node is `null`.",
        ),
        (
            |kind| matches!(kind, Type::Set(_)),
            "A set is written `{1, 2}`, and a map `{1: 10, 2: 20}`. Their order never matters.",
        ),
        (
            |kind| matches!(kind, Type::Tuple(_)),
            "The fields of a record or a tuple are written in their order, as in `(1, 2)`.",
        ),
        (
            |kind| matches!(kind, Type::Outcome(_)) && kind.parts().len() == 1,
            "An optional value is written `Some(1)`, or `None` if it is empty.",
        ),
        (
            |kind| matches!(kind, Type::Outcome(_)) && kind.parts().len() == 2,
            "What an `Err` holds is graded too, so see the cases for its words.",
        ),
    ];
    let used = notations.iter().filter(|(is_wanted, _)| declarations.have(*is_wanted));
    // What stands between backticks is a value.
    let shown = |(at, part): (usize, &str)| {
        if at % 2 == 1 { in_notation(declarations.language, part) } else { part.to_owned() }
    };
    paragraphs
        .push(used.map(|(_, words)| words.split('`').enumerate().map(shown).join("`")).join("\n"));
    paragraphs.into_iter().filter(|words| !words.is_empty()).map(|words| words + "\n\n").collect()
}

/// Whether a solution in this language could change an argument, and fail for it, where the reference changes none.
pub fn must_keep_arguments(
    setup: &Setup,
    table: &Table,
    function: usize,
    language: Language,
) -> bool {
    let own = &setup.functions[function];
    own.comparison.arguments
        && !table.changes_arguments(function)
        && setup.interface.in_language(language).functions[function]
            .parameters
            .iter()
            .enumerate()
            .any(|(at, each)| language.can_change(&each.typed) && !own.scratch.contains(&at))
}

fn section(setup: &Setup, table: &Table, function: usize, language: Language) -> String {
    let declared = &setup.interface.in_language(language).functions[function];
    let doc = declared
        .doc
        .iter()
        .map(|line| line.trim_end_matches("*/").trim_start_matches(['/', '*']).trim());
    let changes = table.changes_arguments(function);
    let FunctionSetup { comparison, must_recurse, may_loop, call_budget, ref forbid, .. } =
        setup.functions[function];
    let (is_on, thrown) = (|rule| setup.rules.contains(&rule), table.thrown(function));
    let failing = match language.insertions().before_panic {
        Some(_) => "panic".to_owned(),
        None => {
            let names = thrown.iter().map(|name| language.dialect().exception(name));
            format!("{} `{}`", language.dialect().throw, names.format("` or `"))
        }
    };
    let budget = call_budget.map_or(0.0, |budget| budget.0);
    let has_floats = declared.has(|kind| matches!(kind, Type::Float(_)));
    let scratch = setup.functions[function]
        .scratch
        .iter()
        .map(|&at| &declared.parameters[at].name)
        .join("` and `");
    let sentences = [
        (declared.result.is_some(), "What it returns is graded.".to_owned()),
        (comparison.arguments && changes, "Its arguments are graded as it leaves them.".to_owned()),
        (!scratch.is_empty(), format!("It may change `{scratch}` in any way, or not at all.")),
        (
            must_keep_arguments(setup, table, function, language),
            format!(
                "It must leave its {}arguments as they were.",
                if scratch.is_empty() { "" } else { "other " }
            ),
        ),
        (
            table.prints(function),
            "What it prints is graded, so send any debugging output to standard error.".to_owned(),
        ),
        (!table.prints(function), "You may print whatever you like.".to_owned()),
        (
            comparison.any_order,
            "The lines or items of its answer may come in any order.".to_owned(),
        ),
        (has_floats, format!("A float may be off by {:e}.", comparison.tolerance.0)),
        (
            !table.checked(function).is_empty(),
            "Any right answer passes, and a case's `.out` shows just one.".to_owned(),
        ),
        (
            !thrown.is_empty(),
            format!(
                "On some inputs it must {failing}, as its cases show. The message is up to you."
            ),
        ),
        (
            must_recurse && is_on(Rule::MustRecurse),
            "It must recurse, itself or through a helper.".to_owned(),
        ),
        (may_loop && is_on(Rule::NoLoops), "It may use loops, and so may its helpers.".to_owned()),
        (
            !forbid.is_empty() && is_on(Rule::ForbiddenWords),
            format!("It must not use `{}`.", forbid.join("` or `")),
        ),
        (
            call_budget.is_some() && is_on(Rule::TooManyCalls),
            format!(
                "It may make {budget} times as many calls as your instructor's solution, and {ALLOWANCE} more."
            ),
        ),
    ];
    let graded =
        Vec::from_iter(sentences.into_iter().filter(|(holds, _)| *holds).map(|(_, words)| words));
    let ranges =
        Vec::from_iter(setup.ranges(function).into_iter().map(|range| format!("`{range}`")));
    let inputs = (!ranges.is_empty()).then(|| {
        format!(
            "The inputs of its sweep are within these ranges, with both ends included: {}.",
            ranges.join(", ")
        )
    });
    let parts = [
        format!("## `{}`", declared.name),
        format!("    {}", declared.header),
        Vec::from_iter(doc).join("\n").trim().to_owned(),
        graded.join("\n"),
    ];
    Vec::from_iter(parts.into_iter().chain(inputs).filter(|part| !part.is_empty())).join("\n\n")
        + "\n"
}
