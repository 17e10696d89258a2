//! `expected.jsonl`: the reference's answer to every input, so that grading need not run it.
//!
//! The first line is a [`Header`], and each other line a [`StoredRow`]. Their fields are a promise.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::answer::{Answer, Part};
use super::input::FunctionInput;
use super::setup::Setup;
use crate::contract::{Declaration, Declarations, Interface};
use crate::scan::Source;
use crate::value::{Type, Value};

pub const TABLE_FILE: &str = "expected.jsonl";
const FORMAT: u32 = 1;

/// Why a row is in the table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Purpose {
    /// The two parts of the sweep.
    Small,
    Larger,
    /// A case that is not in the sweep.
    Case,
    /// A call outside the sweep that the reference makes itself. It only helps to find a wrong call.
    Inner,
}

#[derive(Debug, Clone)]
pub struct Row {
    pub purpose: Purpose,
    pub input: FunctionInput,
    pub answer: Answer,
    /// The most calls that a reference makes to one function. It is 0 if that is not known.
    pub calls: u32,
}

#[derive(Default)]
pub struct Table {
    pub header: Header,
    rows: Vec<Arc<Row>>,
    by_input: HashMap<(usize, String), usize>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Header {
    format: u32,
    /// What it was made from, as `Setup::digests` gives it.
    pub digests: [String; 2],
    /// A digest of the other lines. An answer that was lost or edited would otherwise change grades unseen.
    seal: String,
    /// The declarations, for a copy that has no reference to read them from.
    pub stubs: Vec<Source>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub given: Vec<Source>,
    /// For each function, whether printing is part of its task.
    pub prints: Vec<bool>,
    /// For each function, the most `calls` of any row, also of those that this copy lacks.
    #[serde(default)]
    pub most_calls: Vec<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub checkers: Vec<Source>,
    /// For each function, the parts of its answer that a checker judges.
    #[serde(default)]
    pub checked: Vec<Vec<Part>>,
    /// Why these answers cannot be trusted, if they cannot.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct StoredRow {
    #[serde(rename = "for")]
    purpose: Purpose,
    call: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    returns: Option<Value>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    changes: BTreeMap<usize, Value>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    prints: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    throws: Option<String>,
    #[serde(default)]
    calls: u32,
}

impl Row {
    pub fn is_graded(&self) -> bool {
        self.purpose != Purpose::Inner
    }

    fn read(line: &str, interface: &Interface) -> Option<Arc<Self>> {
        let StoredRow { purpose, call, returns, changes, prints, throws, calls } =
            serde_json::from_str(line).ok()?;
        let input = FunctionInput::read(&call, "", interface).ok()?;
        let is_sound = changes.keys().all(|&at| at < input.arguments.len());
        let answer = Answer { result: returns, changed: changes, printed: prints, thrown: throws };
        is_sound.then(|| Arc::new(Self { purpose, input, answer, calls }))
    }

    /// Reads only the row of this input from the file's text, if it is spelt there as it would be today.
    pub fn find(text: &str, input: &FunctionInput, interface: &Interface) -> Option<Arc<Self>> {
        let call = serde_json::to_string(&input.as_stored_call(&interface.by_language[0])).ok()?;
        let start = text[..text.find(&format!("\"call\":{call}"))?].rfind('\n')?;
        Self::read(text[start + 1..].lines().next()?, interface)
    }
}

impl Header {
    /// It says nothing of the functions yet.
    pub fn new(setup: &Setup) -> Self {
        Self {
            format: FORMAT,
            digests: setup.digests(),
            stubs: setup.interface.by_language.iter().map(Declarations::stub).collect(),
            given: setup.given.clone(),
            checkers: setup.checkers.iter().map(|checker| checker.source.clone()).collect(),
            ..Self::default()
        }
    }

    /// `text` is the whole file's.
    pub fn read(text: &str) -> Result<Self, String> {
        let header: serde_json::Value =
            serde_json::from_str(text.lines().next().unwrap_or_default())
                .map_err(|_| damaged(1))?;
        match header["format"].as_u64() {
            Some(other) if other != u64::from(FORMAT) => {
                Err(format!("has format {other}, which only a newer gretel reads"))
            }
            _ => serde_json::from_value(header).map_err(|_| damaged(1)),
        }
    }

    /// Whether the file's other lines are as they were written.
    pub fn seals(&self, text: &str) -> bool {
        self.seal == seal(text.lines().skip(1))
    }
}

impl Table {
    pub fn new(header: Header, rows: Vec<Arc<Row>>) -> Self {
        let by_input = rows.iter().enumerate().map(|(at, row)| (row.input.key(), at)).collect();
        Self { header, rows, by_input }
    }

