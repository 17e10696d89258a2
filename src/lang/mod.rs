//! The list of languages, and what each must be able to do. Each has a folder here.
//!
//! This is the one module that those above it may import, since every source has a [`Language`].

mod compilers;
mod dialect;
mod editing;
mod java;
mod python;
mod rust;
mod version;

use std::ops::Deref;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

pub use compilers::Compilers;
pub use dialect::Dialect;
pub use editing::{ANY_NODE, Choice, Editing, Kind, Variation};

use crate::contract::{Contract, Contracts, Declaration, Declarations, OwnTypes, Terms, Typed};
use crate::error::Result;
use crate::scan::{Outline, Source, Syntax};
use crate::toolchain::{Host, Toolchain};
use crate::value::Value;

/// Where the order matters, the first that suits is taken.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    Display,
    VariantArray,
    clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Rust,
    Java,
    Python,
}

impl Deref for Language {
    type Target = dyn Support;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Rust => &rust::Rust,
            Self::Java => &java::Java,
            Self::Python => &python::Python,
        }
    }
}

pub trait Support: Syntax + Editing {
    // Its files.

    /// The ending of its source files, without the dot.
    fn ending(&self) -> &'static str;

    /// Whether the built-in mazes can be solved in it. If not, its files are sources only to an
    /// assignment that has a reference in it.
    fn has_mazes(&self) -> bool {
        true
    }

    fn dialect(&self) -> &'static Dialect;

    /// What a solution to the contract must define.
    fn terms<'a>(&self, contract: &'a Contract) -> Terms<'a>;

    /// Whether the text has words that a solution has in this language, and in no other.
    fn has_signs(&self, text: &str, terms: &Terms<'_>) -> bool;

    /// Whether a text with no other clue could be in this language.
    fn could_be(&self, text: &str) -> bool;

    /// Whether the text is the starter's own declaration of the solver, and so no solution.
    fn only_declares(&self, text: &str, terms: &Terms<'_>) -> bool;

    /// Whether a function that it locates could be called as the owner's, and is no mere namesake.
    fn has_owner(&self, _outline: &Outline<'_>, _terms: &Terms<'_>) -> bool {
        true
    }

    // Its toolchain.

    /// The oldest version that may grade, and the one that a bundle or a workflow installs.
    fn versions(&self, compilers: Compilers) -> [String; 2];

    /// The part of a bundle's `setup.sh` that installs it.
    fn install_script(&self) -> &'static str;

    /// Finds the compiler, and builds the harness.
    fn toolchain(&self, host: &Host) -> Result<Box<dyn Toolchain>>;

    /// Whether that harness is built anew for other contracts.
    fn kit_has_contracts(&self) -> bool {
        false
    }

    /// The text of the control, as `toolchain/control.rs` describes it.
    fn control(&self) -> &'static str;

    // An instructor's own functions.

    /// The name of the class or trait, and the functions that could be graded.
    fn read_reference(
        &self,
        outline: &Outline<'_>,
        given: &[Source],
    ) -> Result<(String, Vec<Found>)>;

    /// The types that these functions of the reference need beside them.
    fn own_types(
        &self,
        outline: &Outline<'_>,
        given: &[Source],
        functions: &[Declaration],
    ) -> OwnTypes;

    /// The name of the type that a type variable is taken to be.
    fn usual_integer(&self) -> &'static str;

    /// Sentences that refuse a type, and name the nearest one that works.
    fn instead_of(&self, name: &str) -> String;

    /// Reads a checker as a reference is read. Its functions are those whose name `is_graded`.
    fn read_checker(
        &self,
        outline: &Outline<'_>,
        own_types: &OwnTypes,
        is_graded: &(dyn Fn(&str) -> bool + Sync),
    ) -> Result<(String, Vec<Found>)>;

    fn insertions(&self) -> Insertions;

    /// A source that declares the functions, and has none of the reference's code. Reading it as a
    /// reference gives the same declarations again.
    fn stub(&self, declarations: &Declarations) -> String;

    /// The index in the outline of the function that stands for the `wanted` one among `all`.
    fn locate(
        &self,
        all: &Declarations,
        wanted: &Declaration,
        outline: &Outline<'_>,
    ) -> Option<usize>;

    /// What the harness must be told in order to call that function. `None` if the source lacks it.
    fn address(
        &self,
        all: &Declarations,
        wanted: &Declaration,
        outline: &Outline<'_>,
    ) -> Option<Vec<Value>>;

    /// Whether a function can change such an argument, though its signature does not say so.
    fn can_change(&self, typed: &Typed) -> bool;

    /// Whether any object may be `null`.
    fn has_null(&self) -> bool;

    fn takes_null(&self, typed: &Typed) -> bool {
        self.has_null()
            && (typed.spelling.ends_with(']') || !typed.spelling.starts_with(char::is_lowercase))
    }

    // Its starter.

    /// `part` is its name, if the project is one part of a homework's.
    fn project(&self, contract: &Contract, part: Option<&str>) -> Project;

    /// The files that make one project of those in the folders of these parts.
    fn joining_files(&self, _parts: &[&str]) -> Vec<(PathBuf, String)> {
        Vec::new()
    }
}

/// A function's name. Its types matter only if it is chosen, so their error is kept for then.
pub type Found = (String, Result<Declaration>);

/// The code that gretel adds to a reference.
pub struct Insertions {
    /// A statement that fails, though the compiler takes what follows it to be reachable.
    pub trap: &'static str,
    /// A statement that tells a `panic!` from a panic of another kind, where a language needs that.
    pub before_panic: Option<&'static str>,
}

/// A language's part of a student's project.
pub struct Project {
    /// Each file's path, and its template's in `student_template/`. The student works on the first.
    pub templates: Vec<(String, String)>,
    /// The files that are copied as they are.
    pub copies: Vec<(PathBuf, String)>,
    /// Its own placeholders in the templates, each with its value.
    pub values: Vec<(&'static str, String)>,
}

impl Language {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Self::VARIANTS.iter().copied()
    }

    /// Its name in `gretel.toml`, and that of its folder in `student_template/`.
    pub fn key(self) -> String {
        self.to_string().to_lowercase()
    }

    /// Like "a .rs or .java file".
    pub fn a_file_of(languages: impl Iterator<Item = Self>) -> String {
        let endings = languages.map(|language| format!(".{}", language.ending()));
        format!("a {} file", crate::text::listed(&endings.collect_vec(), "or"))
    }

    pub fn of_name(name: &str) -> Option<Self> {
        let ending = Path::new(name).extension()?;
        Self::all().find(|language| ending.eq_ignore_ascii_case(language.ending()))
    }

    /// Autolab renames whatever is handed in, so the text counts for more than the name.
    pub fn of_file(name: &str, text: &str, known: Contracts) -> Self {
        let has_signs = |language: &Self| {
            known.iter().any(|contract| language.has_signs(text, &language.terms(contract)))
        };
        match Vec::from_iter(known.languages().filter(has_signs))[..] {
            [only] if only.could_be(text) => only,
            _ => Self::of_name(name)
                .filter(|named| known.languages().contains(named))
                .or_else(|| known.languages().find(|language| language.could_be(text)))
                .unwrap_or(Self::Java),
        }
    }
}
