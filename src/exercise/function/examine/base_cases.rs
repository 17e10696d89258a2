//! Judges a function's step apart from its base cases.
//!
//! Each call on one of the smallest inputs is given the right answer. If the function then passes
//! everything, its step is right. Other recursive calls are left to the function itself: answering those too
//! would pass `f(n) { return f(n); }`.

use std::sync::Arc;

use itertools::Itertools;

use super::crash;
use super::runner::{FunctionRunner, JudgedCall};
use crate::error::Result;
use crate::execute::CaseRunner;
use crate::exercise::examiner::Examiner;
use crate::exercise::function::table::Row;
use crate::exercise::function::wire;
use crate::exercise::repair::{Trial, try_copy};
use crate::exercise::{Diagnosis, Mistake, Verdict};
use crate::record::Mode;
use crate::value::Value;

/// The answers go with every input, so they must be short.
const MOST_WORDS: usize = 2000;

/// `root` is the function's place in the outline. `test` is given the answers, and the copy to try.
pub fn find(
    runner: &FunctionRunner<'_, '_>,
    failure: &JudgedCall,
    root: usize,
    test: impl Fn(&[u32], &CaseRunner<'_>) -> Result<Trial>,
) -> Result<Option<Diagnosis>> {
    let (mut words, mut given) = (Vec::new(), Vec::new());
    for row in rows(runner, failure.expected.input.function) {
        let own = wire::base_case(row);
        if words.len() + own.len() <= MOST_WORDS {
            words.extend(own);
            given.push(Arc::clone(row));
        }
    }
    let budget = &mut runner.case_runner.budget(1.0);
    if !runner
        .run(&given, Mode::FreshState, Some(budget), JudgedCall::fails)?
        .iter()
        .any(JudgedCall::fails)
    {
        return Ok(None);
    }
    let outline = runner.case_runner.outline();
    let (language, tokens, own) =
        (outline.source.language, &outline.tokens, &outline.functions[root]);
    let names = own
        .parameters
        .iter()
        .flatten()
        .flat_map(|each| language.parameter_names(tokens, each.clone()));
    let asking = language.asking_for_base_case(
        &names.map(|at| tokens.text(at)).collect_vec(),
        language.type_of(outline, own.at).as_deref(),
    );
    let asking = language.put_before(outline, own.body.start, &asking);
    let copy =
        outline.source.edited(vec![(outline.span_of(own.body.start..own.body.start), asking)]);
    let passes = try_copy(runner.case_runner, &copy, &|copy| test(&words, copy))? == Trial::Passes;
    Ok(passes.then(|| {
        let message = format!(
            "Only the base cases of `{}` are at fault. Once it is given the right answers for the smallest inputs, it is right on all the others.",
            own.name
        );
        let hint = "Work out by hand what the smallest inputs should give. Each needs a base case that gives that.";
        // A wrong answer is traced to the line that returns it. Any other failure has come past the base cases.
        let test = crash::first_test_in(own, outline).unwrap_or_else(|| outline.line_of(own.body.start));
        let line = (failure.verdict != Verdict::WrongOutput).then_some(test);
        Diagnosis { line, ..Diagnosis::new(Mistake::WrongBaseCase, message, hint) }
    }))
}

/// The rows that have one argument at its smallest, and those on which the reference does not recurse.
/// Either kind counts only if it is a small part of the task.
fn rows<'a>(runner: &FunctionRunner<'a, '_>, function: usize) -> Vec<&'a Arc<Row>> {
    let all = runner.table.rows().iter().filter(|row| row.input.function == function).collect_vec();
    let is_least = |value: &Value| match value {
        Value::Integer(number) => number.abs() <= 2,
        _ => value.length().is_some_and(|length| length <= 1),
    };
    let those =
        |holds: &dyn Fn(&Row) -> bool| all.iter().copied().filter(|row| holds(row)).collect_vec();
    let places = 0..runner.setup.functions[function].declared.parameters.len();
    let kinds = places.map(|at| those(&|row| is_least(&row.input.arguments[at])));
    let kinds =
        kinds.chain([those(&|row| row.calls == 1)]).filter(|kind| 3 * kind.len() <= all.len());
    let plain =
        kinds.flatten().filter(|row| row.answer.thrown.is_none() && row.answer.changed.is_empty());
    plain.unique_by(|row| Arc::as_ptr(row)).sorted_by_key(|row| row.input.size()).collect()
}
