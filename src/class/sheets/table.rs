//! A CSV file as a spreadsheet may have saved it. Cells can be replaced, leaving every other byte.

use std::fs::File;
use std::ops::Range;
use std::path::Path;

use csv_core::ReadFieldResult;
use encoding_rs::{Encoding, UTF_8, UTF_16LE};

use crate::error::{Context, Error, Result, refuse};
use crate::intake::Archive;
use crate::text::plain;
use crate::{files, text};

const MOST_BYTES: u64 = 32 << 20;
const MOST_CELLS: usize = 2_000_000;
/// The headings must be within this many rows of the top.
const MOST_TITLES: usize = 10;

pub struct Table {
    pub name: String,
    /// The file's bytes as they were saved. UTF-16 is converted to UTF-8 first, since its commas
    /// are not single bytes.
    bytes: Vec<u8>,
    encoding: &'static Encoding,
    delimiter: u8,
    /// Empty if the file has none.
    pub headings: Vec<String>,
    pub rows: Vec<CsvRow>,
}

pub struct CsvRow {
    pub line: u64,
    pub cells: Vec<String>,
    /// Where each cell is in the bytes, with its quotes.
    spans: Vec<Range<usize>>,
}

impl CsvRow {
    pub fn get(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    /// The number of cells up to the last that is not empty.
    pub fn width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |at| at + 1)
    }
}

impl Table {
    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let bytes = File::open(path).and_then(|file| files::read_at_most(file, MOST_BYTES));
        let mut bytes = bytes.or_input(format_args!("cannot read {name}"))?;
        if bytes.len() as u64 > MOST_BYTES {
            refuse!("{name} is larger than {} MB", MOST_BYTES >> 20);
        }
        if Archive::of(&bytes).is_some() || bytes.starts_with(&[0xd0, 0xcf, 0x11, 0xe0]) {
            refuse!("{name} is a workbook or an archive; save it as CSV");
        }
        let encoding = text::encoding_of(&bytes);
        if encoding != UTF_8 {
            bytes = encoding.decode_without_bom_handling(&bytes).0.into_owned().into_bytes();
        }
        let lines = || bytes.split(|byte| b"\r\n".contains(byte)).filter(|line| !line.is_empty());
        let lines_with = |mark: &u8| lines().take(20).filter(|line| line.contains(mark)).count();
        // In a tie the later delimiter wins, since a file with semicolons or tabs often has commas
        // in its names and reasons.
        let marks = [b'|', b',', b';', b'\t'].into_iter().filter(|mark| lines_with(mark) > 0);
        let delimiter = marks.max_by_key(lines_with).unwrap_or(b',');
        let mut table =
            Self { name, bytes, encoding, delimiter, headings: Vec::new(), rows: Vec::new() };
        table.rows = table.parse()?;
        Ok(table)
    }

    fn parse(&self) -> Result<Vec<CsvRow>> {
        let bytes = &self.bytes[..];
        let mut reader = csv_core::ReaderBuilder::new().delimiter(self.delimiter).build();
        let (mut rows, mut cells, mut spans) = (Vec::new(), Vec::new(), Vec::<Range<usize>>::new());
        let (mut buffer, mut length) = (vec![0; bytes.len() + 1], 0);
        let (mut start, mut end, mut line, mut counted, mut cell_count) = (0, 0, 1, 0, 0);
        loop {
            let (result, read, written) = reader.read_field(&bytes[end..], &mut buffer[length..]);
            (end, length) = (end + read, length + written);
            let is_row_done = match result {
                ReadFieldResult::Field { record_end } => record_end,
                ReadFieldResult::InputEmpty => continue,
                ReadFieldResult::OutputFull | ReadFieldResult::End => return Ok(rows),
            };
            if cells.is_empty() {
                start += bytes[start..end].iter().take_while(|byte| b"\r\n".contains(byte)).count();
                line += text::decode(&bytes[counted..start]).matches('\n').count() as u64;
                counted = start;
            }
            let raw = &bytes[start..end];
            if read == 0
                && raw.starts_with(b"\"")
                && raw.iter().filter(|&&byte| byte == b'"').count() % 2 == 1
            {
                refuse!("{}:{line}: a quotation mark is never closed", self.name);
            }
            cell_count += 1;
            if cell_count > MOST_CELLS {
                refuse!("{} has over {}", self.name, text::count(MOST_CELLS, "cell"));
            }
            cells.push(tidy(&text::decode(&buffer[..length])));
            // Unless the file ended there, the last byte that was read is the delimiter or the line's end.
            spans.push(start..start.max(end - read.min(1)));
            (start, length) = (end, 0);
            if is_row_done {
                let row = CsvRow {
                    line,
                    cells: std::mem::take(&mut cells),
                    spans: std::mem::take(&mut spans),
                };
                // Excel's hint at the delimiter, and the fences and rules of pasted Markdown, are no data.
                let has_words = row.filled().any(|cell| cell.contains(char::is_alphanumeric));
                if has_words && !["sep=", "```"].iter().any(|sign| row.cells[0].starts_with(sign)) {
                    rows.push(row);
                }
            }
        }
    }

    /// Takes the headings out of the rows, if there are any, and drops any title above them.
    /// `is_data` tells a cell that no heading or title would be.
    pub fn find_headings(
        &mut self,
        is_heading: impl Fn(&str) -> bool,
        is_data: impl Fn(&str) -> bool,
    ) -> Result<()> {
        let is_header = |row: &CsvRow| match row.filled().filter(|cell| is_heading(cell)).count() {
            0 => false,
            1 => !row.filled().any(&is_data),
            _ => true,
        };
        let Some(at) = self.rows.iter().take(MOST_TITLES).position(is_header) else {
            return Ok(());
        };
        let header = &self.rows[at];
        let is_title = |row: &CsvRow| {
            row.filled().count() < header.filled().count() && !row.filled().skip(1).any(&is_data)
        };
        if let Some(row) = self.rows[..at].iter().find(|row| !is_title(row)) {
            let cause =
                format!("this row is above the headings, which seem to be on line {}", header.line);
            return Err(self.error_at(row.line, &cause));
        }
        self.headings = header.cells[..header.width()].to_vec();
        let plain_headings = Vec::from_iter(header.filled().map(plain));
        self.rows.drain(..=at);
        // Files that were joined repeat their headings.
        self.rows.retain(|row| !row.filled().map(plain).eq(plain_headings.iter().cloned()));
        Ok(())
    }

    /// `known` lists the headings, for the message.
    pub fn refuse_wide_rows(&self, width: usize, known: &str) -> Result<()> {
        self.rows.iter().find(|row| row.width() > width).map_or(Ok(()), |row| {
            let cause = format!(
                "this row has {} cells, but there are only {}. Put quotation marks around text or a number that holds a `{}`. {known}",
                row.width(),
                text::count(width, "column"),
                char::from(self.delimiter).escape_default()
            );
            Err(self.error_at(row.line, &cause))
        })
    }

    /// The cells of a column that are not empty, with their lines.
    pub fn column(&self, at: usize) -> impl Iterator<Item = (u64, &str)> {
        self.rows
            .iter()
            .map(move |row| (row.line, row.get(at)))
            .filter(|(_, cell)| !cell.is_empty())
    }

    pub fn error_at(&self, line: u64, cause: &str) -> Error {
        Error::Input(format!("{}:{line}: {cause}", self.name))
    }

    /// The file as it was saved, with one column's cell replaced in some rows, given in their order.
    pub fn bytes_with<'a>(
        &self,
        column: usize,
        cells: impl IntoIterator<Item = (&'a CsvRow, String)>,
    ) -> Vec<u8> {
        let (mut bytes, mut copied) = (Vec::new(), 0);
        for (row, cell) in cells {
            let row_end = row.spans.last().map_or(copied, |span| span.end);
            let span = row.spans.get(column).cloned().unwrap_or(row_end..row_end);
            bytes.extend(&self.bytes[copied..span.start]);
            bytes.extend(vec![self.delimiter; (column + 1).saturating_sub(row.spans.len())]);
            let quote = if self.bytes[span.clone()].starts_with(b"\"") { "\"" } else { "" };
            bytes.extend(format!("{quote}{cell}{quote}").bytes());
            copied = span.end;
        }
        bytes.extend(&self.bytes[copied..]);
        if self.encoding == UTF_8 {
            return bytes;
        }
        let to_bytes = if self.encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        String::from_utf8_lossy(&bytes).encode_utf16().flat_map(to_bytes).collect()
    }
}

