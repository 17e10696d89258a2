//! Checks that the references agree and keep the rules, and that the cases catch every mutant.

use std::sync::Arc;

use super::agreement::cross_check;
use super::examine::loops_in;
use super::instructor_program::{InstructorProgram, TimeLimit};
use super::mutants::prove;
use super::new_cases::named;
use super::setup::Setup;
use super::table::{Purpose, Row, Table};
use crate::error::Result;
use crate::exercise::{Rule, Verification};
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
    let rows = Vec::from_iter(
        table.rows().iter().map(|row| &**row).filter(|row| row.purpose != Purpose::Inner),
    );
    for reference in setup.build_references(host)? {
        let disagreement =
            cross_check(setup, &reference, &rows, TimeLimit::Rerun)?.into_iter().flatten().next();
        found.faults.extend(disagreement.map(|first| {
            format!("{}. If the reference is right, run `gretel assignment expect`", first.words)
        }));
        for function in 0..setup.functions.len() {
            found.faults.extend(broken_rules(&reference, function, setup, table, cases)?);
        }
    }
    if found.faults.is_empty() && setup.references.len() > 1 {
        found.notes.push(format!(
            "the references agree on all {}",
            crate::text::count(rows.len(), "input")
        ));
    }
    let proof = prove(setup, table, cases, host)?;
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
    function: usize,
    setup: &Setup,
    table: &Table,
    cases: &[Arc<Row>],
) -> Result<Vec<String>> {
    let (file, name) = (reference.name(), &setup.interface.functions()[function].name);
    let mut faults = Vec::new();
    if setup.rules.contains(&Rule::NoLoops) {
        let first = loops_in(reference.built.outline(), function, setup, table).into_iter().next();
        faults.extend(first.map(|error| {
            format!(
                "{file} breaks no-loops: on line {}, {}",
                error.line.unwrap_or(0),
                error.message
            )
        }));
    }
    if setup.rules.contains(&Rule::MustRecurse) && setup.functions[function].must_recurse {
        let inputs = Vec::from_iter(
            cases.iter().map(|row| &row.input).filter(|input| input.function == function),
        );
        if !reference
            .record(&inputs)?
            .iter()
            .any(|(_, run)| run.calls.as_ref().is_some_and(|calls| calls.recurses(&[])))
        {
            faults.push(format!(
                "{file} breaks must-recurse: `{name}` recurses on none of its cases"
            ));
        }
    }
    Ok(faults)
}
