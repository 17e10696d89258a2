//! Names what goes wrong only once an input or a number is large.

use itertools::Itertools;

use super::runner::{FunctionRunner, JudgedCall};
use super::{crash, rules};
use crate::exercise::{Diagnosis, Mistake, Verdict};
use crate::record::Ending;
use crate::scan::{Outline, Source};
use crate::text::count;
use crate::value::{Type, Value};

/// An input is large if a number or a length in it is at least this.
const LARGE: u64 = 20;
/// It takes this many smaller inputs that pass, to say that size matters.
const FEWEST_SMALLER: usize = 10;
/// An array that is too short is tried this many times as long.
const MORE_ROOM: i128 = 20;

/// Whether it panicked on an overflow, or gave the right number without its upper bits.
pub fn overflows(judged: &JudgedCall) -> bool {
    let actual = judged.actual.as_ref().and_then(|actual| actual.result.as_ref());
    match (&judged.run.ending, &judged.expected.answer.result, actual) {
        // Going below 0 is a mistake of another kind.
        (Ending::Panicked { message, .. }, ..) => {
            ["add with overflow", "multiply with overflow", "integer overflow", "long overflow"]
                .iter()
                .any(|words| message.contains(words))
        }
        (_, Some(Value::Integer(expected)), Some(Value::Integer(actual))) => {
            !judged.has_integers_of_any_size
                && expected != actual
                && *expected as i32 == *actual as i32
        }
        _ => false,
    }
}

/// For a run that [`overflows`]. `explains_all` says that the function is right wherever it does not.
pub fn overflow(
    runner: &FunctionRunner<'_, '_>,
    failure: &JudgedCall,
    explains_all: bool,
) -> Diagnosis {
    let name = &runner.declared(&failure.expected).name;
    let rest = if explains_all {
        format!(" Wherever none does, `{name}` is right.")
    } else {
        String::new()
    };
    let message = format!("A number overflows: it grows too large for its type.{rest}");
    let hint = "Use a type that can hold the largest answer, in each variable, array, cast and helper that it passes through.";
    let line = failure.run.ending.line().or_else(|| narrow_type(runner, failure));
    Diagnosis { line, ..Diagnosis::new(Mistake::IntegerOverflow, message, hint) }
}

/// The one line that names a type which is too small for the answer, other than for a parameter.
fn narrow_type(runner: &FunctionRunner<'_, '_>, failure: &JudgedCall) -> Option<u32> {
    let (outline, answer) =
        (runner.case_runner.outline(), failure.expected.answer.result.as_ref()?);
    let (tokens, is_own) =
        (&outline.tokens, rules::part(outline, failure.expected.input.function, runner.setup));
    let is_parameter = |at: usize| {
        outline
            .functions
            .iter()
            .flat_map(|each| each.parameters.iter().flatten())
            .any(|each| each.contains(&at))
    };
    let is_narrow = |&at: &usize| match Type::spelled(outline.source.language, tokens.text(at), &[])
    {
        Some(typed @ Type::Integer(_)) => {
            typed.admit(answer.clone()).is_err() && !tokens.is(at + 1, ",")
        }
        _ => false,
    };
    let places =
        (0..tokens.len()).filter(is_narrow).take(100).filter(|&at| is_own(at) && !is_parameter(at));
    places.map(|at| outline.line_of(at)).dedup().exactly_one().ok()
}

/// For a function that passes the smaller `runs`, however many those are.
pub fn fails_when_large(
    runner: &FunctionRunner<'_, '_>,
    failure: &JudgedCall,
    runs: &[JudgedCall],
) -> Option<Diagnosis> {
    let input = &failure.expected.input;
    let smaller = runs.iter().filter(|judged| judged.expected.input.size() < input.size());
    // A run that was cut short after an earlier timeout may not be a failure.
    let (passed, failed): (Vec<_>, Vec<_>) = smaller.partition(|judged| !judged.fails());
    let is_large =
        |value: &Value| value.length().map_or(value.size(), |length| length as u64) >= LARGE;
    let hint = match failure.verdict {
        _ if passed.len() < FEWEST_SMALLER
            || failed.iter().any(|judged| judged.verdict != Verdict::Timeout) =>
        {
            return None;
        }
        Verdict::Timeout => {
            "Look for work that is done more than once, or for a way to take larger steps."
        }
        _ if !input.arguments.iter().any(is_large) => return None,
        _ => "Look for an array of a fixed size, a limit of your own, or a type that is too small.",
    };
    let message = format!(
        "`{}` is right on {}, and goes wrong once the input is larger.",
        runner.declared(&failure.expected).name,
        count(passed.len(), "small input")
    );
    Some(Diagnosis::new(Mistake::FailsOnLargeInputs, message, hint))
}

/// If the run went past the end of an array whose size the source spells out: the line of that size,
/// and a copy in which it is larger. A size may be part of a type, so no variant could choose it.
pub fn with_more_room(outline: &Outline<'_>, failure: &JudgedCall) -> Option<(u32, Source)> {
    let (tokens, (_, length)) = (&outline.tokens, crash::index_and_length(failure)?);
    let length = length.filter(|&length| length > 2)?;
    let is_size = |&at: &usize| {
        let number = outline.text_of(at..at + 1).replace('_', "").parse::<i128>();
        number.is_ok_and(|number| [length, length - 1].contains(&number))
            && matches!([tokens.before(at, 1), tokens.text(at + 1)], ["[" | ";", "]"] | ["=", ";"])
    };
    let sizes = (0..tokens.len()).filter(is_size).map(|at| tokens.span(at, at)).collect_vec();
    let line = outline.source.line_at(sizes.first()?.start);
    let larger = sizes.into_iter().map(|span| (span, (length * MORE_ROOM).to_string()));
    Some((line, outline.source.edited(larger.collect())))
}

pub fn too_little_room(name: &str, line: u32) -> Diagnosis {
    let subject = format!("`{name}`");
    let hint = "It is right until the input is large. How much room does the largest input need?";
    Diagnosis { hint: hint.to_owned(), ..Diagnosis::slip(&subject, line) }
}
