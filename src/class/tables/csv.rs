//! The class's CSV files.

use super::{HandInRow, MarksRow, Skipped, StudentRow};
use crate::assignment::{GRADES_COLUMNS, MARKS_COLUMNS, ManualItem};
use crate::error::{Context, Result};
use crate::points::Points;

/// Keeps a spreadsheet from running it as a formula.
pub(super) fn text(cell: &str) -> String {
    if cell.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{cell}")
    } else {
        cell.to_owned()
    }
}

pub(super) fn number(points: Option<Points>) -> String {
    points.map(|points| points.to_string()).unwrap_or_default()
}

pub(super) fn csv(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let header = (!header.is_empty()).then(|| header.iter().map(|name| text(name)).collect());
    header
        .into_iter()
        .chain(rows)
        .try_for_each(|row| writer.write_record(row))
        .or_grader("cannot write CSV")?;
    writer.into_inner().or_grader("cannot write CSV")
}

fn word_if(holds: bool, word: &str) -> String {
    if holds { word } else { "" }.to_owned()
}

pub fn grades_csv(rows: &[StudentRow], parts: &[&str]) -> Result<Vec<u8>> {
    let cells = |row: &StudentRow| {
        let whole = [
            text(&row.student),
            row.status().to_owned(),
            number(row.score()),
            number(Some(row.summary.max_score)),
            text(&row.summary.file),
            row.version.map(|version| version.to_string()).unwrap_or_default(),
            word_if(row.late, "late"),
            text(&row.name),
            text(&row.id),
            text(&row.email),
            text(&row.note()),
        ];
        whole.into_iter().chain(parts.iter().map(|part| number(row.part_score(part)))).collect()
    };
    csv(&[&GRADES_COLUMNS, parts].concat(), rows.iter().map(cells))
}

pub fn marks_csv(rows: impl Iterator<Item = MarksRow>, items: &[ManualItem]) -> Result<Vec<u8>> {
    let cells = |row: MarksRow| {
        let start = [&row.student, &row.name, &row.version, &row.source].map(|cell| text(cell));
        start
            .into_iter()
            .chain(row.marks.into_iter().map(number))
            .chain([text(&row.comment)])
            .collect()
    };
    let [start @ .., comment] = MARKS_COLUMNS;
    let header = start.into_iter().chain(items.iter().map(|item| &*item.column)).chain([comment]);
    csv(&Vec::from_iter(header), rows.map(cells))
}

pub fn review_csv(rows: &[StudentRow]) -> Result<Vec<u8>> {
    let cells = StudentRow::doubts_of(rows)
        .into_iter()
        .map(|(row, doubt)| vec![text(&row.student), text(&doubt.what), text(&doubt.settle)]);
    csv(&["student", "doubt", "to_settle"], cells)
}

pub fn hand_ins_csv(rows: &[HandInRow]) -> Result<Vec<u8>> {
    let cells = |row: &HandInRow| {
        vec![
            text(&row.student),
            row.version.to_string(),
            row.counts.clone(),
            row.time.clone(),
            word_if(row.late, "late"),
            text(&row.file),
            row.copy.clone(),
        ]
    };
    csv(&["student", "version", "counts", "time", "late", "file", "copy"], rows.iter().map(cells))
}

pub fn skipped_csv(skipped: &[Skipped]) -> Result<Vec<u8>> {
    csv(
        &["file", "reason"],
        skipped.iter().map(|skipped| vec![text(&skipped.file), text(&skipped.reason)]),
    )
}
