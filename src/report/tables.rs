//! The class's CSV files.

use serde::{Deserialize, Serialize};

use super::{Row, Skipped};
use crate::assignment::Points;
use crate::error::{Blame, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Gradebook {
    Autolab,
    Canvas,
}

/// Keeps a spreadsheet from running it as a formula.
fn text(cell: &str) -> String {
    if cell.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{cell}")
    } else {
        cell.to_owned()
    }
}

fn number(points: Option<Points>) -> String {
    points.map(|points| points.to_string()).unwrap_or_default()
}

fn csv(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let header = (!header.is_empty()).then(|| header.iter().map(|name| text(name)).collect());
    header
        .into_iter()
        .chain(rows)
        .try_for_each(|row| writer.write_record(row))
        .or_grader("cannot write CSV")?;
    writer.into_inner().or_grader("cannot write CSV")
}

pub fn grades_csv(rows: &[Row]) -> Result<Vec<u8>> {
    let cells = |Row { person, summary, note, .. }: &Row| {
        vec![
            text(&person.student),
            summary.status.name().to_owned(),
            number(summary.score),
            number(Some(summary.max_score)),
            text(&summary.file),
            summary.version.map(|version| version.to_string()).unwrap_or_default(),
            if summary.late { "late" } else { "" }.to_owned(),
            text(&person.name),
            text(&person.id),
            text(&person.email),
            text(note),
        ]
    };
    csv(
        &[
            "student",
            "status",
            "score",
            "max_score",
            "file",
            "version",
            "late",
            "name",
            "id",
            "email",
            "note",
        ],
        rows.iter().map(cells),
    )
}

pub fn skipped_csv(skipped: &[Skipped]) -> Result<Vec<u8>> {
    csv(
        &["file", "reason"],
        skipped.iter().map(|skipped| vec![text(&skipped.file), text(&skipped.reason)]),
    )
}

impl Gradebook {
    pub fn file_name(self) -> &'static str {
        match self {
            Self::Autolab => "gradebook-autolab.csv",
            Self::Canvas => "gradebook-canvas.csv",
        }
    }

    /// Whether the platform can tell who this is. One row that it cannot blocks the whole import.
    pub fn knows(self, row: &Row) -> bool {
        match self {
            Self::Autolab => {
                !row.person.email.is_empty() && text(&row.person.email) == row.person.email
            }
            Self::Canvas => !row.person.id.is_empty(),
        }
    }

    pub fn csv(self, rows: &[Row], title: &str) -> Result<Vec<u8>> {
        let known = rows.iter().filter(|row| self.knows(row));
        match self {
            // An empty score keeps the one that Autolab has.
            Self::Autolab => csv(
                &[],
                known.map(|row| {
                    let parts =
                        [0, 1, 2].map(|at| number(row.summary.parts.map(|parts| parts[at])));
                    [row.person.email.clone()]
                        .into_iter()
                        .chain(parts)
                        .chain(["normal".to_owned()])
                        .collect()
                }),
            ),
            // Canvas would take an empty score for a deletion, so a grader error gets no row.
            Self::Canvas => csv(
                &["Student", "ID", "Section", title],
                known.filter(|row| row.summary.score.is_some()).map(|row| {
                    vec![
                        text(&row.person.student),
                        text(&row.person.id),
                        String::new(),
                        number(row.summary.score),
                    ]
                }),
            ),
        }
    }
}
