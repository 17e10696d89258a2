//! What the starter's files say about the functions.

use super::interface::rust_starter_methods;
use super::setup::Setup;
use super::table::Table;
use super::value::Type;
use crate::exercise::Rule;
use crate::scan::Language;

pub fn values(setup: &Setup, table: &Table, language: Language) -> Vec<(&'static str, String)> {
    let side = setup.interface.side_for(language);
    let sections =
        (0..side.functions.len()).map(|function| section(setup, table, function, language));
    let methods =
        if language == Language::Rust { rust_starter_methods(side) } else { String::new() };
    // The instructor's own words come last, so that no placeholder is looked for in them.
    vec![
        ("owner", side.owner.clone()),
        ("functions", Vec::from_iter(sections).join("\n")),
        ("methods", methods),
        ("stub", side.stub().text),
    ]
}

fn section(setup: &Setup, table: &Table, function: usize, language: Language) -> String {
    let side = setup.interface.side_for(language);
    let declared = &side.functions[function];
    let doc = declared
        .doc
        .iter()
        .map(|line| line.trim_end_matches("*/").trim_start_matches(['/', '*']).trim());
    let changes = table.changes_arguments(function);
    let has_lists = declared
        .parameters
        .iter()
        .any(|parameter| parameter.typed.kind.leaf() != &parameter.typed.kind);
    let comparison = setup.comparison;
    let has_floats = declared
        .types()
        .chain(declared.result.iter().map(|result| &result.kind))
        .any(|kind| matches!(kind.leaf(), Type::Float { .. }));
    let sentences = [
        (declared.result.is_some(), "What it returns is graded.".to_owned()),
        (comparison.arguments && changes, "Its arguments are graded as it leaves them.".to_owned()),
        (
            comparison.arguments && !changes && has_lists && language == Language::Java,
            "It must leave its arguments as they were.".to_owned(),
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
        (has_floats, format!("A float may be off by {:e}.", comparison.tolerance)),
        (
            setup.must_recurse[function] && setup.rules.contains(&Rule::MustRecurse),
            "It must recurse, itself or through a helper.".to_owned(),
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
