//! Checks that the references agree and keep the rules, and that the cases catch every mutant.

use std::sync::Arc;

use super::examine::{forbidden_in, loops_in};
use super::instructor_program::{InstructorProgram, TimeLimit};
use super::judge::Judge;
use super::mutants::prove;
use super::new_cases::named;
use super::setup::Setup;
use super::table::{Row, Table};
use crate::error::Result;
use crate::exercise::{Rule, Verification};
use crate::scan::Outline;
use crate::toolchain::Host;

/// The table must be up to date. `taken` are the names of the cases.
pub fn verify(
    setup: &Setup,
    table: &Table,
    cases: &[Arc<Row>],
    taken: &[&str],
    host: &Host,
) -> Result<Verification> {
    let mut found = Verification::default();
    let (judge, mut inputs) = (Judge::new(setup, host), 0);
    let references = setup.build_references(host)?;
    for function in 0..setup.functions.len() {
        let rows = Vec::from_iter(table.graded_rows(function).map(Arc::as_ref));
        inputs += rows.len();
        for (reference, source) in references.iter().zip(&setup.references) {
            let checked =
                reference.cross_check(&rows, &judge, table.checked(function), TimeLimit::Rerun)?;
            found.faults.extend(checked.into_iter().find_map(Result::err).map(|first| {
                format!(
                    "{}. If the reference is right, run `gretel assignment expect`",
                    first.words
                )
            }));
            let bare = setup.bare(source);
            found.faults.extend(broken_rules(
                reference,
                &Outline::of(&bare),
                function,
                setup,
                table,
                cases,
            )?);
        }
    }
    if found.faults.is_empty() && setup.references.len() > 1 {
        found
            .notes
            .push(format!("the references agree on all {}", crate::text::count(inputs, "input")));
    }
    let proof = prove(setup, table, cases, &judge, host)?;
    found
        .notes
        .extend(proof.unreached.iter().map(|(_, place)| format!("no input reaches {place}")));
    found.mutants = proof.tried;
    found.let_through.extend(proof.let_through.iter().map(|(words, row)| {
        let call = setup.call(&row.input, 300);
        format!("the cases let through a solver that {words}. This input would catch it: {call}")
    }));
    let catching = Vec::from_iter(proof.let_through.into_iter().map(|(_, row)| row));
    found.missing_cases = named(setup, &catching, false, taken);
    Ok(found)
}

/// A rule that the reference breaks would cost a right solution points.
fn broken_rules(
    reference: &InstructorProgram<'_>,
    bare: &Outline<'_>,
    function: usize,
    setup: &Setup,
    table: &Table,
    cases: &[Arc<Row>],
) -> Result<Vec<String>> {
    let (file, name) = (reference.name(), &setup.interface.functions()[function].name);
    let mut faults = Vec::new();
    let loops = loops_in(bare, function, setup, table)
        .into_iter()
        .find(|_| !setup.functions[function].may_loop);
    let words = forbidden_in(bare, function, setup).into_iter().next();
    for (rule, first) in [(Rule::NoLoops, loops), (Rule::ForbiddenWords, words)] {
        faults.extend(first.filter(|_| setup.rules.contains(&rule)).map(|error| {
            format!("{file} breaks {rule}: on line {}, {}", error.line.unwrap_or(0), error.message)
        }));
    }
    if setup.rules.contains(&Rule::MustRecurse) && setup.functions[function].must_recurse {
        let inputs = Vec::from_iter(
            cases.iter().map(|row| &row.input).filter(|input| input.function == function),
        );
        if !reference
            .record(&inputs)?
            .iter()
            .any(|run| run.calls.as_ref().is_some_and(|calls| calls.recurses(&[])))
        {
            faults.push(format!(
                "{file} breaks must-recurse: `{name}` recurses on none of its cases"
            ));
        }
    }
    Ok(faults)
}
