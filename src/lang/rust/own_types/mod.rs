//! The structs, enums and aliases that stand beside a reference's trait.
//!
//! Students get those that the trait needs, as a part of the crate `gretel`. So each is made public, and
//! none comes with code that could be the solution.

mod copies;
mod wire_form;

use std::collections::HashSet;
use std::ops::Range;

use itertools::Itertools;
use syn::spanned::Spanned;
use syn::{
    Attribute, Fields, File, GenericArgument, Generics, ImplItem, Item, PathArguments, Type,
    UseTree, Visibility,
};

pub use copies::beside_own_types;
pub use wire_form::wire_forms;

use crate::contract::{Alternative, Definition, OwnTypes, Spelling};
use crate::lang::Language;
use crate::scan::{Source, Tokens};

/// The other attributes may need what only the reference has.
const KEPT_ATTRIBUTES: [&str; 4] = ["doc", "derive", "default", "inline"];
const LONGEST_TYPE: usize = 400;

/// `None` for a type that is not made of names, references, slices and tuples.
pub fn spelling(kind: &Type) -> Option<Spelling> {
    let all = |kinds: Vec<&Type>| kinds.into_iter().map(spelling).collect::<Option<Vec<_>>>();
    match kind {
        _ if kind.span().byte_range().len() > LONGEST_TYPE => None,
        Type::Reference(reference) => {
            let target = match &*reference.elem {
                Type::Slice(slice) => Spelling::new("[]", vec![spelling(&slice.elem)?]),
                Type::Path(path) if path.path.is_ident("str") && reference.mutability.is_none() => {
                    Spelling::new("str", Vec::new())
                }
                other => spelling(other)?,
            };
            Some(Spelling::new(
                if reference.mutability.is_some() { "&mut " } else { "&" },
                vec![target],
            ))
        }
        Type::Tuple(tuple) => Some(Spelling::new("()", all(tuple.elems.iter().collect())?)),
        Type::Path(path) => {
            let last = path.path.segments.last().filter(|last| last.ident != "str")?;
            let arguments = match &last.arguments {
                PathArguments::AngleBracketed(generics) => generics.args.iter().collect(),
                _ => Vec::new(),
            };
            let types = arguments.into_iter().filter_map(|each| {
                if let GenericArgument::Type(kind) = each { Some(kind) } else { None }
            });
            Some(Spelling::new(&last.ident.to_string(), all(types.collect())?))
        }
        _ => None,
    }
}

/// As Rust writes it, without lifetimes and paths.
pub fn written(Spelling { name, parts }: &Spelling) -> String {
    let within = parts.iter().map(written).join(", ");
    match name.as_str() {
        "&" | "&mut " => format!("{name}{within}"),
        "[]" => format!("[{within}]"),
        "()" => format!("({within})"),
        _ if parts.is_empty() => name.clone(),
        _ => format!("{name}<{within}>"),
    }
}

/// The imports and the definitions, each with a blank line after it.
pub fn text(OwnTypes { imports, definitions, .. }: &OwnTypes) -> String {
    let parts = [imports].into_iter().chain(definitions.iter().map(|each| &each.text));
    parts.filter(|part| !part.is_empty()).map(|part| format!("{}\n\n", part.trim_end())).collect()
}

pub fn variables(generics: &Generics) -> Vec<String> {
    generics.type_params().map(|each| each.ident.to_string()).collect()
}

pub fn words_of(text: &str) -> HashSet<String> {
    Language::Rust.lex(text).into_iter().map(|token| token.text).collect()
}

/// Every definition at the top of the file. Its text lacks the functions of its `impl`.
pub fn definitions(source: &Source, tree: &File) -> Vec<Definition> {
    tree.items.iter().filter_map(|item| definition(source, item)).collect()
}

