//! Where a Java program could choose among several texts.

use std::ops::Range;

use super::declarations::locals;
use super::statements::end_of_statement;
use crate::scan::{Function, Outline, Role, Site, Tokens};

pub fn in_method(outline: &Outline<'_>, method: &Function) -> Vec<Site> {
    let (tokens, mut sites, mut at) = (&outline.tokens, Vec::new(), method.body.start);
    if !matches!(tokens.text(at), "this" | "super") || !tokens.is(at + 1, "(") {
        sites.push(Site::gap(at));
    }
    while at < method.body.end {
        let header = tokens.inside(at + 1);
        let end = match tokens.text(at) {
            word @ ("if" | "while" | "for" | "switch" | "catch" | "synchronized" | "try")
                if tokens.is(at + 1, "(") =>
            {
                sites.extend(in_header(outline, word, header.clone()));
                if matches!(word, "while" | "for") && tokens.is(header.end + 1, "{") {
                    sites.push(Site::gap(header.end + 2));
                }
                header.end + 1
            }
            "case" | "default" => {
                let ends_label = |&at: &usize| tokens.is(at, ":") || tokens.is(at, ">");
                tokens.siblings(at).find(ends_label).unwrap_or(at) + 1
            }
            "{" | "}" | ";" | "else" | "do" | "try" | "finally" => at + 1,
            _ => {
                let end = end_of_statement(tokens, at).clamp(at + 1, method.body.end);
                sites.extend(in_statement(outline, method, at..end));
                end
            }
        };
        at = end;
    }
    sites
}

fn in_header(outline: &Outline<'_>, word: &str, header: Range<usize>) -> Vec<Site> {
    let tokens = &outline.tokens;
    let condition = |tokens: Range<usize>| Site { tokens, role: Role::Condition };
    let after_semicolon = |from: usize| Some(tokens.seek(from, &[";"])? + 1);
    match word {
        // The compiler must still see that such a loop never ends.
        "while" if tokens.matches(header.start, &["true", ")"]) => Vec::new(),
        "if" | "while" => vec![condition(header)],
        "for" => {
            let test = after_semicolon(header.start)
                .and_then(|start| Some(start..after_semicolon(start)? - 1));
            let first_values = test.iter().flat_map(|_| initialisers(outline, header.start));
            first_values
                .chain(test.clone().filter(|test| !test.is_empty()).map(condition))
                .collect()
        }
        _ => Vec::new(),
    }
}

fn in_statement(outline: &Outline<'_>, method: &Function, statement: Range<usize>) -> Vec<Site> {
    let (tokens, Range { start, end }) = (&outline.tokens, statement.clone());
    match tokens.text(start) {
        "throw" | "assert" | "break" | "continue" | "yield" => Vec::new(),
        _ if !tokens.is(end - 1, ";") => Vec::new(),
        "return" if end - start <= 2 => Vec::new(),
        "return" => {
            vec![Site {
                tokens: start + 1..end - 1,
                role: Role::Value(type_of(outline, method.at)),
            }]
        }
        _ if locals(tokens, start).is_some_and(|all| !all.is_empty()) => {
            initialisers(outline, start)
        }
        _ => vec![Site { tokens: statement, role: Role::Statement }],
    }
}

/// The first values of the fields. A constant must stay one, so it is left out.
pub fn in_fields(outline: &Outline<'_>) -> Vec<Site> {
    let tokens = &outline.tokens;
    let is_field = |&at: &usize| {
        let is_in_class = outline.container(at).is_some_and(|class| {
            tokens.opener(at) == class.body.start.checked_sub(1) && outline.owner(at).is_none()
        });
        is_in_class && tokens.is(at, "=") && tokens.before(at, 1) != "="
    };
    let arrays = (0..tokens.len()).filter(is_field).filter_map(|equals| {
        let is_array = tokens.is(equals + 1, "{") || tokens.is(equals + 1, "new");
        Some(equals + 1..tokens.seek(equals, &[";"])?).filter(|_| is_array)
    });
    arrays.flat_map(|value| values(tokens, value, None)).collect()
}

/// The first values of the variables that the statement declares.
fn initialisers(outline: &Outline<'_>, start: usize) -> Vec<Site> {
    let declared = locals(&outline.tokens, start).unwrap_or_default().into_iter();
    declared
        .flat_map(|each| values(&outline.tokens, each.value, type_of(outline, each.at)))
        .collect()
}

/// The braces of `int[] a = {1, 2}` are no expression, but their items are.
fn values(tokens: &Tokens, value: Range<usize>, typed: Option<String>) -> Vec<Site> {
    let (mut pending, mut sites) = (vec![(value, typed)], Vec::new());
    while let Some((value, typed)) = pending.pop() {
        if tokens.is(value.start, "{") {
            pending.extend(tokens.arguments(value.start).into_iter().map(|item| (item, None)));
        } else if !value.is_empty() {
            sites.push(Site { tokens: value, role: Role::Value(typed) });
        }
    }
    sites
}

pub fn type_of(outline: &Outline<'_>, name: usize) -> Option<String> {
    let (tokens, mut depth) = (&outline.tokens, 0);
    let first = (name.saturating_sub(40)..name).rev().find(|&at| {
        depth += i32::from(tokens.is(at, ">")) - i32::from(tokens.is(at, "<"));
        depth == 0 && !matches!(tokens.text(at), "[" | "]" | "<") && !tokens.is_member(at)
    })?;
    let brackets_after = (name + 1..).take_while(|&at| matches!(tokens.text(at), "[" | "]"));
    let words = (first..name).chain(brackets_after).map(|at| tokens.text(at));
    (tokens.is_word(first) && !tokens.is(first, "var")).then(|| words.collect())
}
