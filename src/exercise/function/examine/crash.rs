//! A crash is often in a call that did no wrong, but was given an argument that it cannot work with.

use itertools::Itertools;

use super::explain::quoted_call;
use super::runaway::arguments;
use super::runner::JudgedCall;
use crate::lang::Dialect;
use crate::record::{Call, Ending};
use crate::scan::{Function, Outline};
use crate::value::Value;

/// What each language says when an index or a length is past the end.
pub const PAST_THE_END: [&str; 5] =
    ["out of bounds", "OutOfBounds", "out of range", "`None` value", "NoSuchElement"];

/// The first call that breaks the task's terms.
pub struct Culprit<'a> {
    pub call: Call<'a>,
    pub words: String,
    pub line: Option<u32>,
}

/// The index that a crash says is past the end, and the length if it gives that.
pub fn index_and_length(judged: &JudgedCall) -> Option<(i128, Option<i128>)> {
    let Ending::Panicked { message, .. } = &judged.run.ending else { return None };
    let words = message
        .lines()
        .next()
        .filter(|words| PAST_THE_END.iter().any(|sign| words.contains(sign)))?;
    let numbers =
        words.split([' ', ',']).filter_map(|word| word.parse::<i32>().ok().map(i128::from));
    match numbers.collect_vec()[..] {
        [length, index] if words.contains("the len is") => Some((index, Some(length))),
        [index, length] => Some((index, Some(length))),
        [index] => Some((index, None)),
        _ => None,
    }
}

/// For a run that crashed or filled the stack.
pub fn culprit<'a>(judged: &'a JudgedCall, outline: &Outline<'_>) -> Option<Culprit<'a>> {
    let numbers = |call: Call<'_>| {
        arguments(call).into_iter().flatten().filter_map(|value| match value {
            Value::Integer(number) => Some(number),
            _ => None,
        })
    };
    let innermost = judged.calls().unfinished()?;
    let (call, what) = match index_and_length(judged).filter(|_| judged.crashed_in().is_some()) {
        Some((index, _)) => {
            let given = innermost.stack().take_while(|&call| numbers(call).contains(&index));
            (given.last()?, format!("{index} as an argument"))
        }
        None => {
            let negative = innermost.stack().filter(|&call| numbers(call).any(|number| number < 0));
            (negative.last()?, "a negative argument".to_owned())
        }
    };
    let (caller, from) = (call.caller()?, call.line()?);
    // A recursion that goes one step too far has come past its base case.
    let stop = first_test(call, outline)
        .filter(|_| caller.has_function_of(call) && judged.crashed_in().is_some());
    let words = format!(
        "Of the calls that lead there, {} is the first with {what}. Line {from} makes it.",
        quoted_call(call)
    );
    Some(Culprit { call, words, line: stop.or(Some(from)) })
}

/// The line of the first test in the call's function, which is where a base case stands.
pub fn first_test(call: Call<'_>, outline: &Outline<'_>) -> Option<u32> {
    let mut named = outline.named(call.name()).iter().map(|&index| &outline.functions[index]);
    let function =
        named.find(|function| Some(outline.line_of(function.at)) == call.declared_on())?;
    first_test_in(function, outline)
}

pub fn first_test_in(function: &Function, outline: &Outline<'_>) -> Option<u32> {
    let is_test = |&at: &usize| matches!(outline.tokens.text(at), "if" | "match" | "switch" | "?");
    function.body.clone().find(is_test).map(|at| outline.line_of(at))
}

/// How a hidden input fails, in words that give nothing of it away.
pub fn on_hidden_input(judged: &JudgedCall, dialect: &Dialect) -> Option<String> {
    let (Ending::Panicked { message, .. }, Some(line)) =
        (&judged.run.ending, judged.run.ending.line())
    else {
        return None;
    };
    // A solver can make a message say anything, so only these fixed words are taken from it.
    let class = message.split([':', '\n']).next().unwrap_or_default();
    let class =
        class.strip_prefix("java.").and_then(|path| path.rsplit('.').next()).unwrap_or(class);
    let exception = EXCEPTIONS.iter().find(|name| **name == class);
    Some(match exception {
        Some(name) => format!("It {}s `{name}` on line {line}.", dialect.throw),
        None if message.contains("with overflow") => format!("A number overflows on line {line}."),
        None if index_and_length(judged).is_some() => {
            format!("An index is out of bounds on line {line}.")
        }
        None => format!("It fails on line {line}."),
    })
}

const EXCEPTIONS: [&str; 20] = [
    "ArithmeticException",
    "ArrayIndexOutOfBoundsException",
    "ClassCastException",
    "ConcurrentModificationException",
    "IllegalArgumentException",
    "IllegalStateException",
    "IndexOutOfBoundsException",
    "NegativeArraySizeException",
    "NoSuchElementException",
    "NullPointerException",
    "NumberFormatException",
    "StringIndexOutOfBoundsException",
    "AttributeError",
    "IndexError",
    "KeyError",
    "NameError",
    "TypeError",
    "UnboundLocalError",
    "ValueError",
    "ZeroDivisionError",
];
