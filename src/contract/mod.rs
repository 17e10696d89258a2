//! What a submission must define in order to be graded, as data.
//!
//! Each exercise fills in one [`Contract`], and each language says what that comes to as [`Terms`].
//! The code that finds, scans and compiles a source needs to know nothing else about the assignment.

mod definitions;
mod interface;

pub use definitions::{Alternative, Definition, FieldKind, KnownTypes, OwnTypes, Spelling};
pub use interface::{Declaration, Declarations, Interface, Parameter, Typed, position_of};

use crate::lang::Language;

pub type Names = &'static [&'static str];

pub struct Contract {
    /// The `kind` in `gretel.toml`, and the `assignment` in a result.
    pub name: &'static str,
    pub title: &'static str,
    pub subject: Subject,
    /// Words, in lower case, that suggest this assignment when a file is too broken to tell.
    pub hints: Names,
    /// A type that every solution names. Set it if the method's name is too common to go by.
    pub telltale_type: Option<&'static str>,
    /// The student's methods that do the search. A loop that calls one is never just a printer.
    pub solving_methods: Names,
    /// Our methods that change the input. A loop that calls one is never just a printer either.
    pub changing_methods: Names,
}

/// What a language's harness has to call.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    /// A function named `run`, with no parameters.
    Control,
    HanselGretel,
    Escape,
    Functions(&'static Interface, Author),
}

/// An instructor's code must fail where an assertion does not hold, or its arithmetic overflows.
#[derive(Clone, Copy, PartialEq)]
pub enum Author {
    Student,
    Instructor,
    /// The instructor's too. Its functions may stand anywhere in its file.
    Checker,
}

/// What a contract comes to in one language.
#[derive(Default)]
pub struct Terms<'a> {
    /// The trait that a solution implements, or the class in the starter project.
    pub owner: &'a str,
    /// The accepted names of the function that the grader calls, with the handout's first.
    pub solvers: Vec<&'a str>,
    /// The lists of parameters that it may have, in a language that has overloads.
    pub signatures: &'static [Signature],
    /// A function that the solver must reach, in each accepted spelling. It may be empty.
    pub required_call: Names,
    /// Functions that are no part of the search, and may therefore loop.
    pub may_loop: Names,
    /// The cases run the student's `main`, which reads the input and writes the answer.
    pub runs_main: bool,
    /// Words that show a file to be in this language, even if a platform has renamed it.
    pub signs: Names,
    /// Our files that the starter project has copies of.
    pub supplied_files: Vec<&'a str>,
    pub given_class: Option<GivenClass>,
    /// The instructor's classes, which always take the place of a student's copies.
    pub course_classes: &'a [String],
    /// The part of the language's harness that calls a solution.
    pub harness: &'static str,
}

pub struct Signature {
    /// Sorted by name. The student may put them in any order.
    pub types: Names,
    /// If set, only a method of this class may have these parameters.
    pub only_in: Option<&'static str>,
}

/// The class of the object that the solver is given. A student may declare their own copy.
pub struct GivenClass {
    pub name: &'static str,
    /// The methods that come with the class, which may loop.
    pub methods: Names,
}

/// All the contracts that gretel knows, for telling which one a file was written for. Where a file
/// fits several, the first is taken.
#[derive(Clone, Copy, Default)]
pub struct Contracts {
    /// That of an instructor's own reference.
    pub own: Option<&'static Contract>,
    /// Those of a homework's parts, in order. One file may hold several of them.
    pub parts: &'static [&'static Contract],
    pub built_in: &'static [&'static Contract],
}

impl Contract {
    pub fn interface(&self) -> Option<&'static Interface> {
        if let Subject::Functions(interface, _) = self.subject { Some(interface) } else { None }
    }

    /// The solver is given plain values, such as strings and lists. Its calls are then recorded with
    /// every argument, and merely copying such a value is no loop.
    pub fn takes_values(&self) -> bool {
        self.interface().is_some()
    }

    /// What its files in `student_template/` are named for.
    pub fn template(&self) -> &'static str {
        if self.takes_values() { "function" } else { self.name }
    }

    pub fn all_terms(&self) -> impl Iterator<Item = Terms<'_>> {
        Language::all().map(|language| language.terms(self))
    }

    /// The names that the function which the grader calls may have, in any language.
    pub fn solver_names(&self) -> Vec<&str> {
        self.all_terms().flat_map(|terms| terms.solvers).collect()
    }

    /// The names that the function which the solver must reach may have, in any language.
    pub fn required_names(&self) -> Vec<&'static str> {
        self.all_terms().flat_map(|terms| terms.required_call).copied().collect()
    }
}

impl PartialEq for Contract {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Contracts {
    /// These contracts, with that one among them.
    pub fn with(self, contract: &'static Contract) -> Self {
        Self { own: Some(contract).filter(|own| !self.built_in.contains(own)), ..self }
    }

    pub fn iter(self) -> impl Iterator<Item = &'static Contract> {
        self.own.into_iter().chain(self.parts.iter().chain(self.built_in).copied())
    }

    /// The languages that a solution to one of them may be in.
    pub fn languages(self) -> impl Iterator<Item = Language> + Clone {
        let is_offered = move |language: Language| {
            let mut all =
                self.iter().filter_map(Contract::interface).flat_map(|all| &all.by_language);
            all.any(|each| each.language == language)
        };
        Language::all().filter(move |&language| language.has_mazes() || is_offered(language))
    }

    pub fn named(self, name: &str) -> Option<&'static Contract> {
        self.iter().find(|contract| contract.name == name)
    }

    pub fn supplies(self, file_name: &str) -> bool {
        self.supplied_files().any(|file| file == file_name)
    }

    /// The names of the files that we supply, such as `StdIn.java`.
    pub fn supplied_files(self) -> impl Iterator<Item = &'static str> {
        self.iter().flat_map(Contract::all_terms).flat_map(|terms| terms.supplied_files)
    }
}
