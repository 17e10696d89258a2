//! Reads the trait of an instructor's reference.

use itertools::Itertools;
use syn::spanned::Spanned;
use syn::{Attribute, File, FnArg, ImplItem, Item, Pat, ReceiverKind, TraitItem};

use super::own_types;
use super::parse::{name_and_item, result_of, with_syntax_tree};
use crate::contract::{Declaration, Definition, KnownTypes, OwnTypes, Parameter, Typed};
use crate::error::{Result, refuse};
use crate::lang::{Found, Language};
use crate::scan::Source;

/// The name of the trait, and its functions.
pub fn functions(source: &Source) -> Result<(String, Vec<Found>)> {
    let file = &source.name;
    match with_syntax_tree(source, |tree| read_trait(source, tree)) {
        Ok(Some(found)) => Ok(found),
        Ok(None) => refuse!(
            "{file} must have one `pub trait` that declares the functions to grade, and a `pub struct Solution` that implements it"
        ),
        Err(error) => refuse!("the reference {file} cannot be built:\n{}", error.shown),
    }
}

/// The functions that have these names: the free ones, or else those of one `impl`, with its type.
pub fn checkers(
    source: &Source,
    definitions: &[Definition],
    is_graded: &(dyn Fn(&str) -> bool + Sync),
) -> Result<(String, Vec<Found>)> {
    let read = |signature: &syn::Signature| {
        let name = signature.ident.to_string();
        is_graded(&name).then(|| (name, declaration(source, signature, Vec::new(), definitions)))
    };
    let find = |tree: &File| {
        let free = tree
            .items
            .iter()
            .filter_map(|item| if let Item::Fn(found) = item { read(&found.sig) } else { None });
        let impls = tree.items.iter().filter_map(|item| {
            let Item::Impl(found) = item else { return None };
            let own = found.items.iter().filter_map(|item| {
                if let ImplItem::Fn(found) = item { read(&found.sig) } else { None }
            });
            Some((name_and_item(&found.self_ty)?.0, Vec::from_iter(own)))
        });
        let mut places = [(String::new(), Vec::from_iter(free))].into_iter().chain(impls);
        places.find(|(_, found)| !found.is_empty()).unwrap_or_default()
    };
    with_syntax_tree(source, find)
        .or_else(|error| refuse!("the checker {} cannot be built:\n{}", source.name, error.shown))
}

fn read_trait(source: &Source, tree: &File) -> Option<(String, Vec<Found>)> {
    let (mut traits, mut impls) = (Vec::new(), Vec::new());
    for item in &tree.items {
        match item {
            Item::Trait(found) if matches!(found.vis, syn::Visibility::Public(_)) => {
                traits.push(found)
            }
            Item::Impl(found) if matches!(name_and_item(&found.self_ty), Some((name, _)) if name == "Solution") => {
                impls.push(found)
            }
            _ => {}
        }
    }
    let impl_of = |name: &syn::Ident| {
        let is_it = |path: &syn::Path| path.segments.last().is_some_and(|last| last.ident == *name);
        impls.iter().find(|found| found.trait_.as_ref().is_some_and(|(path, _)| is_it(path)))
    };
    if traits.len() > 1 {
        traits.retain(|found| impl_of(&found.ident).is_some());
    }
    let [only] = traits[..] else { return None };
    let definitions = own_types::definitions(source, tree);
    let found = only.items.iter().filter_map(|item| {
        let TraitItem::Fn(declared) = item else { return None };
        // The comment may stand in the trait, or where the function is written.
        let written =
            impl_of(&only.ident).iter().flat_map(|found| &found.items).find_map(
                |item| match item {
                    ImplItem::Fn(written) if written.sig.ident == declared.sig.ident => {
                        Some(&written.attrs)
                    }
                    _ => None,
                },
            );
        let mut docs = [&declared.attrs].into_iter().chain(written).map(|all| doc_of(source, all));
        let doc = docs.find(|doc| !doc.is_empty()).unwrap_or_default();
        Some((
            declared.sig.ident.to_string(),
            declaration(source, &declared.sig, doc, &definitions),
        ))
    });
    Some((only.ident.to_string(), Vec::from_iter(found))).filter(|(_, found)| !found.is_empty())
}

