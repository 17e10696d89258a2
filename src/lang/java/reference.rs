//! The public methods of a Java class.

use std::ops::Range;

use itertools::Itertools;

use super::WRAPPER;
use super::definitions::{seen_by, spelling, type_variables, variable};
use crate::contract::{
    Declaration, Declarations, Definition, KnownTypes, Parameter, Spelling, Typed,
};
use crate::error::{Result, refuse};
use crate::lang::{Found, Language};
use crate::scan::{Function, Outline, Tokens};

const MODIFIERS: [&str; 9] = [
    "transient",
    "volatile",
    "public",
    "protected",
    "private",
    "static",
    "final",
    "synchronized",
    "strictfp",
];

/// The name of the class, and its public methods other than `main`.
pub fn functions(outline: &Outline<'_>, given: &[Definition]) -> Result<(String, Vec<Found>)> {
    let tokens = &outline.tokens;
    let graded = outline.functions.iter().filter_map(|function| {
        let class = outline.container(function.at)?;
        let is_member_of_top_class = tokens.opener(function.at) == Some(class.body.start - 1)
            && tokens.opener(class.body.start - 1).is_none();
        let is_public = (start_of_declaration(outline, function.at)..function.at)
            .any(|at| tokens.is(at, "public"));
        let is_method =
            function.parameters.is_some() && function.name != class.name && function.name != "main";
        // The reference may have a copy of a given class.
        let is_given = given.iter().any(|each| each.name == class.name);
        (is_member_of_top_class && !is_given && is_public && is_method).then_some((class, function))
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
    let found = graded
        .iter()
        .map(|(_, function)| (function.name.clone(), declaration(outline, function, given)));
    Ok((class.name.clone(), found.collect()))
}

pub fn declaration(
    outline: &Outline<'_>,
    function: &Function,
    known: &[Definition],
) -> Result<Declaration> {
    let (tokens, definitions) = (&outline.tokens, seen_by(outline, known));
    let refuse = |range: &Range<usize>, why: String| {
        let span = tokens.span(range.start, range.end.saturating_sub(1));
        Declaration::refuse(outline.source, &function.name, span, &why)
    };
    let start = start_of_declaration(outline, function.at);
    let header = Header::of(outline, function, &definitions);
    let result = match words(tokens, header.returns.clone())[..] {
        ["void"] => None,
        ref words => {
            Some(header.typed(spelling(words)).map_err(|why| refuse(&header.returns, why))?)
        }
    };
    let parameters = function
        .parameters
        .iter()
        .flatten()
        .map(|range| header.parameter(tokens, range).map_err(|why| refuse(range, why)));
    let is_static = (start..function.at).any(|at| tokens.is(at, "static"));
    let rest = tokens.span(after_modifiers(tokens, start), tokens.partner(function.at + 1));
    let rest = outline.source.text.get(rest).unwrap_or_default();
    Ok(Declaration {
        language: Language::Java,
        name: function.name.clone(),
        doc: doc_of(outline, function.at),
        header: format!("public {}{rest}", if is_static { "static " } else { "" }),
        receiver: None,
        parameters: parameters.collect::<Result<_>>()?,
        result,
    })
}

pub fn after_modifiers(tokens: &Tokens, mut at: usize) -> usize {
    loop {
        at = match tokens.text(at) {
            "@" if tokens.is(at + 2, "(") => tokens.inside(at + 2).end + 1,
            "@" => at + 2,
            word if MODIFIERS.contains(&word) => at + 1,
            _ => return at,
        };
    }
}

pub fn words(tokens: &Tokens, range: Range<usize>) -> Vec<&str> {
    range.map(|at| tokens.text(at)).collect()
}

/// The types in one method's header.
struct Header<'a> {
    known: KnownTypes<'a>,
    /// Its type variables, and for each the class that reflection gives.
    variables: Vec<String>,
    classes: Vec<String>,
    returns: Range<usize>,
}

impl<'a> Header<'a> {
    fn of(outline: &Outline<'_>, function: &Function, definitions: &'a [Definition]) -> Self {
        let start = after_modifiers(&outline.tokens, start_of_declaration(outline, function.at));
        let (variables, after) = type_variables(&outline.tokens, start);
        let (variables, classes) = variables.into_iter().map(|[name, class]| (name, class)).unzip();
        Self {
            known: KnownTypes { language: Language::Java, definitions },
            variables,
            classes,
            returns: after..function.at,
        }
    }

    fn parameter(&self, tokens: &Tokens, range: &Range<usize>) -> Result<Parameter, String> {
        let (name, spelling) = variable(tokens, range).unzip();
        Ok(Parameter { typed: self.typed(spelling)?, name: name.unwrap_or_default() })
    }

    fn typed(&self, spelling: Option<Spelling>) -> Result<Typed, String> {
        let spelling = spelling.ok_or("gretel cannot read that type. The nearest that works is a plain name, such as `int` or `List<String>`.")?;
        let kind =
            self.known.resolve(&spelling.replacing(&self.variables, &|_| self.known.any_type()))?;
        let erased =
            spelling.replacing(&self.variables, &|at| Spelling::new(&self.classes[at], Vec::new()));
        Ok(Typed { kind, spelling: reflected(&erased) })
    }
}

/// Reflection names the items of an array, but not those of a list.
fn reflected(Spelling { name, parts }: &Spelling) -> String {
    parts.iter().filter(|_| name == "[]").map(reflected).join("") + name
}

/// The first token of the declaration whose name is at `at`, counting its annotations.
pub fn start_of_declaration(outline: &Outline<'_>, at: usize) -> usize {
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
pub fn locate(
    all: &Declarations,
    wanted: &Declaration,
    outline: &Outline<'_>,
) -> Option<(usize, String)> {
    let (owner, definitions) = (&all.owner, seen_by(outline, &all.own_types.definitions));
    let spellings = |all: &[Parameter]| all.iter().map(|each| &each.typed.spelling).join(",");
    let candidate = |&index: &usize| {
        let function = &outline.functions[index];
        let (header, parameters) =
            (Header::of(outline, function, &definitions), function.parameters.as_ref()?.iter());
        let parameters: Vec<Parameter> = parameters
            .map(|range| header.parameter(&outline.tokens, range).ok())
            .collect::<Option<_>>()?;
        let (class, types) = (outline.container(function.at), spellings(&parameters));
        let rank = (
            class.is_some_and(|class| class.name == *owner),
            class.is_none_or(|class| class.is_public),
            types == spellings(&wanted.parameters),
        );
        let class = class.map_or(WRAPPER, |class| &class.name);
        (wanted.takes(&parameters)
            && !all.own_types.given_classes.iter().any(|given| given == class))
        .then(|| (rank, (index, format!("{class} {} {types}", wanted.name))))
    };
    let candidates = outline.named(&wanted.name).iter().rev().filter_map(candidate);
    candidates.max_by_key(|(rank, _)| *rank).map(|(_, method)| method)
}
