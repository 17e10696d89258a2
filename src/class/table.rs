//! An instructor's CSV, as a spreadsheet may have saved it.

use std::path::Path;

use crate::error::{Blame, Error, Result};
use crate::{files, text};

pub struct Table {
    name: String,
    /// In lower case, with only letters and digits. Empty if the file has no header.
    header: Vec<String>,
    pub rows: Vec<Line>,
}

pub struct Line {
    number: u64,
    pub cells: Vec<String>,
}

impl Line {
    pub fn get(&self, column: Option<usize>) -> &str {
        column.and_then(|column| self.cells.get(column)).map_or("", String::as_str)
    }
}

fn plain(heading: &str) -> String {
    heading.to_lowercase().chars().filter(|ch| ch.is_alphanumeric()).collect()
}

impl Table {
    /// The header is the first line with one of `headings` in it. Any title above it is dropped.
    pub fn read(path: &Path, headings: &[&[&str]]) -> Result<Self> {
        let (name, content) = (path.display().to_string(), files::read_text(path)?);
        let lines_with = |delimiter: &u8| {
            content.lines().take(20).filter(|line| line.as_bytes().contains(delimiter)).count()
        };
        // Of equals, the last wins: names and reasons often hold commas.
        let delimiter = [b'|', b',', b';', b'\t']
            .into_iter()
            .filter(|each| lines_with(each) > 0)
            .max_by_key(lines_with)
            .unwrap_or(b',');
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(delimiter)
            .from_reader(content.as_bytes());
        let mut rows = Vec::new();
        for record in reader.records() {
            let record = record.or_input(&name)?;
            let cells: Vec<String> = record.iter().map(tidy).collect();
            // Excel's hint at the delimiter, and the fences and rules of pasted Markdown, are no data.
            let has_words = cells.iter().any(|cell| cell.contains(char::is_alphanumeric));
            if has_words && !["sep=", "```"].iter().any(|sign| cells[0].starts_with(sign)) {
                rows.push(Line { number: record.position().map_or(0, csv::Position::line), cells });
            }
        }
        let is_header = |line: &Line| {
            line.cells.iter().any(|cell| headings.concat().contains(&plain(cell).as_str()))
        };
        let mut header = Vec::new();
        if let Some(at) = rows.iter().take(5).position(is_header) {
            header = rows[at].cells.iter().map(|cell| plain(cell)).collect();
            rows.drain(..=at);
            rows.retain(|line| {
                !line.cells.iter().map(|cell| plain(cell)).eq(header.iter().cloned())
            });
        }
        Ok(Self { name, header, rows })
    }

    pub fn has_header(&self) -> bool {
        !self.header.is_empty()
    }

    /// The column with the first of these headings that is there.
    pub fn column(&self, headings: &[&str]) -> Option<usize> {
        headings.iter().find_map(|wanted| self.header.iter().position(|heading| heading == wanted))
    }

    pub fn fault(&self, line: &Line, cause: &str) -> Error {
        Error::Input(format!("{}:{}: {cause}", self.name, line.number))
    }
}

/// Also undoes the quote that `grades.csv` puts before a would-be formula.
fn tidy(cell: &str) -> String {
    let cell = cell.trim();
    let cell = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell);
    text::one_line(
        cell.strip_prefix('\'')
            .filter(|rest| rest.starts_with(['=', '+', '-', '@']))
            .unwrap_or(cell),
    )
}
