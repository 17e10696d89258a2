//! What a language must say, for gretel to try small edits of a submission.

use crate::scan::{Function, Outline, Role, Site};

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

    /// Makes a site choose among the `count` variants that begin with `first`.
    fn choice(&self, role: &Role, first: usize, count: usize) -> Choice;

    /// A statement that returns the right answer if the arguments are among the input's base cases.
    fn asking_for_base_case(&self, arguments: &[&str], result: Option<&str>) -> String;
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
