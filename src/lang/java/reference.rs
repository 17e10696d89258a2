//! The public methods of a Java class.

use std::ops::Range;

use itertools::Itertools;

use super::WRAPPER;
use crate::contract::{Declaration, Parameter, Typed};
use crate::error::{Result, refuse};
use crate::lang::{Found, Language};
use crate::scan::{Function, Outline, Tokens};
use crate::value::Type;

const SUPPORTED: &str = "byte, short, int, long, float, double, boolean, char, their boxes such as Integer, and String; \
    an array or a List of any of those, or a grid such as int[][] or List<List<Integer>>; and void as a result";
const MODIFIERS: [&str; 7] =
    ["public", "protected", "private", "static", "final", "synchronized", "strictfp"];

/// The name of the class, and its public methods other than `main`.
pub fn functions(outline: &Outline<'_>) -> Result<(String, Vec<Found>)> {
    let tokens = &outline.tokens;
    let graded = outline.functions.iter().filter_map(|function| {
        let class = outline.container(function.at)?;
        let is_member_of_top_class = tokens.opener(function.at) == Some(class.body.start - 1)
            && tokens.opener(class.body.start - 1).is_none();
        let is_public = (start_of_declaration(outline, function.at)..function.at)
            .any(|at| tokens.is(at, "public"));
        let is_method =
            function.parameters.is_some() && function.name != class.name && function.name != "main";
        (is_member_of_top_class && is_public && is_method).then_some((class, function))
    });
    let mut graded = Vec::from_iter(graded);
    if graded.iter().any(|(class, _)| class.is_public) {
        graded.retain(|(class, _)| class.is_public);
    }
    let name = &outline.source.name;
    let Some((class, _)) = graded.first() else {
        refuse!(
            "{name} has nothing to grade: expected a class with a public method other than `main`"
        );
    };
    if let Some((other, _)) = graded.iter().find(|(other, _)| other.name != class.name) {
        let (one, other) = (&class.name, &other.name);
        refuse!(
            "{name} has public methods in both `{one}` and `{other}`; make the class to grade public"
        );
    }
    let found =
        graded.iter().map(|(_, function)| (function.name.clone(), declaration(outline, function)));
    Ok((class.name.clone(), found.collect()))
}

pub fn declaration(outline: &Outline<'_>, function: &Function) -> Result<Declaration> {
    let tokens = &outline.tokens;
    let refuse = |range: &Range<usize>| {
        let span = tokens.span(range.start, range.end.saturating_sub(1));
        Declaration::refuse(outline.source, &function.name, span, SUPPORTED)
    };
    let start = start_of_declaration(outline, function.at);
    let returns = after_modifiers(tokens, start)..function.at;
    let result = match words(tokens, returns.clone())[..] {
        ["void"] => None,
        ref words => Some(typed(words).ok_or_else(|| refuse(&returns))?),
    };
    let parameters = function
        .parameters
        .iter()
        .flatten()
        .map(|range| parameter(tokens, range).ok_or_else(|| refuse(range)));
    let is_static = (start..function.at).any(|at| tokens.is(at, "static"));
    let rest = tokens.span(returns.start, tokens.partner(function.at + 1));
    let rest = outline.source.text.get(rest).unwrap_or_default();
    Ok(Declaration {
        name: function.name.clone(),
        doc: doc_of(outline, function.at),
        header: format!("public {}{rest}", if is_static { "static " } else { "" }),
        receiver: None,
        parameters: parameters.collect::<Result<_>>()?,
        result,
    })
}

fn after_modifiers(tokens: &Tokens, mut at: usize) -> usize {
    loop {
        at = match tokens.text(at) {
            "@" if tokens.is(at + 2, "(") => tokens.inside(at + 2).end + 1,
            "@" => at + 2,
            word if MODIFIERS.contains(&word) => at + 1,
            _ => return at,
        };
    }
}