    /// `text` is the whole file's, and `header` was read from it. An error is the end of a sentence about the file.
    pub fn read(header: Header, text: &str, interface: &Interface) -> Result<Self, String> {
        let is_known = |(parts, declared): (&Vec<Part>, &Declaration)| {
            parts
                .iter()
                .all(|part| !matches!(part, Part::Argument(at) if *at >= declared.parameters.len()))
        };
        if header.prints.len() != interface.functions().len()
            || !header.checked.iter().zip(interface.functions()).all(is_known)
        {
            return Err(damaged(1));
        }
        let lines = (1..).zip(text.lines()).skip(1).filter(|(_, line)| !line.trim().is_empty());
        let rows =
            lines.map(|(number, line)| Row::read(line, interface).ok_or_else(|| damaged(number)));
        let rows = rows.collect::<Result<_, _>>()?;
        if !header.seals(text) {
            return Err("has been edited, or cut short".to_owned());
        }
        Ok(Self::new(header, rows))
    }

    pub fn to_text(&self, interface: &Interface) -> String {
        let stored = self.rows.iter().map(|row| {
            let Answer { result, changed, printed, thrown } = row.answer.clone();
            let call = row.input.as_stored_call(&interface.by_language[0]);
            serde_json::to_string(&StoredRow {
                purpose: row.purpose,
                call,
                returns: result,
                changes: changed,
                prints: printed,
                throws: thrown,
                calls: row.calls,
            })
        });
        let rows: String = stored.flatten().map(|line| line + "\n").collect();
        let header = Header { seal: seal(rows.lines()), ..self.header.clone() };
        format!("{}\n{rows}", serde_json::to_string(&header).unwrap_or_default())
    }

    pub fn rows(&self) -> &[Arc<Row>] {
        &self.rows
    }

    pub fn get(&self, input: &FunctionInput) -> Option<&Arc<Row>> {
        self.by_input.get(&input.key()).map(|&at| &self.rows[at])
    }

    /// The rows of one function's sweep and cases.
    pub fn graded_rows(&self, function: usize) -> impl Iterator<Item = &Arc<Row>> {
        self.rows.iter().filter(move |row| row.input.function == function && row.is_graded())
    }

    /// The rows of one function's sweep, smallest first.
    pub fn sweep_of(&self, function: usize) -> impl Iterator<Item = &Arc<Row>> {
        self.graded_rows(function).filter(|row| row.purpose != Purpose::Case)
    }

    /// An answer without what was printed, if that is free.
    pub fn graded_part(&self, input: &FunctionInput, answer: Answer) -> Answer {
        if self.prints(input.function) {
            answer
        } else {
            Answer { printed: String::new(), ..answer }
        }
    }

    /// Whether the reference changes an argument, on any input of the function's sweep.
    pub fn changes_arguments(&self, function: usize) -> bool {
        self.sweep_of(function).any(|row| !row.answer.changed.is_empty())
    }

    /// The types that the function's rows throw.
    pub fn thrown(&self, function: usize) -> BTreeSet<&str> {
        self.graded_rows(function).filter_map(|row| row.answer.thrown.as_deref()).collect()
    }

    /// Whether it holds a float for a whole number, which a wrong answer could then be close enough to.
    pub fn has_rounded_integer(&self, interface: &Interface) -> bool {
        self.rows.iter().any(|row| {
            let declared = &interface.functions()[row.input.function];
            let result = declared.result.iter().zip(&row.answer.result);
            let changed = row
                .answer
                .changed
                .iter()
                .map(|(&at, value)| (&declared.parameters[at].typed, value));
            result.chain(changed).any(|(typed, value)| {
                matches!(typed.kind.leaf(), Type::Integer(_)) && has_float(value)
            })
        })
    }

    pub fn prints(&self, function: usize) -> bool {
        self.header.prints.get(function) == Some(&true)
    }

    pub fn most_calls(&self, function: usize) -> u32 {
        self.header.most_calls.get(function).copied().unwrap_or(0)
    }

    /// It is empty if the function has no checker.
    pub fn checked(&self, function: usize) -> &[Part] {
        self.header.checked.get(function).map_or(&[], Vec::as_slice)
    }
}

fn has_float(value: &Value) -> bool {
    matches!(value, Value::Float(_)) || value.items().iter().any(has_float)
}

fn seal<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    blake3::hash(String::from_iter(lines.map(str::trim)).as_bytes()).to_hex()[..16].to_owned()
}

fn damaged(line: usize) -> String {
    format!("is damaged on line {line}")
}
