//! `assignment new --reference`.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::generated::GeneratedCases;
use super::{File, files_of, fill, quoted};
use crate::assignment::{SETTINGS_FILE, Words, read_sources};
use crate::error::{Context, Result, refuse};
use crate::exercise::function::{CallBudget, Draft, Setup, TABLE_FILE};
use crate::files;
use crate::lang::Compilers;
use crate::text::{count, listed};

/// The flags that say what the task is.
#[derive(clap::Args)]
pub struct Task {
    /// Your own solution, a .rs, .java or .py file. Give one for each language that you offer
    #[arg(long, value_name = "FILE")]
    pub reference: Vec<PathBuf>,
    /// A Java or Python file that students receive and do not change, such as TreeNode.java. It may be repeated
    #[arg(long, value_name = "FILE", requires = "reference")]
    given: Vec<PathBuf>,
    /// Grade only this function of the reference. It may be repeated
    #[arg(long, value_name = "NAME", requires = "reference")]
    function: Vec<String>,
    /// A range such as n=1..15, 'text=[ab#]', a=sorted, root=bst or index=0..a.len. It may be repeated
    #[arg(long, value_name = "RANGE", requires = "reference")]
    input: Vec<String>,
    /// Take the lines or items of an answer in any order: of every function, or of the one named
    #[arg(long, value_name = "NAME", requires = "reference", num_args = 0..=1, require_equals = true, default_missing_value = "")]
    any_order: Vec<String>,
    /// Students must throw this where the reference does: a class such as ValueError, or `panic`. It may be repeated
    #[arg(long, value_name = "TYPE", requires = "reference")]
    throws: Vec<String>,
    /// A file whose functions say whether an answer is right, where several are. Students get it
    #[arg(long, value_name = "FILE", requires = "reference")]
    checker: Vec<PathBuf>,
    /// Allow this many times the reference's calls: in every function, or in the one named
    #[arg(long, value_name = "[NAME=]TIMES", requires = "reference")]
    call_budget: Vec<String>,
}

/// Gives what the instructor should know about the new assignment.
pub fn new_from_reference(
    folder: &Path,
    task: &Task,
    seed: u32,
    compilers: Compilers,
) -> Result<Vec<String>> {
    files::refuse_existing([folder.join(SETTINGS_FILE)].into_iter())?;
    let references = read_sources(Path::new(""), &task.reference, "reference")?;
    let given = read_sources(Path::new(""), &task.given, "given file")?;
    let checkers = read_sources(Path::new(""), &task.checker, "checker")?;
    let name = files::name(&files::real_path(folder));
    let mut setup = Setup::new(&name, &name, &references, &given, &task.function)?;
    (setup.references, setup.seed, setup.compilers) = (references.clone(), seed, compilers);
    checkers.iter().try_for_each(|checker| setup.add_checker(checker.clone()))?;
    task.apply(&mut setup)?;
    let mut draft = Draft::of(&setup, &task.input, &setup.host()?)?;

    let roles =
        [("reference", &task.reference), ("given", &task.given), ("checker", &task.checker)];
    let copies = roles.map(|(role, paths)| {
        paths.iter().map(|path| format!("{role}/{}", files::name(path))).collect_vec()
    });
    let mut generated = GeneratedCases::default();
    generated.add(draft.visible.iter().chain(&draft.hidden));
    let mut written: Vec<File> = vec![
        (SETTINGS_FILE.into(), settings(&draft.setup, &name, &copies)),
        (TABLE_FILE.into(), draft.table),
        generated.to_file(),
    ];
    let texts = references.into_iter().chain(given).chain(checkers).map(|source| source.text);
    written.extend(copies.iter().flatten().map(PathBuf::from).zip(texts));
    let shown = |paths: &[String]| {
        listed(
            &paths.iter().map(|copy| folder.join(copy).display().to_string()).collect_vec(),
            "and",
        )
    };
    let (references, others) = (shown(&copies[0]), shown(&copies[1..].concat()));
    let others = if others.is_empty() { others } else { format!(" The same goes for {others}.") };
    draft.notes.push(format!(
        "There are {} and {}. From now on the reference is the copy in {references}.{others}",
        count(draft.visible.len(), "visible case"),
        count(draft.hidden.len(), "hidden case"),
    ));
    written.extend([files_of(draft.visible, false), files_of(draft.hidden, true)].concat());
    // A source may have been in its place from the start.
    let named =
        roles.iter().flat_map(|(_, paths)| *paths).map(|path| files::real_path(path)).collect_vec();
    written.retain(|(path, _)| !named.contains(&files::real_path(&folder.join(path))));
    files::write_new(folder, &written).map(|()| draft.notes)
}

