//! Puts a failure into one sentence that a beginner can act on.

use super::runner::{FunctionRunner, JudgedCall};
use crate::exercise::function::answer::{Answer, Part};
use crate::exercise::function::table::Row;
use crate::exercise::function::wire::{self, PLACEHOLDER};
use crate::record::{Call, Ending};
use crate::text::{count, one_line, printable, shorten};
use crate::value::{Value, in_notation};

const LONGEST_CALL: usize = 100;
const LONGEST_VALUE: usize = 50;

pub fn quoted_call(call: Call<'_>) -> String {
    format!("`{}`", shorten(&call.to_string(), LONGEST_CALL))
}

/// A value as it stands in a sentence.
pub fn brief(value: &str) -> String {
    one_line(&shorten(value, LONGEST_VALUE))
}

impl FunctionRunner<'_, '_> {
    pub fn quoted(&self, row: &Row) -> String {
        format!("`{}`", shorten(&row.input.as_call(self.wire.declarations), LONGEST_CALL))
    }

    /// `None` if it passed.
    pub fn explain(&self, judged: &JudgedCall) -> Option<String> {
        let function = judged.expected.input.function;
        if !self.wire.can_call(function) {
            return Some(format!(
                "Your file has no {} `{}`.",
                self.wire.dialect().function,
                self.wire.declarations.functions[function].header
            ));
        }
        judged
            .fails()
            .then(|| format!("{} {}", self.quoted(&judged.expected), self.what_it_does(judged)))
    }

    /// The rest of a sentence about a call that fails.
    pub fn what_it_does(&self, judged: &JudgedCall) -> String {
        let words = self.what_happens(judged);
        match judged.expected.answer.thrown.as_ref().filter(|_| judged.actual.is_none()) {
            Some(name) => {
                format!("{}. It should {}.", words.trim_end_matches('.'), self.wire.throwing(name))
            }
            None => match self.missing_return(judged) {
                Some(cause) => format!("{}. {cause}", words.trim_end_matches('.')),
                None => words,
            },
        }
    }

    fn what_happens(&self, judged: &JudgedCall) -> String {
        match &judged.run.ending {
            Ending::Finished => match judged.actual.as_ref().zip(judged.differences.first()) {
                Some((actual, &part)) => self.wrong_part(part, &judged.expected, actual),
                None => match wire::other_type(&judged.run) {
                    Some(what) => format!("gives {what}."),
                    None => "gives an answer that is far too long, or of another type.".to_owned(),
                },
            },
            Ending::Panicked { message, .. } if message.contains(PLACEHOLDER) => {
                "comes to a placeholder, which you have yet to replace.".to_owned()
            }
            Ending::Panicked { message, line } => {
                let inner = judged
                    .crashed_in()
                    .filter(|call| call.depth() > 0)
                    .map(|call| format!(", in the call {}", quoted_call(call)));
                let place = if *line > 0 { format!(" on line {line}") } else { String::new() };
                format!(
                    "fails{place}{}: {}",
                    inner.unwrap_or_default(),
                    printable(message.lines().next().unwrap_or_default())
                )
            }
            Ending::Exited | Ending::Aborted => {
                "ends the program. Return from your function; do not exit or abort.".to_owned()
            }
            Ending::Garbled | Ending::Misused(_) => "damages the record of its own run.".to_owned(),
            Ending::OutOfTime | Ending::OutOfAccesses => "runs out of time.".to_owned(),
            Ending::OutOfStack => "fills the stack.".to_owned(),
            Ending::OutOfMemory => "runs out of memory.".to_owned(),
            Ending::OutOfOutput => "prints more than the limit, and is stopped.".to_owned(),
        }
    }

    fn wrong_part(&self, part: Part, row: &Row, actual: &Answer) -> String {
        if let Some([from, to]) = actual.part(part, &row.input).cycle() {
            let start = match part {
                Part::Argument(at) => {
                    format!("leaves a cycle in `{}`", self.declared(row).parameters[at].name)
                }
                _ => "returns nodes that form a cycle".to_owned(),
            };
            let [from, to] = [from, to].map(|item| brief(&item.to_string()));
            return format!(
                "{start}: the node {from} links back to the node {to}, so the links never come to an end."
            );
        }
        match part {
            _ if self.checked(row).contains(&part) => self.rejected_part(part, row, actual),
            Part::Thrown => {
                let returned = actual
                    .result
                    .as_ref()
                    .map(|value| format!("returns {}", brief(&self.shown(value))));
                let should = self.wire.throwing(row.answer.thrown.as_deref().unwrap_or_default());
                format!(
                    "{}, but should {should}.",
                    returned.as_deref().unwrap_or("comes to its end")
                )
            }
            Part::Result => self.wrong_result(row.answer.result.as_ref(), actual.result.as_ref()),
            Part::Argument(at) => {
                let name = &self.declared(row).parameters[at].name;
                match (row.answer.changed.get(&at), actual.changed.get(&at)) {
                    (None, _) => format!("changes `{name}`, which should stay as it was."),
                    (Some(_), None) => format!("leaves `{name}` as it was, but should change it."),
                    (Some(expected), Some(actual)) => match self.short_texts(expected, actual) {
                        Some([expected, actual]) => {
                            format!("leaves `{name}` as {actual}, but it should be {expected}.")
                        }
                        None => format!("leaves the wrong values in `{name}`."),
                    },
                }
            }
            Part::Printed => {
                let comparison = self.setup.of(&row.input).comparison;
                let [expected, actual] =
                    comparison.printed_lines(&row.answer.printed, &actual.printed);
                wrong_print(&expected, &actual, comparison.any_order)
            }
        }
    }

