//! Proves the cases: makes wrong solvers out of the references, and sees which the cases let through.
//!
//! A trap is a mutant that fails when it comes to one statement. If nothing catches it, no input gets there.

mod batch;
mod edits;
mod traps;

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use rayon::prelude::*;

use super::instructor_program::{FILLS_THE_STACK, InstructorProgram, TimeLimit};
use super::judge::Judge;
use super::setup::Setup;
use super::table::{Row, Table};
use crate::error::Result;
use crate::progress::Progress;
use crate::scan::{Outline, reached_from};
use crate::toolchain::{Host, Recording};
use edits::{Edit, edits};

/// The time that one program may take on one list of rows.
const MOST_TIME: Duration = Duration::from_secs(8);
/// Most mutants that pass the cases fail this early in the sweep, and are spared the rest.
const EARLY_ROWS: usize = 150;
/// A row with no more calls cannot fill the stack, however large a batch has made each frame.
const FEW_CALLS: u32 = 200;

#[derive(Default)]
pub struct Proof {
    /// How many mutants compiled.
    pub tried: usize,
    /// Those that pass every case and fail in the sweep. Each is the end of "a solver that …", with
    /// the smallest input that catches it.
    pub let_through: Vec<(String, Arc<Row>)>,
    /// The statements that no input reaches, each after its first function. Like "line 7, `return 0;`".
    pub unreached: Vec<(usize, String)>,
}

#[derive(Clone)]
enum Fate {
    /// A case catches it, or else it is too slow to tell.
    Caught,
    LetThrough(Arc<Row>),
    /// It may well be right.
    Survives,
    /// It hit a limit, perhaps only because its batch is large.
    InDoubt,
}

pub fn prove(
    setup: &Setup,
    table: &Table,
    cases: &[Arc<Row>],
    judge: &Judge<'_>,
    host: &Host,
) -> Result<Proof> {
    let sources = setup.references.iter().map(|reference| setup.bare(reference)).collect_vec();
    let outlines = sources.iter().map(Outline::of).collect_vec();
    let cases = cases.iter().sorted_by_key(|row| row.input.size()).collect_vec();
    let mut batches: Vec<(Trial<'_, '_>, Vec<Edit>)> = Vec::new();
    for outline in &outlines {
        let roots = setup.interface.in_language(outline.source.language).locate_all(outline);
        let reaches = roots.iter().map(|&root| reached_from(outline, &[root])).collect_vec();
        let mut by_functions: BTreeMap<Vec<usize>, Vec<Edit>> = BTreeMap::new();
        for edit in edits(outline, &roots).into_iter().chain(traps::traps(outline, &roots)) {
            by_functions
                .entry(reaches.iter().positions(|reaches| reaches(edit.at)).collect())
                .or_default()
                .push(edit);
        }
        for (functions, edits) in by_functions {
            let trial = || Trial {
                setup,
                table,
                judge,
                host,
                outline,
                functions: functions.clone(),
                cases: &cases,
            };
            batches.extend(batch::split(outline, edits).into_iter().map(|edits| (trial(), edits)));
        }
    }
    let progress = Progress::start(batches.len(), "sets of wrong solvers tried");
    let fates = batches.par_iter().with_max_len(1).map(|(trial, edits)| {
        trial.fates(&edits.iter().collect_vec()).inspect(|_| progress.advance())
    });
    let mut proof = Proof::default();
    for ((trial, _), fates) in batches.iter().zip(fates.collect::<Result<Vec<_>>>()?) {
        let source = trial.outline.source;
        for (edit, fate) in fates.into_iter().sorted_by_key(|(edit, _)| edit.at) {
            proof.tried += usize::from(!edit.is_trap);
            match fate {
                Fate::LetThrough(row) if !edit.is_trap => {
                    proof.let_through.push((edit.describe(source), row))
                }
                Fate::Survives if edit.is_trap => proof
                    .unreached
                    .push((trial.functions[0], edit.place(source, sources.len() > 1))),
                _ => {}
            }
        }
    }
    Ok(proof)
}

/// What is needed to try mutants of one reference.
struct Trial<'a, 'host> {
    setup: &'a Setup,
    table: &'a Table,
    judge: &'a Judge<'host>,
    host: &'a Host,
    outline: &'a Outline<'a>,
    /// The graded functions that reach the edits.
    functions: Vec<usize>,
    cases: &'a [&'a Arc<Row>],
}

