//! Names what the calls prove about a recursion that does not end, or not in time.

use std::collections::HashMap;

use itertools::Itertools;

use super::crash::{PAST_THE_END, first_test};
use super::explain::quoted_call;
use super::runner::JudgedCall;
use crate::exercise::function::Mark;
use crate::exercise::{Diagnosis, Mistake};
use crate::record::{Call, Ending};
use crate::scan::Outline;
use crate::text::count;
use crate::value::{Reader, Value};

/// A call that is worked out this often is worth remembering.
const FEWEST_REPEATS: usize = 10;

/// What each language says when there is no node to look into.
const NO_NODE: [&str; 3] =
    ["NullPointerException", "`None` value", "'NoneType' object has no attribute"];

pub struct Runaway<'a> {
    pub diagnosis: Diagnosis,
    /// The calls that show it.
    pub marks: Vec<(Call<'a>, Mark)>,
    /// The part of the tree that shows it, and a sentence that says so.
    pub part: Option<(Call<'a>, String)>,
    pub line: Option<u32>,
}

impl<'a> Runaway<'a> {
    fn at(call: Call<'a>, line: Option<u32>, diagnosis: Diagnosis) -> Self {
        Self { diagnosis, marks: vec![(call, Mark::Cause)], part: None, line }
    }
}

pub fn diagnose<'a>(judged: &'a JudgedCall, outline: &Outline<'_>) -> Option<Runaway<'a>> {
    match &judged.run.ending {
        Ending::OutOfStack | Ending::OutOfMemory => {
            same_call_within(judged).or_else(|| descent(judged))
        }
        Ending::OutOfTime | Ending::OutOfOutput => {
            same_call_within(judged).or_else(|| repeated_call(judged))
        }
        Ending::Panicked { message, .. } => past_the_smallest(judged, message, outline),
        _ => None,
    }
}

/// All of the call's arguments, if all were recorded.
pub fn arguments(call: Call<'_>) -> Option<Vec<Value>> {
    match Reader::whole_value(&format!("[{}]", call.arguments())) {
        Ok(Value::List(values)) if !values.is_empty() && !call.arguments().contains('…') => {
            Some(values)
        }
        _ => None,
    }
}

/// The calls that were under way when the record ended, from the outermost.
fn stack(judged: &JudgedCall) -> Vec<Call<'_>> {
    let mut stack = Vec::from_iter(judged.calls().unfinished().into_iter().flat_map(Call::stack));
    stack.reverse();
    stack
}

/// A call that comes round again before it has returned.
fn same_call_within(judged: &JudgedCall) -> Option<Runaway<'_>> {
    let cycle = judged.calls().cycle();
    let first = *cycle.first()?;
    let stack = stack(judged);
    let is_same =
        |other: &&Call<'_>| other.has_function_of(first) && other.arguments() == first.arguments();
    let mut same = stack.iter().filter(is_same);
    let (outer, inner) = (*same.next()?, *same.next()?);
    // A search may come to the same call twice, and still end.
    arguments(first).filter(|_| same.count() >= 2)?;
    let between = Vec::from_iter(
        stack[outer.depth() + 1..inner.depth()].iter().take(4).map(|&call| quoted_call(call)),
    );
    let (message, hint) = if between.is_empty() {
        (
            format!(
                "{} calls itself with the same arguments, so it never gets any closer to a base case.",
                quoted_call(outer)
            ),
            "Make an argument smaller in the recursive call. If it is as small as it can be, this call needs a base case.",
        )
    } else {
        (
            format!(
                "{} leads to {}, and then back to the very same call, without end.",
                quoted_call(outer),
                between.join(", ")
            ),
            "Each call must leave less to do. Make an argument smaller, or mark what is done before you recurse.",
        )
    };
    Some(Runaway::at(
        inner,
        inner.line(),
        Diagnosis::new(Mistake::ArgumentDoesNotShrink, message, hint),
    ))
}

/// Calls that go ever deeper, with arguments that keep changing. That may yet have ended on a larger stack.
fn descent(judged: &JudgedCall) -> Option<Runaway<'_>> {
    let first = *judged.calls().cycle().first()?;
    let stack = stack(judged);
    let own = || stack.iter().copied().filter(|call| call.has_function_of(first));
    let onward = stack.iter().skip_while(|call| !call.has_function_of(first)).take(4);
    let calls = format!(
        "the calls go {}, and so on until there is no room for more",
        onward.map(|&call| quoted_call(call)).join(", ")
    );
    let sizes = |call: Call<'_>| {
        let size = |value: &Value| {
            if let Value::Integer(number) = value { *number } else { value.size().into() }
        };
        arguments(call).map(|values| values.iter().map(size).collect_vec()).unwrap_or_default()
    };
    let [early, late] = [own().next()?, own().next_back()?].map(sizes);
    let changes = || early.iter().zip(&late);
    let is_closing_in = changes().all(|(early, late)| *late >= 0.min(*early))
        && changes().any(|(before, after)| {
            after < before || after > before && early.iter().any(|end| end > after)
        });
    let is_graded = judged.root().is_some_and(|root| root.has_function_of(first));
    let diagnosis = if is_closing_in {
        Diagnosis::new(
            Mistake::TooDeep,
            format!("The recursion is too deep: {calls}."),
            "It may well be on its way to a base case, but it needs larger steps to get there.",
        )
    } else if is_graded
        && matches!(early[..], [size] if size >= 0)
        && own().take(4).map(sizes).is_sorted()
    {
        Diagnosis::new(
            Mistake::ArgumentDoesNotShrink,
            format!("The argument does not get smaller: {calls}."),
            "Each recursive call must be for a smaller problem than its own.",
        )
    } else {
        Diagnosis::new(
            Mistake::BaseCaseNeverReached,
            format!("No base case ends the recursion in time: {calls}."),
            "Which of these calls should have stopped? Check that you have a base case for it, and that no step jumps over it.",
        )
    };
    let mark = if is_closing_in { Mark::Wrong } else { Mark::Endless };
    Some(Runaway { diagnosis, marks: vec![(first, mark)], part: None, line: first.line() })
}

