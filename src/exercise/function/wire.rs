//! Writes an input for the harnesses, and reads the answer from a run.
//!
//! An input is the function's index; whether stdout is kept; for Java, a text that says which method
//! to call; and the arguments. A value is one of the tags below, and then 64 bits for a number, one
//! word for a boolean or a character, or a length and the items.

use super::answer::Answer;
use super::input::FunctionInput;
use super::interface::{JavaMethod, Side};
use super::value::{Reader, Value};
use crate::record::{Ending, Input, Run};
use crate::scan::{Language, Outline};
use crate::slot::log::tag;

const INTEGER: u32 = 1;
const FLOAT: u32 = 2;
const BOOLEAN: u32 = 3;
const CHARACTER: u32 = 4;
const TEXT: u32 = 5;
const LIST: u32 = 6;

/// Every input gets the limits of a maze of this many cells, and as much room for its calls.
pub const SIZE: usize = 100;

/// The way to call the functions of one source.
pub struct Wire<'a> {
    pub side: &'a Side,
    /// For each function, which Java method it is.
    targets: Vec<Option<Value>>,
}

/// What is recorded of a run, beyond its result and its arguments.
#[derive(Clone, Copy)]
pub struct Keep {
    pub calls: bool,
    pub stdout: bool,
}

impl<'a> Wire<'a> {
    pub fn new(side: &'a Side, outline: &Outline<'_>) -> Self {
        let target = |function: usize| match side.language {
            Language::Rust => None,
            Language::Java => {
                JavaMethod::locate(side, function, outline).map(|method| Value::Text(method.target))
            }
        };
        Self { side, targets: (0..side.functions.len()).map(target).collect() }
    }

    /// A Java file may lack a method, and still compile.
    pub fn can_call(&self, function: usize) -> bool {
        self.side.language == Language::Rust || self.targets[function].is_some()
    }

    pub fn encode(&self, input: &FunctionInput, keep: Keep) -> Input {
        let mut words = vec![input.function as u32, keep.stdout.into()];
        self.targets[input.function]
            .iter()
            .chain(&input.arguments)
            .for_each(|value| push(value, &mut words));
        Input {
            words,
            size: SIZE,
            is_large: false,
            records_calls: keep.calls,
            keeps_stdout: keep.stdout,
        }
    }

    /// `None` if the run did not finish, or if its answer is too long or of some other type.
    pub fn answer(&self, input: &FunctionInput, run: &Run) -> Option<Answer> {
        let text = run.notes(tag::VALUES).next().filter(|_| run.ending == Ending::Finished)?;
        let Ok(Value::List(values)) = Reader::whole_value(&String::from_utf8_lossy(text)) else {
            return None;
        };
        let mut values = values.into_iter();
        let result =
            Some(values.next()?).filter(|_| self.side.functions[input.function].result.is_some());
        // Rust gives `()` for an argument that a function cannot change.
        let after = values
            .zip(&input.arguments)
            .enumerate()
            .filter(|(_, (after, before))| after != *before && *after != Value::Null);
        Some(Answer {
            result,
            changed: after.map(|(at, (after, _))| (at, after)).collect(),
            printed: stdout(run),
        })
    }
}

pub fn stdout(run: &Run) -> String {
    String::from_utf8_lossy(run.notes(tag::STDOUT).next().unwrap_or_default()).replace("\r\n", "\n")
}

fn push(value: &Value, words: &mut Vec<u32>) {
    let long = |tag: u32, bits: u64| [tag, bits as u32, (bits >> 32) as u32];
    match value {
        Value::Integer(number) => words.extend(long(INTEGER, *number as u64)),
        Value::Float(number) => words.extend(long(FLOAT, number.to_bits())),
        Value::Boolean(truth) => words.extend([BOOLEAN, (*truth).into()]),
        Value::Character(letter) => words.extend([CHARACTER, (*letter).into()]),
        Value::Text(text) => {
            words.extend([TEXT, text.chars().count() as u32]);
            words.extend(text.chars().map(u32::from));
        }
        Value::List(items) => {
            words.extend([LIST, items.len() as u32]);
            items.iter().for_each(|item| push(item, words));
        }
        // No parameter admits these.
        Value::Huge(_) | Value::Null => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{java_constants, rust_constants};

    #[test]
    fn java_has_the_same_tags() {
        let ours = rust_constants![INTEGER, FLOAT, BOOLEAN, CHARACTER, TEXT, LIST];
        assert_eq!(java_constants(include_str!("java/GretelArguments.java")), ours);
    }
}
