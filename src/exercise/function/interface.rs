//! Reads the interface from the references, and makes the contract that it amounts to.

use itertools::Itertools;

use crate::contract::{
    Author, Contract, Declaration, Declarations, Interface, Subject, position_of,
};
use crate::error::{Context, Result, ensure, refuse};
use crate::scan::{Outline, Source};
use crate::text::listed;

/// `chosen` names the functions to grade. If it is empty, all are.
pub fn read(sources: &[Source], given: &[Source], chosen: &[String]) -> Result<Interface> {
    ensure!(!sources.is_empty(), "the assignment names no reference");
    for Source { name, language, text } in given {
        ensure!(
            sources.iter().any(|source| source.language == *language),
            "{name} is given, but there is no reference in {language}"
        );
        ensure!(
            sources.iter().all(|source| !text.contains(source.text.trim())),
            "students get {name}, and it holds the reference. Give a file with the node class alone"
        );
    }
    if let Some(name) = given.iter().map(|file| &file.name).duplicates().next() {
        refuse!("two given files are named {name}; keep one");
    }
    let mut by_language: Vec<Declarations> = Vec::new();
    for source @ Source { name, language, .. } in sources {
        ensure!(
            by_language.iter().all(|other| other.language != *language),
            "{name} is a second reference in {language}; give at most one in each language"
        );
        let mut declarations = declarations(source, given, chosen)?;
        if let Some(first) = by_language.first_mut() {
            align(&mut declarations, first)
                .or_input(format_args!("{} and {name} do not agree", sources[0].name))?;
        }
        by_language.push(declarations);
    }
    Ok(Interface { by_language })
}

fn declarations(source: &Source, given: &[Source], chosen: &[String]) -> Result<Declarations> {
    let (file, language, outline) = (&source.name, source.language, Outline::of(source));
    let given = given.iter().filter(|each| each.language == language).cloned().collect_vec();
    let (owner, mut found) = language.read_reference(&outline, &given)?;
    let names = found.iter().map(|(name, _)| name.clone()).collect_vec();
    let all = || names.iter().map(String::as_str);
    let named = |wanted: &String| match position_of(all(), wanted) {
        Some(at) => Ok(&names[at]),
        None => refuse!("{file} has no function `{wanted}` to grade; expected {}", one_of(all())),
    };
    let kept: Vec<&String> = chosen.iter().map(named).try_collect()?;
    found.retain(|(name, _)| kept.is_empty() || kept.contains(&name));
    if let Some(name) = found.iter().map(|(name, _)| name).duplicates().next() {
        refuse!(
            "{file} has several public methods named `{name}`; make the helper private, or rename one"
        );
    }
    let functions: Vec<_> = found.into_iter().map(|(_, declared)| declared).try_collect()?;
    let own_types = language.own_types(&outline, &given, &functions);
    ensure!(
        !own_types.given_classes.contains(&owner),
        "students get the given files, so `{owner}`, which they are to write, cannot be in one"
    );
    Ok(Declarations {
        language,
        owner,
        functions,
        own_types,
        uses_library: source.text.contains("StdOut"),
    })
}

/// Puts the functions in the order of the first language's.
fn align(later: &mut Declarations, first: &mut Declarations) -> Result<(), String> {
    let lacks = |name: &str| format!("only one has `{name}`. Choose the functions with --function");
    let mut aligned = Vec::new();
    for wanted in &mut first.functions {
        let at = position_of(later.names(), &wanted.name).ok_or_else(|| lacks(&wanted.name))?;
        let mut other = later.functions.remove(at);
        take_characters(wanted, &other);
        take_characters(&mut other, wanted);
        let returns_the_same = match (&wanted.result, &other.result) {
            (Some(one), Some(other)) => one.kind.is_like(&other.kind),
            (one, other) => one == other,
        };
        if !returns_the_same || !wanted.takes(&other.parameters) {
            return Err(format!("`{}` has other types than `{}`", other.header, wanted.header));
        }
        aligned.push(other);
    }
    let extra = std::mem::replace(&mut later.functions, aligned);
    extra.first().map_or(Ok(()), |extra| Err(lacks(&extra.name)))
}

/// In a language that has no characters, a string of one stands for the other reference's character.
fn take_characters(own: &mut Declaration, other: &Declaration) {
    let parameters = own.parameters.iter_mut().zip(&other.parameters);
    let pairs = parameters.map(|(own, other)| (&mut own.typed, &other.typed));
    for (typed, other) in pairs.chain(own.result.iter_mut().zip(&other.result)) {
        if !own.language.dialect().has_characters
            && typed.kind.has_text_for_characters_of(&other.kind)
        {
            typed.kind = other.kind.clone();
        }
    }
}

/// "`fib` or `fact`".
pub fn one_of<'a>(names: impl Iterator<Item = &'a str>) -> String {
    listed(&names.map(|name| format!("`{name}`")).collect_vec(), "or")
}

/// Like the built-in contracts, it lasts until gretel ends. So its few texts are never freed.
pub fn contract(
    [name, title]: [&str; 2],
    interface: &'static Interface,
    author: Author,
) -> &'static Contract {
    let functions = || interface.by_language.iter().flat_map(Declarations::names);
    let owners = interface.by_language.iter().map(|each| each.owner.as_str());
    let hints = owners.chain(functions()).map(|name| &*name.to_lowercase().leak());
    Box::leak(Box::new(Contract {
        name: name.to_owned().leak(),
        title: title.to_owned().leak(),
        subject: Subject::Functions(interface, author),
        hints: hints.collect_vec().leak(),
        telltale_type: None,
        solving_methods: functions().collect_vec().leak(),
        changing_methods: &[],
    }))
}
