//! The functions that are graded, as the references declare them.

use std::ops::Range;

use super::{KnownTypes, OwnTypes};
use crate::error::Error;
use crate::lang::Language;
use crate::scan::{Outline, Source};
use crate::value::Type;

/// A function is known by its index, which is the same in each language.
#[derive(Debug, Clone, PartialEq)]
pub struct Interface {
    /// Never empty. The first gives the names that the settings use.
    pub by_language: Vec<Declarations>,
}

/// The functions in one language.
#[derive(Debug, Clone, PartialEq)]
pub struct Declarations {
    pub language: Language,
    /// The class, or the trait.
    pub owner: String,
    pub functions: Vec<Declaration>,
    /// Whether the reference prints with the course library's `StdOut`.
    pub uses_library: bool,
    pub own_types: OwnTypes,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Declaration {
    pub language: Language,
    pub name: String,
    /// The lines of its doc comment, without their indentation.
    pub doc: Vec<String>,
    /// Its text, up to the body.
    pub header: String,
    /// The sign with which it borrows `self`, which may be empty, if it takes `self`.
    pub receiver: Option<&'static str>,
    pub parameters: Vec<Parameter>,
    pub result: Option<Typed>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Parameter {
    pub name: String,
    pub typed: Typed,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Typed {
    pub kind: Type,
    /// As the language's harness names it.
    pub spelling: String,
}

impl Interface {
    pub fn functions(&self) -> &[Declaration] {
        &self.by_language[0].functions
    }

    /// The declarations in that language, or else the first.
    pub fn in_language(&self, language: Language) -> &Declarations {
        let found = self.by_language.iter().find(|each| each.language == language);
        found.unwrap_or(&self.by_language[0])
    }

    /// Which of a source's functions this one is.
    pub fn locate(&self, function: usize, outline: &Outline<'_>) -> Option<usize> {
        self.in_language(outline.source.language).locate(function, outline)
    }

    /// Each language's declaration of one function.
    pub fn versions_of(&self, function: usize) -> impl Iterator<Item = &Declaration> {
        self.by_language.iter().map(move |each| &each.functions[function])
    }

    pub fn function_named(&self, name: &str) -> Option<usize> {
        self.by_language.iter().find_map(|each| position_of(each.names(), name))
    }

    pub fn parameter_named(&self, function: usize, name: &str) -> Option<usize> {
        self.versions_of(function).find_map(|each| position_of(each.parameter_names(), name))
    }
}

impl Declarations {
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.functions.iter().map(|function| function.name.as_str())
    }

    pub fn known_types(&self) -> KnownTypes<'_> {
        KnownTypes { language: self.language, definitions: &self.own_types.definitions }
    }

    /// Whether any of the functions takes or gives such a type, at any depth.
    pub fn have(&self, is_wanted: fn(&Type) -> bool) -> bool {
        self.functions.iter().any(|function| function.has(is_wanted))
    }

    pub fn stub(&self) -> Source {
        let (language, name) =
            (self.language, format!("{}.{}", self.owner, self.language.ending()));
        Source { name, language, text: language.stub(self) }
    }

    /// Which function of this source is the one with that index, as an index in the outline.
    pub fn locate(&self, function: usize, outline: &Outline<'_>) -> Option<usize> {
        self.language.locate(self, &self.functions[function], outline)
    }

    /// The same, for each function that the source has.
    pub fn locate_all(&self, outline: &Outline<'_>) -> Vec<usize> {
        (0..self.functions.len()).filter_map(|function| self.locate(function, outline)).collect()
    }

    /// Each function's doc comment and header, indented once, with `ending` after them.
    pub fn written(&self, ending: &str) -> String {
        let written = |function: &Declaration| {
            let space = |line: &str| if line.starts_with('*') { " " } else { "" };
            let doc = function.doc.iter().map(|line| format!("    {}{line}\n", space(line)));
            format!("{}    {}{ending}\n", String::from_iter(doc), function.header)
        };
        Vec::from_iter(self.functions.iter().map(written)).join("\n")
    }
}

impl Declaration {
    pub fn parameter_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.parameters.iter().map(|parameter| parameter.name.as_str())
    }

    pub fn types(&self) -> impl Iterator<Item = &Type> {
        self.parameters.iter().map(|parameter| &parameter.typed.kind)
    }

    pub fn has(&self, is_wanted: fn(&Type) -> bool) -> bool {
        self.types()
            .chain(self.result.iter().map(|result| &result.kind))
            .any(|kind| kind.has(is_wanted))
    }

    pub fn takes(&self, parameters: &[Parameter]) -> bool {
        self.parameters.len() == parameters.len()
            && self.types().zip(parameters).all(|(one, other)| one.is_like(&other.typed.kind))
    }

    /// The error for a type that gretel cannot make or compare. It stands at `span` in the source.
    pub fn refuse(source: &Source, name: &str, span: Range<usize>, why: &str) -> Error {
        let (file, line) = (&source.name, source.line_at(span.start));
        let text = source.text.get(span).unwrap_or_default();
        Error::Input(format!(
            "{file}:{line}: gretel cannot grade `{name}`, because of the type in `{text}`.\n{why}\n\
             To grade only the other functions, name each with --function"
        ))
    }
}

/// Failing an exact match, `countWays` and `count_ways` are one name.
pub fn position_of<'a>(
    mut names: impl Iterator<Item = &'a str> + Clone,
    wanted: &str,
) -> Option<usize> {
    let plain = |name: &str| name.replace('_', "").to_lowercase();
    let exact = names.clone().position(|name| name == wanted);
    exact.or_else(|| names.position(|name| plain(name) == plain(wanted)))
}
