//! The functions of a source, and the classes, `impl` blocks and modules that hold them.

use std::collections::HashMap;
use std::ops::Range;

use super::{Language, Source, Tokens};

const JAVA_KEYWORDS: [&str; 9] =
    ["if", "for", "while", "switch", "catch", "synchronized", "try", "new", "return"];

/// A function, a macro, a Rust constant, or a Java field that holds a lambda.
pub struct Function {
    pub name: String,
    /// The index of its name.
    pub at: usize,
    /// The tokens of each parameter, `self` included. `None` for all but a real function.
    pub parameters: Option<Vec<Range<usize>>>,
    /// The tokens of its return type.
    pub returns: Range<usize>,
    pub body: Range<usize>,
}

/// A Java class, or a Rust `impl`, trait or module.
pub struct Container {
    pub name: String,
    pub is_public: bool,
    /// Whether it is a Rust `impl` or trait, whose functions cannot be called by their bare names.
    pub needs_path: bool,
    /// The trait that a Rust `impl` implements.
    pub implements: Option<String>,
    pub body: Range<usize>,
}

pub struct Outline<'a> {
    pub source: &'a Source,
    pub tokens: Tokens,
    pub functions: Vec<Function>,
    containers: Vec<Container>,
    /// For each token, the innermost function and the innermost container that it is in.
    owners: Vec<Option<usize>>,
    holders: Vec<Option<usize>>,
    by_name: HashMap<String, Vec<usize>>,
}

impl<'a> Outline<'a> {
    pub fn of(source: &'a Source) -> Self {
        let tokens = Tokens::of(source);
        let all = || 0..tokens.len();
        let owners_of = |functions: &[Function]| {
            innermost(functions.iter().map(|function| &function.body), tokens.len())
        };
        let (functions, containers): (Vec<Function>, Vec<Container>) = match source.language {
            Language::Rust => (
                all().filter_map(|at| rust_function(&tokens, at)).collect(),
                all().filter_map(|at| rust_container(&tokens, at)).collect(),
            ),
            Language::Java => {
                let mut methods: Vec<Function> =
                    all().filter_map(|at| java_method(&tokens, at)).collect();
                let owners = owners_of(&methods);
                let outside = all().filter(|&at| owners[at].is_none());
                methods.extend(outside.filter_map(|at| java_lambda_field(&tokens, at)));
                (methods, all().filter_map(|at| java_class(&tokens, at)).collect())
            }
        };
        let mut by_name: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, function) in functions.iter().enumerate() {
            by_name.entry(function.name.clone()).or_default().push(index);
        }
        let owners = owners_of(&functions);
        let holders = innermost(containers.iter().map(|container| &container.body), tokens.len());
        Self { source, tokens, functions, containers, owners, holders, by_name }
    }

    /// The indexes of the functions that have this name.
    pub fn named(&self, name: &str) -> &[usize] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn defines(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    /// The index of the innermost function that holds this token.
    pub fn owner_index(&self, at: usize) -> Option<usize> {
        *self.owners.get(at)?
    }

    pub fn owner(&self, at: usize) -> Option<&Function> {
        self.owner_index(at).map(|owner| &self.functions[owner])
    }

    /// The innermost container that holds this token.
    pub fn container(&self, at: usize) -> Option<&Container> {
        self.holders.get(at)?.map(|holder| &self.containers[holder])
    }

    pub fn container_name(&self, at: usize) -> Option<&str> {
        self.container(at).map(|container| container.name.as_str())
    }

    pub fn has_container(&self, name: &str) -> bool {
        self.containers.iter().any(|container| container.name == name)
    }

    /// Whether it is a Rust method, whose first parameter is `self`.
    pub fn takes_self(&self, function: &Function) -> bool {
        let first = function.parameters.iter().flatten().next().cloned();
        first.is_some_and(|first| first.into_iter().any(|at| self.tokens.is(at, "self")))
    }

    /// The name of the function that holds this line.
    pub fn function_on_line(&self, line: u32) -> Option<&str> {
        let span = self.source.span_of_line(line)?;
        let mut on_line =
            (0..self.tokens.len()).filter(|&at| span.contains(&self.tokens.span(at, at).start));
        on_line.find_map(|at| self.owner(at)).map(|function| function.name.as_str())
    }
}

/// For each token, the index of the innermost of the ranges that holds it.
fn innermost<'a>(
    ranges: impl Iterator<Item = &'a Range<usize>>,
    tokens: usize,
) -> Vec<Option<usize>> {
    let starts: HashMap<usize, (usize, usize)> =
        ranges.enumerate().map(|(index, range)| (range.start, (index, range.end))).collect();
    let mut open: Vec<(usize, usize)> = Vec::new();
    let holder = |at: usize| {
        open.extend(starts.get(&at));
        while open.pop_if(|(_, end)| *end <= at).is_some() {}
        open.last().map(|&(index, _)| index)
    };
    (0..tokens).map(holder).collect()
}

/// The braces that follow a declaration's header, if it has a body.
fn body_after(tokens: &Tokens, at: usize) -> Option<Range<usize>> {
    tokens
        .seek(at, &["{", ";"])
        .filter(|&open| tokens.is(open, "{"))
        .map(|open| tokens.inside(open))
}

/// Splits at the commas, but not at those within a type such as `Map<A, B>`.
fn parameters(tokens: &Tokens, open: usize) -> Vec<Range<usize>> {
    let mut parameters: Vec<Range<usize>> = Vec::new();
    for part in tokens.arguments(open) {
        let count = |range: &Range<usize>, bracket: &str| {
            range.clone().take(100).filter(|&at| tokens.is(at, bracket)).count()
        };
        match parameters.last_mut() {
            Some(last) if count(last, "<") > count(last, ">") => last.end = part.end,
            _ => parameters.push(part),
        }
    }
    parameters
}

fn rust_function(tokens: &Tokens, at: usize) -> Option<Function> {
    let name = Some(tokens.text(at)).filter(|_| tokens.is_word(at))?.to_owned();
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

fn rust_container(tokens: &Tokens, at: usize) -> Option<Container> {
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

fn java_method(tokens: &Tokens, at: usize) -> Option<Function> {
    let is_named =
        tokens.is_word(at) && tokens.is(at + 1, "(") && !JAVA_KEYWORDS.contains(&tokens.text(at));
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
fn java_lambda_field(tokens: &Tokens, at: usize) -> Option<Function> {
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

fn java_class(tokens: &Tokens, at: usize) -> Option<Container> {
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
