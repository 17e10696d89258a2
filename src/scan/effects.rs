//! What a single token shows about its statement: that it searches, or writes to a variable.
//!
//! The patterns here are those of all the languages together, since none of them means something
//! else in another.

use std::ops::Range;

use super::calls::Calls;
use super::{Outline, Tokens};
use crate::contract::Contract;

/// The beginnings of the names of library methods that change what they are called on.
const CHANGING: &[&str] = &[
    "push",
    "pop",
    "insert",
    "remove",
    "append",
    "extend",
    "clear",
    "truncate",
    "drain",
    "swap",
    "sort",
    "fill",
    "set",
    "retain",
    "entry",
    "next",
    "write",
    "add",
    "put",
    "offer",
    "poll",
    "store",
    "fetch_",
    "increment",
    "arraycopy",
    "update",
    "discard",
];
/// The methods by which Java calls a lambda.
const LAMBDA_CALLS: [&str; 5] = ["accept", "test", "apply", "run", "call"];
/// How many parts of a path such as `a.b[c].get(d)` are followed.
const MOST_FOLLOWED: usize = 24;

/// A write to the variable or field whose name is at this index.
pub struct Write {
    pub name: usize,
    /// It changes an element or the contents, and does not just give the variable another value.
    pub is_within: bool,
}

/// Whether the token calls a solving method, or changes the input.
pub fn searches(tokens: &Tokens, at: usize, contract: &Contract) -> bool {
    tokens.is_use_of(at, contract.solving_methods)
        || tokens.is_use_of(at, contract.changing_methods)
}

fn return_type<'a>(outline: &'a Outline<'_>, function: usize) -> Vec<&'a str> {
    let words = outline.functions[function].returns.clone().map(|at| outline.tokens.text(at));
    words.take_while(|&word| word != "where").collect()
}

pub fn returns_something(outline: &Outline<'_>, function: usize) -> bool {
    let returns = return_type(outline, function);
    let returns_nothing =
        matches!(returns[..], [] | ["void"] | [.., ">", "(", ")"] | [.., "Result"])
            || returns.windows(4).any(|run| run == ["Result", "<", "(", ")"]);
    outline.functions[function].parameters.is_none() || !returns_nothing
}

pub fn returns_text(outline: &Outline<'_>, function: usize) -> bool {
    matches!(
        return_type(outline, function)[..],
        [.., "String" | "StringBuilder"] | [.., "Vec", "<", "String", ">"]
    )
}

pub fn is_closure(tokens: &Tokens, value: &Range<usize>) -> bool {
    let after_parameters = tokens.partner(value.start) + 1;
    !value.is_empty()
        && (matches!(tokens.text(value.start), "|" | "move")
            || tokens.matches(after_parameters, &["-", ">"]))
}

/// Whether the variable at `at` is called as a closure or a lambda.
pub fn is_called(tokens: &Tokens, at: usize) -> bool {
    tokens.is(at + 1, "(") || tokens.is(at + 1, ".") && LAMBDA_CALLS.contains(&tokens.text(at + 2))
}

/// Whether the tokens are a short expression with no block, closure or assignment in it.
pub fn is_plain_value(tokens: &Tokens, range: &Range<usize>) -> bool {
    range.len() <= MOST_FOLLOWED
        && range.clone().all(|at| !matches!(tokens.text(at), "{" | "|" | ">" | "="))
}

/// The name of the variable or field that the tokens refer into, if they are only a path.
pub fn referred_to(tokens: &Tokens, range: &Range<usize>) -> Option<usize> {
    let is_path = |at: usize| {
        tokens.is_word(at) && !tokens.is(at, "new")
            || matches!(tokens.text(at), "&" | "." | "[" | "(" | "")
            || at == range.start && tokens.is(at, "*")
    };
    if range.is_empty()
        || !tokens.siblings(range.start).take_while(|&at| at < range.end).all(is_path)
    {
        return None;
    }
    name_in_path(tokens, range.end - 1)
}

/// In a path that ends at `last`, such as `self.seen[row][col]`, the last variable or field.
fn name_in_path(tokens: &Tokens, mut last: usize) -> Option<usize> {
    for _ in 0..MOST_FOLLOWED {
        let open = tokens.partner(last);
        let looks_inside = |method: &str| method == "get" || method.ends_with("_mut");
        last = match tokens.text(last) {
            "]" => open.checked_sub(1)?,
            ")" if looks_inside(tokens.before(open, 1)) => open.checked_sub(3)?,
            "" if tokens.is_member(last) => last.checked_sub(2)?,
            _ => return tokens.is_word(last).then_some(last),
        };
    }
    None
}