/// A crash in a call that has nothing left to take away: a 0 that cannot go lower, or an empty string, list or tree.
fn past_the_smallest<'a>(
    judged: &'a JudgedCall,
    message: &str,
    outline: &Outline<'_>,
) -> Option<Runaway<'a>> {
    let (call, crash_line) = (judged.crashed_in()?, judged.run.ending.line());
    let values = arguments(call)?;
    let has_nodes = judged
        .expected
        .input
        .arguments
        .iter()
        .any(|value| matches!(value, Value::Null | Value::Chain(_) | Value::Tree(_)));
    // An argument that has been empty from the start only gathers the answer.
    let is_used_up = |(at, value): (usize, &Value)| {
        let is_only_list = values.iter().filter(|other| other.length().is_some()).count() == 1;
        let was_longer = |outer: Call<'_>| {
            outer.has_function_of(call)
                && arguments(outer)
                    .is_some_and(|values| values.get(at).and_then(Value::length) > Some(0))
        };
        let is_past_end = match value {
            Value::Null => has_nodes && NO_NODE.iter().any(|words| message.contains(words)),
            _ => {
                value.length() == Some(0)
                    && PAST_THE_END.iter().any(|words| message.contains(words))
            }
        };
        is_past_end && (is_only_list || call.caller().is_some_and(was_longer))
    };
    let goes_below_zero =
        message.contains("subtract with overflow") && values[..] == [Value::Integer(0)];
    let is_past = goes_below_zero || values.iter().enumerate().any(is_used_up);
    is_past.then(|| {
        let test = first_test(call, outline).filter(|&test| Some(test) <= crash_line);
        let message = match test {
            _ if has_nodes && values.contains(&Value::Null) => {
                format!(
                    "{} is given no node, and fails before any base case has ended it.",
                    quoted_call(call)
                )
            }
            Some(line) => format!(
                "{} has nothing left to take, but it gets past the test on line {line}.",
                quoted_call(call)
            ),
            None => format!(
                "No base case stops {}, so it fails when it tries to take something smaller.",
                quoted_call(call)
            ),
        };
        let hint = "Deal with the smallest input first, before you take anything from it.";
        Runaway::at(
            call,
            test.or(crash_line),
            Diagnosis::new(Mistake::BaseCaseNeverReached, message, hint),
        )
    })
}

/// The call that is worked out most often, each time with further calls of its own.
fn repeated_call(judged: &JudgedCall) -> Option<Runaway<'_>> {
    let mut by_text: HashMap<String, Vec<Call<'_>>> = HashMap::new();
    let is_told_apart = |call: &Call<'_>| {
        !call.arguments().contains('…')
            && call.arguments().contains(|ch| !matches!(ch, '_' | ',' | ' '))
    };
    let recurses =
        |call: &Call<'_>| call.descendants().take(4).any(|inner| inner.has_function_of(*call));
    for call in judged
        .calls()
        .iter()
        .filter(|call| call.value().is_some())
        .filter(is_told_apart)
        .filter(recurses)
    {
        by_text.entry(call.to_string()).or_default().push(call);
    }
    let same = by_text
        .into_values()
        .max_by_key(|same| (same.len(), same[0].number))
        .filter(|same| same.len() >= FEWEST_REPEATS)?;
    let message = format!(
        "The same call is made again and again: {} is worked out {} in the first {} alone.",
        quoted_call(same[0]),
        count(same.len(), "time"),
        count(judged.calls().iter().count(), "call")
    );
    let hint = "Remember each answer the first time that you work it out, and look it up after that. This is called memoisation.";
    // The smallest part of the tree in which it is made three times.
    let top = same[2].stack().find(|outer| outer.number < same[0].number);
    let why = |top: Call<'_>| {
        format!(
            "The whole tree is too large to draw. Within {} alone, {} is worked out 3 times or more.",
            quoted_call(top),
            quoted_call(same[0])
        )
    };
    Some(Runaway {
        diagnosis: Diagnosis::new(Mistake::RepeatedCalls, message, hint),
        marks: same[1..].iter().map(|&call| (call, Mark::Repeated)).collect(),
        part: top.map(|top| (top, why(top))),
        line: same[1].line(),
    })
}
