//! Runs the references on the sweep's inputs, to make the table.

mod search;

use std::collections::{BTreeSet, HashSet};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use rayon::prelude::*;

use super::answer::{PANIC, Part};
use super::input::FunctionInput;
use super::instructor_program::{InstructorProgram, TimeLimit};
use super::judge::Judge;
use super::setup::{FunctionSetup, Setup};
use super::table::{Header, Purpose, Row, Table};
use crate::error::{Error, Result, ensure, refuse};
use crate::progress::Progress;
use crate::text::count;
use crate::value::{Value, joined};

/// What one part of one function's sweep may take. Every submission is run on it, so it is kept short.
const MOST_TIME: Duration = Duration::from_secs(3);
const MOST_TIMEOUTS: usize = 25;
const MOST_BYTES: usize = 500_000;
/// The reference's own calls are watched on this many of the smallest inputs, and on a few others.
const WATCHED: usize = 60;

pub struct Tabulated {
    pub table: Table,
    /// One for each function.
    pub seen: Vec<Seen>,
}

/// What became of one function's inputs.
#[derive(Default)]
pub struct Seen {
    /// The inputs that a reference has no answer to, each as the start of a sentence that says why.
    pub dropped: Vec<String>,
    /// How many inputs there was no time or room for.
    pub untried: usize,
    /// The lines on which the first reference throws what is graded.
    pub throwing_lines: BTreeSet<u32>,
    /// Whether every reference recurses in it.
    pub recurses: bool,
}

/// A case's input. One that the reference has no answer to is an error if it has the name of its file,
/// and is otherwise left out.
pub type CaseInput = (Option<String>, FunctionInput);

pub fn tabulate(
    setup: &Setup,
    references: &[InstructorProgram<'_>],
    judge: &Judge<'_>,
    cases: &[CaseInput],
) -> Result<Tabulated> {
    let progress = Progress::start(setup.functions.len(), "functions run on their inputs");
    let tabulate_one = |function: usize| {
        let mut own = FunctionRows {
            setup,
            references,
            judge,
            function,
            rows: Vec::new(),
            tried: HashSet::new(),
            checked: Vec::new(),
            seen: Seen::default(),
        };
        let fault = own.fill(cases)?;
        progress.advance();
        Ok((own, fault))
    };
    let all = (0..setup.functions.len()).into_par_iter().with_max_len(1).map(tabulate_one);
    let (mut header, mut rows, mut seen) = (Header::new(setup), Vec::new(), Vec::new());
    for result in all.collect::<Vec<Result<_>>>() {
        let (mut own, fault) = result?;
        let prints = own.graded_parts().contains(&Part::Printed);
        own.rows.iter_mut().filter(|_| !prints).for_each(|row| row.answer.printed.clear());
        header.fault = header.fault.or(fault);
        header.prints.push(prints);
        header.most_calls.push(own.kept().map(|row| row.calls).max().unwrap_or(0));
        header.checked.push(own.checked);
        rows.extend(own.rows.into_iter().map(Arc::new));
        seen.push(own.seen);
    }
    Ok(Tabulated { table: Table::new(header, rows), seen })
}

struct FunctionRows<'a, 'source, 'host> {
    setup: &'a Setup,
    references: &'a [InstructorProgram<'source>],
    judge: &'a Judge<'host>,
    function: usize,
    rows: Vec<Row>,
    /// The keys of the inputs that have been run.
    tried: HashSet<(usize, String)>,
    checked: Vec<Part>,
    seen: Seen,
}

