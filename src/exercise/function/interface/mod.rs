//! The functions that are graded, as the references declare them.

mod java;
mod rust;

use std::ops::Range;

use super::value::Type;
use crate::error::{Error, Result};
use crate::scan::{Language, Outline, Source};
use crate::text::listed;

pub use java::JavaMethod;
pub use rust::{glue as rust_glue, starter_methods as rust_starter_methods};

/// A function is known by its index, which is the same in each language.
#[derive(Debug, Clone)]
pub struct Interface {
    /// One for each language, and never none. The first gives the names that the settings use.
    pub sides: Vec<Side>,
}

/// The functions in one language.
#[derive(Debug, Clone)]
pub struct Side {
    pub language: Language,
    /// The class, or the trait.
    pub owner: String,
    pub functions: Vec<Declaration>,
    /// Whether the reference prints with the course library's `StdOut`.
    pub uses_library: bool,
}

#[derive(Debug, Clone)]
pub struct Declaration {
    pub name: String,
    /// The lines of its doc comment, without their indentation.
    pub doc: Vec<String>,
    /// Its text, up to the body.
    pub header: String,
    /// Rust's `&self` or the like. It may be empty.
    pub receiver: String,
    pub parameters: Vec<Parameter>,
    pub result: Option<Typed>,
}

#[derive(Debug, Clone)]
pub struct Parameter {
    pub name: String,
    pub typed: Typed,
}

#[derive(Debug, Clone)]
pub struct Typed {
    pub kind: Type,
    /// As Rust writes it without lifetimes, or as Java's reflection names it.
    pub spelling: String,
}

/// A function that was found. Its types matter only if it is chosen, so their error is kept for then.
type Found = (String, Result<Declaration>);

impl Interface {
    /// `chosen` names the functions to grade. If it is empty, all are.
    pub fn read(sources: &[Source], chosen: &[String]) -> Result<Self> {
        let mut sides: Vec<Side> = Vec::new();
        for source in sources {
            if sides.iter().any(|side| side.language == source.language) {
                return Err(Error::Input(format!(
                    "{} is a second reference in {}; give at most one in each language",
                    source.name,
                    source.language.name()
                )));
            }
            let mut side = Side::read(source, chosen)?;
            if let Some(first) = sides.first() {
                side.align_with(first).map_err(|why| {
                    Error::Input(format!(
                        "{} and {} do not agree: {why}",
                        sources[0].name, source.name
                    ))
                })?;
            }
            sides.push(side);
        }
        if sides.is_empty() {
            return Err(Error::Input("the assignment names no reference".to_owned()));
        }
        Ok(Self { sides })
    }

    pub fn functions(&self) -> &[Declaration] {
        &self.sides[0].functions
    }

    pub fn side(&self, language: Language) -> Option<&Side> {
        self.sides.iter().find(|side| side.language == language)
    }

    /// The side in that language, or else the first.
    pub fn side_for(&self, language: Language) -> &Side {
        self.side(language).unwrap_or(&self.sides[0])
    }

    pub fn function_named(&self, name: &str) -> Option<usize> {
        self.sides
            .iter()
            .find_map(|side| position_of(side.functions.iter().map(|each| &each.name), name))
    }

    pub fn parameter_named(&self, function: usize, name: &str) -> Option<usize> {
        let position = |side: &Side| {
            position_of(side.functions[function].parameters.iter().map(|each| &each.name), name)
        };
        self.sides.iter().find_map(position)
    }

    /// "`fib` or `fact`".
    pub fn function_names(&self) -> String {
        quoted_list(self.functions().iter().map(|function| &function.name))
    }
}

impl Side {
    fn read(source: &Source, chosen: &[String]) -> Result<Self> {
        let outline = Outline::of(source);
        let (owner, mut found) = match source.language {
            Language::Rust => rust::functions(&outline)?,
            Language::Java => java::functions(&outline)?,
        };
        let names = Vec::from_iter(found.iter().map(|(name, _)| name.clone()));
        let named = |wanted: &String| {
            position_of(names.iter(), wanted).map(|at| &names[at]).ok_or_else(|| {
                Error::Input(format!(
                    "{} has no function `{wanted}` to grade; expected {}",
                    source.name,
                    quoted_list(names.iter())
                ))
            })
        };
        let kept: Vec<&String> = chosen.iter().map(named).collect::<Result<_>>()?;
        found.retain(|(name, _)| kept.is_empty() || kept.contains(&name));
        if let Some((name, _)) =
            found.iter().find(|(name, _)| names.iter().filter(|other| *other == name).count() > 1)
        {
            return Err(Error::Input(format!(
                "{} has several public methods named `{name}`; make the helper private, or rename one",
                source.name
            )));
        }
        Ok(Self {
            language: source.language,
            owner,
            functions: found.into_iter().map(|(_, declared)| declared).collect::<Result<_>>()?,
            uses_library: source.text.contains("StdOut"),
        })
    }