fn doc_of(source: &Source, attributes: &[Attribute]) -> Vec<String> {
    let texts = attributes.iter().filter_map(|each| source.text.get(each.span().byte_range()));
    let comments = texts.filter(|text| text.starts_with('/'));
    comments.flat_map(str::lines).map(|line| line.trim().to_owned()).collect()
}

fn declaration(
    source: &Source,
    signature: &syn::Signature,
    doc: Vec<String>,
    definitions: &[Definition],
) -> Result<Declaration> {
    let name = signature.ident.to_string();
    let refuse = |part: &dyn Spanned, why: &str| {
        Declaration::refuse(source, &name, part.span().byte_range(), why)
    };
    let (known, variables) = (
        KnownTypes { language: Language::Rust, definitions },
        own_types::variables(&signature.generics),
    );
    let typed = |kind: &syn::Type, part: &dyn Spanned| {
        typed(kind, &variables, known).map_err(|why| refuse(part, &why))
    };
    let (mut receiver, mut parameters) = (None, Vec::new());
    for input in &signature.inputs {
        match input {
            FnArg::Receiver(found) => {
                receiver = Some(match found.kind {
                    ReceiverKind::Value => "",
                    ReceiverKind::Reference(_, _, mutability) => sign(mutability.is_some()),
                    _ => return Err(refuse(input, "The nearest that works is `&self`.")),
                })
            }
            FnArg::Typed(found) => {
                let name = match &*found.pat {
                    Pat::Ident(pattern) => pattern.ident.to_string(),
                    Pat::Wild(_) => "_".to_owned(),
                    _ => {
                        return Err(refuse(
                            input,
                            "The nearest that works is a plain name before the type.",
                        ));
                    }
                };
                parameters.push(Parameter { name, typed: typed(&found.ty, input)? });
            }
        }
    }
    let result = result_of(signature).map(|kind| typed(kind, &signature.output));
    let header = source.text.get(signature.span().byte_range()).unwrap_or_default().to_owned();
    Ok(Declaration {
        language: Language::Rust,
        name: name.clone(),
        doc,
        header,
        receiver,
        parameters,
        result: result.transpose()?,
    })
}

fn sign(is_mutable: bool) -> &'static str {
    if is_mutable { "&mut " } else { "&" }
}

/// `variables` are the function's own.
fn typed(kind: &syn::Type, variables: &[String], known: KnownTypes<'_>) -> Result<Typed, String> {
    let unspelt = || instead_of(if matches!(kind, syn::Type::ImplTrait(_)) { "impl" } else { "" });
    let spelling =
        own_types::spelling(kind).ok_or_else(unspelt)?.replacing(variables, &|_| known.any_type());
    Ok(Typed { kind: known.resolve(&spelling)?, spelling: own_types::written(&spelling) })
}

/// The name is empty for a type that has none, such as an array.
pub fn instead_of(name: &str) -> String {
    let nearest = match name {
        "" => "a `Vec` or a `String`, which may stand behind `&`",
        "()" => "a tuple of 2 to 6 values, or a `bool`",
        "impl" => "a `Vec`, or a number that chooses what to do",
        "LinkedList" | "BinaryHeap" | "Range" => "`Vec` or `VecDeque`",
        "Arc" | "Weak" | "Cell" | "Mutex" | "NonNull" | "Cow" => "`Box`, or `Rc` with `RefCell`",
        "Ordering" => "`i32`",
        _ => "a struct, an enum or an alias that stands beside the trait, and has no lifetime",
    };
    let name = if name.is_empty() { "that type".to_owned() } else { format!("`{name}`") };
    format!("gretel cannot make or compare {name}. The nearest that works is {nearest}.")
}

pub fn own_types(source: &Source, functions: &[Declaration]) -> OwnTypes {
    let headers = functions.iter().map(|function| &function.header).join("\n");
    let read = |tree: &File| {
        let definitions = own_types::handed_out(source, tree, &headers);
        let text = definitions.iter().map(|each| &each.text).chain([&headers]).join("\n");
        OwnTypes {
            imports: own_types::imports(tree, &text).concat(),
            definitions,
            ..OwnTypes::default()
        }
    };
    with_syntax_tree(source, read).unwrap_or_default()
}
