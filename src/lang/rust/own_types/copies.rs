//! A source that has its own copy of the course's types, or adds functions to them.
//!
//! Rust lets it do neither to a type of another crate. So it gets the instructor's types in a module of its
//! own, which takes the name `gretel`.

use std::ops::Range;

use syn::spanned::Spanned;
use syn::{ImplItem, Item};

use super::spelling;
use crate::contract::Declarations;
use crate::lang::rust::parse::with_syntax_tree;
use crate::scan::{Source, Tokens};

/// The source with its copies blanked out, and the instructor's types after its last line. `None` if it
/// can use those of the crate `gretel`. `module` gives the text of the module.
pub fn beside_own_types(
    source: &Source,
    declarations: &Declarations,
    is_checker: bool,
    module: impl Fn(&Declarations) -> String,
) -> Option<String> {
    let (tokens, definitions) = (Tokens::of(source), &declarations.own_types.definitions);
    let find = |name: &str| definitions.iter().find(|each| each.name == name);
    let is_sign = |at: usize| match tokens.text(at) {
        "struct" | "enum" | "type" => find(tokens.text(at + 1)).is_some(),
        "trait" => tokens.is(at + 1, &declarations.owner),
        "impl" => tokens
            .siblings(at)
            .take_while(|&at| !tokens.is(at, "{"))
            .any(|at| find(tokens.text(at)).is_some()),
        _ => false,
    };
    if definitions.is_empty() || !is_checker && !tokens.all_siblings(0).any(is_sign) {
        return None;
    }
    let mut own = declarations.clone();
    let copies = with_syntax_tree(source, |tree| {
        let mut spans: Vec<Range<usize>> = Vec::new();
        for item in &tree.items {
            let name = match item {
                Item::Struct(found) => found.ident.to_string(),
                Item::Enum(found) => found.ident.to_string(),
                Item::Type(found) => found.ident.to_string(),
                Item::Impl(found) => {
                    spelling(&found.self_ty).map(|own| own.name).unwrap_or_default()
                }
                _ => continue,
            };
            let Some(ours) = own.own_types.definitions.iter_mut().find(|each| each.name == name)
            else {
                continue;
            };
            match item {
                Item::Impl(block) if block.trait_.is_none() => {
                    let copied = Vec::from_iter(block.items.iter().filter_map(|each| {
                        let ImplItem::Fn(function) = each else { return None };
                        let is_ours = ["(", "<"].iter().any(|sign| {
                            ours.text.contains(&format!("fn {}{sign}", function.sig.ident))
                        });
                        is_ours.then(|| function.span().byte_range())
                    }));
                    let is_whole = copied.len() == block.items.len();
                    spans.extend(if is_whole { vec![item.span().byte_range()] } else { copied });
                }
                Item::Impl(block) => {
                    let name = block.trait_.as_ref().and_then(|(path, _)| path.segments.last());
                    let is_derived = name
                        .is_some_and(|name| derived(&ours.text).contains(&name.ident.to_string()));
                    spans.extend(is_derived.then(|| item.span().byte_range()));
                }
                _ => {
                    // What the copy derives costs nobody anything, and the solution may rely on it.
                    let (theirs, known) =
                        (derived(&source.text[item.span().byte_range()]), derived(&ours.text));
                    for name in
                        theirs.iter().filter(|name| *name != "Default" && !known.contains(name))
                    {
                        ours.text.insert_str(0, &format!("#[derive({name})]"));
                    }
                    spans.push(item.span().byte_range());
                }
            }
        }
        spans
    });
    let blanks = copies.ok()?.into_iter().map(|span| (span.clone(), source.blanks(span)));
    let rest = source.edited(blanks.collect());
    // A source that adds nothing gets the crate's types, which are compiled already.
    let adds = is_checker || own.own_types.definitions != *definitions || has_other_impl(&rest);
    let module = if adds { module(&own) } else { "pub use ::gretel::*;".to_owned() };
    Some(format!("{}\nuse self::gretel::*; mod gretel {{\n{module}}}", rest.text))
}

/// Whether it has an `impl`, at any depth, that is not for `Solution`.
fn has_other_impl(source: &Source) -> bool {
    let tokens = Tokens::of(source);
    let is_for_solution = |at| {
        let header = tokens.siblings(at).take_while(|&at| !tokens.is(at, "{"));
        header.last().is_some_and(|last| tokens.is(last, "Solution"))
    };
    (0..tokens.len()).any(|at| tokens.is(at, "impl") && !is_for_solution(at))
}

/// The traits that a definition derives.
fn derived(text: &str) -> Vec<String> {
    let lists = text.split("#[derive(").skip(1).filter_map(|rest| rest.split_once(')'));
    let names = lists.flat_map(|(list, _)| list.split(',')).map(|name| name.trim().to_owned());
    names.filter(|name| !name.is_empty()).collect()
}
