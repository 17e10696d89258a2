//! Finds the call that is wrong although every call that it made was right.

use std::collections::HashMap;
use std::sync::Arc;

use super::explain::{brief, quoted_call};
use super::runner::{FunctionRunner, JudgedCall};
use crate::error::Result;
use crate::exercise::examiner::Examiner;
use crate::exercise::function::Mark;
use crate::exercise::function::answer::Part;
use crate::exercise::function::input::FunctionInput;
use crate::exercise::function::table::Row;
use crate::record::{Call, Mode};
use crate::scan::{Source, reached_from};
use crate::value::Reader;

/// Each level may take two more processes.
const MOST_LEVELS: usize = 40;
const MOST_CHECKED: usize = 40;
const ALL_RIGHT: &str = "Every recursive call that it makes is right, so look";

pub struct Cause {
    /// The calls that were checked, by their numbers.
    pub marks: HashMap<usize, Mark>,
    /// A sentence that names the call, unless it is the grader's own.
    pub words: Option<String>,
    /// A sentence that says what to look at there.
    pub advice: Option<String>,
    pub line: Option<u32>,
}

#[derive(Clone)]
enum Checked {
    Right,
    /// With the rest of a sentence that says how.
    Wrong(String),
    Unknown,
}

/// `root` is the grader's call in a run that finished with a wrong answer.
pub fn find(runner: &FunctionRunner<'_, '_>, judged: &JudgedCall, root: Call<'_>) -> Result<Cause> {
    let (mut marks, mut words) = (HashMap::new(), None);
    let (mut cause, mut inner) = (root, Vec::new());
    for _ in 0..MOST_LEVELS {
        let calls = graded_calls_of(cause, runner);
        inner = calls.iter().copied().zip(check(runner, judged, &calls)?).collect();
        marks.insert(cause.number, Mark::Wrong);
        marks.extend(inner.iter().filter_map(|(call, checked)| match checked {
            Checked::Right => Some((call.number, Mark::Right)),
            Checked::Wrong(_) => Some((call.number, Mark::Wrong)),
            Checked::Unknown => None,
        }));
        let wrong = inner.iter().find_map(|(call, checked)| {
            if let Checked::Wrong(how) = checked { Some((*call, how)) } else { None }
        });
        let Some((call, how)) = wrong else { break };
        (cause, words) =
            (call, Some(format!("It goes wrong in the call {}, which {how}", quoted_call(call))));
    }

    let source = runner.case_runner.outline().source;
    let mut line = line_of(cause, source);
    let subject = if cause.number == root.number { "It" } else { "That call" };
    let unknown =
        inner.iter().find(|(_, checked)| !matches!(checked, Checked::Right)).map(|(call, _)| *call);
    let helpers = Vec::from_iter(
        cause.callees().filter(|call| inner.iter().all(|(graded, _)| graded.number != call.number)),
    );
    let origin = origin_of_value(cause);
    // A call that has not returned may have made more calls than were recorded.
    let has_reached_bottom = inner.iter().all(|(call, _)| call.number != cause.number);
    let is_whole = has_reached_bottom && (cause.value().is_some() || judged.calls().is_complete());
    let is_certain = is_whole && unknown.is_none() && helpers.is_empty();
    let advice = match (unknown, helpers.first()) {
        _ if !is_whole => None,
        (Some(call), _) => Some(format!("{subject} makes no call that is known to be wrong, but gretel cannot check {}.", with_value(call))),
        (None, None) if inner.is_empty() => has_base_case(runner, judged)
            .then(|| format!("{subject} makes no recursive call, so either it needs one, or its base case is wrong.")),
        (None, None) => Some(format!("{ALL_RIGHT} at which calls it makes, and at what it does with them.")),
        (None, Some(&helper)) if !inner.is_empty() => Some(format!("{ALL_RIGHT} at its own lines, and at its helpers, such as {}.", with_value(helper))),
        (None, Some(_)) if origin.number != cause.number => {
            line = line_of(origin, source);
            Some(format!("Within it, {} returns the same value.", quoted_call(origin)))
        }
        (None, Some(&helper)) => {
            if helpers.len() == 1 && cause.value() == Some("") {
                line = line_of(helper, source);
            }
            Some(format!("{subject} relies on {}, which gretel cannot check.", with_value(helper)))
        }
    };
    marks.insert(cause.number, if is_certain { Mark::Cause } else { Mark::Wrong });
    Ok(Cause { marks, words, advice, line })
}

/// Whether it helps to speak of base cases. It does not if all that is wrong is a needless change to an argument.
fn has_base_case(runner: &FunctionRunner<'_, '_>, judged: &JudgedCall) -> bool {
    let Row { input, answer, .. } = &*judged.expected;
    let is_needless_change =
        |part: &Part| matches!(part, Part::Argument(at) if !answer.changed.contains_key(at));
    runner.setup.of(input).must_recurse && !judged.differences.iter().all(is_needless_change)
}

/// The line that returned. For a function that just came to its end, the one that declares it.
pub fn line_of(call: Call<'_>, source: &Source) -> Option<u32> {
    let has_returned = |&line: &u32| {
        call.value() != Some("")
            || source.span_of_line(line).is_some_and(|span| source.text[span].contains("return"))
    };
    call.return_line().filter(has_returned).or(call.declared_on())
}

