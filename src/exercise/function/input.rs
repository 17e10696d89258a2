//! One input: a function, with its arguments.

use itertools::Itertools;

use super::interface::one_of;
use crate::contract::{Declarations, Interface};
use crate::lang::Language;
use crate::record::Call;
use crate::text::count;
use crate::value::{Reader, Value, in_notation, joined};

/// A case's file has one line if it would be no longer than this.
const LONGEST_LINE: usize = 70;
/// No longer text is read as an input.
const LONGEST_TEXT: usize = 256 << 10;

#[derive(Debug, Clone, PartialEq)]
pub struct FunctionInput {
    pub function: usize,
    pub arguments: Vec<Value>,
}

impl FunctionInput {
    /// Reads `fill(grid = [[0]], row = 0)`. The names and the commas may be left out, and so may the
    /// function if there is only one, or if `case` begins with its name.
    pub fn read(text: &str, case: &str, interface: &Interface) -> Result<Self, String> {
        if text.len() > LONGEST_TEXT {
            return Err(format!("an input may have at most {} KB", LONGEST_TEXT >> 10));
        }
        let mut reader = Reader::new(text);
        let (name, all) = (reader.name_before('('), || one_of(interface.by_language[0].names()));
        let function = match name {
            Some(name) => interface
                .function_named(name)
                .ok_or_else(|| format!("`{name}` is not graded; expected {}", all()))?,
            None if interface.functions().len() == 1 => 0,
            None => case
                .split(['-', '.', ' '])
                .next()
                .and_then(|start| interface.function_named(start))
                .ok_or_else(|| {
                    format!(
                        "say whether this is for {}, by writing it as a call: NAME(ARGUMENTS)",
                        all()
                    )
                })?,
        };
        let declared = &interface.functions()[function];
        let mut given: Vec<Option<Value>> = vec![None; declared.parameters.len()];
        let takes = || {
            format!("`{}` takes {}", declared.name, count(declared.parameters.len(), "argument"))
        };
        while !if name.is_some() { reader.take(')') } else { reader.is_at_end() } {
            let at = match reader.name_before('=') {
                Some(name) => interface
                    .parameter_named(function, name)
                    .ok_or_else(|| format!("`{}` has no parameter `{name}`", declared.name))?,
                None => given
                    .iter()
                    .position(Option::is_none)
                    .ok_or_else(|| format!("{}: {}", takes(), reader.expected("its end")))?,
            };
            let in_parameter =
                |why: String| format!("for `{}`, {why}", declared.parameters[at].name);
            let mut types =
                interface.versions_of(function).map(|each| &each.parameters[at].typed.kind);
            let value = reader
                .value()
                .and_then(|value| types.try_fold(value, |value, kind| kind.admit(value)));
            if given[at].replace(value.map_err(in_parameter)?).is_some() {
                return Err(in_parameter("there are two values".to_owned()));
            }
            reader.take(',');
        }
        reader.take(';');
        reader.end()?;
        match given.iter().position(Option::is_none) {
            Some(at) => {
                Err(format!("{}, and `{}` is missing", takes(), declared.parameters[at].name))
            }
            None => Ok(Self { function, arguments: given.into_iter().flatten().collect() }),
        }
    }

    /// The input of a recorded call, if it is of a graded function and was recorded in full.
    pub fn of_call(call: Call<'_>, interface: &Interface) -> Option<Self> {
        let is_graded = interface
            .by_language
            .iter()
            .flat_map(Declarations::names)
            .any(|name| name == call.name());
        let text = (is_graded && !call.arguments().contains('…'))
            .then(|| format!("{}({})", call.name(), call.arguments()))?;
        Self::read(&text, "", interface).ok()
    }

    /// The call on one line, as that language's students would write it.
    pub fn as_call(&self, declarations: &Declarations) -> String {
        in_notation(declarations.language, self.as_stored_call(declarations))
    }

    pub fn as_stored_call(&self, declarations: &Declarations) -> String {
        format!("{}({})", declarations.functions[self.function].name, joined(&self.arguments))
    }

    /// Two inputs are the same if their keys are.
    pub fn key(&self) -> (usize, String) {
        (self.function, joined(&self.arguments))
    }

    pub fn size(&self) -> u64 {
        Value::size_of(&self.arguments)
    }

    /// The text of a case's file.
    pub fn to_file(&self, interface: &Interface) -> String {
        let (line, declared) =
            (self.as_call(&interface.by_language[0]), &interface.functions()[self.function]);
        if line.len() <= LONGEST_LINE && self.arguments.iter().all(|value| value.rows().is_none()) {
            return line + "\n";
        }
        let named = declared.parameters.iter().zip(&self.arguments);
        let lines = named.map(|(parameter, value)| {
            format!(
                "{},\n",
                in_rows(&format!("    {} = ", parameter.name), value, declared.language)
            )
        });
        format!("{}(\n{})\n", declared.name, String::from_iter(lines))
    }
}

/// The value after a label. A grid gets a line for each row.
pub fn in_rows(label: &str, value: &Value, language: Language) -> String {
    let between = format!(",\n{} ", " ".repeat(label.chars().count()));
    let printed = match value.rows() {
        Some(rows) => format!("[{}]", rows.iter().format(&between)),
        None => value.to_string(),
    };
    format!("{label}{}", in_notation(language, printed))
}