impl Trial<'_, '_> {
    /// Those that do not compile are left out.
    fn fates<'e>(&self, edits: &[&'e Edit]) -> Result<Vec<(&'e Edit, Fate)>> {
        if edits.is_empty() {
            return Ok(Vec::new());
        }
        let (source, lines) = batch::combine(self.outline, edits);
        let program =
            match InstructorProgram::try_build(&source, self.setup, self.host, Recording::Off)? {
                Ok(program) => program,
                Err(_) if edits.len() == 1 => return Ok(Vec::new()),
                Err(why) => {
                    let is_blamed = |at: usize| {
                        why.errors()
                            .iter()
                            .filter_map(|error| error.line)
                            .any(|line| lines[at].contains(&line))
                    };
                    let rest = (0..edits.len())
                        .filter(|&at| !is_blamed(at))
                        .map(|at| edits[at])
                        .collect_vec();
                    let (first, second) =
                        rest.split_at(if rest.len() < edits.len() { 0 } else { rest.len() / 2 });
                    return Ok([self.fates(first)?, self.fates(second)?].concat());
                }
            };
        let mut fates = vec![Fate::Survives; edits.len()];
        for &function in &self.functions {
            let cases = self.cases.iter().copied().filter(|row| row.input.function == function);
            self.try_on(&program, &cases.collect_vec(), true, &mut fates)?;
        }
        for &function in &self.functions {
            let sweep = self.table.sweep_of(function).collect_vec();
            let (early, late) = sweep.split_at(sweep.len().min(EARLY_ROWS));
            [early, late]
                .into_iter()
                .try_for_each(|rows| self.try_on(&program, rows, false, &mut fates))?;
        }
        let settle = |(&edit, fate): (&&'e Edit, Fate)| match fate {
            Fate::InDoubt => self.fates(&[edit]),
            fate => Ok(vec![(edit, fate)]),
        };
        edits.iter().zip(fates).map(settle).flatten_ok().collect()
    }

    /// Runs each mutant that survives so far on the rows, which are of one function.
    fn try_on(
        &self,
        program: &InstructorProgram<'_>,
        rows: &[&Arc<Row>],
        are_cases: bool,
        fates: &mut [Fate],
    ) -> Result<()> {
        let Some(function) = rows.first().map(|row| row.input.function) else { return Ok(()) };
        let is_alone = fates.len() == 1;
        let failing = |row: &Arc<Row>| {
            if are_cases { Fate::Caught } else { Fate::LetThrough(Arc::clone(row)) }
        };
        let alive = fates.iter().positions(|fate| matches!(fate, Fate::Survives));
        let mut pending = alive.cartesian_product(rows.iter().copied()).collect_vec();
        let mut differing = Vec::new();
        while !pending.is_empty() {
            let (mut done, mut has_died) = (0, false);
            let inputs = pending.iter().map(|(mutant, row)| (1 + *mutant as u32, &row.input));
            let limit = if is_alone { TimeLimit::Rerun } else { TimeLimit::FirstRun };
            program.run(inputs, limit, MOST_TIME, |at, answered, run| {
                let (mutant, row) = pending[at];
                (done, has_died) = (at + 1, run.ending.is_fatal());
                match answered.map(|own| self.table.graded_part(&row.input, own.answer)) {
                    _ if !matches!(fates[mutant], Fate::Survives) => {}
                    Ok(actual) if actual == row.answer => {}
                    Ok(actual) => differing.push((mutant, row, actual)),
                    Err(why) => {
                        let may_be_the_batch = if why == FILLS_THE_STACK {
                            row.calls > FEW_CALLS
                        } else {
                            has_died && !are_cases
                        };
                        fates[mutant] = if may_be_the_batch && !is_alone {
                            Fate::InDoubt
                        } else {
                            failing(row)
                        };
                    }
                }
                if has_died { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })?;
            pending.drain(..done);
            pending.retain(|(mutant, _)| matches!(fates[*mutant], Fate::Survives));
            if let Some(&(slow, _)) = pending.first().filter(|_| !has_died) {
                fates[slow] = if is_alone { Fate::Caught } else { Fate::InDoubt };
                pending.retain(|(mutant, _)| *mutant != slow);
            }
        }
        let pairs = differing.iter().map(|(_, row, actual)| (row.as_ref(), actual)).collect_vec();
        let are_right = self.judge.are_right(
            &pairs,
            self.table.checked(function),
            self.outline.source.language,
        )?;
        // Going backwards leaves each mutant with its first wrong answer.
        for ((mutant, row, _), _) in
            differing.iter().zip(are_right).rev().filter(|(_, is_right)| !is_right)
        {
            fates[*mutant] = failing(row);
        }
        Ok(())
    }
}
