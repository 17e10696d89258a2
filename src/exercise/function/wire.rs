//! Writes an input for the harnesses, and reads the answer from a run.
//!
//! An input is the function's index, whether stdout is kept, the base cases after their length, the
//! function's address in its language, and the arguments. An answer is the result, and then the place and
//! the value of each argument that the function could have changed. `slot/wire.rs` gives the form of a value.
//!
//! A base case is the lengths of its arguments and of its answer, the arguments, its prints and its result.

use std::collections::BTreeMap;

use super::answer::{Answer, PANIC, Part};
use super::input::FunctionInput;
use super::table::Row;
use crate::contract::{Declarations, Interface};
use crate::lang::Dialect;
use crate::record::{Ending, Input, Run};
use crate::scan::Outline;
use crate::slot::log::{LONGEST_VALUES, tag};
use crate::slot::wire::Words;
use crate::text::{one_line, shorten};
use crate::value::Value;

/// The limits grow with an input's size. A function's stay the same, since each input has this one.
pub const SIZE_FOR_LIMITS: usize = 100;
/// Most inputs are no longer than this.
const USUAL_WORDS: usize = 64;
/// What the starter's bodies fail with.
pub const PLACEHOLDER: &str = "not yet implemented";

/// The way to call the functions of one source.
pub struct Wire {
    pub declarations: &'static Declarations,
    addresses: Vec<Option<Vec<Value>>>,
    /// Whether the source marks the panics that are an answer, as a reference does.
    pub marks_panics: bool,
    /// The words of the base cases, which only a source that asks for them is given.
    pub base_cases: Vec<u32>,
}

impl Wire {
    pub fn new(interface: &'static Interface, outline: &Outline<'_>) -> Self {
        let declarations @ Declarations { language, functions, .. } =
            interface.in_language(outline.source.language);
        let addresses =
            functions.iter().map(|wanted| language.address(declarations, wanted, outline));
        Self {
            declarations,
            addresses: addresses.collect(),
            marks_panics: false,
            base_cases: Vec::new(),
        }
    }

    /// In some languages a file may lack a function, and still compile.
    pub fn can_call(&self, function: usize) -> bool {
        self.addresses[function].is_some()
    }

    pub fn encode(&self, input: &FunctionInput, records_calls: bool, keeps_stdout: bool) -> Input {
        let mut words = Vec::with_capacity(USUAL_WORDS);
        words.extend([input.function as u32, keeps_stdout.into(), self.base_cases.len() as u32]);
        words.extend(&self.base_cases);
        let address = self.addresses[input.function].iter().flatten();
        address.chain(&input.arguments).for_each(|value| value.encode(&mut words));
        Input { words, size: SIZE_FOR_LIMITS, records_calls, keeps_stdout, ..Input::default() }
    }

    /// `None` if the run did not finish, or if its answer is too long or of some other type.
    /// To throw one of the types `throws` is an answer too.
    pub fn answer(&self, input: &FunctionInput, run: &Run, throws: &[String]) -> Option<Answer> {
        if let Ending::Panicked { message, .. } = &run.ending {
            let thrown = self.thrown(run, message, throws)?;
            return Some(Answer { thrown: Some(thrown.to_owned()), ..Answer::default() });
        }
        let note = run.notes(tag::VALUES).next().filter(|_| run.ending == Ending::Finished)?;
        let words = Vec::from_iter(note.as_chunks().0.iter().copied().map(u32::from_le_bytes));
        let mut words = (words.len() <= LONGEST_VALUES).then(|| Words::new(&words))?;
        let has_result = self.declarations.functions[input.function].result.is_some();
        let result = Some(Value::decode(&mut words)?).filter(|_| has_result);
        let mut changed = BTreeMap::new();
        while let Some(at) = words.next() {
            let (before, after) = (input.arguments.get(at as usize)?, Value::decode(&mut words)?);
            changed.extend((after != *before).then_some((at as usize, after)));
        }
        Some(Answer { result, changed, printed: stdout(run), thrown: None })
    }

    fn thrown<'a>(&self, run: &Run, message: &str, throws: &'a [String]) -> Option<&'a str> {
        let note = run.notes(tag::THROWN).next();
        if throws.is_empty() || message.contains(PLACEHOLDER) {
            None
        } else if self.only_panics() {
            // A release build would not panic on an overflow, so that is never on purpose.
            let is_overflow = message.starts_with("attempt to") && message.contains("overflow");
            (if self.marks_panics { note.is_some() } else { !is_overflow }).then_some(PANIC)
        } else {
            let mut classes = note?.split(|&byte| byte == b' ');
            classes
                .find_map(|class| {
                    throws.iter().find(|name| self.dialect().exception(name).as_bytes() == class)
                })
                .map(String::as_str)
        }
    }

    pub fn dialect(&self) -> &'static Dialect {
        self.declarations.language.dialect()
    }

    /// Whether the language's failures have no types.
    pub fn only_panics(&self) -> bool {
        self.declarations.language.insertions().before_panic.is_some()
    }

    /// Like "throw `IllegalArgumentException`", or "panic".
    pub fn throwing(&self, name: &str) -> String {
        if self.only_panics() || name == PANIC {
            PANIC.to_owned()
        } else {
            format!("{} `{}`", self.dialect().throw, self.dialect().exception(name))
        }
    }
}

pub fn base_case(Row { input, answer, .. }: &Row) -> Vec<u32> {
    let (mut key, mut words) = (Vec::new(), Vec::new());
    input.arguments.iter().for_each(|value| value.encode(&mut key));
    for part in [Part::Printed, Part::Result] {
        answer.part(part, input).encode(&mut words);
    }
    [vec![key.len() as u32, words.len() as u32], key, words].concat()
}

/// How often the run called the function that it called most. It is 0 if that is not known.
pub fn call_count(run: &Run) -> u32 {
    let note = run.notes(tag::CALL_COUNT).next();
    note.and_then(|bytes| bytes.try_into().ok()).map_or(0, u32::from_le_bytes)
}

/// Like "a value of type `tuple` where the type should be `list`", if that is why the run has no answer.
pub fn other_type(run: &Run) -> Option<String> {
    let note = String::from_utf8_lossy(run.notes(tag::OTHER_TYPE).next()?);
    Some(one_line(&shorten(&note, 140)))
}

pub fn stdout(run: &Run) -> String {
    String::from_utf8_lossy(run.notes(tag::STDOUT).next().unwrap_or_default()).replace("\r\n", "\n")
}
