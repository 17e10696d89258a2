//! The classes of the given files, and their fields.

use std::ops::Range;
use std::path::Path;

use itertools::Itertools;

use super::hints;
use super::syntax::declarations::{begins_statement, class, default_of};
use crate::contract::{Alternative, Definition, OwnTypes, Spelling};
use crate::scan::{Container, Function, Outline, Source};

/// A field that has no hint is known by its name.
const LINKS: [&str; 7] = ["next", "rest", "link", "left", "right", "prev", "parent"];
const CHILDREN: [&str; 4] = ["children", "branches", "kids", "subtrees"];

pub fn module_of(file: &Source) -> String {
    Path::new(&file.name).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn of_given(given: &[Source]) -> OwnTypes {
    let mut own = OwnTypes { given: given.to_vec(), ..OwnTypes::default() };
    for outline in given.iter().map(Outline::of) {
        let top = outline.tokens.all_siblings(0).filter_map(|at| class(&outline.tokens, at));
        let top = top.collect_vec();
        let (module, names) = (module_of(outline.source), top.iter().map(|class| &class.name));
        // gretel supplies the classes even where the file's name cannot be imported.
        if !top.is_empty() && module.chars().all(unicode_ident::is_xid_continue) {
            own.imports += &format!("from {module} import {}\n", names.clone().join(", "));
        }
        own.given_classes.extend(names.cloned());
        own.definitions.extend(top.iter().filter_map(|class| definition(&outline, class)));
    }
    own
}

/// The fields are those with a hint in the class's body, and those that `__init__` sets.
fn definition(outline: &Outline<'_>, class: &Container) -> Option<Definition> {
    let tokens = &outline.tokens;
    let is_stated = |&at: &usize| begins_statement(tokens, at) && tokens.is(at + 1, ":");
    let stated = tokens.all_siblings(class.body.start).filter(is_stated);
    let stated = stated.filter(|&at| !tokens.is(at + 2, "ClassVar"));
    let mut constructors = outline.named("__init__").iter().map(|&at| &outline.functions[at]);
    let constructor = constructors.find(|each| class.body.contains(&each.at));
    let is_set = |&at: &usize| {
        tokens.matches(at.wrapping_sub(2), &["self", "."])
            && (matches!(tokens.text(at + 1), "=" | ":") && !tokens.is(at + 2, "=")
                || tokens.is(at + 1, ",")
                    && tokens.opener(at).is_some_and(|open| tokens.is(open, "{")))
    };
    let set = constructor.into_iter().flat_map(|each| each.body.clone()).filter(is_set);
    let fields =
        stated.chain(set).unique_by(|&at| tokens.text(at)).enumerate().map(|(place, at)| {
            let (name, own) = (tokens.text(at), Spelling::new(&class.name, Vec::new()));
            let has = |words: &[&str]| words.iter().any(|word| name.to_lowercase().contains(word));
            let spelling = match hint_of(outline, at, constructor) {
                Some(hint) => hints::read(outline, hint)?,
                None if has(&CHILDREN) => Spelling::new("list", vec![own]),
                None if has(&LINKS) || place > 0 && starts_as_none(outline, at, constructor) => own,
                None => Spelling::new("int", Vec::new()),
            };
            // Python keeps a private name under that of its class.
            let owner =
                if name.starts_with("__") { format!("_{}", class.name) } else { String::new() };
            Some((owner + name, as_field(spelling, &class.name)))
        });
    let fields = fields.collect::<Option<Vec<_>>>().filter(|fields| !fields.is_empty())?;
    Some(Definition {
        name: class.name.clone(),
        variables: hints::ANY_VALUE.map(str::to_owned).into(),
        alternatives: vec![Alternative { name: String::new(), fields }],
        is_alias: false,
        place: format!("{}:{}", outline.source.name, outline.line_of(class.body.start - 1)),
        text: String::new(),
    })
}

/// A link may always be `None`. A list of children never is, though its constructor may take that.
fn as_field(spelling: Spelling, class: &str) -> Spelling {
    let held = hints::optional(spelling.clone()).parts.remove(0);
    match &held.parts[..] {
        _ if held.name == class => hints::optional(held),
        [item] if item.name == class => held,
        _ => spelling,
    }
}

/// The constructor's parameter that the field at `at` gets its value from.
fn parameter_for(outline: &Outline<'_>, at: usize, constructor: &Function) -> Option<Range<usize>> {
    let tokens = &outline.tokens;
    let mut parameters = constructor.parameters.iter().flatten().skip(1);
    let value = (at + 2..tokens.seek(at, &[";"])?).filter(|&at| !tokens.is_member(at));
    let named = parameters.clone().find(|each| tokens.is(each.start, tokens.text(at)));
    let is_in_value =
        |each: &&Range<usize>| value.clone().any(|at| tokens.is(at, tokens.text(each.start)));
    named.or_else(|| parameters.find(is_in_value)).cloned()
}

fn hint_of(
    outline: &Outline<'_>,
    at: usize,
    constructor: Option<&Function>,
) -> Option<Range<usize>> {
    let tokens = &outline.tokens;
    if tokens.is(at + 1, ":") {
        return Some(at + 2..tokens.seek(at, &["=", ";"])?);
    }
    hints::of_parameter(tokens, &parameter_for(outline, at, constructor?)?)
}

fn starts_as_none(outline: &Outline<'_>, at: usize, constructor: Option<&Function>) -> bool {
    let parameter = constructor.and_then(|constructor| parameter_for(outline, at, constructor));
    let default = parameter.and_then(|parameter| default_of(&outline.tokens, &parameter));
    outline.tokens.is(default.unwrap_or(at + 2), "None")
}
