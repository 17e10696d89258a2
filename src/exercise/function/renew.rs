//! `assignment expect`: runs the references again, and replaces the generated cases that no longer fit.

use std::sync::Arc;

use itertools::Itertools;

use super::input::FunctionInput;
use super::judge::Judge;
use super::new_cases::choose;
use super::setup::Setup;
use super::summary::Summary;
use super::table::{Header, Purpose, Table};
use super::tabulate::{Tabulated, tabulate};
use crate::error::Result;
use crate::exercise::{Generated, Renewal, Renewing};

/// Gives the new table too. `own` are the inputs of the instructor's cases, each with the name of its file.
pub fn renew(
    setup: &Setup,
    own: &[(String, FunctionInput)],
    renewing: &Renewing<'_>,
) -> Result<(Table, Renewal)> {
    let read =
        |case: &'_ Generated| FunctionInput::read(&case.input, &case.name, setup.interface).ok();
    let generated = renewing.generated.iter().map(|case| (case, read(case))).collect_vec();
    let in_range = generated
        .iter()
        .filter_map(|(_, input)| input.clone().filter(|input| setup.is_in_range(input)));
    let inputs = own.iter().map(|(file, input)| (Some(file.clone()), input.clone()));
    let inputs = inputs.chain(in_range.map(|input| (None, input))).collect_vec();
    let host = setup.host()?;
    let Tabulated { table, seen } =
        tabulate(setup, &setup.build_references(&host)?, &Judge::new(setup, &host), &inputs)?;

    let row_of = |input: &FunctionInput| table.get(input).filter(|row| row.is_graded());
    let fits = |input: &Option<FunctionInput>| {
        input.as_ref().is_some_and(|input| setup.is_in_range(input) && row_of(input).is_some())
    };
    let is_stale = |&function: &usize| {
        let mut cases = generated
            .iter()
            .map(|(_, input)| input)
            .filter(|input| input.as_ref().is_some_and(|input| input.function == function))
            .peekable();
        // After a signature has changed, its cases cannot be read at all.
        let has_lost_all =
            cases.peek().is_none() && generated.iter().any(|(_, input)| input.is_none());
        renewing.replaces_all || has_lost_all || !cases.all(fits)
    };
    let stale = (0..setup.functions.len()).filter(is_stale).collect_vec();
    let (kept, removed): (Vec<_>, Vec<_>) = generated.iter().partition(|(case, input)| {
        fits(input)
            && (case.has_weight
                || input.as_ref().is_some_and(|input| !stale.contains(&input.function)))
    });
    let inputs = own.iter().map(|(_, input)| input).chain(kept.iter().flat_map(|(_, input)| input));
    let rows = inputs.filter_map(row_of).cloned().collect_vec();
    let taken = renewing
        .taken
        .iter()
        .copied()
        .chain(kept.iter().map(|(case, _)| case.name.as_str()))
        .collect_vec();
    let chosen = choose(setup, &table, &stale, &rows, &taken, &host)?;

    let mut notes = Summary { setup, table: &table, seen: &seen, chosen: &chosen }.lines();
    let misfit = generated.iter().find(|(_, input)| !fits(input));
    notes.extend(misfit.filter(|_| !renewing.replaces_all).map(|(case, _)| {
        format!(
            "The generated case {} no longer fits the ranges or the reference, \
             so its function's generated cases are chosen anew.",
            case.name
        )
    }));
    notes.extend(own.iter().filter(|(_, input)| !setup.is_in_range(input)).map(|(file, _)| {
        format!("note: your own case {file} lies outside the ranges, which students are told.")
    }));
    let is_used = |row: &&Arc<_>| rows.iter().any(|case| Arc::ptr_eq(case, row));
    let used = table.rows().iter().filter(|row| row.purpose != Purpose::Case || is_used(row));
    let removed = removed.into_iter().map(|(case, _)| case.name.clone()).collect();
    Ok((
        Table::new(table.header.clone(), used.cloned().collect()),
        Renewal { notes, removed, visible: chosen.visible, hidden: chosen.hidden },
    ))
}

/// For a folder that has no list of its generated cases: whether a case, by its name and its text,
/// is as gretel would have made it from this table.
pub fn generated_from(table: &str) -> Option<impl Fn(&str, &str) -> bool + use<>> {
    let header = Header::read(table).ok()?;
    let interface = Setup::new("", "", &header.stubs, &header.given, &[]).ok()?.interface;
    let table = Table::read(header, table, interface).ok()?;
    Some(move |name: &str, text: &str| {
        FunctionInput::read(text, name, interface).is_ok_and(|input| {
            let rest =
                name.strip_prefix(&interface.functions()[input.function].name).unwrap_or_default();
            let number = rest.trim_start_matches("-hidden").strip_prefix('-').unwrap_or_default();
            let is_swept = table
                .get(&input)
                .is_some_and(|row| matches!(row.purpose, Purpose::Small | Purpose::Larger));
            number.len() == 2
                && number.parse::<u8>().is_ok()
                && is_swept
                && input.to_file(interface).lines().eq(text.lines())
        })
    })
}