    /// Puts the functions in the order of the first side's.
    fn align_with(&mut self, first: &Self) -> std::result::Result<(), String> {
        let lacks =
            |name: &str| format!("only one has `{name}`. Choose the functions with --function");
        let mut others = std::mem::take(&mut self.functions);
        for wanted in &first.functions {
            let at = position_of(others.iter().map(|each| &each.name), &wanted.name)
                .ok_or_else(|| lacks(&wanted.name))?;
            if !others[at].takes_the_same_as(wanted) || !others[at].returns_the_same_as(wanted) {
                return Err(format!(
                    "`{}` has other types than `{}`",
                    others[at].header, wanted.header
                ));
            }
            self.functions.push(others.remove(at));
        }
        others.first().map_or(Ok(()), |extra| Err(lacks(&extra.name)))
    }

    /// A source that declares the functions, and has none of the reference's code. Reading it gives
    /// this side again.
    pub fn stub(&self) -> Source {
        let text = match self.language {
            Language::Rust => rust::stub(self),
            Language::Java => java::stub(self),
        };
        Source {
            name: format!("{}.{}", self.owner, self.language.ending()),
            language: self.language,
            text,
        }
    }

    /// Which function of this source is the one with that index, as an index in the outline.
    pub fn locate(&self, function: usize, outline: &Outline<'_>) -> Option<usize> {
        match self.language {
            Language::Rust => rust::locate(self, &self.functions[function], outline),
            Language::Java => {
                JavaMethod::locate(self, function, outline).map(|method| method.index)
            }
        }
    }
}

impl Declaration {
    pub fn types(&self) -> impl Iterator<Item = &Type> {
        self.parameters.iter().map(|parameter| &parameter.typed.kind)
    }

    fn takes_the_same_as(&self, other: &Self) -> bool {
        self.parameters.len() == other.parameters.len()
            && self.types().zip(other.types()).all(|(one, other)| one.is_like(other))
    }

    fn returns_the_same_as(&self, other: &Self) -> bool {
        match (&self.result, &other.result) {
            (Some(one), Some(other)) => one.kind.is_like(&other.kind),
            (one, other) => one.is_none() && other.is_none(),
        }
    }

    /// The doc comment and the header, indented once, with `ending` after them.
    fn written(&self, ending: &str) -> String {
        let doc = self
            .doc
            .iter()
            .map(|line| format!("    {}{line}\n", if line.starts_with('*') { " " } else { "" }));
        format!("{}    {}{ending}\n", String::from_iter(doc), self.header)
    }
}

/// Failing an exact match, `countWays` and `count_ways` are one name.
fn position_of<'a>(
    mut names: impl Iterator<Item = &'a String> + Clone,
    wanted: &str,
) -> Option<usize> {
    let plain = |name: &str| name.replace('_', "").to_lowercase();
    names
        .clone()
        .position(|name| name == wanted)
        .or_else(|| names.position(|name| plain(name) == plain(wanted)))
}

fn quoted_list<'a>(names: impl Iterator<Item = &'a String>) -> String {
    listed(&Vec::from_iter(names.map(|name| format!("`{name}`"))), "or")
}

/// The source's own text for these tokens.
fn text_of<'a>(outline: &Outline<'a>, tokens: &Range<usize>) -> &'a str {
    let span = outline.tokens.span(tokens.start, tokens.end.saturating_sub(1));
    outline.source.text.get(span).unwrap_or_default()
}

/// The first token of the declaration whose name is at `at`, counting its attributes.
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

/// The error for a type that gretel cannot make or compare.
fn unsupported(
    outline: &Outline<'_>,
    function: &str,
    tokens: &Range<usize>,
    supported: &str,
) -> Error {
    let line = outline.line_of(tokens.start);
    Error::Input(format!(
        "{}:{line}: gretel cannot grade `{function}`, because of the type in `{}`.\nThese types work: {supported}.\n\
         To grade only the other functions, name each with --function",
        outline.source.name,
        text_of(outline, tokens)
    ))
}
