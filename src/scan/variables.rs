//! The parameters and local variables of a source, and which of them a word names.

use std::collections::HashMap;
use std::ops::Range;

use super::{Language, Outline, Tokens};

/// How many earlier variables of one name are looked through, which keeps the rules linear.
const MOST_FOLLOWED: usize = 64;
/// Words that begin a Java statement, but are not the type of a declaration.
const NOT_TYPES: [&str; 9] =
    ["return", "throw", "else", "new", "case", "break", "continue", "yield", "do"];

pub struct Variable {
    /// The index of its name, where it is declared.
    pub at: usize,
    /// The tokens that it gets its first value from.
    pub value: Range<usize>,
    /// For a parameter: its function's index, and its place among the parameters.
    pub parameter: Option<(usize, usize)>,
    /// The tokens in which its name means it.
    scope: Range<usize>,
}

pub struct Variables<'a> {
    tokens: &'a Tokens,
    /// In the order of their declarations.
    by_name: HashMap<&'a str, Vec<Variable>>,
}

impl<'a> Variables<'a> {
    pub fn of(outline: &'a Outline<'_>) -> Self {
        let tokens = &outline.tokens;
        let mut all: Vec<Variable> = parameters(outline);
        for at in (0..tokens.len()).filter(|&at| outline.owner(at).is_some()) {
            all.extend(match outline.source.language {
                Language::Rust => rust_locals(tokens, at).unwrap_or_default(),
                Language::Java => java_locals(tokens, at).unwrap_or_default(),
            });
        }
        all.sort_by_key(|variable| variable.at);
        let mut by_name: HashMap<&str, Vec<Variable>> = HashMap::new();
        for variable in all {
            by_name.entry(tokens.text(variable.at)).or_default().push(variable);
        }
        Self { tokens, by_name }
    }

    pub fn all(&self) -> impl Iterator<Item = &Variable> {
        self.by_name.values().flatten()
    }

    /// The variable that the word at `at` names or declares. `None` for a field, or anything else.
    pub fn at(&self, at: usize) -> Option<&Variable> {
        self.find(self.tokens.text(at), at).filter(|_| !self.tokens.is_member(at))
    }

    /// The variable that `name` would mean at this token.
    pub fn find(&self, name: &str, at: usize) -> Option<&Variable> {
        let namesakes = self.by_name.get(name)?;
        let above = &namesakes[..namesakes.partition_point(|variable| variable.at <= at)];
        let mut nearest = above.iter().rev().take(MOST_FOLLOWED);
        nearest.find(|variable| variable.at == at || variable.scope.contains(&at))
    }
}

fn parameters(outline: &Outline<'_>) -> Vec<Variable> {
    let tokens = &outline.tokens;
    let mut found = Vec::new();
    for (index, function) in outline.functions.iter().enumerate() {
        for (place, parameter) in function.parameters.iter().flatten().cloned().enumerate() {
            let names = match outline.source.language {
                Language::Rust => bound_names(tokens, parameter),
                Language::Java => Vec::from_iter(parameter.rev().find(|&at| tokens.is_word(at))),
            };
            found.extend(names.into_iter().map(|at| Variable {
                at,
                value: at..at,
                parameter: Some((index, place)),
                scope: function.body.clone(),
            }));
        }
    }
    found
}

/// The names that a Rust pattern binds. A type may follow the pattern.
fn bound_names(tokens: &Tokens, pattern: Range<usize>) -> Vec<usize> {
    let is_type_colon =
        |&at: &usize| tokens.is(at, ":") && !tokens.is(at + 1, ":") && tokens.before(at, 1) != ":";
    let colon =
        tokens.siblings(pattern.start).take_while(|&at| at < pattern.end).find(is_type_colon);
    let is_name = |&at: &usize| {
        tokens.text(at).starts_with(|first: char| first.is_lowercase() || first == '_')
            && !matches!(tokens.text(at), "mut" | "ref" | "self")
    };
    (pattern.start..colon.unwrap_or(pattern.end)).take(MOST_FOLLOWED).filter(is_name).collect()
}

/// What the `let`, `for` or closure that begins at `at` declares.
fn rust_locals(tokens: &Tokens, at: usize) -> Option<Vec<Variable>> {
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

/// What the Java statement that begins at `at` declares, as in `int[] a = …, b;`.
fn java_locals(tokens: &Tokens, at: usize) -> Option<Vec<Variable>> {
    let is_in_header = tokens.before(at, 1) == "(" && matches!(tokens.before(at, 2), "for" | "try");
    let begins_statement = matches!(tokens.before(at, 1), "{" | "}" | ";" | ":");
    if !(is_in_header || begins_statement) || NOT_TYPES.contains(&tokens.text(at)) {
        return None;
    }
    let mut name = after_java_type(tokens, at + usize::from(tokens.is(at, "final")))?;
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
fn after_java_type(tokens: &Tokens, at: usize) -> Option<usize> {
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
    let last = tokens.siblings(at + 1).take(MOST_FOLLOWED).take_while(continues_type).last();
    tokens.is_word(at).then(|| tokens.partner(last.unwrap_or(at)) + 1)
}
