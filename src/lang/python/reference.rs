//! The top-level functions of a reference, and the student's functions that stand for them.

use std::ops::Range;

use itertools::Itertools;

use super::hints;
use super::syntax::declarations::default_of;
use crate::contract::{Declaration, Declarations, Definition, KnownTypes, Parameter, Typed};
use crate::error::{Result, refuse};
use crate::lang::{Found, Language};
use crate::scan::{Function, Outline};

/// Each `def` at the top level whose name `is_wanted`.
pub fn functions(
    outline: &Outline<'_>,
    classes: &[Definition],
    is_wanted: impl Fn(&str) -> bool,
) -> Vec<Found> {
    let tokens = &outline.tokens;
    let wanted = outline.functions.iter().filter(|each| {
        tokens.before(each.at, 1) == "def"
            && tokens.opener(each.at).is_none()
            && is_wanted(&each.name)
    });
    wanted.map(|each| (each.name.clone(), declaration(outline, each, classes))).collect()
}

/// A parameter that has a default is the function's own affair, such as a memo, and is no input.
fn declaration(
    outline: &Outline<'_>,
    function: &Function,
    classes: &[Definition],
) -> Result<Declaration> {
    let (tokens, name) = (&outline.tokens, &function.name);
    let typed = |hint: Range<usize>| {
        let refuse = |why: &str| {
            Declaration::refuse(outline.source, name, outline.span_of(hint.clone()), why)
        };
        let spelling = hints::read(outline, hint.clone()).ok_or_else(|| {
            refuse("gretel cannot read that hint. The nearest that works is a plain one, such as `int` or `list[str]`.")
        })?;
        let known = KnownTypes { language: Language::Python, definitions: classes };
        let kind = known.resolve(&spelling).map_err(|why| refuse(&why))?;
        let for_harness = hints::for_harness(&spelling, classes).to_string();
        Ok((Typed { kind, spelling: for_harness }, hints::written(&spelling)))
    };
    let (mut parameters, mut written) = (Vec::new(), Vec::new());
    for each in
        function.parameters.iter().flatten().filter(|each| default_of(tokens, each).is_none())
    {
        let own = tokens.text(each.start);
        let Some(hint) = hints::of_parameter(tokens, each) else {
            let what = format!("its parameter `{}` has", outline.text_of(each.clone()));
            let own = if tokens.is_word(each.start) { own } else { "n" };
            return missing_hint(outline, name, each.start, &what, &format!("({own}: int)"));
        };
        let (typed, hint) = typed(hint)?;
        parameters.push(Parameter { name: own.to_owned(), typed });
        written.push(format!("{own}: {hint}"));
    }
    let header = format!("def {name}({})", written.join(", "));
    let arrow = tokens.seek(function.at, &[">", "{"]).filter(|&at| tokens.is(at, ">"));
    let result = match arrow.map(|arrow| arrow + 1..function.body.start - 1) {
        Some(hint) if outline.text_of(hint.clone()) == "None" => None,
        Some(hint) => Some(typed(hint)?),
        None if returns_value(outline, function) => {
            let example = format!("({}) -> int", written.join(", "));
            return missing_hint(outline, name, function.at, "its result has", &example);
        }
        None => None,
    };
    let (result, hint) = result.unzip();
    Ok(Declaration {
        language: Language::Python,
        name: name.clone(),
        doc: doc_of(outline, function),
        header: format!("{header} -> {}", hint.as_deref().unwrap_or("None")),
        receiver: None,
        parameters,
        result,
    })
}

fn missing_hint<T>(
    outline: &Outline<'_>,
    name: &str,
    at: usize,
    what: &str,
    example: &str,
) -> Result<T> {
    refuse!(
        "{}:{}: gretel cannot grade `{name}`, because {what} no type hint.\n\
         Write one, as in `def {name}{example}:`. If `{name}` is a helper, begin its name with `_`",
        outline.source.name,
        outline.line_of(at)
    )
}