impl Task {
    fn apply(&self, setup: &mut Setup) -> Result<()> {
        let interface = setup.interface;
        // No name means all functions.
        let named = |flag: &str, name: &str| match interface.function_named(name) {
            _ if name.is_empty() => Ok(0..interface.functions().len()),
            Some(function) => Ok(function..function + 1),
            None => refuse!("{flag}: no graded function is named `{name}`"),
        };
        let throws = Words::try_from(self.throws.clone()).or_input("--throws")?.as_types();
        setup.functions.iter_mut().for_each(|own| own.throws = throws.clone());
        for name in &self.any_order {
            setup.functions[named("--any-order", name)?]
                .iter_mut()
                .for_each(|own| own.comparison.any_order = true);
        }
        for given in self.call_budget.iter().sorted_by_key(|given| given.contains('=')) {
            let (name, times) = given.split_once('=').unwrap_or(("", given));
            let budget = CallBudget::try_from(times.parse().unwrap_or(0.0))
                .or_input(format_args!("--call-budget {given}"))?;
            setup.functions[named("--call-budget", name)?]
                .iter_mut()
                .for_each(|own| own.call_budget = Some(budget));
        }
        Ok(())
    }
}

/// The text of `gretel.toml`, with its comments.
fn settings(setup: &Setup, name: &str, [references, given, checkers]: &[Vec<String>; 3]) -> String {
    let list = |texts: &[String]| format!("[{}]", texts.iter().map(|text| quoted(text)).join(", "));
    let any_order = setup.functions.iter().all(|own| own.comparison.any_order);
    let mut functions = setup.functions.iter().enumerate().map(|(function, own)| {
        let name = &own.declared.name;
        let is_bare = name.chars().all(|ch| ch.is_ascii_alphanumeric() || ch == '_');
        let lines = [
            Some(format!("[functions.{}]", if is_bare { name.clone() } else { quoted(name) })),
            Some(format!(
                "weight = 1\nmust_recurse = {}\nloops = {}",
                own.must_recurse, own.may_loop
            )),
            Some(format!("inputs = {}", list(&setup.ranges(function)))),
            (!own.scratch.is_empty()).then(|| {
                format!("scratch = {}  # not compared after the call", list(&own.scratch_names()))
            }),
            (own.comparison.any_order && !any_order).then(|| "any_order = true".to_owned()),
            own.call_budget.map(|budget| format!("call_budget = {}", budget.0)),
        ];
        lines.into_iter().flatten().join("\n") + "\n"
    });
    let first = &setup.functions[0];
    // An instructor can add a key that is left out, without a clash.
    let or_example = |key: &str, given: &[String], example: &str| match given {
        [] => format!("# {key} = [{}]", quoted(example)),
        _ => format!("{key} = {}", list(given)),
    };
    let values = [
        ("seed", setup.seed.to_string()),
        ("any_order", any_order.to_string()),
        ("tolerance", format!("{:e}", first.comparison.tolerance.0)),
        ("throws", or_example("throws", &first.throws, "IllegalArgumentException")),
        ("functions", functions.join("\n")),
        ("checker", or_example("checker", checkers, "checker/Checker.java")),
        ("given", or_example("given", given, "given/TreeNode.java")),
        ("reference", list(references)),
        ("name", quoted(name)),
    ];
    fill(&setup.compilers.write_into(include_str!("function.toml")), &values)
}
