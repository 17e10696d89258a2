//! Java's methods, classes and variables.

use crate::scan::{Container, Function, Tokens, Variable, body_after, innermost, parameters};

/// Words that a bracket may follow, but that name no method.
const KEYWORDS: [&str; 9] =
    ["if", "for", "while", "switch", "catch", "synchronized", "try", "new", "return"];
/// Words that begin a statement, but are not the type of a declaration.
const NOT_TYPES: [&str; 9] =
    ["return", "throw", "else", "new", "case", "break", "continue", "yield", "do"];
/// A longer type is cut here, so that no source makes the rules slow.
const LONGEST_TYPE: usize = 64;

/// The methods, and the fields outside them that hold code.
pub fn functions(tokens: &Tokens) -> Vec<Function> {
    let mut found: Vec<Function> = (0..tokens.len()).filter_map(|at| method(tokens, at)).collect();
    let owners = innermost(found.iter().map(|method| &method.body), tokens.len());
    let outside = (0..tokens.len()).filter(|&at| owners[at].is_none());
    found.extend(outside.filter_map(|at| lambda_field(tokens, at)));
    found
}

fn method(tokens: &Tokens, at: usize) -> Option<Function> {
    let is_named =
        tokens.is_word(at) && tokens.is(at + 1, "(") && !KEYWORDS.contains(&tokens.text(at));
    if !is_named || matches!(tokens.before(at, 1), "new" | "." | "record") {
        return None;
    }
    let after = tokens.partner(at + 1) + 1;
    if !matches!(tokens.text(after), "{" | "throws" | "[") {
        return None;
    }
    Some(Function {
        name: tokens.text(at).to_owned(),
        at,
        parameters: Some(parameters(tokens, at + 1)),
        returns: at.saturating_sub(1)..at,
        body: body_after(tokens, after)?,
    })
}

/// A field whose value is a lambda, a method reference or an anonymous class.
fn lambda_field(tokens: &Tokens, at: usize) -> Option<Function> {
    if !tokens.is_word(at) || !tokens.is(at + 1, "=") {
        return None;
    }
    let body = at + 2..tokens.seek(at, &[";"])?;
    let holds_code = tokens.siblings(body.start).take_while(|&at| at < body.end).any(|at| {
        tokens.matches(at, &["-", ">"])
            || tokens.matches(at, &[":", ":"])
            || tokens.is(at, "{") && tokens.before(at, 1) == ")"
    });
    let name = tokens.text(at).to_owned();
    holds_code.then_some(Function { name, at, parameters: None, returns: at..at + 1, body })
}

pub fn class(tokens: &Tokens, at: usize) -> Option<Container> {
    let is_declared = matches!(tokens.text(at), "class" | "interface" | "enum" | "record")
        && tokens.before(at, 1) != "."
        && tokens.is_word(at + 1);
    if !is_declared {
        return None;
    }
    let mut modifiers = (1..=at.min(4)).take_while(|back| tokens.is_word(at - back));
    Some(Container {
        name: tokens.text(at + 1).to_owned(),
        is_public: modifiers.any(|back| tokens.before(at, back) == "public"),
        needs_path: false,
        implements: None,
        body: body_after(tokens, at)?,
    })
}

/// What the Java statement that begins at `at` declares, as in `int[] a = …, b;`.
pub fn locals(tokens: &Tokens, at: usize) -> Option<Vec<Variable>> {
    let is_in_header = tokens.before(at, 1) == "(" && matches!(tokens.before(at, 2), "for" | "try");
    let begins_statement = matches!(tokens.before(at, 1), "{" | "}" | ";" | ":");
    if !(is_in_header || begins_statement) || NOT_TYPES.contains(&tokens.text(at)) {
        return None;
    }
    let mut name = after_type(tokens, at + usize::from(tokens.is(at, "final")))?;
    let scope_end = match tokens.partner(at.wrapping_sub(1)).wrapping_add(1) {
        _ if !is_in_header => tokens.end_of_group(at),
        body if tokens.is(body, "{") => tokens.partner(body),
        _ => tokens.end_of_group(at - 1),
    };
    let mut found = Vec::new();
    while tokens.is_word(name) && matches!(tokens.text(name + 1), "=" | ";" | ":" | "," | "[") {
        let end = tokens.seek(name, &[",", ";"]).unwrap_or(tokens.end_of_group(name));
        let value = tokens.seek(name, &["=", ":"]).map_or(end, |sign| end.min(sign + 1))..end;
        found.push(Variable { at: name, value, parameter: None, scope: name..scope_end });
        if !tokens.is(end, ",") {
            break;
        }
        name = end + 1;
    }
    Some(found)
}

/// The index after a type such as `java.util.List<int[]>[]`, if one begins at `at`.
fn after_type(tokens: &Tokens, at: usize) -> Option<usize> {
    let mut depth = 0;
    let continues_type = |&next: &usize| {
        match tokens.text(next) {
            "<" => depth += 1,
            ">" => depth -= 1,
            "[" => return tokens.is(next + 1, "]"),
            "." => {}
            _ => return depth > 0 || tokens.is_member(next),
        }
        true
    };
    let last = tokens.siblings(at + 1).take(LONGEST_TYPE).take_while(continues_type).last();
    tokens.is_word(at).then(|| tokens.partner(last.unwrap_or(at)) + 1)
}
