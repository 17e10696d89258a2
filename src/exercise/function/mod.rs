//! An assignment that is made from an instructor's own reference.
//!
//! | Part | Job |
//! |---|---|
//! | `input`, `answer` | A function with its arguments; what it did on them |
//! | `interface`, `setup` | The functions, as each language declares them; their settings |
//! | `inputs` | The inputs within the ranges |
//! | `checker`, `judge`, `budget` | Says whether an answer is right, and whether it took too many calls |
//! | `wire` | How an input reaches a solver, and how its answer comes back |
//! | `preconditions`, `instructor_program`, `tabulate`, `agreement`, `table`, `table_file` | Runs the references, and stores their answers |
//! | `new_cases`, `mutants` | Chooses the cases, and proves them |
//! | `draft`, `renew`, `verify`, `summary` | The work of `new`, `expect` and `verify`, and what they say |
//! | `examine`, `drawing`, `drawn_nodes`, `tree` | Runs a submission, and explains what is wrong with it |

mod agreement;
mod answer;
mod budget;
mod checker;
mod draft;
mod drawing;
mod drawn_nodes;
mod examine;
mod input;
mod inputs;
mod instructor_program;
mod interface;
mod judge;
mod mutants;
mod new_cases;
mod preconditions;
mod renew;
mod setup;
mod starter;
mod summary;
mod table;
mod table_file;
mod tabulate;
mod tree;
mod verify;
mod wire;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use answer::{Comparison, Tolerance};
pub use budget::CallBudget;
pub use draft::Draft;
pub use drawing::{DrawnGrid, SideBySide};
pub use drawn_nodes::DrawnNodes;
pub use renew::generated_from;
pub use setup::{RULES, Setup};
pub use table::TABLE_FILE;
pub use tree::{CallTree, Mark, TreeCall};

use super::{
    Audience, Case, Exercise, Expected, Findings, Given, Renewal, Renewing, RunOnce, Scope,
    Verification,
};
use crate::contract::Contract;
use crate::error::{Context, Result, ensure, refuse};
use crate::execute::CaseRunner;
use crate::lang::Language;
use crate::scan::Source;
use crate::toolchain::Host;
use crate::{cache, files};
use examine::Oracle;
use input::FunctionInput;
use judge::Judge;
use table::{Header, Purpose, Row, Table};
use table_file::TableFile;
use tabulate::tabulate;

/// If a function has a call budget, a student's copy has one in this many of its larger inputs.
const SHARE_OF_LARGER: usize = 4;

pub struct FunctionExercise {
    setup: Setup,
    file: TableFile,
    /// The cases' inputs, by their numbers, each with the name of its file.
    cases: Vec<(String, FunctionInput)>,
}

/// The sources that declare the functions, the given files and the checkers, for a copy that has only its table.
pub fn sources_in(table: &str) -> Result<[Vec<Source>; 3], String> {
    Header::read(table).map(|header| [header.stubs, header.given, header.checkers])
}

impl FunctionExercise {
    /// `table` is the text of the file at `path`, if there is one.
    pub fn new(setup: Setup, table: Option<&str>, path: &Path) -> Self {
        Self { file: TableFile::new(path, table, &setup), setup, cases: Vec::new() }
    }

    /// Also gives what errors call the input.
    fn read<'a>(&self, input: Given<'a>) -> Result<(&'a str, FunctionInput)> {
        let (name, text) = match input {
            Given::File { name, text, .. } => (name, text),
            Given::Argument { text, .. } => ("the call", text),
        };
        let input = FunctionInput::read(text, &files::name(name.as_ref()), self.setup.interface);
        Ok((name, input.or_input(name)?))
    }

    fn oracle<'a>(&'a self, host: &'a Host) -> Result<Oracle<'a>> {
        match self.fault() {
            Some(fault) => refuse!("{fault}; run `gretel assignment expect`"),
            None => Ok(Oracle::new(&self.setup, self.file.table(), host, HashSet::new())),
        }
    }

    /// The cases that have an expected answer.
    fn rows_of<'a>(&self, cases: &'a [Case]) -> Vec<(&'a Case, Arc<Row>)> {
        let row = |case: &'a Case| {
            let row = self.file.table().get(&self.cases[case.expected.number].1)?;
            row.is_graded().then(|| (case, Arc::clone(row)))
        };
        cases.iter().filter_map(row).collect()
    }
}

