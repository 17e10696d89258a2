//! The functions of a source, and the classes, `impl` blocks and modules that hold them.

use std::collections::HashMap;
use std::ops::Range;

use super::syntax::Syntax;
use super::{Source, Tokens};
use crate::contract::Terms;

/// A function, a macro, a Rust constant, or a Java field that holds a lambda.
pub struct Function {
    pub name: String,
    /// The index of its name.
    pub at: usize,
    /// The tokens of each parameter, `self` included. It is `None` for a macro, a constant or a
    /// field.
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
        let syntax = source.language;
        let functions = syntax.functions(&tokens);
        let containers: Vec<Container> =
            (0..tokens.len()).filter_map(|at| syntax.container(&tokens, at)).collect();
        let mut by_name: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, function) in functions.iter().enumerate() {
            by_name.entry(function.name.clone()).or_default().push(index);
        }
        let owners = innermost(functions.iter().map(|function| &function.body), tokens.len());
        let holders = innermost(containers.iter().map(|container| &container.body), tokens.len());
        Self { source, tokens, functions, containers, owners, holders, by_name }
    }

    pub(super) fn syntax(&self) -> &'a dyn Syntax {
        &*self.source.language
    }

    /// Whether the function is one that the course hands out, and no part of the student's search.
    pub(super) fn is_handed_out(&self, function: &Function, terms: &Terms<'_>) -> bool {
        let (name, class) = (function.name.as_str(), self.container_name(function.at));
        let given = terms.given_class.as_ref().filter(|given| class == Some(given.name));
        terms.may_loop.contains(&name)
            || terms.course_classes.iter().any(|own| class == Some(own))
            || given.is_some_and(|given| given.methods.contains(&name))
    }

    /// The index of the first token after the statement that begins at `start`.
    pub fn end_of_statement(&self, start: usize) -> usize {
        self.syntax().end_of_statement(&self.tokens, start)
    }

    /// Whether the body of an `if`, an `else` or a loop begins here, in a language where it needs no braces.
    pub fn begins_bare_body(&self, at: usize) -> bool {
        self.syntax().begins_bare_body(&self.tokens, at)
    }

    /// The tokens of the statement that begins here, if one does, and it stands in braces.
    pub fn statement_at(&self, at: usize) -> Option<Range<usize>> {
        let tokens = &self.tokens;
        let is_in_block = tokens.opener(at).is_some_and(|open| tokens.is(open, "{"));
        let begins = is_in_block
            && matches!(tokens.before(at, 1), "{" | "}" | ";")
            && !matches!(tokens.text(at), "}" | ";" | "else" | ")" | ",");
        begins.then(|| self.statement_from(at))
    }

    /// The tokens of a statement that is known to begin here: at least one, and none past its brackets.
    pub fn statement_from(&self, at: usize) -> Range<usize> {
        at..self.end_of_statement(at).min(self.tokens.end_of_group(at)).max(at + 1)
    }

    /// The indexes of the functions that have this name. Rust's `r#go` is `go`.
    pub fn named(&self, name: &str) -> &[usize] {
        self.by_name.get(name.trim_start_matches("r#")).map_or(&[], Vec::as_slice)
    }

    pub fn defines(&self, name: &str) -> bool {
        !self.named(name).is_empty()
    }

    /// The index of the innermost function that holds this token.
    pub fn owner_index(&self, at: usize) -> Option<usize> {
        *self.owners.get(at)?
    }

    pub fn owner(&self, at: usize) -> Option<&Function> {
        self.owner_index(at).map(|owner| &self.functions[owner])
    }

    /// Whether the token is in this function, and not in another that is nested there.
    pub fn is_owned_by(&self, at: usize, function: &Function) -> bool {
        self.owner(at).is_some_and(|owner| owner.at == function.at)
    }

    /// The source from the first of these tokens to the last.
    pub fn text_of(&self, tokens: Range<usize>) -> &'a str {
        &self.source.text[self.span_of(tokens)]
    }

    /// Where these tokens are in the source. If there are none, where they would be.
    pub fn span_of(&self, tokens: Range<usize>) -> Range<usize> {
        let span = self.tokens.span(tokens.start, tokens.end.saturating_sub(1));
        if tokens.is_empty() { span.start..span.start } else { span }
    }

    /// The line that this token begins on.
    pub fn line_of(&self, at: usize) -> u32 {
        self.source.line_at(self.tokens.span(at, at).start)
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
pub fn innermost<'a>(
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
pub fn body_after(tokens: &Tokens, at: usize) -> Option<Range<usize>> {
    tokens
        .seek(at, &["{", ";"])
        .filter(|&open| tokens.is(open, "{"))
        .map(|open| tokens.inside(open))
}

/// Splits at the commas, but not at those within a type such as `Map<A, B>`.
pub fn parameters(tokens: &Tokens, open: usize) -> Vec<Range<usize>> {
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
