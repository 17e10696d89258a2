//! Chooses the first cases of an assignment from its table, and names new cases.

use std::collections::HashSet;
use std::sync::Arc;

use super::setup::Setup;
use super::table::{Purpose, Row, Table};
use crate::exercise::NewCase;

const MOST_HIDDEN: usize = 4;
/// One visible case is taken from the small inputs between each two of these places.
const SMALL_STEPS: [usize; 9] = [0, 1, 2, 4, 7, 12, 40, 200, usize::MAX];
const LARGER_VISIBLE: usize = 2;

/// The visible cases of one function, and the hidden ones.
pub fn first_cases(setup: &Setup, table: &Table, function: usize) -> [Vec<Arc<Row>>; 2] {
    let rows = table.sweep().filter(|row| row.input.function == function);
    let (mut small, mut larger): (Vec<&Arc<Row>>, Vec<&Arc<Row>>) =
        rows.partition(|row| row.purpose == Purpose::Small);
    let declared = setup.functions[function].declared;
    let mut answers: Vec<String> = Vec::new();
    // Cases with varied answers leave little to a solver that always gives the same one.
    let mut pick = |rows: &[&Arc<Row>]| {
        let repeats = |row: &&&Arc<Row>| {
            let answer = row.answer.to_file(declared);
            answers.iter().filter(|other| **other == answer).count()
        };
        let row = Arc::clone(rows.iter().rev().min_by_key(repeats)?);
        answers.push(row.answer.to_file(declared));
        Some(row)
    };

    // A student's copy has the answers to the small inputs, so hidden cases come from the others. If
    // there are none, the largest small ones are held back.
    let wanted = MOST_HIDDEN.min((small.len() + larger.len()) / 4);
    let pool = if larger.len() >= 2 * MOST_HIDDEN {
        &larger[..]
    } else {
        &small[small.len() - small.len() / 4..]
    };
    let hidden: Vec<Arc<Row>> = parts(pool, wanted).filter_map(&mut pick).collect();
    for rows in [&mut small, &mut larger] {
        rows.retain(|row| !hidden.iter().any(|other| Arc::ptr_eq(row, other)));
    }
    let steps = SMALL_STEPS
        .windows(2)
        .map(|step| &small[step[0].min(small.len())..step[1].min(small.len())]);
    [steps.chain(parts(&larger, LARGER_VISIBLE)).filter_map(pick).collect(), hidden]
}

/// This many parts of about the same length. Some may be empty.
fn parts<T>(items: &[T], count: usize) -> impl Iterator<Item = &[T]> {
    (0..count).map(move |at| &items[items.len() * at / count..items.len() * (at + 1) / count])
}

/// One case for each different input, under a name that is not `taken`.
pub fn named(setup: &Setup, rows: &[Arc<Row>], hidden: bool, taken: &[&str]) -> Vec<NewCase> {
    let mut seen = HashSet::new();
    let mut rows = Vec::from_iter(rows.iter().filter(|row| seen.insert(row.input.key())));
    rows.sort_by_key(|row| (row.input.function, row.input.size()));
    let mut cases: Vec<NewCase> = Vec::new();
    for row in rows {
        let declared = setup.functions[row.input.function].declared;
        let mut names = (1..).map(|number: usize| {
            format!("{}{}-{number:02}", declared.name, if hidden { "-hidden" } else { "" })
        });
        let is_free = |name: &String| {
            !taken.contains(&name.as_str()) && cases.iter().all(|case| case.name != *name)
        };
        let name = names.find(is_free).unwrap_or_default();
        cases.push(NewCase {
            name,
            input: row.input.to_file(setup.interface),
            out: row.answer.to_file(declared),
        });
    }
    cases
}