/// Trims a cell. It also removes the `'` that `grades.csv` puts before text that looks like a
/// formula.
fn tidy(cell: &str) -> String {
    let cell = cell.trim();
    let cell = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell);
    text::one_line(
        cell.strip_prefix('\'')
            .filter(|rest| rest.starts_with(['=', '+', '-', '@']))
            .unwrap_or(cell),
    )
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn read(bytes: &[u8]) -> Result<Table> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(file.path(), bytes).unwrap();
        Table::read(file.path())
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn filling_a_column_changes_no_other_cell(
            text in "\u{feff}?(([aé1 ]{0,2}|\"([aé,\r\n]|\"\"){0,3}\")(,|,|\r\n|\n|\r)){1,12}a?",
            column in 1..3usize,
        ) {
            let before = read(text.as_bytes()).unwrap();
            prop_assert_eq!(before.bytes_with(column, []), text.as_bytes());
            let filled = before.bytes_with(column, before.rows.iter().map(|row| (row, "40".to_owned())));
            let after = read(&filled).unwrap();
            prop_assert_eq!(before.rows.len(), after.rows.len());
            for (old, new) in before.rows.iter().zip(&after.rows) {
                for at in 0..old.cells.len().max(new.cells.len()) {
                    prop_assert_eq!(new.get(at), if at == column { "40" } else { old.get(at) });
                }
            }
        }
    }
}
