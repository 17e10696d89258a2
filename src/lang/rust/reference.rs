//! Reads the trait of an instructor's reference.

use syn::spanned::Spanned;
use syn::{Attribute, File, FnArg, ImplItem, Item, Pat, ReceiverKind, TraitItem};

use super::parse::{name_and_item, result_of, with_syntax_tree};
use crate::contract::{Declaration, Parameter, Typed};
use crate::error::{Result, refuse};
use crate::lang::{Found, Language};
use crate::scan::Source;
use crate::value::Type;

const SUPPORTED: &str = "the integer types, f32, f64, bool, char, &str and String; a slice or a Vec of any of those, \
    or a grid such as &[Vec<char>]; each of these behind & or &mut; and no result at all";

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
    is_graded: &(dyn Fn(&str) -> bool + Sync),
) -> Result<(String, Vec<Found>)> {
    let read = |signature: &syn::Signature| {
        let name = signature.ident.to_string();
        is_graded(&name).then(|| (name, declaration(source, signature, Vec::new())))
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
        Some((declared.sig.ident.to_string(), declaration(source, &declared.sig, doc)))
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
) -> Result<Declaration> {
    let name = signature.ident.to_string();
    let refuse = |part: &dyn Spanned| {
        Declaration::refuse(source, &name, part.span().byte_range(), SUPPORTED)
    };
    let (mut receiver, mut parameters) = (None, Vec::new());
    for input in &signature.inputs {
        match input {
            FnArg::Receiver(found) => {
                receiver = Some(match found.kind {
                    ReceiverKind::Value => "",
                    ReceiverKind::Reference(_, _, mutability) => sign(mutability.is_some()),
                    _ => return Err(refuse(input)),
                })
            }
            FnArg::Typed(found) => parameters.push(parameter(found).ok_or_else(|| refuse(input))?),
        }
    }
    let result =
        result_of(signature).map(|kind| typed(kind).ok_or_else(|| refuse(&signature.output)));
    let header = source.text.get(signature.span().byte_range()).unwrap_or_default().to_owned();
    Ok(Declaration {
        name: name.clone(),
        doc,
        header,
        receiver,
        parameters,
        result: result.transpose()?,
    })
}

fn parameter(found: &syn::PatType) -> Option<Parameter> {
    let name = match &*found.pat {
        Pat::Ident(pattern) => pattern.ident.to_string(),
        Pat::Wild(_) => "_".to_owned(),
        _ => return None,
    };
    Some(Parameter { name, typed: typed(&found.ty)? })
}

fn sign(is_mutable: bool) -> &'static str {
    if is_mutable { "&mut " } else { "&" }
}

/// A parameter or a result may also be a reference to any type that an item may have.
fn typed(kind: &syn::Type) -> Option<Typed> {
    item_typed(kind).or_else(|| {
        let syn::Type::Reference(reference) = kind else { return None };
        let Typed { kind, spelling } = item_typed(&reference.elem)?;
        Some(Typed {
            kind,
            spelling: format!("{}{spelling}", sign(reference.mutability.is_some())),
        })
    })
}

/// The types that have `WireForm` in `slot/wire.rs`. A spelling has no lifetimes.
fn item_typed(kind: &syn::Type) -> Option<Typed> {
    let (name, item, [before, after]) = match kind {
        syn::Type::Reference(reference) => {
            let sign = sign(reference.mutability.is_some());
            match &*reference.elem {
                syn::Type::Slice(slice) => {
                    ("&[]".to_owned(), Some(&*slice.elem), [format!("{sign}["), "]".to_owned()])
                }
                other => (format!("{sign}{}", name_and_item(other)?.0), None, Default::default()),
            }
        }
        _ => name_and_item(kind)
            .map(|(name, item)| (name.clone(), item, [name + "<", ">".to_owned()]))?,
    };
    let (item, spelling) = match item {
        Some(item) => {
            item_typed(item).map(|item| (Some(item.kind), before + &item.spelling + &after))?
        }
        None => (None, name.clone()),
    };
    Some(Typed { kind: Type::spelled(Language::Rust, &name, item)?, spelling })
}
