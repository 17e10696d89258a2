//! Finds the arguments that a reference only works in. How it leaves those is its own affair, and a right
//! solution may well leave them otherwise.

use std::ops::ControlFlow;
use std::time::Duration;

use fastrand::Rng;
use itertools::Itertools;

use crate::contract::Parameter;
use crate::error::Result;
use crate::exercise::function::input::FunctionInput;
use crate::exercise::function::instructor_program::{InstructorProgram, TimeLimit};
use crate::exercise::function::setup::Setup;
use crate::exercise::function::table::Row;
use crate::value::{Type, Value};

const PILES: [&str; 3] = ["Stack", "Queue", "Deque"];
const SAMPLE: usize = 100;
const MOST_TIME: Duration = Duration::from_secs(1);

/// Sets the function's `scratch`, by what any of the references does. A memo also starts empty, unless one
/// of the instructor's `own` ranges says otherwise.
pub fn settle(
    setup: &mut Setup,
    function: usize,
    own: &[String],
    references: &[InstructorProgram<'_>],
) -> Result<()> {
    let declared = setup.functions[function].declared;
    let Some(result) = &declared.result else { return Ok(()) };
    let nodes = declared
        .types()
        .positions(|kind| kind.has(Type::is_nodes) && result.kind.has(Type::is_nodes))
        .collect_vec();
    let sets = declared.types().positions(|kind| matches!(kind, Type::Set(_))).collect_vec();
    // These can hardly be read without taking their items out.
    let is_pile = |each: &Parameter| PILES.iter().any(|name| each.typed.spelling.contains(name));
    let piles = declared.parameters.iter().positions(is_pile).chain(sets.clone()).collect_vec();
    let mut scratch = Vec::new();
    for reference in references.iter().filter(|_| !nodes.is_empty() || !piles.is_empty()) {
        let rows = run(
            reference,
            function,
            setup.functions[function].inputs.larger_inputs(SAMPLE, &[], &mut Rng::with_seed(0)),
        )?;
        if nodes.iter().any(|&at| goes_into_result(&rows, at)) {
            scratch.extend(&nodes);
        }
        scratch.extend(piles.iter().filter(|&&at| is_emptied(&rows, at)));
        for &at in &sets {
            if is_memo(reference, &rows, at)? {
                scratch.push(at);
                let empty = format!("{}.len=0", declared.parameters[at].name);
                [&empty]
                    .into_iter()
                    .chain(own)
                    .for_each(|range| _ = setup.narrow(range, Some(function)));
            }
        }
    }
    setup.functions[function].scratch = scratch.into_iter().sorted().dedup().collect();
    Ok(())
}

/// The rows of those that the reference answers in time.
fn run(
    reference: &InstructorProgram<'_>,
    function: usize,
    arguments: Vec<Vec<Value>>,
) -> Result<Vec<Row>> {
    let (inputs, mut rows) = (
        arguments.into_iter().map(|arguments| FunctionInput { function, arguments }).collect_vec(),
        Vec::new(),
    );
    reference.run(
        inputs.iter().map(|input| (0, input)),
        TimeLimit::FirstRun,
        MOST_TIME,
        |_, answered, _| {
            rows.extend(answered);
            ControlFlow::Continue(())
        },
    )?;
    Ok(rows)
}

/// Whether it links the argument's nodes into its result. One that cuts a list in two does not, and both
/// halves are its answer.
fn goes_into_result(rows: &[Row], at: usize) -> bool {
    let changed = rows
        .iter()
        .filter_map(|row| row.answer.result.as_ref().zip(row.answer.changed.get(&at)))
        .collect_vec();
    4 * changed.iter().filter(|(result, left)| result.includes(left)).count() > changed.len()
}

fn is_emptied(rows: &[Row], at: usize) -> bool {
    rows.iter().any(|row| row.answer.changed.contains_key(&at))
        && rows.iter().all(|row| row.answer.argument(at, &row.input).length() == Some(0))
}

/// Whether it only ever adds to the set or map, and goes by what it finds there.
fn is_memo(reference: &InstructorProgram<'_>, rows: &[Row], at: usize) -> Result<bool> {
    let growth = |row: &Row| {
        row.answer.argument(at, &row.input).length().cmp(&row.input.arguments[at].length())
    };
    if !rows.iter().map(growth).any(|growth| growth.is_gt())
        || rows.iter().map(growth).any(|growth| growth.is_lt())
    {
        return Ok(false);
    }
    let emptied = |row: &Row| {
        [&row.input.arguments[..at], &[Value::EMPTY_SET], &row.input.arguments[at + 1..]].concat()
    };
    let afresh = run(reference, rows[0].input.function, rows.iter().map(emptied).collect())?;
    let differs = |row: &Row| {
        afresh.iter().any(|other| {
            other.input.arguments == emptied(row) && other.answer.result != row.answer.result
        })
    };
    Ok(rows.iter().any(differs))
}
