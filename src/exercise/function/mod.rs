//! An assignment that is made from an instructor's own reference.
//!
//! | Part | Job |
//! |---|---|
//! | `value`, `input`, `answer`, `numerals` | Values and their notation; a function with its arguments; what it did on them; the floats in a text |
//! | `interface`, `contract` | The functions, as each language declares them |
//! | `inputs` | The ranges, and the inputs within them |
//! | `wire`, `java/` | How an input reaches a solver, and how its answer comes back |
//! | `reference`, `tabulate`, `agreement`, `table` | Runs the references, and stores their answers |
//! | `draft`, `new_cases`, `mutants`, `verify` | Chooses the cases, and proves them |
//! | `examine`, `drawing` | Runs a submission, and explains what is wrong with it |

mod agreement;
mod answer;
mod contract;
mod draft;
mod drawing;
mod examine;
mod input;
mod inputs;
mod interface;
mod mutants;
mod new_cases;
mod numerals;
mod reference;
mod setup;
mod starter;
mod table;
mod tabulate;
mod value;
mod verify;
mod wire;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use answer::Comparison;
pub use draft::Draft;
pub use drawing::{CallTree, Mark, Sides};
pub use setup::{RULES, Setup};
pub use table::TABLE_FILE;

use super::{Audience, Case, Exercise, Expected, Findings, Scope, Single, Verification};
use crate::cache;
use crate::contract::Contract;
use crate::error::{Blame, Error, Result};
use crate::execute::CaseRunner;
use crate::scan::{Language, Source};
use crate::toolchain::Host;
use examine::Oracle;
use input::FunctionInput;
use table::{Header, Purpose, Row, Table};
use tabulate::tabulate;

pub struct FunctionExercise {
    setup: Setup,
    /// It is empty if there is a fault.
    table: Table,
    /// A digest of the table's file.
    digest: String,
    /// Why the table cannot be used, if it cannot.
    fault: Option<String>,
    /// The cases' inputs, by their numbers.
    cases: Vec<FunctionInput>,
}

/// The sources that declare the functions, for a copy of the assignment that has only its table.
pub fn stubs_in(table: &str) -> std::result::Result<Vec<Source>, String> {
    Header::read(table).map(|header| header.stubs)
}

impl FunctionExercise {
    /// `table` is the text of the file at `path`, if there is one.
    pub fn new(setup: Setup, table: Option<&str>, path: &Path) -> Self {
        let about_file = |what: String| format!("{} {what}", path.display());
        let read = |text: &str| {
            let header = Header::read(text).map_err(about_file)?;
            let ([reference, inputs], now) = (&header.digests, setup.digests());
            match (setup.references.is_empty(), &header.fault) {
                (false, _) if *reference != now[0] => Err("the reference has changed, so the expected files are stale".to_owned()),
                (false, _) if *inputs != now[1] => Err("the functions, ranges or seed in gretel.toml have changed, so the expected files are stale".to_owned()),
                (_, Some(fault)) => Err(fault.clone()),
                (is_copy, None) => match Table::read(header, text, &setup.interface).map_err(about_file)? {
                    table if is_copy || !table.has_rounded_integer(&setup.interface) => Ok(table),
                    _ => Err("an earlier gretel rounded the largest answers, so the expected files are stale".to_owned()),
                },
            }
        };
        let (table_read, fault) =
            match table.map_or_else(|| Err(about_file("is missing".to_owned())), read) {
                Ok(table) => (table, None),
                Err(fault) => (Table::default(), Some(fault)),
            };
        let digest = blake3::hash(table.unwrap_or_default().as_bytes()).to_string();
        Self { setup, table: table_read, digest, fault, cases: Vec::new() }
    }

    /// Runs the references afresh. Gives the text of the table, and notes on its inputs. Each case is
    /// the path of its file, and its text.
    pub fn new_table(
        setup: &Setup,
        cases: &[(&Path, &str)],
        host: &Host,
    ) -> Result<(String, Vec<String>)> {
        let read = |&(path, text): &(&Path, &str)| {
            let name = path.display().to_string();
            read_case(&name, text, setup).map(|input| (name, input))
        };
        let cases: Vec<(String, FunctionInput)> = cases.iter().map(read).collect::<Result<_>>()?;
        let mut made = tabulate(setup, &setup.build_references(host)?, &cases)?;
        made.notes.extend(made.table.header.fault.iter().map(|fault| format!("fault: {fault}")));
        Ok((made.table.to_text(&setup.interface), made.notes))
    }

    /// The text of the `.out` for one input. `name` says where its text is from.
    pub fn expected_out(&self, name: &str, text: &str, host: &Host) -> Result<String> {
        let row =
            self.oracle(host)?.insist(&read_case(name, text, &self.setup)?)?.or_input(name)?;
        Ok(row.answer.to_file(&self.setup.interface.functions()[row.input.function]))
    }

