//! Rust's functions, containers and variables.

use std::ops::Range;

use crate::scan::{Container, Function, Tokens, Variable, body_after, parameters};

/// A longer pattern is cut here, so that no source makes the rules slow.
const LONGEST_PATTERN: usize = 64;

pub fn function(tokens: &Tokens, at: usize) -> Option<Function> {
    let name =
        Some(tokens.text(at)).filter(|_| tokens.is_word(at))?.trim_start_matches("r#").to_owned();
    let (parameters, returns, body) = match (tokens.before(at, 2), tokens.before(at, 1)) {
        (_, "fn") => {
            let body = body_after(tokens, at)?;
            // A bound such as `<F: Fn(i32)>` has brackets too.
            let open = tokens.siblings(at).find(|&open| {
                tokens.is(open, "(") && (open == at + 1 || tokens.before(open, 1) == ">")
            })?;
            (Some(parameters(tokens, open)), tokens.partner(open) + 1..body.start - 1, body)
        }
        ("macro_rules", "!") => (None, at..at, tokens.inside(at + 1)),
        (_, "const" | "static") if tokens.is(at + 1, ":") => {
            let equals =
                tokens.seek(at, &["=", ";", "{"]).filter(|&equals| tokens.is(equals, "="))?;
            (None, at + 2..equals, equals + 1..tokens.seek(equals, &[";"])?)
        }
        _ => return None,
    };
    Some(Function { name, at, parameters, returns, body })
}

pub fn container(tokens: &Tokens, at: usize) -> Option<Container> {
    // `impl` may also begin a type.
    let begins_item = matches!(tokens.before(at, 1), "" | "{" | "}" | ";" | "]");
    if !(matches!(tokens.text(at), "mod" | "trait") || tokens.is(at, "impl") && begins_item) {
        return None;
    }
    let body = body_after(tokens, at)?;
    let (mut name, mut implements, mut depth) = ("", None, 0);
    for word in tokens.siblings(at + 1).take_while(|&word| word < body.start) {
        match tokens.text(word) {
            "<" => depth += 1,
            ">" if tokens.before(word, 1) != "-" => depth -= 1,
            _ if depth > 0 => {}
            "where" => break,
            ":" if tokens.is(at, "trait") => break,
            "for" => implements = Some(name.to_owned()),
            text if tokens.is_word(word) => name = text,
            _ => {}
        }
    }
    let (is_public, needs_path) = (tokens.before(at, 1) == "pub", !tokens.is(at, "mod"));
    Some(Container { name: name.to_owned(), is_public, needs_path, implements, body })
}

/// The names that a Rust pattern binds. A type may follow the pattern.
pub fn bound_names(tokens: &Tokens, pattern: Range<usize>) -> Vec<usize> {
    let is_type_colon =
        |&at: &usize| tokens.is(at, ":") && !tokens.is(at + 1, ":") && tokens.before(at, 1) != ":";
    let colon =
        tokens.siblings(pattern.start).take_while(|&at| at < pattern.end).find(is_type_colon);
    let is_name = |&at: &usize| {
        tokens.text(at).starts_with(|first: char| first.is_lowercase() || first == '_')
            && !matches!(tokens.text(at), "mut" | "ref" | "self")
    };
    (pattern.start..colon.unwrap_or(pattern.end)).take(LONGEST_PATTERN).filter(is_name).collect()
}

/// What the `let`, `for` or closure that begins at `at` declares.
pub fn locals(tokens: &Tokens, at: usize) -> Option<Vec<Variable>> {
    let until_block = |pattern_end: usize| {
        let open = tokens.seek(pattern_end, &["{"])?;
        Some((pattern_end, pattern_end + 1..open, tokens.inside(open)))
    };
    let (pattern_end, value, scope) = match (tokens.before(at, 1), tokens.text(at)) {
        ("if" | "while" | "&", "let") => until_block(tokens.seek(at, &["="])?)?,
        (_, "for") => until_block(tokens.seek(at, &["in", ";"])?)?,
        (_, "let") => {
            let (equals, end) = (tokens.seek(at, &["=", ";"])?, tokens.seek(at, &[";"])?);
            (equals, (equals + 1).min(end)..end, end..tokens.end_of_group(at))
        }
        ("(" | "," | "=" | "move", "|") => {
            let bar = tokens.seek(at + 1, &["|"])?;
            (bar, bar..bar, bar..tokens.seek(bar, &[";", ","]).unwrap_or(tokens.end_of_group(at)))
        }
        _ => return None,
    };
    let declared =
        |at: usize| Variable { at, value: value.clone(), parameter: None, scope: scope.clone() };
    Some(bound_names(tokens, at + 1..pattern_end).into_iter().map(declared).collect())
}
