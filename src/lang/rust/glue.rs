//! The code that calls the functions of an instructor's own trait.
//!
//! All that depends on the types is in the crate `gretel`, so that it is compiled once. The `main`
//! that is added to a solution only hands over a closure for each function.

use itertools::Itertools;

use super::own_types::{self, wire_forms};
use crate::contract::{Contract, Contracts, Declaration, Declarations};
use crate::lang::Language;

/// Such an argument is lent on, so that it can be read afterwards.
const LENT_OPTION: &str = "Option<&mut ";
/// What a spelling may name, beside the course's own types.
const STD: &str = "use ::std::{cell::RefCell, collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque}, rc::Rc};";

/// What `write` makes of each parameter's place and type.
fn each(function: &Declaration, write: impl Fn(usize, &str) -> String) -> String {
    function
        .parameters
        .iter()
        .enumerate()
        .map(|(at, each)| write(at, &each.typed.spelling))
        .collect()
}

/// The statements that read the arguments, and the list that passes them on.
fn arguments(function: &Declaration) -> [String; 2] {
    [
        each(function, |at, spelling| {
            format!("let mut a{at}: {} = WireForm::read(words);", owned(spelling))
        }),
        each(function, |at, spelling| match spelling.starts_with(LENT_OPTION) {
            true => format!("a{at}.as_deref_mut(),"),
            false => format!("{}a{at},", borrow(spelling)),
        }),
    ]
}

fn declarations_of(contract: &Contract) -> Option<&'static Declarations> {
    let declarations = contract.interface()?.in_language(Language::Rust);
    (declarations.language == Language::Rust).then_some(declarations)
}

/// The root of the crate `gretel`. `slot` is that of the mazes.
pub fn crate_root(known: Contracts, slot: &str) -> String {
    let mut root = known.own.and_then(declarations_of).map_or(slot.to_owned(), |own| {
        let has_maze = known.parts.iter().any(|part| !part.takes_values());
        let exported = if has_maze { "*" } else { "harness" };
        format!(
            "#[path = \"mod.rs\"] mod slot;\npub use slot::{exported};\n{}",
            module(own, "crate")
        )
    });
    // One file may hold several parts of a homework, so it needs the others' traits too. A name that
    // comes through `*` gives way to this part's own.
    let others = known.parts.iter().filter(|&&part| Some(part) != known.own);
    for (at, other) in others.filter_map(|part| declarations_of(part)).enumerate() {
        root += &format!("mod part{at} {{\n{}}}\npub use part{at}::*;\n", other.stub().text);
    }
    root
}

/// The course's own types, with their wire forms. `more` is further code for the module `glue`, and
/// `slot` is the path of the crate that has the harness.
pub fn types_and(declarations: &Declarations, slot: &str, more: &str) -> String {
    format!(
        "{}pub mod glue {{\nuse super::*; use {slot}::harness::{{collections::*, functions}}; {STD}\n{}{more}}}\n",
        own_types::text(&declarations.own_types),
        wire_forms(declarations)
    )
}

pub fn trait_text(declarations: &Declarations) -> String {
    format!("pub trait {} {{\n{}}}\n", declarations.owner, declarations.written(";"))
}

/// The types, the trait, and the code that calls its functions.
pub fn module(declarations: &Declarations, slot: &str) -> String {
    let has_cells =
        declarations.own_types.definitions.iter().any(|each| each.text.contains("RefCell"));
    let (mut writers, mut pointers, mut arms) = (String::new(), String::new(), String::new());
    for (number, function) in declarations.functions.iter().enumerate() {
        let result = function.result.as_ref().map_or("()", |result| &result.spelling);
        writers += &format!(
            "pub fn write{number}(result: {result}) -> Vec<u32> {{ let mut out = Vec::new(); WireForm::write(&result, &mut out); out }}\n"
        );
        let types = each(function, |_, spelling| format!("{spelling},"));
        pointers += &format!("f{number}: fn({types}) -> Vec<u32>,");
        let [reads, passed] = arguments(function);
        let afterwards = each(function, |at, spelling| {
            let can_change = borrow(spelling) == "&mut "
                || spelling.starts_with(LENT_OPTION)
                || has_cells && borrow(spelling) == "&";
            if can_change {
                format!("out.push({at}); WireForm::write(&a{at}, &mut out);")
            } else {
                String::new()
            }
        });
        arms += &format!(
            "{number} => {{ {reads} let mut out = f{number}({passed}); {afterwards} out }}\n"
        );
    }
    let calling = format!(
        "{writers}pub fn serve({pointers}) {{ functions::serve(move |function, words| match function {{\n{arms}_ => Vec::new()\n}}) }}\n"
    );
    types_and(declarations, slot, &calling) + &trait_text(declarations)
}

/// The body of `main`. `root` is the path of the [`module`], `path` that of the trait, and `new` makes a `Solution`.
pub fn main(declarations: &Declarations, root: &str, path: &str, new: &str) -> String {
    let closure = |(number, function): (usize, &Declaration)| {
        let (name, names) = (&function.name, each(function, |at, _| format!("a{at},")));
        let receiver = function.receiver.map(|sign| format!("{sign}{new},")).unwrap_or_default();
        format!(
            "|{names}| {root}::glue::write{number}(<crate::Solution as {path}>::{name}({receiver}{names}))"
        )
    };
    format!(
        "{root}::glue::serve({})",
        declarations.functions.iter().enumerate().map(closure).join(",")
    )
}

/// The body of a checker's `main`. The crate `gretel` knows nothing of a checker's types.
pub fn checker_main(Declarations { owner, functions, .. }: &Declarations) -> String {
    let path = if owner.is_empty() { "crate".to_owned() } else { format!("crate::{owner}") };
    let arm = |(number, function): (usize, &Declaration)| {
        let (name, [reads, passed]) = (&function.name, arguments(function));
        let receiver = function.receiver.map(|sign| format!("{sign}{path},")).unwrap_or_default();
        format!("{number} => {{ {reads} {path}::{name}({receiver}{passed}) }}")
    };
    format!(
        "{STD} use ::gretel::harness::functions::WireForm; ::gretel::harness::functions::serve(|function, words| {{ \
         let mut out = Vec::new(); WireForm::write(&match function {{ {} _ => false }}, &mut out); out }})",
        functions.iter().enumerate().map(arm).join(" ")
    )
}

fn borrow(spelling: &str) -> &'static str {
    ["&mut ", "&"].into_iter().find(|sign| spelling.starts_with(sign)).unwrap_or_default()
}

/// The type of the variable that an argument is borrowed from.
fn owned(spelling: &str) -> String {
    let target = &spelling[borrow(spelling).len()..];
    match target.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Some(item) => format!("Vec<{item}>"),
        None if target == "str" => "String".to_owned(),
        None => target.to_owned(),
    }
}