    /// The checker judges all of its parts together, so with several, none can be blamed alone.
    fn rejected_part(&self, part: Part, row: &Row, actual: &Answer) -> String {
        let texts =
            self.short_texts(&row.answer.part(part, &row.input), &actual.part(part, &row.input));
        let Some([ours, theirs]) = texts.filter(|_| self.checked(row).len() == 1) else {
            return "gives an answer that is not right.".to_owned();
        };
        let does = match part {
            Part::Argument(at) => format!("leaves `{}` as", self.declared(row).parameters[at].name),
            Part::Printed => "prints".to_owned(),
            Part::Result | Part::Thrown => "returns".to_owned(),
        };
        format!("{does} {theirs}, which is not right; one right answer is {ours}.")
    }

    pub fn wrong_result(&self, expected: Option<&Value>, actual: Option<&Value>) -> String {
        match expected.zip(actual).and_then(|(expected, actual)| self.short_texts(expected, actual))
        {
            Some([expected, actual]) => format!("returns {actual}, but should return {expected}."),
            None => "returns the wrong value.".to_owned(),
        }
    }

    fn shown(&self, value: &Value) -> String {
        in_notation(self.wire.declarations.language, value)
    }

    /// The two values, if a sentence has room for both.
    fn short_texts(&self, expected: &Value, actual: &Value) -> Option<[String; 2]> {
        Some([expected, actual].map(|value| self.shown(value)))
            .filter(|texts| texts.iter().all(|text| text.chars().count() <= LONGEST_VALUE))
    }

    /// Names the first call that gave `None` for want of a `return`, if a `None` is what went wrong.
    fn missing_return(&self, judged: &JudgedCall) -> Option<String> {
        let none = self.wire.dialect().none;
        let gives_none = |answer: &Answer| {
            answer.result.as_ref().is_some_and(|result| self.shown(result) == none)
        };
        let is_about_none = match &judged.run.ending {
            Ending::Panicked { message, .. } => message.contains("NoneType"),
            _ => {
                judged.actual.as_ref().is_some_and(gives_none)
                    && !gives_none(&judged.expected.answer)
            }
        };
        // Such a call is recorded as returning from the line that declares its function.
        let came_to_end = |call: &Call<'_>| {
            call.return_line() == call.declared_on()
                && call.shown_value().is_some_and(|value| value == none)
        };
        let mut calls =
            judged.calls().iter().filter(|_| is_about_none && self.wire.dialect().may_lack_return);
        let call = calls.find(came_to_end)?;
        let subject = if call.depth() == 0 {
            "It".to_owned()
        } else {
            format!("The call {}", quoted_call(call))
        };
        Some(format!(
            "{subject} gives `{none}` because it comes to the end of `{}` with no `return`.",
            call.name()
        ))
    }
}

/// With `any_order`, the lines are sorted.
fn wrong_print(expected: &[&str], actual: &[&str], any_order: bool) -> String {
    let line = |text: &str| {
        if text.is_empty() { "a blank line".to_owned() } else { format!("`{}`", brief(text)) }
    };
    let same = expected.iter().zip(actual).take_while(|(ours, theirs)| ours == theirs).count();
    let times =
        |lines: &[&str], text: &str| match lines.iter().filter(|other| **other == text).count() {
            1 => "once".to_owned(),
            many => format!("{many} times"),
        };
    match (expected.get(same), actual.get(same)) {
        (Some(_), None) if actual.is_empty() => {
            format!("prints nothing, but should print {}.", count(expected.len(), "line"))
        }
        (ours, theirs) if any_order => {
            match ours.into_iter().chain(theirs).min().copied().unwrap_or_default() {
                text if !actual.contains(&text) => {
                    format!("never prints {}, but should.", line(text))
                }
                text if !expected.contains(&text) => {
                    format!("prints {}, but should not.", line(text))
                }
                text => format!(
                    "prints {} {}, but should print it {}.",
                    line(text),
                    times(actual, text),
                    times(expected, text)
                ),
            }
        }
        (Some(ours), Some(theirs)) => format!(
            "prints {} as its line {}, where it should print {}.",
            line(theirs),
            same + 1,
            line(ours)
        ),
        (Some(ours), None) => {
            format!("stops after {}, but should go on with {}.", count(same, "line"), line(ours))
        }
        (None, theirs) => format!(
            "should print {}, but goes on with {}.",
            count(same, "line"),
            line(theirs.unwrap_or(&""))
        ),
    }
}