    /// Runs a submission on one input, as a case.
    pub fn run_once(&self, name: &str, text: &str, runner: &CaseRunner<'_>) -> Result<Single> {
        let input = read_case(name, text, &self.setup)?;
        match self.oracle(runner.host())?.insist(&input)? {
            // A report from the instructor may show an input that a student's copy lacks.
            Err(_) if self.setup.references.is_empty() => {
                examine::run_unchecked(runner, &self.setup, &self.table, input)
            }
            row => examine::run_once(runner, &self.setup, &self.table, row.or_input(name)?),
        }
    }

    fn oracle<'a>(&'a self, host: &'a Host) -> Result<Oracle<'a>> {
        match &self.fault {
            Some(fault) => Err(Error::Input(format!("{fault}; run `gretel assignment expect`"))),
            None => Ok(Oracle::new(&self.setup, &self.table, host, HashSet::new())),
        }
    }

    /// The cases that have an expected answer.
    fn rows_of<'a>(&self, cases: &'a [Case]) -> Vec<(&'a Case, Arc<Row>)> {
        let row = |case: &'a Case| {
            Some((case, Arc::clone(self.case_row(&self.cases[case.expected.number])?)))
        };
        cases.iter().filter_map(row).collect()
    }

    fn case_row(&self, input: &FunctionInput) -> Option<&Arc<Row>> {
        self.table.get(input).filter(|row| row.purpose != Purpose::Inner)
    }
}

fn read_case(name: &str, text: &str, setup: &Setup) -> Result<FunctionInput> {
    FunctionInput::read(text, &crate::files::name(name.as_ref()), &setup.interface).or_input(name)
}

impl Exercise for FunctionExercise {
    fn contract(&self) -> &'static Contract {
        self.setup.contract
    }

    fn identity(&self) -> String {
        let Setup { contract, must_recurse, comparison, rules, .. } = &self.setup;
        cache::key(&(
            &self.digest,
            self.setup.digests(),
            contract.name,
            must_recurse,
            comparison,
            rules,
        ))
        .to_string()
    }

    fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }

    fn solve(&mut self, name: &str, text: &str) -> Result<Expected> {
        let input = read_case(name, text, &self.setup)?;
        let (declared, row) =
            (&self.setup.interface.functions()[input.function], self.case_row(&input));
        let expected = Expected {
            number: self.cases.len(),
            function: Some((input.function, declared.name.clone())),
            size: usize::try_from(input.size()).unwrap_or(usize::MAX),
            input: input.to_file(&self.setup.interface),
            out: row.map(|row| row.answer.to_file(declared)).unwrap_or_default(),
            is_known: row.is_some(),
            also_right: Vec::new(),
            fault: None,
        };
        self.cases.push(input);
        Ok(expected)
    }

    fn prepare_sweep(&self) {}

    fn examine(&self, runner: &CaseRunner<'_>, cases: &[Case], scope: Scope) -> Result<Findings> {
        examine::examine(runner, &self.setup, &self.table, &self.rows_of(cases), scope)
    }

    fn verify(&self, cases: &[Case], _: &[String]) -> Result<Verification> {
        if self.setup.references.is_empty() {
            return Err(Error::Input(
                "this copy of the assignment has no reference, so it cannot be verified".to_owned(),
            ));
        }
        let host = self.setup.host()?;
        if let Some(known) = &self.fault {
            // There is no table to prove the cases with, but the references can still be compared.
            let fault = tabulate(&self.setup, &self.setup.build_references(&host)?, &[])?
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
            &self.table,
            &rows,
            &Vec::from_iter(cases.iter().map(|case| case.name.as_str())),
            &host,
        )
    }

    fn starter_values(&self, language: Language) -> Vec<(&'static str, String)> {
        starter::values(&self.setup, &self.table, language)
    }

    fn own_files(&self, cases: &[Case], audience: Audience) -> Vec<(PathBuf, String)> {
        let cases = self.rows_of(cases);
        let is_case = |row: &Arc<Row>, hidden: bool| {
            cases.iter().any(|(case, other)| case.hidden == hidden && Arc::ptr_eq(row, other))
        };
        let kept = self.table.rows().iter().filter_map(|row| match (audience, row.purpose) {
            (Audience::Bundle, _) => Some(Arc::clone(row)),
            (Audience::Student, Purpose::Small | Purpose::Inner) if !is_case(row, true) => {
                Some(Arc::clone(row))
            }
            (Audience::Student, _) => is_case(row, false)
                .then(|| Arc::new(Row { purpose: Purpose::Case, ..Row::clone(row) })),
        });
        let mut header = self.table.header.clone();
        header.digests = Default::default();
        vec![(TABLE_FILE.into(), Table::new(header, kept.collect()).to_text(&self.setup.interface))]
    }
}
