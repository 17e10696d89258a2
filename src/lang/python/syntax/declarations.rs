//! Python's functions, classes and variables.

use std::collections::HashSet;
use std::ops::Range;

use crate::scan::{Container, Function, Tokens, Variable, body_after};

/// A variable's earlier uses are looked for among this many tokens, so that no source makes the rules slow.
const LONGEST_FUNCTION: usize = 2000;

pub fn begins_statement(tokens: &Tokens, at: usize) -> bool {
    at == 0 || matches!(tokens.before(at, 1), "{" | "}" | ";")
}

/// Each `def`, each lambda with a name, and each other name for a function, as in `f = memoize(g)`.
pub fn functions(tokens: &Tokens) -> Vec<Function> {
    let all = || 0..tokens.len();
    let found = all().filter_map(|at| definition(tokens, at).or_else(|| named_lambda(tokens, at)));
    // A later function of one name takes the place of an earlier one, which is then a mere draft.
    let mut places = HashSet::new();
    let mut found = Vec::from_iter(
        found.rev().filter(|each| places.insert((tokens.opener(each.at), tokens.text(each.at)))),
    );
    found.reverse();
    let names: HashSet<&str> = places.into_iter().map(|(_, name)| name).collect();
    found.extend(tokens.all_siblings(0).filter_map(|at| alias(tokens, at, &names)));
    found
}

fn function(
    tokens: &Tokens,
    at: usize,
    parameters: Option<Vec<Range<usize>>>,
    body: Range<usize>,
) -> Function {
    // Any function may return something, which the rules learn from a return type that is not empty.
    Function { name: tokens.text(at).to_owned(), at, parameters, returns: at..at + 1, body }
}

fn definition(tokens: &Tokens, at: usize) -> Option<Function> {
    if tokens.before(at, 1) != "def" || !tokens.is_word(at) {
        return None;
    }
    let open = tokens.seek(at, &["(", "{", ";"]).filter(|&open| tokens.is(open, "("))?;
    let mut parameters = tokens.arguments(open);
    parameters.retain(|each| each.len() > 1 || tokens.is_word(each.start));
    Some(function(tokens, at, Some(parameters), body_after(tokens, open)?))
}

/// The tokens of the value, if a statement such as `name = value` or `name: T = value` begins here.
pub fn assigned_value(tokens: &Tokens, at: usize) -> Option<Range<usize>> {
    let is_named = begins_statement(tokens, at) && tokens.is_word(at);
    if !is_named || !matches!(tokens.text(at + 1), "=" | ":") {
        return None;
    }
    let sign = tokens.seek(at, &["=", ";"]).filter(|&sign| tokens.is(sign, "="))?;
    Some(sign + 1..tokens.seek(sign, &[";"])?).filter(|_| !tokens.is(sign + 1, "="))
}

fn named_lambda(tokens: &Tokens, at: usize) -> Option<Function> {
    let value = assigned_value(tokens, at).filter(|value| tokens.is(value.start, "lambda"))?;
    let (colon, mut start) = (tokens.seek(value.start, &[":"])?, value.start + 1);
    let ends = tokens.siblings(start).take_while(|&at| at <= colon);
    let ends = ends.filter(|&at| at == colon || tokens.is(at, ","));
    let parameters = ends.map(|end| std::mem::replace(&mut start, end + 1)..end);
    let parameters = parameters.filter(|each| !each.is_empty()).collect();
    (colon < value.end).then(|| function(tokens, at, Some(parameters), colon + 1..value.end))
}

fn alias(tokens: &Tokens, at: usize, names: &HashSet<&str>) -> Option<Function> {
    let value = assigned_value(tokens, at).filter(|value| !tokens.is(value.start, "lambda"))?;
    let is_function = |at: usize| {
        tokens.is(at, "lambda") || names.contains(tokens.text(at)) && !tokens.is(at + 1, "(")
    };
    value.clone().any(is_function).then(|| function(tokens, at, None, value))
}

pub fn class(tokens: &Tokens, at: usize) -> Option<Container> {
    (tokens.is(at, "class") && tokens.is_word(at + 1)).then_some(())?;
    Some(Container {
        name: tokens.text(at + 1).to_owned(),
        is_public: true,
        needs_path: true,
        implements: None,
        body: body_after(tokens, at)?,
    })
}

/// Where the parameter's default value begins, if it has one.
pub fn default_of(tokens: &Tokens, parameter: &Range<usize>) -> Option<usize> {
    let sign = tokens.seek(parameter.start, &["="])?;
    parameter.contains(&sign).then_some(sign + 1)
}

/// The variables that get their first values in the statement or the `for` that begins here.
pub fn locals(tokens: &Tokens, at: usize) -> Option<Vec<Variable>> {
    let (targets, value) = match tokens.text(at) {
        "for" => {
            let word = tokens.seek(at, &["in"])?;
            (at + 1..word, word + 1..tokens.seek(word, &["{"]).unwrap_or(tokens.end_of_group(at)))
        }
        "as" => (at + 1..at + 2, at..at + 1),
        _ if tokens.matches(at + 1, &[":", "="]) => (at..at + 1, at + 3..tokens.end_of_group(at)),
        _ if !begins_statement(tokens, at) => return None,
        _ => match assigned_value(tokens, at) {
            Some(value) => (at..at + 1, value),
            None => {
                let sign =
                    tokens.seek(at, &["=", ";", "{"]).filter(|&sign| tokens.is(sign, "="))?;
                (at..sign, sign + 1..tokens.seek(sign, &[";"])?)
            }
        },
    };
    let is_in_pattern =
        |at: usize| tokens.is_word(at) || ["(", ")", ",", "*"].contains(&tokens.text(at));
    if !targets.clone().all(is_in_pattern) || tokens.is(value.start, "=") {
        return None;
    }
    let (header, end) = function_around(tokens, at)?;
    // The name may be a parameter, may have a value already, or may be declared `global`.
    let is_new = |&name: &usize| {
        let is_same =
            |other: usize| tokens.is(other, tokens.text(name)) && !tokens.is_member(other);
        tokens.is_word(name)
            && !(header.max(name.saturating_sub(LONGEST_FUNCTION))..name).any(is_same)
    };
    let variable = |at| Variable { at, value: value.clone(), parameter: None, scope: at..end };
    Some(targets.take(16).filter(is_new).map(variable).collect())
}

/// The first token of the parameters of the innermost `def` around this token, and the end of its body.
fn function_around(tokens: &Tokens, at: usize) -> Option<(usize, usize)> {
    let openers = std::iter::successors(tokens.opener(at), |&open| tokens.opener(open)).take(64);
    openers.filter(|&open| tokens.is(open, "{")).find_map(|open| {
        let mut header = (open.saturating_sub(200)..open)
            .rev()
            .take_while(|&at| !begins_statement(tokens, at + 1));
        header.find(|&at| tokens.is(at, "def")).map(|def| (def + 2, tokens.partner(open)))
    })
}