fn definition(source: &Source, item: &Item) -> Option<Definition> {
    let unnamed = || String::new();
    let (name, generics, attributes, visibility, cases): (_, _, _, _, Vec<(String, &Fields)>) =
        match item {
            Item::Struct(found) => (
                &found.ident,
                &found.generics,
                &found.attrs,
                &found.vis,
                vec![(unnamed(), &found.fields)],
            ),
            Item::Enum(found) => {
                let cases =
                    found.variants.iter().map(|case| (case.ident.to_string(), &case.fields));
                (&found.ident, &found.generics, &found.attrs, &found.vis, cases.collect())
            }
            Item::Type(found) => {
                (&found.ident, &found.generics, &found.attrs, &found.vis, Vec::new())
            }
            _ => return None,
        };
    let variables = Some(variables(generics)).filter(|all| all.len() == generics.params.len())?;
    let own = Spelling::new(
        &name.to_string(),
        variables.iter().map(|each| Spelling::new(each, Vec::new())).collect(),
    );
    let field = |at: usize, name: Option<&syn::Ident>, kind: &Type| {
        // A type that has no spelling is refused by its text, if anything needs it.
        let spelt = spelling(kind)
            .unwrap_or_else(|| Spelling::new(&source.text[kind.span().byte_range()], Vec::new()));
        (
            name.map_or(at.to_string(), ToString::to_string),
            spelt.replacing(&["Self".to_owned()], &|_| own.clone()),
        )
    };
    let case = |(name, fields): &(String, &Fields)| {
        let fields =
            fields.iter().enumerate().map(|(at, each)| field(at, each.ident.as_ref(), &each.ty));
        Alternative { name: name.clone(), fields: fields.collect() }
    };
    let mut edits = made_public(source, item.span().byte_range(), attributes, visibility);
    if let Item::Struct(found) = item {
        edits.extend(found.fields.iter().flat_map(|each| {
            made_public(source, each.span().byte_range(), &each.attrs, &each.vis)
        }));
    }
    Some(Definition {
        name: own.name.clone(),
        alternatives: match item {
            Item::Type(alias) => {
                vec![Alternative { name: unnamed(), fields: vec![field(0, None, &alias.ty)] }]
            }
            _ => cases.iter().map(case).collect(),
        },
        is_alias: matches!(item, Item::Type(_)),
        place: format!("{}:{}", source.name, source.line_at(name.span().byte_range().start)),
        text: part(source, item.span().byte_range(), edits),
        variables,
    })
}

type Edits = Vec<(Range<usize>, String)>;

/// The edits that make an item or a field `pub`, and rid it of attributes that are not kept.
fn made_public(
    source: &Source,
    whole: Range<usize>,
    attributes: &[Attribute],
    visibility: &Visibility,
) -> Edits {
    let after = attributes.last().map_or(whole.start, |last| last.span().byte_range().end);
    let start = source.text.len() - source.text[after..].trim_start().len();
    let dropped = attributes
        .iter()
        .filter(|each| !KEPT_ATTRIBUTES.iter().any(|name| each.path().is_ident(name)));
    let public = match visibility {
        // A comment may stand between the attributes and the item.
        Visibility::Inherited => {
            let rest = Source { text: source.text[start..whole.end].to_owned(), ..source.clone() };
            let first = start + Tokens::of(&rest).span(0, 0).start;
            (first..first, "pub ".to_owned())
        }
        written => (written.span().byte_range(), "pub".to_owned()),
    };
    dropped.map(|each| (each.span().byte_range(), String::new())).chain([public]).collect()
}

/// One span of the source, after edits that all lie within it.
fn part(source: &Source, span: Range<usize>, edits: Edits) -> String {
    let edited = source.edited(edits).text;
    edited[span.start..edited.len() - (source.text.len() - span.end)].to_owned()
}

/// The definitions that the `headers` need, each with its constructors and accessors.
pub fn handed_out(source: &Source, tree: &File, headers: &str) -> Vec<Definition> {
    let (mut others, mut needed, mut words) =
        (definitions(source, tree), Vec::new(), words_of(headers));
    while let Some(at) = others.iter().position(|each| words.contains(&each.name)) {
        words.extend(words_of(&others[at].text));
        needed.push(others.remove(at));
    }
    let types = needed.iter().map(|each| each.name.clone()).collect_vec();
    let (mut kept_back, mut offered) = (names_in(tree), Vec::new());
    kept_back.retain(|name| !types.contains(name));
    for item in &tree.items {
        let Item::Impl(block) = item else { continue };
        let owner = spelling(&block.self_ty)
            .and_then(|own| types.iter().position(|name| *name == own.name));
        let Some(owner) = owner.filter(|_| block.trait_.is_none()) else { continue };
        let heading = &source.text[block.impl_token.span.byte_range().start
            ..block.brace_token.span.open().byte_range().start];
        for each in &block.items {
            if let ImplItem::Fn(function) = each
                && (function.sig.ident == "new" || matches!(function.vis, Visibility::Public(_)))
            {
                let span = function.span().byte_range();
                let text = part(
                    source,
                    span.clone(),
                    made_public(source, span, &function.attrs, &function.vis),
                );
                offered.push((owner, heading, function.sig.ident.to_string(), text));
            }
        }
    }
    // One that recurses never comes to have only callees that are handed out.
    let mut blocks: Vec<(usize, &str, String)> = Vec::new();
    while let Some(at) = offered.iter().position(|(.., text)| is_plain(text, &kept_back, &types)) {
        let (owner, heading, name, text) = offered.remove(at);
        kept_back.iter().position(|other| *other == name).map(|at| kept_back.swap_remove(at));
        blocks.push((owner, heading, format!("    {text}\n")));
    }
    for ((owner, heading), functions) in
        &blocks.iter().chunk_by(|(owner, heading, _)| (*owner, *heading))
    {
        needed[owner].text +=
            &format!("\n\n{heading}{{\n{}}}", functions.map(|(.., text)| text).join("\n"));
    }
    needed
}