fn returns_value(outline: &Outline<'_>, function: &Function) -> bool {
    let tokens = &outline.tokens;
    let gives = |at: usize| !tokens.is(at + 1, ";") && !tokens.matches(at + 1, &["None", ";"]);
    function
        .body
        .clone()
        .filter(|&at| outline.is_owned_by(at, function))
        .any(|at| matches!(tokens.text(at), "return" | "yield") && gives(at))
}

/// The lines of the docstring, without the indentation that they share.
fn doc_of(outline: &Outline<'_>, function: &Function) -> Vec<String> {
    let colon = function.body.start - 1;
    let mut rest = outline.source.text[outline.tokens.span(colon, colon).end..].trim_start();
    while rest.starts_with('#') {
        rest = rest.split_once('\n').map_or("", |(_, rest)| rest.trim_start());
    }
    let quoted =
        |quote: &&str| rest.trim_start_matches(['r', 'R']).strip_prefix(quote)?.split(quote).next();
    let text = ["\"\"\"", "'''", "\"", "'"].iter().find_map(quoted).unwrap_or_default();
    let later = text.lines().skip(1).filter(|line| !line.trim().is_empty());
    let shared = later.map(|line| line.len() - line.trim_ascii_start().len()).min().unwrap_or(0);
    let lines = text.trim().lines().enumerate();
    let lines =
        lines.map(|(at, line)| line.get(if at == 0 { 0 } else { shared }..).unwrap_or_default());
    lines.map(|line| line.trim_end().to_owned()).collect()
}

pub fn stub(declarations: &Declarations) -> String {
    let written = |function: &Declaration| {
        let text = function.doc.join("\n").replace("\"\"\"", "'''");
        let is_plain = function.doc.len() == 1 && !text.ends_with(['"', '\\']);
        let (raw, last) =
            (if text.contains('\\') { "r" } else { "" }, if is_plain { "" } else { "\n" });
        let doc = if text.is_empty() { text } else { format!("{raw}\"\"\"{text}{last}\"\"\"\n") };
        let body = doc + "raise NotImplementedError(\"not yet implemented\")";
        format!(
            "{}:\n{}\n",
            function.header,
            body.lines().map(|line| format!("    {line}").trim_end().to_owned()).join("\n")
        )
    };
    // Python 3.9 has no `int | None`, unless hints are left unevaluated.
    let has_union = declarations.functions.iter().any(|each| each.header.contains('|'));
    let future = if has_union { "from __future__ import annotations\n" } else { "" };
    let imports = [future, &declarations.own_types.imports]
        .into_iter()
        .filter(|part| !part.is_empty())
        .join("\n");
    let imports = Some(imports).filter(|imports| !imports.is_empty());
    imports.into_iter().chain(declarations.functions.iter().map(written)).join("\n\n")
}

/// The student's function may have further parameters with defaults, and may be a method of a class.
pub fn locate(all: &Declarations, wanted: &Declaration, outline: &Outline<'_>) -> Option<usize> {
    let (tokens, count) = (&outline.tokens, wanted.parameters.len());
    let takes_arguments = |function: &Function| {
        let Some(parameters) = &function.parameters else { return true };
        let own =
            parameters.iter().filter(|each| !matches!(tokens.text(each.start), "self" | "cls"));
        let (plain, starred): (Vec<_>, Vec<_>) = own.partition(|each| tokens.is_word(each.start));
        let required = plain.iter().filter(|each| default_of(tokens, each).is_none()).count();
        required <= count && (count <= plain.len() || !starred.is_empty())
    };
    let is_callable = |&&index: &&usize| {
        let function = &outline.functions[index];
        let class = outline.container_name(function.at);
        outline.owner(function.at).is_none()
            && all.own_types.given_classes.iter().all(|given| class != Some(given))
            && takes_arguments(function)
    };
    let rank = |&&index: &&usize| {
        let function = &outline.functions[index];
        (outline.container(function.at).is_none(), function.parameters.is_some())
    };
    outline.named(&wanted.name).iter().filter(is_callable).max_by_key(rank).copied()
}