impl Exercise for FunctionExercise {
    fn contract(&self) -> &'static Contract {
        self.setup.contract
    }

    fn identity(&self) -> String {
        let Setup { contract, functions, rules, .. } = &self.setup;
        let each = Vec::from_iter(functions.iter().map(|own| {
            (own.must_recurse, own.may_loop, &own.forbid, own.call_budget, own.comparison)
        }));
        cache::key(&(self.file.digest(), self.setup.digests(), contract.name, each, rules))
            .to_string()
    }

    fn fault(&self) -> Option<&str> {
        self.file.fault()
    }

    fn prepare_sweep(&self) {
        self.file.table();
    }

    fn input_noun(&self) -> &'static str {
        "input"
    }

    fn references(&self) -> &[Source] {
        &self.setup.references
    }

    fn checker_languages(&self, language: Language) -> Vec<Language> {
        let checkers = (0..self.setup.functions.len())
            .filter_map(|function| self.setup.checker_of(function, language));
        checkers.map(|at| self.setup.checkers[at].source.language).collect()
    }

    fn weights(&self) -> Vec<(&str, f64)> {
        self.setup.functions.iter().map(|own| (own.declared.name.as_str(), own.weight)).collect()
    }

    fn read_case(&mut self, name: &str, text: &str) -> Result<Expected> {
        let (_, input) = self.read(Given::File { name, text, start: None })?;
        let declared = self.setup.of(&input).declared;
        let row = self.file.row(&input).filter(|row| row.is_graded());
        let expected = Expected {
            number: self.cases.len(),
            function: Some((input.function, declared.name.clone())),
            size: usize::try_from(input.size()).unwrap_or(usize::MAX),
            input: input.to_file(self.setup.interface),
            out: row.as_ref().map(|row| row.answer.to_file(declared)).unwrap_or_default(),
            is_known: row.is_some(),
            also_right: Vec::new(),
            fault: None,
        };
        self.cases.push((name.to_owned(), input));
        Ok(expected)
    }

    fn examine(&self, runner: &CaseRunner<'_>, cases: &[Case], scope: Scope) -> Result<Findings> {
        examine::examine(runner, &self.setup, self.file.table(), &self.rows_of(cases), scope)
    }

    fn expected_out(&self, input: Given<'_>) -> Result<String> {
        let (host, (name, input)) = (self.setup.host()?, self.read(input)?);
        let row = self.oracle(&host)?.row_even_if_hidden(&input)?.or_input(name)?;
        Ok(row.answer.to_file(self.setup.of(&input).declared))
    }

    fn run_once<'a>(&'a self, input: Given<'a>) -> Result<RunOnce<'a>> {
        let (setup, table, (name, input)) = (&self.setup, self.file.table(), self.read(input)?);
        Ok(Box::new(move |runner| {
            match self.oracle(runner.host())?.row_even_if_hidden(&input)? {
                // A report from the instructor may show an input that a student's copy lacks.
                Err(_) if setup.references.is_empty() => {
                    examine::run_unchecked(runner, setup, table, input)
                }
                row => examine::run_once(runner, setup, table, row.or_input(name)?),
            }
        }))
    }

    fn renew(&self, renewing: &Renewing<'_>) -> Result<Renewal> {
        ensure!(
            !self.references().is_empty(),
            "this copy of the assignment has no reference to run"
        );
        let (table, renewal) = renew::renew(&self.setup, &self.cases, renewing)?;
        files::write(&self.file.path, table.to_text(self.setup.interface)).map(|()| renewal)
    }

    fn verify(&self, cases: &[Case], _: &[String]) -> Result<Verification> {
        ensure!(
            !self.references().is_empty(),
            "this copy of the assignment has no reference, so it cannot be verified"
        );
        let host = self.setup.host()?;
        if let Some(known) = self.fault() {
            // There is no table to prove the cases with, but the references can still be compared.
            let fault = tabulate(
                &self.setup,
                &self.setup.build_references(&host)?,
                &Judge::new(&self.setup, &host),
                &[],
            )?
            .table
            .header
            .fault;
            return Ok(Verification {
                faults: Vec::from_iter(fault.filter(|fault| fault != known)),
                ..Verification::default()
            });
        }
        let rows = Vec::from_iter(self.rows_of(cases).into_iter().map(|(_, row)| row));
        verify::verify(
            &self.setup,
            self.file.table(),
            &rows,
            &Vec::from_iter(cases.iter().map(|case| case.name.as_str())),
            &host,
        )
    }

    fn starter_values(&self, language: Language) -> Vec<(&'static str, String)> {
        starter::values(&self.setup, self.file.table(), language)
    }

    fn own_files(&self, cases: &[Case], audience: Audience) -> Vec<(PathBuf, String)> {
        let cases = self.rows_of(cases);
        let is_case = |row: &Arc<Row>, hidden: bool| {
            cases.iter().any(|(case, other)| case.hidden == hidden && Arc::ptr_eq(row, other))
        };
        // Only a large input shows that a method is too slow, and students must be able to see that.
        let shows_method = |at: usize, row: &Row| {
            self.setup.of(&row.input).call_budget.is_some() && at.is_multiple_of(SHARE_OF_LARGER)
        };
        let kept = self.file.table().rows().iter().enumerate().filter_map(|(at, row)| {
            match (audience, row.purpose) {
                (Audience::Bundle, _) => Some(Arc::clone(row)),
                (Audience::Student, Purpose::Small | Purpose::Inner) if !is_case(row, true) => {
                    Some(Arc::clone(row))
                }
                (Audience::Student, Purpose::Larger)
                    if shows_method(at, row) && !is_case(row, true) =>
                {
                    Some(Arc::clone(row))
                }
                (Audience::Student, _) => is_case(row, false)
                    .then(|| Arc::new(Row { purpose: Purpose::Case, ..Row::clone(row) })),
            }
        });
        let mut header = self.file.table().header.clone();
        header.digests = Default::default();
        vec![(TABLE_FILE.into(), Table::new(header, kept.collect()).to_text(self.setup.interface))]
    }
}
