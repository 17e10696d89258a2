//! Which arguments and results a record can show, going by their types.

use std::collections::HashSet;

use syn::{ItemType, Pat, Type};

use super::CALLS;
use crate::lang::rust::parse::name_and_item;

/// The types with no parts that `Simple` is implemented for, in `slot/harness/calls.rs`.
const SIMPLE: [&str; 18] = [
    "bool", "char", "f32", "f64", "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32",
    "u64", "u128", "usize", "str", "String",
];

#[derive(Default)]
pub struct Shown {
    /// Lists are shown too, and an argument of any other type shows as `_`.
    every_argument: bool,
    /// The names that `type` gives to simple types.
    aliases: HashSet<String>,
}

impl Shown {
    pub fn new(every_argument: bool) -> Self {
        Self { every_argument, aliases: HashSet::new() }
    }

    pub fn learn(&mut self, alias: &ItemType) {
        if self.is_simple(&alias.ty) {
            self.aliases.insert(alias.ident.to_string());
        }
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
        let names = kind.filter(|kind| self.is_simple(kind)).map(|_| borrowed_names(pattern));
        match names.unwrap_or_default() {
            names if names.is_empty() && self.every_argument => format!("&{CALLS}::Omitted,"),
            names => names,
        }
    }

    /// The function that records this result, if there can be one.
    pub fn returning(&self, result: Option<&Type>) -> Option<&'static str> {
        match result {
            Some(Type::Never(_)) => None,
            Some(kind) if !self.is_simple(kind) => Some("returning_other"),
            _ => Some("returning"),
        }
    }
}

fn borrowed_names(pattern: &Pat) -> String {
    match pattern {
        Pat::Ident(name) => format!("&{},", name.ident),
        Pat::Reference(inner) => borrowed_names(&inner.pat),
        Pat::Tuple(tuple) => tuple.elems.iter().map(borrowed_names).collect(),
        _ => String::new(),
    }
}
