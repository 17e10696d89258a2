//! The file of an assignment's table, and whether it is still good for the assignment.
//!
//! Reading all its rows can take as long as a compile. So a case's row is read alone, and the rest when
//! they are first needed, which for a check is during the compile.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::input::FunctionInput;
use super::setup::{Setup, lines_of};
use super::table::{Header, Row, Table};
use crate::contract::Interface;

pub struct TableFile {
    pub path: PathBuf,
    text: String,
    interface: &'static Interface,
    /// Whether the assignment has no reference.
    is_copy: bool,
    header: Result<Header, String>,
    is_sealed: bool,
    /// The table, which is empty if there is a fault, and that fault.
    contents: OnceLock<(Table, Option<String>)>,
}

impl TableFile {
    /// `text` is that of the file at `path`, if there is one.
    pub fn new(path: &Path, text: Option<&str>, setup: &Setup) -> Self {
        let header = text.map_or(Err("is missing".to_owned()), Header::read);
        let header = header
            .map_err(|what| about(path, &what))
            .and_then(|header| why_stale(&header, setup).map_or(Ok(header), Err));
        let text = text.unwrap_or_default().to_owned();
        Self {
            path: path.to_owned(),
            interface: setup.interface,
            is_copy: setup.references.is_empty(),
            is_sealed: header.as_ref().is_ok_and(|header| header.seals(&text)),
            header,
            text,
            contents: OnceLock::new(),
        }
    }

    pub fn digest(&self) -> String {
        blake3::hash(self.text.as_bytes()).to_string()
    }

    /// It is empty if there is a fault.
    pub fn table(&self) -> &Table {
        &self.contents().0
    }

    /// Why the table cannot be used, if it cannot.
    pub fn fault(&self) -> Option<&str> {
        self.contents().1.as_deref()
    }

    /// One row, without reading the others if that can be.
    pub fn row(&self, input: &FunctionInput) -> Option<Arc<Row>> {
        let alone = self.is_sealed.then(|| Row::find(&self.text, input, self.interface)).flatten();
        alone.or_else(|| self.table().get(input).cloned())
    }

    fn contents(&self) -> &(Table, Option<String>) {
        self.contents.get_or_init(|| match self.read() {
            Ok(table) => (table, None),
            Err(fault) => (Table::default(), Some(fault)),
        })
    }

    fn read(&self) -> Result<Table, String> {
        let table = Table::read(self.header.clone()?, &self.text, self.interface);
        let table = table.map_err(|what| about(&self.path, &what))?;
        match !self.is_copy && table.has_rounded_integer(self.interface) {
            true => Err(stale("an earlier gretel rounded the largest answers")),
            false => Ok(table),
        }
    }
}

fn why_stale(header: &Header, setup: &Setup) -> Option<String> {
    let ([reference, inputs], now) = (&header.digests, setup.digests());
    let has_reference = !setup.references.is_empty();
    let checkers = setup.checkers.iter().map(|checker| &checker.source);
    let has_budget = setup.functions.iter().any(|own| own.call_budget.is_some());
    if has_reference && *reference != now[0] {
        let or_given = if header.given.is_empty() { "" } else { " or a given file" };
        Some(stale(&format!("the reference{or_given} has changed")))
    } else if has_reference && *inputs != now[1] {
        Some(stale("the functions, throws, ranges or seed in gretel.toml have changed"))
    } else if lines_of(&header.checkers) != lines_of(checkers) {
        Some(stale("the checker has changed"))
    } else if has_budget && header.most_calls.is_empty() {
        Some("the expected files have no counts of calls, which call_budget needs".to_owned())
    } else {
        header.fault.clone()
    }
}

fn stale(cause: &str) -> String {
    format!("{cause}, so the expected files are stale")
}

fn about(path: &Path, what: &str) -> String {
    format!("{} {what}", path.display())
}
