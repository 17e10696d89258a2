//! What a language must say, for gretel to try small edits of a submission.

use std::ops::Range;

use crate::scan::{Function, Outline, Role, Site, Source};

pub trait Editing {
    /// The function's sites. Those that are gaps stand wherever a runaway must pass: at its start,
    /// and at the start of each loop's body.
    fn sites(&self, outline: &Outline<'_>, function: &Function) -> Vec<Site>;

    /// The sites outside any function.
    fn sites_in_fields(&self, outline: &Outline<'_>) -> Vec<Site>;

    /// The stated type of the variable, or of the result of the function, that is declared here.
    fn type_of(&self, outline: &Outline<'_>, name: usize) -> Option<String>;

    /// What to put after a value of this type to get its length, and its item at the index `{}`.
    fn length_and_item(&self, typed: &str) -> Option<[&'static str; 2]>;

    /// The type of a length and of an index.
    fn index_type(&self) -> &'static str;

    /// Names that are easily taken for each other.
    fn confused_names(&self) -> &'static [[&'static str; 2]];

    /// What a beginner may have meant by an operator, where the language has a trap. `{0}` and `{1}` stand
    /// for the operands, which are of this kind. `result` is the type that the whole site must have.
    fn meant_by(
        &self,
        operator: &str,
        operands: Kind,
        result: Option<&str>,
    ) -> Option<&'static str>;

    /// An expression for a value of this type that is empty, if it can be.
    fn empty_value(&self, typed: &str) -> Option<&'static str>;

    /// A whole number, turned into one of this type.
    fn cast(&self, number: &str, typed: &str) -> String;

    fn variation(&self) -> Variation;

    /// A copy in which the calls that these statements make are neither counted nor recorded.
    fn with_pauses(&self, source: &Source, statements: &[Range<usize>]) -> Source;

    /// One statement that does all of these. None of the statements here has its semicolon.
    fn block(&self, statements: &[&str]) -> String {
        let within = String::from_iter(statements.iter().map(|each| format!(" {each};")));
        format!("{{{within} }}")
    }

    fn guard(&self, test: &str, statement: &str) -> String {
        format!("if ({test}) {{ {statement}; }}")
    }

    /// The text that makes a statement run before the one that begins at this token.
    fn put_before(&self, _outline: &Outline<'_>, _at: usize, statement: &str) -> String {
        format!("{statement}{} ", if statement.ends_with('}') { "" } else { ";" })
    }

    /// A statement that returns the right answer if the arguments are among the input's base cases.
    fn asking_for_base_case(&self, arguments: &[&str], result: Option<&str>) -> String;
}

/// The type of a variable whose use shows only that it holds some node.
pub const ANY_NODE: &str = "a node";

/// How one source comes to hold many variants, of which each input names one.
pub enum Variation {
    /// The code chooses among them as it runs.
    Chosen {
        /// Makes a site choose among the `count` variants that begin with `first`.
        choice: fn(role: &Role, first: usize, count: usize) -> Choice,
        /// The start of an `if` that holds when the variant with the number `{}` is to run.
        if_variant: &'static str,
    },
    /// The toolchain makes each from its edit. This gives the source with a further line for each.
    Listed(fn(&Source, &[Replacement]) -> Source),
}

/// Some bytes of a source, and their new text.
pub type Replacement = (Range<usize>, String);

/// A copy with a text on each side of each span.
pub(super) fn surrounded(
    source: &Source,
    spans: &[Range<usize>],
    [before, after]: [&str; 2],
) -> Source {
    let around =
        |&Range { start, end }| [(start..start, before.to_owned()), (end..end, after.to_owned())];
    source.edited(spans.iter().flat_map(around).collect())
}

/// What is known of an expression's type, in any language.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    Whole,
    Float,
    Truth,
    Letter,
    Text,
    #[default]
    Other,
}

/// The text around a site.
pub struct Choice {
    pub before: String,
    /// It follows the site, once for each variant. `{0}` is its place from 1, and `{1}` its text.
    pub variant: &'static str,
    pub after: &'static str,
}