fn words(tokens: &Tokens, range: Range<usize>) -> Vec<&str> {
    range.map(|at| tokens.text(at)).collect()
}

fn parameter(tokens: &Tokens, range: &Range<usize>) -> Option<Parameter> {
    let name = range.clone().rev().find(|&at| tokens.is_word(at))?;
    let mut spelled = words(tokens, after_modifiers(tokens, range.start)..name);
    if spelled.ends_with(&["."; 3]) {
        spelled.splice(spelled.len() - 3.., ["[", "]"]);
    }
    // The brackets of `int cells[]`.
    spelled.extend(words(tokens, name + 1..range.end));
    Some(Parameter { name: tokens.text(name).to_owned(), typed: typed(&spelled)? })
}

fn typed(words: &[&str]) -> Option<Typed> {
    const LONGEST_TYPE: usize = 32;
    let (name, item) = match *words {
        _ if words.len() > LONGEST_TYPE => return None,
        [ref item @ .., "[", "]"] => ("[]", Some(typed(item)?)),
        ["java", ".", "util" | "lang", ".", ref rest @ ..] => return typed(rest),
        [name, "<", ref item @ .., ">"] => (name, Some(typed(item)?)),
        [name] => (name, None),
        _ => return None,
    };
    // Reflection names the items of an array, but not those of a list.
    let spelling = item.iter().filter(|_| name == "[]").map(|item| &item.spelling).join("") + name;
    Some(Typed { kind: Type::spelled(Language::Java, name, item.map(|item| item.kind))?, spelling })
}

/// The first token of the declaration whose name is at `at`, counting its annotations.
fn start_of_declaration(outline: &Outline<'_>, at: usize) -> usize {
    let ends_another = |&before: &usize| matches!(outline.tokens.text(before), ";" | "{" | "}");
    (0..at).rev().find(ends_another).map_or(0, |end| end + 1)
}

/// The doc comment of the declaration whose name is at `at`.
fn doc_of(outline: &Outline<'_>, at: usize) -> Vec<String> {
    let (tokens, start) = (&outline.tokens, start_of_declaration(outline, at));
    let from = start.checked_sub(1).map_or(0, |before| tokens.span(before, before).end);
    let gap = outline.source.text.get(from..tokens.span(at, at).start).unwrap_or_default();
    let block =
        gap.rfind("/**").and_then(|start| gap.get(start..start + 2 + gap[start..].find("*/")?));
    let lines = block.unwrap_or(gap).lines().map(str::trim);
    lines.filter(|line| block.is_some() || line.starts_with("///")).map(str::to_owned).collect()
}

/// A submission's method for the `wanted` one: its index in the outline, and the text by which
/// `GretelFunctionHarness` finds it. The class may have any name, the method need not be public or
/// static, and `long` may stand for `int`.
pub fn locate(owner: &str, wanted: &Declaration, outline: &Outline<'_>) -> Option<(usize, String)> {
    let spellings = |all: &[Parameter]| all.iter().map(|each| &each.typed.spelling).join(",");
    let candidate = |&index: &usize| {
        let function = &outline.functions[index];
        let parameters = function.parameters.as_ref()?.iter();
        let parameters: Vec<Parameter> =
            parameters.map(|range| parameter(&outline.tokens, range)).collect::<Option<_>>()?;
        let (class, types) = (outline.container(function.at), spellings(&parameters));
        let rank = (
            class.is_some_and(|class| class.name == owner),
            class.is_none_or(|class| class.is_public),
            types == spellings(&wanted.parameters),
        );
        let class = class.map_or(WRAPPER, |class| &class.name);
        wanted
            .takes(&parameters)
            .then(|| (rank, (index, format!("{class} {} {types}", wanted.name))))
    };
    let candidates = outline.named(&wanted.name).iter().rev().filter_map(candidate);
    candidates.max_by_key(|(rank, _)| *rank).map(|(_, method)| method)
}
