//! Reads type hints, and writes them again for a starter and for the harness.

use std::ops::Range;

use itertools::Itertools;
use serde_json::{Value, json};

use super::Python;
use super::syntax::declarations::{assigned_value, default_of};
use crate::contract::{Definition, Spelling};
use crate::scan::{Outline, Syntax, Tokens};

/// No longer hint is read, once its aliases are replaced. They may go round.
const LONGEST: usize = 120;
const OPTIONAL: &str = "Option";
/// A tuple of any length, which is written `tuple[int, ...]`.
const LONG_TUPLE: &str = "tuple...";

/// A node that holds one of these is given whole numbers.
pub const ANY_VALUE: [&str; 3] = ["Any", "object", "T"];

pub fn optional(held: Spelling) -> Spelling {
    if held.name == OPTIONAL { held } else { Spelling::new(OPTIONAL, vec![held]) }
}

/// The tokens of a parameter's hint, if it has one.
pub fn of_parameter(tokens: &Tokens, parameter: &Range<usize>) -> Option<Range<usize>> {
    let end = default_of(tokens, parameter).map_or(parameter.end, |default| default - 1);
    tokens.is(parameter.start + 1, ":").then_some(parameter.start + 2..end)
}

/// The hint that these tokens spell.
pub fn read(outline: &Outline<'_>, hint: Range<usize>) -> Option<Spelling> {
    let tokens = &outline.tokens;
    let mut pending = hint.rev().collect_vec();
    let mut words: Vec<String> = Vec::new();
    for _ in 0..LONGEST {
        let Some(at) = pending.pop() else {
            return spelling(&words.iter().map(String::as_str).collect_vec());
        };
        match alias(outline, tokens.text(at)) {
            Some(value) if value.clone().any(|at| tokens.is(at, "TypeVar")) => {
                words.push("int".into())
            }
            Some(value) => pending.extend(value.rev()),
            // A class that is not yet defined is named in quotes.
            None if tokens.is(at, "") => {
                let quoted = Python.lex(outline.text_of(at..at + 1).trim_matches(['"', '\'']));
                words.extend(quoted.into_iter().map(|token| token.text).filter(|word| word != ";"));
            }
            None => words.push(tokens.text(at).to_owned()),
        }
    }
    None
}

/// The tokens that follow `Grid =` or `type Grid =`, at the top level.
fn alias(outline: &Outline<'_>, name: &str) -> Option<Range<usize>> {
    let tokens = &outline.tokens;
    let mut places = tokens.all_siblings(0).filter(|&at| tokens.is_word(at) && tokens.is(at, name));
    places.find_map(|at| match tokens.before(at, 1) {
        "type" => Some(at + 2..tokens.seek(at, &[";"])?),
        _ => assigned_value(tokens, at),
    })
}

/// Splits at each `sign` that is in no brackets.
fn split<'a, 'word>(words: &'a [&'word str], sign: &str) -> Vec<&'a [&'word str]> {
    let mut depth = 0;
    let is_cut = |&word: &&str| {
        depth += i32::from(word == "[") - i32::from(word == "]");
        word == sign && depth == 0
    };
    words.split(is_cut).collect()
}

fn spelling(words: &[&str]) -> Option<Spelling> {
    let members = split(words, "|");
    match *words {
        _ if words.len() > LONGEST => None,
        _ if members.len() > 1 => union(&members),
        [_, ".", ref rest @ ..] => spelling(rest),
        ["Optional", "[", ref held @ .., "]"] => spelling(held).map(optional),
        ["Union", "[", ref members @ .., "]"] => union(&split(members, ",")),
        ["tuple" | "Tuple", "[", ref item @ .., ",", ".", ".", ".", "]"] => {
            Some(Spelling::new(LONG_TUPLE, vec![spelling(item)?]))
        }
        [name, "[", ref parts @ .., "]"] => {
            let parts = split(parts, ",").into_iter().map(spelling).collect::<Option<_>>()?;
            Some(Spelling::new(&modern(name), parts))
        }
        [name] => Some(Spelling::new(&modern(name), Vec::new())),
        _ => None,
    }
}

/// `list` for the `List` of `typing`.
fn modern(name: &str) -> String {
    let is_old = matches!(name, "List" | "Tuple" | "Set" | "FrozenSet" | "Dict");
    if is_old { name.to_lowercase() } else { name.to_owned() }
}

fn union(members: &[&[&str]]) -> Option<Spelling> {
    let (none, others): (Vec<&[&str]>, Vec<&[&str]>) =
        members.iter().partition(|each| **each == ["None"]);
    let held = match others[..] {
        [only] => spelling(only)?,
        [["int"], ["float"]] | [["float"], ["int"]] => Spelling::new("float", Vec::new()),
        _ => Spelling::new("|", Vec::new()),
    };
    Some(if none.is_empty() { held } else { optional(held) })
}

/// The hint in today's form, which needs nothing from `typing`.
pub fn written(Spelling { name, parts }: &Spelling) -> String {
    let within = parts.iter().map(written).join(", ");
    match name.as_str() {
        OPTIONAL => format!("{within} | None"),
        LONG_TUPLE => format!("tuple[{within}, ...]"),
        _ if parts.is_empty() => name.clone(),
        _ => format!("{name}[{within}]"),
    }
}

/// The list of its name and its parts, such as `["list", ["int"]]` or `["class", "Node"]`.
pub fn for_harness(Spelling { name, parts }: &Spelling, classes: &[Definition]) -> Value {
    if classes.iter().any(|class| class.name == *name) {
        return json!(["class", name]);
    } else if ANY_VALUE.contains(&name.as_str()) {
        return json!(["int"]);
    }
    [json!(name)].into_iter().chain(parts.iter().map(|part| for_harness(part, classes))).collect()
}

pub fn instead_of(name: &str) -> String {
    let nearest = match name {
        "list" | "set" | "frozenset" => {
            format!("a hint that names the items, such as `{name}[int]`")
        }
        "dict" => "a hint that names the keys and values, such as `dict[str, int]`".to_owned(),
        "tuple" => "`tuple[int, str]` with 2 to 6 types, or `tuple[int, ...]`".to_owned(),
        "|" => {
            return "gretel cannot make a value of several types. The nearest that works is one type, \
                    perhaps with `| None`. For nested lists, give a node class that has a list of children."
                .to_owned();
        }
        "Sequence" | "Iterable" | "Iterator" | "Generator" | "Collection" | "deque" | "Deque" => {
            "`list[…]`, or `set[…]` if the order is free".to_owned()
        }
        "Mapping" | "Counter" | "defaultdict" | "OrderedDict" => "`dict[…]`".to_owned(),
        _ if ANY_VALUE.contains(&name) => "`int`".to_owned(),
        "bytes" => "`str`".to_owned(),
        "complex" | "Fraction" | "Decimal" => "`float`".to_owned(),
        "Callable" => "a number, a `str` or a `bool` that chooses what to do".to_owned(),
        _ => "a class in a file of its own, which you name with --given".to_owned(),
    };
    format!("gretel cannot make or compare `{name}`. The nearest that works is {nearest}.")
}
