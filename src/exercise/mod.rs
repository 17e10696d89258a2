//! The seam between grading in general and one kind of task.
//!
//! An [`Exercise`] knows what an input is, what is expected on it, and how a run is judged. The rest
//! of gretel sees only its contract, the texts of its cases, and its [`Findings`].

mod examiner;
mod findings;
pub mod function;
pub mod maze;
mod mistake;
mod output;
mod repair;
mod rule;

use std::path::PathBuf;

pub use findings::{
    CaseFindings, Counterexample, Detail, Diagnosis, Finding, Findings, FirstDifference,
    FunctionFindings, Mistakes, Single, SweepFindings, Verdict,
};
pub use mistake::Mistake;
pub use output::first_difference;
pub use rule::{Rule, RuleKind};

use crate::contract::{Contract, Contracts};
use crate::error::Result;
use crate::execute::CaseRunner;
use crate::lang::Language;
use crate::points::Points;
use crate::scan::Source;

/// The contracts of the built-in assignments. Each has a folder of its name in `cases/`.
pub const BUILT_IN: Contracts = maze::CONTRACTS;
/// Written before a built-in assignment's name, this rules out a folder of that name.
pub const BUILT_IN_PREFIX: &str = "built-in:";

pub trait Exercise: Sync {
    fn contract(&self) -> &'static Contract;

    /// A text that changes with any of the exercise's own settings that can change its findings.
    fn identity(&self) -> String;

    /// Why nobody can be graded until `assignment expect` is run, if that is so.
    fn fault(&self) -> Option<&str> {
        None
    }

    /// What messages call one input.
    fn input_noun(&self) -> &'static str;

    /// The instructor's own references, if this copy has any.
    fn references(&self) -> &[Source] {
        &[]
    }

    /// The languages of the checkers that judge a solution in this one.
    fn checker_languages(&self, _language: Language) -> Vec<Language> {
        Vec::new()
    }

    /// Each function's name and weight, if the points are shared among functions.
    fn weights(&self) -> Vec<(&str, f64)> {
        Vec::new()
    }

    /// Reads the text of a case's input, and says what is expected on it. `name` is for errors.
    fn read_case(&mut self, name: &str, text: &str) -> Result<Expected>;

    /// Makes the sweep's inputs ahead of time. It may be called on another thread, or not at all.
    fn prepare_sweep(&self) {}

    /// Runs a submission on the cases, which must come from [`read_case`](Self::read_case), and judges it.
    fn examine(&self, runner: &CaseRunner<'_>, cases: &[Case], scope: Scope) -> Result<Findings>;

    /// The reference's `.out` for one input.
    fn expected_out(&self, input: Given<'_>) -> Result<String>;

    /// Reads one input, and gives the way to run a submission on it.
    fn run_once<'a>(&'a self, input: Given<'a>) -> Result<RunOnce<'a>>;

    /// New cases, under names that are not `taken`. `None` if the exercise makes none to order.
    fn generate(&self, _recipe: &maze::Recipe, _taken: &[&str]) -> Option<Result<Vec<NewCase>>> {
        None
    }

    /// Runs the references again, if their answers are stored, and writes those. The cases that it
    /// has read are the instructor's own.
    fn renew(&self, _renewing: &Renewing<'_>) -> Result<Renewal> {
        Ok(Renewal::default())
    }

    /// Looks for what would make these cases unfair or too weak. `spare` are the texts of other
    /// inputs, which may be suggested as new cases.
    fn verify(&self, cases: &[Case], spare: &[String]) -> Result<Verification>;

    /// The exercise's own placeholders in the starter's files, each with its value.
    fn starter_values(&self, language: Language) -> Vec<(&'static str, String)>;

    /// The files that a copy of the assignment needs, besides its settings and its cases.
    fn own_files(&self, _cases: &[Case], _audience: Audience) -> Vec<(PathBuf, String)> {
        Vec::new()
    }
}

/// One input, as a command gives it.
#[derive(Clone, Copy)]
pub enum Given<'a> {
    /// A case's file. `start` overrides a maze's own.
    File { name: &'a str, text: &'a str, start: Option<maze::Cell> },
    /// The argument that a report gives `gretel rerun`.
    Argument { text: &'a str, without_main: bool },
}

pub type RunOnce<'a> = Box<dyn FnOnce(&CaseRunner<'_>) -> Result<Single> + 'a>;

/// Whom a copy of an assignment is for. Neither gets a reference.
#[derive(Clone, Copy)]
pub enum Audience {
    Student,
    Bundle,
}

/// A case that is yet to be written.
pub struct NewCase {
    pub name: String,
    pub input: String,
    pub out: String,
}

/// A case that gretel chose, and may replace.
pub struct Generated {
    pub name: String,
    pub input: String,
    /// The instructor has given it a weight, so it stays for as long as it fits.
    pub has_weight: bool,
}

pub struct Renewing<'a> {
    pub generated: &'a [Generated],
    /// If not, a function's generated cases are replaced only if one of them no longer fits.
    pub replaces_all: bool,
    /// The names that no new case may have.
    pub taken: &'a [&'a str],
}

/// What is to become of the generated cases.
#[derive(Default)]
pub struct Renewal {
    pub notes: Vec<String>,
    /// Their names.
    pub removed: Vec<String>,
    pub visible: Vec<NewCase>,
    pub hidden: Vec<NewCase>,
}

#[derive(Debug, Clone)]
pub struct Case {
    pub name: String,
    pub hidden: bool,
    pub points: Points,
    /// Where its input file is.
    pub path: PathBuf,
    /// The text of its `.out` file, if there is one.
    pub stored_out: Option<String>,
    pub expected: Expected,
}

/// What the reference makes of one input.
#[derive(Debug, Clone)]
pub struct Expected {
    /// The exercise's own number for the input.
    number: usize,
    /// The index and the name of the function that it is for, if there are functions.
    pub function: Option<(usize, String)>,
    /// Cases are listed from the smallest.
    pub size: usize,
    /// The text of the input, as gretel writes it.
    pub input: String,
    pub out: String,
    /// If not, the reference has yet to be run on this input, and `out` is empty.
    pub is_known: bool,
    /// Other outputs that pass too.
    pub also_right: Vec<String>,
    /// Why the reference has no sensible answer, if it has none.
    pub fault: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
pub enum Scope {
    Everything,
    /// The cases, and no sweep.
    CasesOnly,
}

#[derive(Default)]
pub struct Verification {
    pub faults: Vec<String>,
    /// Further faults: the wrong solvers that the cases let through.
    pub let_through: Vec<String>,
    /// The cases that would catch those.
    pub missing_cases: Vec<NewCase>,
    /// Things that are worth knowing, but are not faults.
    pub notes: Vec<String>,
    /// How many mutants the cases were tried with.
    pub mutants: usize,
}
