//! The parts of a function that may have a slip, and what their use shows of their types.

use std::ops::Range;

use super::declarations::{assigned_value, begins_statement, default_of};
use crate::lang::ANY_NODE;
use crate::scan::{Function, Outline, Role, Site};

/// The type of a result of which nothing else is known.
const SOMETHING: &str = "object";

pub fn in_function(outline: &Outline<'_>, function: &Function) -> Vec<Site> {
    let (tokens, body) = (&outline.tokens, function.body.clone());
    let value = |tokens: Range<usize>, typed| Site { tokens, role: Role::Value(typed) };
    let result = type_of(outline, function.at);
    let defaults = function.parameters.iter().flatten();
    let defaults =
        defaults.filter_map(|each| Some(value(default_of(tokens, each)?..each.end, None)));
    if !begins_statement(tokens, body.start) {
        return defaults.chain([value(body, result)]).collect();
    }
    let site = |at: usize| {
        let end = tokens.seek(at, &[";", "{"])?;
        Some(match tokens.text(at) {
            "if" | "while" => Site { tokens: at + 1..end, role: Role::Condition },
            "else" if tokens.is(at + 1, "if") => {
                Site { tokens: at + 2..end, role: Role::Condition }
            }
            "for" => value(tokens.seek(at, &["in"])? + 1..end, None),
            "return" => value(at + 1..end, result.clone()),
            "throw" | "assert" | "global" | "nonlocal" | "import" | "from" | "@" => return None,
            _ if tokens.is(end, "{") => return None,
            _ => match assigned_value(tokens, at) {
                Some(assigned) => value(assigned, None),
                None => Site { tokens: at..end + 1, role: Role::Statement },
            },
        })
    };
    let starts = body
        .clone()
        .filter(|&at| begins_statement(tokens, at) && outline.is_owned_by(at, function));
    let sites = starts.filter_map(site).filter(|site| !site.tokens.is_empty());
    [Site::gap(body.start)].into_iter().chain(defaults).chain(sites).collect()
}

/// Students need give no hints, so this is a guess. A wrong one only makes an edit useless.
pub fn type_of(outline: &Outline<'_>, name: usize) -> Option<String> {
    let has_name = |each: &&Function| each.at == name;
    let has_parameter =
        |each: &&Function| each.parameters.iter().flatten().any(|own| own.start == name);
    let typed = match outline.functions.iter().find(has_name) {
        Some(function) => of_result(outline, function),
        None => of_variable(outline, outline.functions.iter().find(has_parameter)?, name),
    };
    typed.map(str::to_owned)
}

fn of_literal(outline: &Outline<'_>, at: usize) -> Option<&'static str> {
    let text = outline.text_of(at..at + 1);
    match outline.tokens.text(at) {
        "True" | "False" | "not" => Some("bool"),
        "[" => Some("list[int]"),
        "" if text.contains(['"', '\'']) => Some("str"),
        "" => Some(if text.contains('.') { "float" } else { "int" }),
        _ => None,
    }
}

fn of_result(outline: &Outline<'_>, function: &Function) -> Option<&'static str> {
    let (tokens, body) = (&outline.tokens, function.body.clone());
    let follows_return = |&at: &usize| {
        tokens.before(at, 1) == "return" && !tokens.is(at, ";") && outline.is_owned_by(at, function)
    };
    let of_lambda = (!begins_statement(tokens, body.start)).then_some(body.start);
    let values = Vec::from_iter(body.filter(follows_return).chain(of_lambda));
    let of_name = |at: usize| {
        let is_alone = tokens.is_word(at) && tokens.is(at + 1, ";");
        of_variable(outline, function, Some(at).filter(|_| is_alone)?)
    };
    let known = values.iter().find_map(|&at| of_literal(outline, at).or_else(|| of_name(at)));
    let gives_none = values.iter().any(|&at| tokens.is(at, "None"));
    known.or(gives_none.then_some(ANY_NODE)).or(values.first().map(|_| SOMETHING))
}

fn of_variable(outline: &Outline<'_>, function: &Function, name: usize) -> Option<&'static str> {
    let tokens = &outline.tokens;
    let is_use = |&at: &usize| tokens.is(at, tokens.text(name)) && !tokens.is_member(at);
    let is_sign =
        |at: usize| ["+", "-", "*", "/", "//", "%", "<", ">", "=", "!"].contains(&tokens.text(at));
    let of_use = |at: usize| {
        let operand = (at + 1..at + 4).find(|&next| !is_sign(next)).filter(|&next| next > at + 1);
        match [tokens.before(at, 2), tokens.before(at, 1), tokens.text(at + 1)] {
            [.., "."] if !tokens.is(at + 3, "(") => Some(ANY_NODE),
            [.., "["] | ["len", "(", ")"] => Some("list[int]"),
            [_, "[", "]" | ":"] if tokens.follows_value(at - 1) => Some("int"),
            _ => of_literal(outline, operand?),
        }
    };
    let found = Vec::from_iter((function.at..function.body.end).filter(is_use).filter_map(of_use));
    // A string is used as a list is, until it meets another string.
    found.iter().find(|&&typed| typed == "str").or(found.first()).copied()
}
