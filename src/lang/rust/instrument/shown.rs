//! Which arguments and results a record can show, going by their types.

use std::collections::HashSet;

use syn::{Ident, ItemType, Pat, Type};

use super::CALLS;
use crate::contract::{Contract, Spelling};
use crate::lang::Language;
use crate::lang::rust::own_types::{spelling, words_of};
use crate::lang::rust::parse::name_and_item;

/// The types with no parts that `Simple` is implemented for, in `slot/harness/calls.rs`.
const SIMPLE: [&str; 18] = [
    "bool", "char", "f32", "f64", "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32",
    "u64", "u128", "usize", "str", "String",
];

/// The types that have a wire form if their parts have.
const AROUND: [&str; 9] = ["&", "&mut ", "[]", "()", "Vec", "Option", "Box", "Rc", "RefCell"];
/// These have one too, but are shown only where the task has them. A helper's memo would fill the record.
const COLLECTIONS: [&str; 6] = ["HashSet", "BTreeSet", "HashMap", "BTreeMap", "VecDeque", "Result"];

#[derive(Default)]
pub struct Shown {
    /// Lists are shown too, and an argument of any other type shows as `_`.
    every_argument: bool,
    /// The names that `type` gives to simple types.
    aliases: HashSet<String>,
    /// The names of the other types that are shown, by their wire form.
    packed: HashSet<String>,
}

impl Shown {
    pub fn new(contract: &Contract) -> Self {
        let mut shown = Self { every_argument: contract.takes_values(), ..Self::default() };
        if let Some(declarations) = contract.interface().map(|all| all.in_language(Language::Rust))
        {
            let words = words_of(&declarations.stub().text);
            let named = COLLECTIONS.into_iter().filter(|name| words.contains(*name));
            shown.packed.extend(AROUND.into_iter().chain(SIMPLE).chain(named).map(str::to_owned));
            shown
                .packed
                .extend(declarations.own_types.definitions.iter().map(|each| each.name.clone()));
        }
        shown
    }

    pub fn learn(&mut self, alias: &ItemType) {
        if self.is_simple(&alias.ty) {
            self.aliases.insert(alias.ident.to_string());
        }
        if self.is_packed(&alias.ty) {
            self.packed.insert(alias.ident.to_string());
        }
    }

    fn is_packed(&self, kind: &Type) -> bool {
        spelling(kind).is_some_and(|spelling| self.has_wire_form(&spelling))
    }

    fn has_wire_form(&self, Spelling { name, parts }: &Spelling) -> bool {
        // A tuple may be too long for one, and a `Result` with one part is another library's.
        let fits = parts.len() <= 6
            && (name != "Result" || parts.len() == 2)
            && (name != "()" || parts.len() != 1);
        fits && self.packed.contains(name) && parts.iter().all(|part| self.has_wire_form(part))
    }

    fn is_simple(&self, kind: &Type) -> bool {
        match (kind, name_and_item(kind)) {
            (Type::Reference(reference), _) => self.is_simple(&reference.elem),
            (Type::Slice(slice), _) => self.every_argument && self.is_simple(&slice.elem),
            (Type::Tuple(tuple), _) => {
                matches!(tuple.elems.len(), 0 | 2 | 3)
                    && tuple.elems.iter().all(|part| self.is_simple(part))
            }
            (_, Some((name, None))) => {
                SIMPLE.contains(&name.as_str()) || self.aliases.contains(&name)
            }
            (_, Some((name, Some(item)))) => {
                (name == "Option" || name == "Vec" && self.every_argument) && self.is_simple(item)
            }
            (_, None) => false,
        }
    }

    /// What one parameter adds to the list that `enter` is given.
    pub fn arguments(&self, pattern: &Pat, kind: Option<&Type>) -> String {
        let shown = |name: &Ident| match kind? {
            kind if self.is_simple(kind) => Some(format!("&{name},")),
            kind => self.is_packed(kind).then(|| format!("&{CALLS}::Packed(&{name}),")),
        };
        match String::from_iter(bound_names(pattern).into_iter().filter_map(shown)) {
            names if names.is_empty() && self.every_argument => format!("&{CALLS}::Omitted,"),
            names => names,
        }
    }

    /// The function that records this result, if there can be one.
    pub fn returning(&self, result: Option<&Type>) -> Option<&'static str> {
        match result {
            Some(Type::Never(_)) => None,
            Some(kind) if !self.is_simple(kind) => {
                Some(if self.is_packed(kind) { "returning_packed" } else { "returning_other" })
            }
            _ => Some("returning"),
        }
    }
}

fn bound_names(pattern: &Pat) -> Vec<&Ident> {
    match pattern {
        Pat::Ident(name) => vec![&name.ident],
        Pat::Reference(inner) => bound_names(&inner.pat),
        Pat::Tuple(tuple) => tuple.elems.iter().flat_map(bound_names).collect(),
        _ => Vec::new(),
    }
}
