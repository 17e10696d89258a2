//! All that `assignment new` learns from the references.

mod ranges;
mod scratch;

use itertools::Itertools;
use rayon::prelude::*;

use super::answer::{PANIC, Tolerance};
use super::examine::loops_in;
use super::judge::Judge;
use super::new_cases::choose;
use super::setup::Setup;
use super::summary::Summary;
use super::table::Table;
use super::tabulate::{Tabulated, tabulate};
use crate::error::{Context, Result, ensure, refuse};
use crate::exercise::NewCase;
use crate::scan::{Outline, Source, Tokens};
use crate::text::count;
use crate::toolchain::Host;

pub struct Draft {
    /// It has the ranges, the tolerance and the rules that suit the references.
    pub setup: Setup,
    /// The text of the table's file.
    pub table: String,
    pub visible: Vec<NewCase>,
    pub hidden: Vec<NewCase>,
    /// What the instructor should know.
    pub notes: Vec<String>,
}

impl Draft {
    /// `ranges` are the instructor's own.
    pub fn of(given: &Setup, ranges: &[String], host: &Host) -> Result<Self> {
        let (mut setup, functions) = (given.clone(), 0..given.functions.len());
        // A wrong range is refused before anything is built.
        for range in ranges {
            setup.narrow(range, None).or_input(format_args!("--input {range}"))?;
        }
        let fitted;
        let mut references = given.build_references(host)?;
        let suited = functions
            .clone()
            .into_par_iter()
            .map(|function| ranges::suited(given, function, ranges, &references[0]));
        let is_single = given.references.iter().any(uses_single_precision);
        for (own, inputs) in setup.functions.iter_mut().zip(suited.collect::<Result<Vec<_>>>()?) {
            own.inputs = inputs;
            own.comparison.tolerance =
                if is_single { Tolerance(1e-4) } else { own.comparison.tolerance };
        }
        functions
            .clone()
            .try_for_each(|function| scratch::settle(&mut setup, function, ranges, &references))?;
        fitted = setup.clone();
        references.iter_mut().for_each(|reference| reference.setup = &fitted);
        let Tabulated { table, seen } =
            tabulate(&setup, &references, &Judge::new(given, host), &[])?;
        ensure_throws_are_known(&setup, &table)?;
        functions.clone().try_for_each(|function| ensure_answers_vary(&setup, &table, function))?;
        // Each function answers for its own loops, and not for those of another that it calls.
        setup.functions.iter_mut().for_each(|own| own.may_loop = true);
        let has_loop = |function| {
            given
                .references
                .iter()
                .any(|source| !loops_in(&Outline::of(source), function, &setup, &table).is_empty())
        };
        let loops = functions.clone().map(has_loop).collect_vec();
        for ((own, seen), has_loop) in setup.functions.iter_mut().zip(&seen).zip(loops) {
            (own.must_recurse, own.may_loop) = (seen.recurses, has_loop);
        }
        setup.rules = super::RULES.to_vec();

        let chosen = choose(&setup, &table, &functions.collect_vec(), &[], &[], host)?;
        let notes = Summary { setup: &setup, table: &table, seen: &seen, chosen: &chosen }.lines();
        Ok(Self {
            table: table.to_text(setup.interface),
            visible: chosen.visible,
            hidden: chosen.hidden,
            notes,
            setup,
        })
    }
}

/// A misspelt type would never be graded.
fn ensure_throws_are_known(setup: &Setup, table: &Table) -> Result<()> {
    for name in setup.functions.iter().flat_map(|own| &own.throws) {
        let is_thrown = (0..setup.functions.len())
            .any(|function| table.thrown(function).contains(name.as_str()));
        let is_named =
            setup.references.iter().any(|reference| Tokens::of(reference).contains(&[name]));
        ensure!(
            is_thrown || is_named,
            "--throws {name}: the reference never throws that. Give a class, such as IllegalArgumentException or ValueError, or `{PANIC}` for a Rust `panic!`"
        );
    }
    Ok(())
}

fn ensure_answers_vary(setup: &Setup, table: &Table, function: usize) -> Result<()> {
    let rows = table.sweep_of(function).collect_vec();
    match rows[..] {
        [first, _, ..] if rows.iter().all(|row| row.answer == first.answer) => refuse!(
            "`{}` {} on every one of its {}, so a solver that does no work would get full marks.\n\
             The ranges are {}. Give ranges in which the answer varies, with --input",
            setup.functions[function].declared.name,
            setup.answer_in_brief(first),
            count(rows.len(), "input"),
            setup.ranges(function).join(" ")
        ),
        _ => Ok(()),
    }
}

/// Whether it names `float` or `f32`, also in a number such as `0.5f`.
fn uses_single_precision(reference: &Source) -> bool {
    let tokens = Tokens::of(reference);
    (0..tokens.len()).map(|at| reference.text[tokens.span(at, at)].to_lowercase()).any(|word| {
        let is_decimal =
            word.starts_with(|ch: char| ch.is_ascii_digit()) && !word.starts_with("0x");
        reference.language.dialect().single_precision.contains(&word.as_str())
            || is_decimal && (word.ends_with('f') || word.ends_with("f32"))
    })
}
