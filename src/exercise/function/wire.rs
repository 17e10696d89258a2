//! Writes an input for the harnesses, and reads the answer from a run.
//!
//! An input is the function's index, whether stdout is kept, the function's address in its language,
//! and the arguments. An answer is the result, and then the place and the value of each argument that
//! the function could have changed. `slot/wire.rs` gives the form of a value.

use std::collections::BTreeMap;

use super::answer::Answer;
use super::input::FunctionInput;
use crate::contract::{Declarations, Interface};
use crate::record::{Ending, Input, Run};
use crate::scan::Outline;
use crate::slot::log::{LONGEST_VALUES, tag};
use crate::slot::wire::Words;
use crate::value::Value;

/// The limits grow with an input's size. A function's stay the same, since each input has this one.
pub const SIZE_FOR_LIMITS: usize = 100;

/// The way to call the functions of one source.
pub struct Wire {
    pub declarations: &'static Declarations,
    addresses: Vec<Option<Vec<Value>>>,
}

impl Wire {
    pub fn new(interface: &'static Interface, outline: &Outline<'_>) -> Self {
        let declarations @ Declarations { language, owner, functions, .. } =
            interface.in_language(outline.source.language);
        let addresses = functions.iter().map(|wanted| language.address(owner, wanted, outline));
        Self { declarations, addresses: addresses.collect() }
    }

    /// In some languages a file may lack a function, and still compile.
    pub fn can_call(&self, function: usize) -> bool {
        self.addresses[function].is_some()
    }

    pub fn encode(&self, input: &FunctionInput, records_calls: bool, keeps_stdout: bool) -> Input {
        let mut words = vec![input.function as u32, keeps_stdout.into()];
        let address = self.addresses[input.function].iter().flatten();
        address.chain(&input.arguments).for_each(|value| value.encode(&mut words));
        Input { words, size: SIZE_FOR_LIMITS, is_large: false, records_calls, keeps_stdout }
    }

    /// `None` if the run did not finish, or if its answer is too long or of some other type.
    pub fn answer(&self, input: &FunctionInput, run: &Run) -> Option<Answer> {
        let note = run.notes(tag::VALUES).next().filter(|_| run.ending == Ending::Finished)?;
        let words = Vec::from_iter(note.as_chunks().0.iter().copied().map(u32::from_le_bytes));
        let mut words = (words.len() <= LONGEST_VALUES).then(|| Words::new(&words))?;
        let has_result = self.declarations.functions[input.function].result.is_some();
        let result = Some(Value::decode(&mut words, 0)?).filter(|_| has_result);
        let mut changed = BTreeMap::new();
        while let Some(at) = words.next() {
            let (before, after) =
                (input.arguments.get(at as usize)?, Value::decode(&mut words, 0)?);
            changed.extend((after != *before).then_some((at as usize, after)));
        }
        Some(Answer { result, changed, printed: stdout(run) })
    }
}

pub fn stdout(run: &Run) -> String {
    String::from_utf8_lossy(run.notes(tag::STDOUT).next().unwrap_or_default()).replace("\r\n", "\n")
}