/// The one line on which the function prints, if it prints the right number of lines, but wrong ones.
pub fn line_that_misprints(runner: &FunctionRunner<'_, '_>, judged: &JudgedCall) -> Option<u32> {
    let (outline, Row { input, answer, .. }) = (runner.case_runner.outline(), &*judged.expected);
    let [expected, actual] = runner
        .setup
        .of(input)
        .comparison
        .printed_lines(&answer.printed, &judged.actual.as_ref()?.printed);
    if !judged.differences.contains(&Part::Printed) || actual.len() != expected.len() {
        return None;
    }
    let root = runner.wire.declarations.locate(input.function, outline)?;
    let (tokens, is_reached) = (&outline.tokens, reached_from(outline, &[root]));
    let prints = (0..tokens.len()).filter(|&at| {
        matches!(tokens.text(at), "print" | "println" | "printf" | "write" | "writeln")
            && !matches!(tokens.before(at, 2), "err" | "stderr")
            && is_reached(at)
    });
    match Vec::from_iter(prints)[..] {
        [only] => Some(outline.line_of(only)),
        _ => None,
    }
}

fn with_value(call: Call<'_>) -> String {
    match (call.shown_value().filter(|value| !value.is_empty()), call.return_line()) {
        (Some(value), Some(line)) => {
            format!("{} giving {} from line {line}", quoted_call(call), brief(&value))
        }
        _ => quoted_call(call),
    }
}

/// The innermost call whose value is passed up unchanged.
fn origin_of_value(call: Call<'_>) -> Call<'_> {
    let passed_up = |outer: &Call<'_>| {
        outer.value().is_some_and(|value| !value.is_empty() && !value.contains('…'))
    };
    let inward = std::iter::successors(Some(call), |outer| {
        outer.callees().last().filter(|inner| passed_up(outer) && inner.value() == outer.value())
    });
    inward.last().unwrap_or(call)
}

/// The calls of graded functions that it makes, itself or through helpers.
fn graded_calls_of<'a>(call: Call<'a>, runner: &FunctionRunner<'_, '_>) -> Vec<Call<'a>> {
    let outline = runner.case_runner.outline();
    let declared = runner
        .wire
        .declarations
        .locate_all(outline)
        .into_iter()
        .map(|index| &outline.functions[index]);
    let places = Vec::from_iter(
        declared.map(|function| (function.name.as_str(), outline.line_of(function.at))),
    );
    // An overload has the same name, but another line.
    let is_graded = |inner: Call<'_>| {
        inner.has_function_of(call)
            || places
                .iter()
                .any(|&(name, line)| inner.name() == name && inner.declared_on() == Some(line))
    };
    let mut within: Option<usize> = None;
    let outermost = call.descendants().filter(|&inner| {
        within = within.filter(|&depth| depth < inner.depth());
        let is_outermost = within.is_none() && is_graded(inner);
        within = within.or(is_outermost.then_some(inner.depth()));
        is_outermost
    });
    outermost.collect()
}

/// A result is checked as it was recorded. Prints and changed arguments are not recorded for each
/// call, so for those the call is run again on its own.
fn check(
    runner: &FunctionRunner<'_, '_>,
    judged: &JudgedCall,
    calls: &[Call<'_>],
) -> Result<Vec<Checked>> {
    let inputs = calls.iter().take(MOST_CHECKED).enumerate().filter_map(|(at, &call)| {
        Some((at, FunctionInput::of_call(call, runner.setup.interface)?))
    });
    let (places, inputs): (Vec<usize>, Vec<FunctionInput>) = inputs.unzip();
    let rows = runner.oracle.rows(&inputs)?;
    // Outside the ranges, a right solution may differ from the reference. The table has the calls out
    // there that the reference itself relies on.
    let is_free = |(_, input): &(&usize, &FunctionInput)| {
        !runner.setup.is_in_range(input) && runner.table.get(input).is_none()
    };
    let free = Vec::from_iter(places.iter().zip(&inputs).filter(is_free).map(|(&at, _)| at));
    let mut checked = vec![Checked::Unknown; calls.len()];
    let mut again: Vec<(usize, Arc<Row>)> = Vec::new();
    for (at, row) in places.into_iter().zip(rows).filter_map(|(at, row)| Some((at, row?))) {
        let recorded = calls[at]
            .value()
            .filter(|_| judged.differences == [Part::Result] && runner.checked(&row).is_empty())
            .and_then(|text| Reader::whole_value(text).ok());
        match (&row.answer.result, recorded) {
            (Some(expected), Some(actual))
                if runner.setup.of(&row.input).comparison.is_same_result(expected, &actual) =>
            {
                checked[at] = Checked::Right
            }
            (Some(expected), Some(actual)) => {
                checked[at] = Checked::Wrong(runner.wrong_result(Some(expected), Some(&actual)))
            }
            _ if row.input.function == judged.expected.input.function => again.push((at, row)),
            _ => {}
        }
    }
    let (places, rows): (Vec<usize>, Vec<Arc<Row>>) = again.into_iter().unzip();
    let runs =
        runner
            .run(&rows, Mode::FreshState, Some(&mut runner.case_runner.budget(1.0)), |_| false)?;
    // It did finish within the run that is being explained, so any other ending says nothing.
    for (at, alone) in places.into_iter().zip(runs).filter(|(_, alone)| alone.actual.is_some()) {
        checked[at] = if alone.fails() {
            Checked::Wrong(runner.what_it_does(&alone))
        } else {
            Checked::Right
        };
    }
    for at in free {
        if matches!(checked[at], Checked::Wrong(_)) {
            checked[at] = Checked::Unknown;
        }
    }
    Ok(checked)
}
