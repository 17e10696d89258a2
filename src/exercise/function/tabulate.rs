//! Runs the references on the sweep's inputs, to make the table.

use std::collections::{BTreeMap, HashSet};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use super::agreement::cross_check;
use super::input::FunctionInput;
use super::inputs::{larger_inputs, small_inputs};
use super::instructor_program::{InstructorProgram, TimeLimit};
use super::setup::Setup;
use super::table::{Header, Purpose, Row, Table};
use crate::error::{Error, Result, refuse};
use crate::progress::Progress;
use crate::text::count;
use crate::value::Value;

/// What one part of one function's sweep may take. Every submission is run on it, so it is kept short.
const MOST_TIME: Duration = Duration::from_secs(3);
const MOST_TIMEOUTS: usize = 25;
const MOST_BYTES: usize = 500_000;
/// How many larger inputs are drawn.
const LARGER: usize = 400;
/// The reference's own calls are watched on this many of the smallest inputs, and on a few others.
const WATCHED: usize = 60;

pub struct Tabulated {
    pub table: Table,
    /// What became of each function's inputs.
    pub notes: Vec<String>,
    /// For each function, whether every reference recurses in it.
    pub recurses: Vec<bool>,
}

/// `cases` are the inputs of the assignment's cases, each with the name of its file.
pub fn tabulate(
    setup: &Setup,
    references: &[InstructorProgram<'_>],
    cases: &[(String, FunctionInput)],
) -> Result<Tabulated> {
    let functions = setup.interface.functions();
    let progress = Progress::start(functions.len(), "functions run on their inputs");
    let (mut rows, mut notes, mut recurses, mut prints, mut fault) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new(), None);
    for function in 0..functions.len() {
        let mut draft = FunctionRows {
            setup,
            references,
            function,
            rows: Vec::new(),
            seen: HashSet::new(),
            dropped: Vec::new(),
            untried: 0,
        };
        draft.add_sweep()?;
        draft.ensure_enough()?;
        recurses.push(draft.add_inner()?);
        fault = fault.or(draft.keep_agreed()?);
        draft.ensure_enough()?;
        notes.push(draft.note());
        draft.add_cases(cases)?;
        prints.push(draft.settle_printing()?);
        rows.extend(draft.rows.into_iter().map(Arc::new));
        progress.advance();
    }
    let mut header = Header::new(setup.digests(), setup.interface, prints);
    header.fault = fault;
    Ok(Tabulated { table: Table::new(header, rows), notes, recurses })
}

struct FunctionRows<'a, 'source> {
    setup: &'a Setup,
    references: &'a [InstructorProgram<'source>],
    function: usize,
    rows: Vec<Row>,
    seen: HashSet<(usize, String)>,
    /// The inputs that a reference has no answer to, each as the start of a sentence that says why.
    dropped: Vec<String>,
    /// How many inputs there was no time or room for.
    untried: usize,
}

impl FunctionRows<'_, '_> {
    fn name(&self) -> &str {
        &self.setup.interface.functions()[self.function].name
    }

    fn call(&self, input: &FunctionInput) -> String {
        self.setup.call(input, 80)
    }

    fn add_sweep(&mut self) -> Result<()> {
        let domains = &self.setup.functions[self.function].inputs;
        let (small, is_all) = small_inputs(domains);
        self.add(small, Purpose::Small)?;
        if is_all {
            return Ok(());
        }
        let (first, seed) = (self.rows.len(), u64::from(self.setup.seed));
        self.add(larger_inputs(domains, LARGER, seed), Purpose::Larger)?;

        // Chance seldom gives a palindrome, or a flood that spreads. So if most of those inputs have
        // one answer, or none, many more are tried, and the ones with other answers are kept.
        let declared = self.setup.functions[self.function].declared;
        let mut counts: BTreeMap<String, usize> = BTreeMap::new();
        self.rows[first..]
            .iter()
            .for_each(|row| *counts.entry(row.answer.to_file(declared)).or_default() += 1);
        let (commonest, times) =
            counts.into_iter().max_by_key(|&(_, times)| times).unwrap_or_default();
        if self.untried == 0 && self.rows.len() - first - times < LARGER / 4 {
            let before = self.rows.len();
            self.add(larger_inputs(domains, 6 * LARGER, !seed), Purpose::Larger)?;
            self.untried = 0;
            let others = self
                .rows
                .split_off(before)
                .into_iter()
                .filter(|row| row.answer.to_file(declared) != commonest);
            self.rows.extend(others.take(LARGER));
            self.rows[first..].sort_by_key(|row| row.input.size());
        }
        Ok(())
    }

