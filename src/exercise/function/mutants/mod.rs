//! Proves the cases: makes wrong solvers out of the references, and sees which the cases let through.

mod edits;

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use rayon::prelude::*;

use super::instructor_program::{InstructorProgram, TimeLimit};
use super::setup::Setup;
use super::table::{Row, Table};
use crate::error::Result;
use crate::progress::Progress;
use crate::scan::{Outline, Source};
use crate::toolchain::{Host, Recording};
use edits::{Edit, edits};

/// The time that one mutant may take on the sweep, for each function.
const MOST_TIME: Duration = Duration::from_secs(8);

pub struct Proof {
    /// How many mutants compiled.
    pub tried: usize,
    /// Those that pass every case and fail in the sweep. Each is the end of "a solver that …", with
    /// the smallest input that catches it.
    pub let_through: Vec<(String, Arc<Row>)>,
}

enum Fate {
    DoesNotCompile,
    /// A case catches it, or else nothing does and it may well be right.
    CaughtOrRight,
    LetThrough(Arc<Row>),
}

pub fn prove(setup: &Setup, table: &Table, cases: &[Arc<Row>], host: &Host) -> Result<Proof> {
    let edits_of = |source: &Source| {
        let outline = Outline::of(source);
        edits(&outline, &setup.interface.in_language(source.language).locate_all(&outline))
    };
    let mutants: Vec<(&Source, Edit)> = setup
        .references
        .iter()
        .flat_map(|source| edits_of(source).into_iter().map(move |edit| (source, edit)))
        .collect();
    let (mut cases, sweep) = (Vec::from_iter(cases), Vec::from_iter(table.sweep()));
    cases.sort_by_key(|row| row.input.size());
    let progress = Progress::start(mutants.len(), "wrong solvers tried");
    let try_one = |(source, edit): &(&Source, Edit)| {
        let mutant = edit.apply(source);
        let fate = match InstructorProgram::try_build(&mutant, setup, host, Recording::Off)? {
            Err(_) => Fate::DoesNotCompile,
            Ok(mutant) if first_failure(&mutant, &cases, setup, table)?.is_some() => {
                Fate::CaughtOrRight
            }
            Ok(mutant) => first_failure(&mutant, &sweep, setup, table)?
                .map_or(Fate::CaughtOrRight, Fate::LetThrough),
        };
        progress.advance();
        Ok(fate)
    };
    let fates: Vec<Fate> =
        mutants.par_iter().with_max_len(1).map(try_one).collect::<Result<_>>()?;
    let tried = fates.iter().filter(|fate| !matches!(fate, Fate::DoesNotCompile)).count();
    let let_through = mutants.iter().zip(fates).filter_map(|((source, edit), fate)| match fate {
        Fate::LetThrough(row) => Some((edit.describe(source), row)),
        Fate::DoesNotCompile | Fate::CaughtOrRight => None,
    });
    Ok(Proof { tried, let_through: let_through.collect() })
}

fn first_failure(
    mutant: &InstructorProgram<'_>,
    rows: &[&Arc<Row>],
    setup: &Setup,
    table: &Table,
) -> Result<Option<Arc<Row>>> {
    let (inputs, mut failure) = (Vec::from_iter(rows.iter().map(|row| &row.input)), None);
    mutant.run(
        &inputs,
        TimeLimit::Rerun,
        MOST_TIME * setup.functions.len() as u32,
        |at, answered, _| {
            let Row { input, answer: expected, .. } = &**rows[at];
            let is_right = answered.is_ok_and(|actual| {
                setup
                    .of(input)
                    .comparison
                    .differences(input, expected, &table.graded_part(input, actual))
                    .is_empty()
            });
            if is_right {
                return ControlFlow::Continue(());
            }
            failure = Some(Arc::clone(rows[at]));
            ControlFlow::Break(())
        },
    )?;
    Ok(failure)
}