impl<'a> FunctionRows<'a, '_, '_> {
    fn own(&self) -> &'a FunctionSetup {
        &self.setup.functions[self.function]
    }

    /// Gives the reason why the rows cannot be trusted, if there is one.
    fn fill(&mut self, cases: &[CaseInput]) -> Result<Option<String>> {
        let (small, is_all) = self.own().inputs.small_inputs();
        self.add(small, Purpose::Small)?;
        if !is_all {
            self.add_larger()?;
        }
        self.ensure_enough()?;
        self.checked = self.setup.checked_parts(self.function, &self.graded_parts())?;
        self.add_inner()?;
        let disagreement = self.keep_agreed()?;
        self.ensure_enough()?;
        self.add_cases(cases)?;
        ensure!(
            !self.graded_parts().is_empty(),
            "`{}` returns nothing, changes no argument and prints nothing on its inputs, so there is nothing to grade. \
             Give other ranges with --input, or name the other functions with --function",
            self.own().declared.name
        );
        Ok(self.judge.fault(&self.kept().collect_vec(), &self.checked)?.or(disagreement))
    }

    /// The rows of those that are new and have an answer, and what became of the rest.
    fn run(&mut self, arguments: Vec<Vec<Value>>, purpose: Purpose) -> Result<(Vec<Row>, Seen)> {
        let (setup, function) = (self.setup, self.function);
        let mut inputs = arguments
            .into_iter()
            .map(|arguments| FunctionInput { function, arguments })
            .collect_vec();
        // A bound such as `a.len-1` may be a number that another language's type cannot hold.
        let is_typed = |input: &FunctionInput| {
            let mut values = setup
                .interface
                .versions_of(function)
                .skip(1)
                .flat_map(|other| other.types().zip(&input.arguments));
            values.all(|(kind, value)| kind.admit(value.clone()).is_ok())
        };
        inputs.retain(|input| is_typed(input) && self.tried.insert(input.key()));
        let (mut rows, mut seen, mut timeouts, mut bytes) = (Vec::new(), Seen::default(), 0, 0);
        let numbered = inputs.iter().map(|input| (0, input));
        self.references[0].run(numbered, TimeLimit::FirstRun, MOST_TIME, |at, answered, run| {
            timeouts += usize::from(run.ending.used_up_its_time());
            match answered {
                Ok(row) => {
                    bytes += row.answer.length();
                    self.seen.throwing_lines.extend(run.ending.line());
                    rows.push(Row { purpose, ..row });
                }
                Err(why) => {
                    seen.dropped.push(format!("on `{}` {why}", setup.call(&inputs[at], 80)))
                }
            }
            if timeouts < MOST_TIMEOUTS && bytes < MOST_BYTES {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })?;
        seen.untried = inputs.len() - rows.len() - seen.dropped.len();
        Ok((rows, seen))
    }

    fn add(&mut self, arguments: Vec<Vec<Value>>, purpose: Purpose) -> Result<()> {
        let (rows, seen) = self.run(arguments, purpose)?;
        self.rows.extend(rows);
        self.seen.dropped.extend(seen.dropped);
        self.seen.untried += seen.untried;
        Ok(())
    }

    fn kept(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| row.is_graded())
    }

    fn ensure_enough(&self) -> Result<()> {
        let kept = self.kept().count();
        let all = kept + self.seen.dropped.len();
        if kept >= 100 || kept > 0 && 10 * kept >= all {
            return Ok(());
        }
        let (name, ranges) =
            (&self.own().declared.name, self.setup.ranges(self.function).join(" "));
        let Some(first) = self.seen.dropped.first() else {
            refuse!("no input of `{name}` is within all of its ranges: {ranges}")
        };
        refuse!(
            "the reference has no answer to {} of the {} that `{name}` was tried on; {first}.\nThe ranges are {ranges}. Give ranges that suit it, with --input or in gretel.toml",
            all - kept,
            count(all, "input"),
        )
    }

    /// The parts that its answers have.
    fn graded_parts(&self) -> Vec<Part> {
        let answers = || self.kept().map(|row| &row.answer);
        let others = [
            answers().any(|answer| !answer.printed.trim().is_empty()).then_some(Part::Printed),
            answers().any(|answer| answer.thrown.is_some()).then_some(Part::Thrown),
        ];
        self.own()
            .graded_values(self.kept())
            .into_iter()
            .chain(others.into_iter().flatten())
            .collect()
    }

    /// Adds the calls outside the sweep that the references make.
    fn add_inner(&mut self) -> Result<()> {
        let others = self.rows.iter().skip(WATCHED).rev().step_by(self.rows.len().div_ceil(20));
        let deepest = self.rows.iter().min_by_key(|row| row.calls.abs_diff(WATCHED as u32));
        let watched = self
            .rows
            .iter()
            .take(WATCHED)
            .chain(others)
            .chain(deepest)
            .map(|row| &row.input)
            .collect_vec();
        let (mut inner, mut all_recurse) = (Vec::new(), true);
        for reference in self.references {
            let runs = reference.record(&watched)?;
            let records = || runs.iter().filter_map(|run| run.calls.as_deref());
            all_recurse &= records().any(|calls| calls.recurses(&[]));
            let calls = records().take(WATCHED).flat_map(|calls| calls.iter().take(WATCHED));
            let inputs =
                calls.filter_map(|call| FunctionInput::of_call(call, self.setup.interface));
            let outside = inputs
                .filter(|input| input.function == self.function && !self.setup.is_in_range(input));
            inner.extend(outside.map(|input| input.arguments));
        }
        // A recursion on nodes ends on none, whatever its other arguments are.
        let without_nodes = self
            .rows
            .iter()
            .filter_map(|row| self.own().inputs.without_nodes(&row.input.arguments));
        inner.extend(without_nodes.unique_by(|arguments| joined(arguments)).take(WATCHED));
        // The search for larger inputs tries many that it does not keep.
        self.tried = self.rows.iter().map(|row| row.input.key()).collect();
        self.seen.recurses = all_recurse;
        let (rows, _) = self.run(inner, Purpose::Inner)?;
        self.rows.extend(rows);
        Ok(())
    }

    /// Runs each reference again, and drops the inputs that one has no answer to. Gives the first disagreement.
    fn keep_agreed(&mut self) -> Result<Option<String>> {
        let mut fault = None;
        for reference in self.references {
            let own = reference.cross_check(
                &self.rows.iter().collect_vec(),
                self.judge,
                &self.checked,
                TimeLimit::FirstRun,
            )?;
            for (row, own) in std::mem::take(&mut self.rows).into_iter().zip(own) {
                match own {
                    Ok(own) => self.rows.push(merged(row, own)),
                    Err(_) if row.purpose == Purpose::Inner => {}
                    Err(failure) if failure.has_answer => {
                        fault.get_or_insert(failure.words);
                        self.rows.push(row);
                    }
                    Err(failure) => self.seen.dropped.push(failure.words),
                }
            }
        }
        Ok(fault)
    }

    fn add_cases(&mut self, cases: &[CaseInput]) -> Result<()> {
        for (file, input) in cases.iter().filter(|(_, input)| input.function == self.function) {
            if self.kept().any(|row| row.input == *input) {
                continue;
            }
            match (self.case_row(input)?, file) {
                (Ok(row), _) => {
                    self.rows.retain(|row| row.input != *input);
                    self.rows.push(row);
                }
                (Err(why), Some(file)) => {
                    return Err(Error::Input(format!(
                        "{file}: {why}. Change or remove this case; nothing was written"
                    )));
                }
                (Err(_), None) => {}
            }
        }
        Ok(())
    }

    fn case_row(&self, input: &FunctionInput) -> Result<Result<Row, String>> {
        let answered = self.references[0].answers(&[input], TimeLimit::Rerun)?.pop();
        let mut row = match answered.unwrap_or(Err(String::new())) {
            Ok(row) => row,
            Err(why) => return Ok(Err(format!("the reference has no answer to it, as {why}"))),
        };
        for reference in &self.references[1..] {
            for own in
                reference.cross_check(&[&row], self.judge, &self.checked, TimeLimit::Rerun)?
            {
                match own {
                    Ok(own) => row = merged(row, own),
                    Err(failure) => return Ok(Err(failure.words)),
                }
            }
        }
        Ok(Ok(row))
    }
}

/// A row, with what another reference that agrees can add: more calls, or a type for a panic.
fn merged(mut row: Row, other: Row) -> Row {
    row.calls = row.calls.max(other.calls);
    if row.answer.thrown.as_deref() == Some(PANIC) {
        row.answer.thrown = other.answer.thrown;
    }
    row
}