    fn add(&mut self, arguments: Vec<Vec<Value>>, purpose: Purpose) -> Result<()> {
        let function = self.function;
        let mut inputs = Vec::from_iter(
            arguments.into_iter().map(|arguments| FunctionInput { function, arguments }),
        );
        inputs.retain(|input| self.seen.insert(input.key()));
        let (mut tried, mut timeouts, mut bytes) = (0, 0, 0);
        let (references, declared) = (self.references, self.setup.functions[function].declared);
        references[0].run(
            &Vec::from_iter(&inputs),
            TimeLimit::FirstRun,
            MOST_TIME,
            |at, answered, ending| {
                tried += 1;
                timeouts += usize::from(ending.used_up_its_time());
                match answered {
                    Ok(answer) => {
                        bytes += answer.to_file(declared).len();
                        self.rows.push(Row { purpose, input: inputs[at].clone(), answer });
                    }
                    Err(_) if purpose == Purpose::Inner => {}
                    Err(why) => self.dropped.push(format!("on `{}` {why}", self.call(&inputs[at]))),
                }
                if timeouts < MOST_TIMEOUTS && bytes < MOST_BYTES {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            },
        )?;
        self.untried += if purpose == Purpose::Inner { 0 } else { inputs.len() - tried };
        Ok(())
    }

    fn kept(&self) -> usize {
        self.rows.iter().filter(|row| row.purpose != Purpose::Inner).count()
    }

    fn ensure_enough(&self) -> Result<()> {
        let (kept, all) = (self.kept(), self.kept() + self.dropped.len());
        if kept >= 100 || kept > 0 && 10 * kept >= all {
            return Ok(());
        }
        Err(Error::Input(format!(
            "the reference has no answer to {} of the {} that `{}` was tried on{}.\nThe ranges are {}. Give ranges that suit it, with --input or in gretel.toml",
            all - kept,
            count(all, "input"),
            self.name(),
            self.dropped.first().map(|first| format!("; {first}")).unwrap_or_default(),
            self.setup.ranges(self.function).join(" ")
        )))
    }

    /// Adds the calls outside the ranges that the reference makes. Says whether every reference recurses.
    fn add_inner(&mut self) -> Result<bool> {
        let others = self.rows.iter().skip(WATCHED).rev().step_by(self.rows.len().div_ceil(20));
        let watched =
            Vec::from_iter(self.rows.iter().take(WATCHED).chain(others).map(|row| &row.input));
        let (mut inner, mut all_recurse) = (Vec::new(), true);
        for reference in self.references {
            let runs = reference.record(&watched)?;
            let records = || runs.iter().filter_map(|(_, run)| run.calls.as_deref());
            all_recurse &= records().any(|calls| calls.recurses(&[]));
            let calls = records().take(WATCHED).flat_map(|calls| calls.iter().take(WATCHED));
            let inputs =
                calls.filter_map(|call| FunctionInput::of_call(call, self.setup.interface));
            inner.extend(
                inputs
                    .filter(|input| {
                        input.function == self.function && !self.setup.is_in_range(input)
                    })
                    .map(|input| input.arguments),
            );
        }
        self.add(inner, Purpose::Inner).map(|()| all_recurse)
    }

    /// Runs each reference again, and drops the inputs that one has no answer to. Gives the first disagreement.
    fn keep_agreed(&mut self) -> Result<Option<String>> {
        let mut fault = None;
        for reference in self.references {
            let checked = cross_check(
                self.setup,
                reference,
                &Vec::from_iter(&self.rows),
                TimeLimit::FirstRun,
            )?;
            for (row, failure) in std::mem::take(&mut self.rows).into_iter().zip(checked) {
                match failure {
                    None => self.rows.push(row),
                    Some(_) if row.purpose == Purpose::Inner => {}
                    Some(failure) if failure.has_answer => {
                        fault.get_or_insert(failure.words);
                        self.rows.push(row);
                    }
                    Some(failure) => self.dropped.push(failure.words),
                }
            }
        }
        Ok(fault)
    }

    fn note(&self) -> String {
        let mut note = format!(
            "`{}`: {}, from {}.",
            self.name(),
            count(self.kept(), "input"),
            self.setup.ranges(self.function).join(" ")
        )
        .replace(", from .", ".");
        if let Some(first) = self.dropped.first() {
            note += &format!(
                "\n  Dropped {} that the reference has no answer to. For example, {first}.",
                count(self.dropped.len(), "input")
            );
        }
        if self.untried > 0 {
            note += &format!(
                "\n  Left out {}, as the reference is slow or its answers long. Narrower ranges would be covered better.",
                count(self.untried, "more input")
            );
        }
        note
    }

    fn add_cases(&mut self, cases: &[(String, FunctionInput)]) -> Result<()> {
        for (file, input) in cases.iter().filter(|(_, input)| input.function == self.function) {
            if self.rows.iter().any(|row| row.input == *input && row.purpose != Purpose::Inner) {
                continue;
            }
            let refuse = |why: &str| {
                Error::Input(format!(
                    "{file}: {why}. Change or remove this case; nothing was written"
                ))
            };
            let answered = self.references[0]
                .answers(&[input], TimeLimit::Rerun)?
                .pop()
                .unwrap_or(Err(String::new()));
            let answer = answered
                .map_err(|why| refuse(&format!("the reference has no answer to it, as {why}")))?;
            let row = Row { purpose: Purpose::Case, input: input.clone(), answer };
            for reference in &self.references[1..] {
                if let Some(failure) =
                    cross_check(self.setup, reference, &[&row], TimeLimit::Rerun)?.pop().flatten()
                {
                    return Err(refuse(&failure.words));
                }
            }
            self.rows.retain(|row| row.input != *input);
            self.rows.push(row);
        }
        Ok(())
    }

    /// Says whether printing is part of the task. It is an error if nothing is.
    fn settle_printing(&mut self) -> Result<bool> {
        let own =
            || self.rows.iter().filter(|row| row.purpose != Purpose::Inner).map(|row| &row.answer);
        let prints = own().any(|answer| !answer.printed.trim().is_empty());
        if !prints
            && own().all(|answer| {
                answer.result.is_none()
                    && (answer.changed.is_empty()
                        || !self.setup.functions[self.function].comparison.arguments)
            })
        {
            refuse!(
                "`{}` returns nothing, changes no argument and prints nothing on its inputs, so there is nothing to grade. \
                 Give other ranges with --input, or name the other functions with --function",
                self.name()
            );
        }
        self.rows.iter_mut().filter(|_| !prints).for_each(|row| row.answer.printed.clear());
        Ok(prints)
    }
}