/// The name of each item at the top of the file, and of each in an `impl`.
fn names_in(tree: &File) -> Vec<String> {
    let of_item = |item: &Item| match item {
        Item::Fn(found) => vec![found.sig.ident.to_string()],
        Item::Impl(block) => Vec::from_iter(block.items.iter().filter_map(|each| match each {
            ImplItem::Fn(found) => Some(found.sig.ident.to_string()),
            ImplItem::Const(found) => Some(found.ident.to_string()),
            _ => None,
        })),
        Item::Const(syn::ItemConst { ident, .. })
        | Item::Static(syn::ItemStatic { ident, .. })
        | Item::Struct(syn::ItemStruct { ident, .. })
        | Item::Enum(syn::ItemEnum { ident, .. })
        | Item::Type(syn::ItemType { ident, .. })
        | Item::Trait(syn::ItemTrait { ident, .. })
        | Item::Mod(syn::ItemMod { ident, .. })
        | Item::Macro(syn::ItemMacro { ident: Some(ident), .. }) => vec![ident.to_string()],
        _ => Vec::new(),
    };
    tree.items.iter().flat_map(of_item).collect()
}

/// Whether a function has no loop and no helper within, and uses nothing that is kept back.
fn is_plain(function: &str, kept_back: &[String], types: &[String]) -> bool {
    let tokens = Tokens::of(&Source {
        name: String::new(),
        language: Language::Rust,
        text: function.to_owned(),
    });
    let name = tokens.seek(0, &["fn"]).map_or(0, |at| at + 1);
    (name + 1..tokens.len()).all(|at| {
        let (word, owner) = (tokens.text(at), tokens.before(at, 3));
        let is_foreign =
            tokens.ends_a_path(at) && owner != "Self" && !types.iter().any(|own| own == owner);
        let is_variable = word.starts_with(char::is_lowercase)
            && !tokens.ends_a_path(at)
            && !matches!(tokens.text(at + 1), "(" | "!" | ":");
        let is_field = tokens.is(at + 1, ":") && !tokens.is(at + 2, ":");
        !matches!(word, "for" | "while" | "loop" | "fn")
            && (is_foreign || is_variable || is_field || !kept_back.iter().any(|name| name == word))
    })
}

/// The file's `use` lines for the names that this text has.
pub fn imports(tree: &File, text: &str) -> Vec<String> {
    let (words, mut all) = (words_of(text), Vec::new());
    for item in &tree.items {
        if let Item::Use(found) = item {
            leaves(&found.tree, "", &mut all);
        }
    }
    let is_needed = |(path, name): &(String, String)| {
        let first = path.split("::").next().unwrap_or_default();
        (matches!(first, "std" | "core")
            || words.contains(first) && first.starts_with(char::is_uppercase))
            && (name == "*" || words.contains(name))
    };
    all.into_iter().filter(is_needed).map(|(path, _)| format!("use {path};\n")).collect()
}

/// Adds each path that the tree imports, with the name that it gets.
fn leaves(tree: &UseTree, start: &str, all: &mut Vec<(String, String)>) {
    match tree {
        UseTree::Path(path) if path.ident == "crate" || path.ident == "self" => {
            leaves(&path.tree, start, all)
        }
        UseTree::Path(path) => leaves(&path.tree, &format!("{start}{}::", path.ident), all),
        UseTree::Name(last) if last.ident == "self" => {
            let module = start.trim_end_matches(':');
            all.push((module.to_owned(), module.rsplit(':').next().unwrap_or_default().to_owned()));
        }
        UseTree::Name(last) => all.push((format!("{start}{}", last.ident), last.ident.to_string())),
        UseTree::Rename(last) => {
            all.push((format!("{start}{} as {}", last.ident, last.rename), last.rename.to_string()))
        }
        UseTree::Glob(_) => all.push((format!("{start}*"), "*".to_owned())),
        UseTree::Group(group) => group.items.iter().for_each(|each| leaves(each, start, all)),
    }
}
