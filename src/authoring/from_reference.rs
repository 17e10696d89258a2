//! `assignment new --reference`.

use std::path::{Path, PathBuf};

use super::{File, files_of, fill};
use crate::assignment::{SETTINGS_FILE, read_reference};
use crate::error::Result;
use crate::exercise::function::{Draft, Setup, TABLE_FILE};
use crate::files;
use crate::lang::Compilers;
use crate::scan::Source;
use crate::text::count;

pub struct Wishes<'a> {
    pub references: &'a [PathBuf],
    /// The functions to grade. If it is empty, all are.
    pub functions: &'a [String],
    pub ranges: &'a [String],
    pub any_order: bool,
    pub seed: u32,
    pub compilers: Compilers,
}

/// Gives what the instructor should know about the new assignment.
pub fn new_from_reference(folder: &Path, wishes: &Wishes<'_>) -> Result<Vec<String>> {
    files::refuse_existing([folder.join(SETTINGS_FILE)].into_iter())?;
    let references: Vec<Source> =
        wishes.references.iter().map(|path| read_reference(path)).collect::<Result<_>>()?;
    let name = files::name(&files::real_path(folder));
    let mut setup = Setup::new(&name, &name, &references, wishes.functions)?;
    (setup.references, setup.seed, setup.compilers) = (references, wishes.seed, wishes.compilers);
    setup.functions.iter_mut().for_each(|own| own.comparison.any_order = wishes.any_order);
    let mut draft = Draft::of(&setup, wishes.ranges, &setup.host()?)?;

    let copies = Vec::from_iter(
        wishes.references.iter().map(|path| format!("reference/{}", files::name(path))),
    );
    let mut written: Vec<File> = vec![
        (SETTINGS_FILE.into(), settings(&draft, &name, &copies)),
        (TABLE_FILE.into(), draft.table),
    ];
    written.extend(
        copies
            .iter()
            .map(PathBuf::from)
            .zip(setup.references.into_iter().map(|source| source.text)),
    );
    let places = Vec::from_iter(copies.iter().map(|copy| folder.join(copy).display().to_string()));
    draft.notes.push(format!(
        "There are {} and {}. From now on the reference is the copy in {}.",
        count(draft.visible.len(), "visible case"),
        count(draft.hidden.len(), "hidden case"),
        places.join(" and ")
    ));
    written.extend([files_of(draft.visible, false), files_of(draft.hidden, true)].concat());
    // The reference may have been in its place from the start.
    written.retain(|(path, _)| {
        wishes
            .references
            .iter()
            .all(|given| files::real_path(given) != files::real_path(&folder.join(path)))
    });
    files::write_new(folder, &written).map(|()| draft.notes)
}

/// The text of `gretel.toml`, with its comments.
fn settings(draft: &Draft, name: &str, references: &[String]) -> String {
    let (setup, comparison) = (&draft.setup, draft.setup.functions[0].comparison);
    // A string of JSON's is one of TOML's too.
    let quoted = |text: &str| serde_json::Value::from(text).to_string();
    let list = |texts: &[String]| {
        format!("[{}]", Vec::from_iter(texts.iter().map(|text| quoted(text))).join(", "))
    };
    let functions = setup.functions.iter().enumerate().map(|(function, own)| {
        let name = &own.declared.name;
        let key = if name.chars().all(|ch| ch.is_ascii_alphanumeric() || ch == '_') {
            name.to_owned()
        } else {
            quoted(name)
        };
        format!(
            "[functions.{key}]\nweight = 1\nmust_recurse = {}\ninputs = {}\n",
            own.must_recurse,
            list(&setup.ranges(function))
        )
    });
    let values = [
        ("seed", setup.seed.to_string()),
        ("any_order", comparison.any_order.to_string()),
        ("tolerance", format!("{:e}", comparison.tolerance)),
        (
            "no_loops",
            if draft.has_loops { "no-loops = \"off\"" } else { "# no-loops = 20" }.to_owned(),
        ),
        ("functions", Vec::from_iter(functions).join("\n")),
        ("reference", list(references)),
        ("name", quoted(name)),
    ];
    fill(&setup.compilers.write_into(include_str!("function.toml")), &values)
}
