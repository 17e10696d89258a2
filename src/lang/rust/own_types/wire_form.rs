//! Writes `WireForm` for a course's own types. `slot/harness/collections.rs` has what that code calls.

use itertools::Itertools;

use super::written;
use crate::contract::{Alternative, Declarations, Definition, FieldKind, KnownTypes};

pub fn wire_forms(declarations: &Declarations) -> String {
    let known = declarations.known_types();
    known
        .definitions
        .iter()
        .filter(|each| !each.is_alias)
        .map(|each| wire_form(known, each))
        .collect()
}

fn wire_form(known: KnownTypes<'_>, definition: &Definition) -> String {
    let cases = definition.alternatives.iter().sorted_by_key(|case| case.fields.len());
    let [read, write, is_node] = match (known.meaning(definition), &cases.collect_vec()[..]) {
        (Some(held), [only]) => [
            format!("let x0 = WireForm::read(words); {}", pattern(only)),
            format!("let {} = self; WireForm::write(x0, words)", pattern(only)),
            format!("<{} as WireForm>::is_node()", written(&held)),
        ],
        (Some(_), [none, some]) => [
            format!(
                "match WireForm::read(words) {{ Some(x0) => {}, None => {} }}",
                pattern(some),
                pattern(none)
            ),
            format!(
                "WireForm::write(&if let {} = self {{ Some(x0) }} else {{ None }}, words)",
                pattern(some)
            ),
            "false".to_owned(),
        ],
        _ => by_fields(known, definition),
    };
    let Definition { name, variables, text, .. } = definition;
    // The bounds are those of the definition, whose first line may be an attribute or a comment.
    let generics = syn::parse_str::<syn::File>(text).ok().and_then(|file| {
        let (syn::Item::Struct(syn::ItemStruct { generics, .. })
        | syn::Item::Enum(syn::ItemEnum { generics, .. })) = file.items.first()?
        else {
            return None;
        };
        let bounds = generics.type_params().filter(|each| !each.bounds.is_empty());
        let bounds = bounds.map(|each| {
            format!(
                "{}: {},",
                each.ident,
                &text[syn::spanned::Spanned::span(&each.bounds).byte_range()]
            )
        });
        let clause = generics.where_clause.iter().map(|clause| {
            text[syn::spanned::Spanned::span(&clause.predicates).byte_range()].to_owned()
        });
        Some(bounds.chain(clause).join(""))
    });
    format!(
        "impl<{}> WireForm for {name}<{}> where {} {{\n\
         fn read(words: &mut Words<'_>) -> Self {{ {read} }}\n\
         fn write(&self, words: &mut Vec<u32>) {{ {write} }}\n\
         fn is_node() -> bool {{ {is_node} }}\n}}\n",
        variables.iter().map(|each| format!("{each}: WireForm")).join(","),
        variables.join(","),
        generics.unwrap_or_default()
    )
}

/// It binds the fields as `x0`, `x1` and so on, and also makes a value of those.
fn pattern(Alternative { name, fields }: &Alternative) -> String {
    let fields = fields.iter().enumerate().map(|(at, (field, _))| format!("{field}: x{at}"));
    format!("Self{}{name} {{ {} }}", if name.is_empty() { "" } else { "::" }, fields.format(", "))
}

/// The bodies of `read`, `write` and `is_node`, for a record, a linked list or a tree.
fn by_fields(known: KnownTypes<'_>, definition: &Definition) -> [String; 3] {
    let links_of = |case: &Alternative| {
        known
            .fields(definition, case)
            .into_iter()
            .filter(|field| *field != FieldKind::Data)
            .collect_vec()
    };
    let links = definition.alternatives.iter().flat_map(links_of).collect_vec();
    let is_list = matches!(links[..], [FieldKind::Link { .. }]);
    let opening = match links[..] {
        [] => "",
        _ if is_list => "words.next();",
        _ => "let children = words.after_tag();",
    };
    let (mut empty, mut leaf, mut inner, mut arms) =
        (String::new(), String::new(), String::new(), String::new());
    for case in &definition.alternatives {
        let (fields, value) = (known.fields(definition, case), pattern(case));
        let (data, mut sides): (Vec<usize>, Vec<usize>) =
            (0..fields.len()).partition(|&at| fields[at] == FieldKind::Data);
        sides.sort_by_key(|&at| is_right(&case.fields[at].0));
        let [item, side_list] = [&data, &sides]
            .map(|places| format!("&[{}]", places.iter().map(|at| format!("x{at}")).join(",")));
        let mut read = String::from(if data.len() == 1 { "" } else { "words.after_tag();" });
        read.extend(data.iter().map(|at| format!("let x{at} = WireForm::read(words);")));
        let write = match sides[..] {
            _ if fields.is_empty() => "WireForm::write(&(), words)".to_owned(),
            _ if links.is_empty() => format!("write_fields({item}, words)"),
            [at] if is_list => {
                read += &format!("let x{at} = WireForm::read(words);");
                format!("write_link({item}, x{at}, words)")
            }
            [at] => {
                read +=
                    &format!("let x{at} = (0..children).map(|_| WireForm::read(words)).collect();");
                format!(
                    "write_node({item}, &Vec::from_iter(x{at}.iter().map(|child| child as &dyn WireForm)), words)"
                )
            }
            _ => {
                read.extend(
                    sides.iter().map(|at| format!("let x{at} = read_side(children, words);")),
                );
                format!("write_node({item}, {side_list}, words)")
            }
        };
        arms += &format!("{value} => {write},");
        if fields.is_empty() {
            empty = format!("if takes_null(words) {{ return {value}; }}");
        } else if sides.is_empty() && !links.is_empty() {
            leaf = format!("if children == 0 {{ {read} return {value}; }}");
        } else {
            inner = read + &value;
        }
    }
    let is_node = !links.is_empty() && empty.is_empty();
    [
        format!("{empty} {opening} {leaf} {inner}"),
        format!("match self {{ {arms} }}"),
        is_node.to_string(),
    ]
}

/// The first link is the left one, unless its name says otherwise. `GretelFields.java` does the same.
fn is_right(field: &str) -> bool {
    field == "r" || field.to_lowercase().contains("right")
}