/// What the token at `at` writes to. A declaration is not counted.
pub fn writes(outline: &Outline<'_>, calls: &Calls, contract: &Contract, at: usize) -> Vec<Write> {
    let (tokens, word) = (&outline.tokens, outline.tokens.text(at));
    let within =
        |name: Option<usize>| Vec::from_iter(name.map(|name| Write { name, is_within: true }));
    let assigned = |last: usize| {
        let name = name_in_path(tokens, last)?;
        Some(Write { name, is_within: name != last || tokens.before(name, 1) == "*" })
    };
    let argument =
        |open: usize, position: usize| referred_to(tokens, tokens.arguments(open).get(position)?);
    let is_own = !calls.targets(at).is_empty();
    let is_changing =
        CHANGING.iter().any(|start| word.starts_with(start)) || word.ends_with("_mut");
    match word {
        "=" => match assignment_target(outline, at) {
            Some(last) if tokens.is(last, ")") => {
                let parts = tokens.arguments(tokens.partner(last));
                parts.into_iter().filter_map(|part| assigned(part.end - 1)).collect()
            }
            last => {
                let may_be_several = outline.source.language.dialect().assigns_several
                    && tokens.opener(at).is_some_and(|open| tokens.is(open, "{"));
                let earlier = |&last: &usize| {
                    let before =
                        std::iter::successors(Some(last), |&at| tokens.partner(at).checked_sub(1));
                    let mut before = before
                        .take(MOST_FOLLOWED)
                        .take_while(|&at| !matches!(tokens.text(at), ";" | "{" | "}"));
                    before.find(|&at| may_be_several && tokens.is(at, ","))?.checked_sub(1)
                };
                std::iter::successors(last, earlier)
                    .take(MOST_FOLLOWED)
                    .filter_map(assigned)
                    .collect()
            }
        },
        "+" | "-" if tokens.is(at + 1, word) => {
            let is_prefix = tokens.is_word(at + 2);
            Vec::from_iter(assigned(if is_prefix {
                end_of_path(tokens, at + 2)
            } else {
                at.wrapping_sub(1)
            }))
        }
        // What a function of the student's does with its arguments is followed into it.
        "mut" if tokens.before(at, 1) == "&" => {
            let callee = tokens.opener(at).map(|open| open.wrapping_sub(1));
            let is_followed = callee.is_some_and(|callee| !calls.targets(callee).is_empty());
            if is_followed {
                Vec::new()
            } else {
                within(name_in_path(tokens, end_of_path(tokens, at + 1)))
            }
        }
        "write" | "writeln" if tokens.is(at + 1, "!") => within(argument(at + 2, 0)),
        _ if !is_own
            && is_changing
            && tokens.is_member(at)
            && tokens.is(at + 1, "(")
            && !searches(tokens, at, contract) =>
        {
            match tokens.before(at, 2) {
                "self" | "this" => Vec::new(),
                "Arrays" | "Collections" => within(argument(at + 1, 0)),
                "System" => within(argument(at + 1, 2)),
                _ => within(name_in_path(tokens, at.wrapping_sub(2))),
            }
        }
        _ => Vec::new(),
    }
}

/// The last token of what the `=` at `at` assigns to. It is `None` for a comparison or a
/// declaration.
fn assignment_target(outline: &Outline<'_>, at: usize) -> Option<usize> {
    let tokens = &outline.tokens;
    let statement = (1..=at.min(MOST_FOLLOWED)).map(|back| tokens.before(at, back));
    let words: Vec<&str> =
        statement.take_while(|word| !matches!(*word, ";" | "{" | "}" | "=")).collect();
    match tokens.before(at, 1) {
        _ if matches!(tokens.text(at + 1), "=" | ">") => None,
        _ if outline.syntax().is_declaration(&words) => None,
        "=" | "!" | "<" | ">" | "." => None,
        "+" | "-" | "*" | "/" | "%" | "|" | "&" | "^" | "//" | "**" | ":" => at.checked_sub(2),
        _ => at.checked_sub(1),
    }
}

/// The last token of the path that begins at `first`.
fn end_of_path(tokens: &Tokens, first: usize) -> usize {
    let goes_on = |&at: &usize| matches!(tokens.text(at), "." | "[") || tokens.is_member(at);
    tokens.partner(tokens.siblings(first + 1).take_while(goes_on).last().unwrap_or(first))
}
