//! The files that Canvas and Autolab import. Nobody in doubt has a row in them.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::StudentRow;
use super::tables::{csv, number, text};
use crate::error::Result;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Gradebook {
    Autolab,
    Canvas,
}

impl Gradebook {
    pub fn file_name(self) -> &'static str {
        match self {
            Self::Autolab => "gradebook-autolab.csv",
            Self::Canvas => "gradebook-canvas.csv",
        }
    }

    /// Splits those who have something to import by whether the platform can tell who they are.
    /// One row that it cannot would block the whole import.
    pub fn known_and_unknown(self, rows: &[StudentRow]) -> (Vec<&StudentRow>, Vec<&StudentRow>) {
        let mut namesakes: HashMap<String, usize> = HashMap::new();
        rows.iter().for_each(|row| *namesakes.entry(row.name.to_lowercase()).or_default() += 1);
        let knows = |row: &&StudentRow| match self {
            Self::Autolab => !row.email.is_empty() && text(&row.email) == row.email,
            Self::Canvas => {
                let has_own_name = !row.name.is_empty() && namesakes[&row.name.to_lowercase()] == 1;
                has_own_name
                    || [&row.canvas_id, &row.number, &row.login, &row.email]
                        .iter()
                        .any(|id| !id.is_empty())
            }
        };
        rows.iter().filter(|row| row.exported().is_some() || row.is_excused()).partition(knows)
    }

    pub fn csv(self, rows: &[StudentRow], title: &str) -> Result<Vec<u8>> {
        let (known, _) = self.known_and_unknown(rows);
        match self {
            Self::Autolab => csv(&[], known.into_iter().map(autolab_row)),
            Self::Canvas if known.iter().all(|row| !row.canvas_id.is_empty()) => {
                let cells = |row: &StudentRow| {
                    vec![text(&row.student), text(&row.canvas_id), String::new(), canvas_score(row)]
                };
                csv(&["Student", "ID", "Section", title], known.into_iter().map(cells))
            }
            Self::Canvas => {
                let header = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title];
                csv(&header, known.into_iter().map(canvas_row))
            }
        }
    }
}

/// An empty grade type changes nothing, where `normal` would undo an excuse that was given in Autolab.
fn autolab_row(row: &StudentRow) -> Vec<String> {
    let parts =
        [0, 1, 2].map(|at| number(row.exported().and(row.summary.parts).map(|parts| parts[at])));
    let grade_type = if row.is_excused() { "excused" } else { "" };
    [row.email.clone()].into_iter().chain(parts).chain([grade_type.to_owned()]).collect()
}

/// Canvas tries the three IDs in turn, and then the exact name.
fn canvas_row(row: &StudentRow) -> Vec<String> {
    let or = |first: &str, second: &str| text(if first.is_empty() { second } else { first });
    let (name, login) = (or(&row.name, &row.student), or(&row.login, &row.email));
    vec![name, text(&row.canvas_id), text(&row.number), login, String::new(), canvas_score(row)]
}

fn canvas_score(row: &StudentRow) -> String {
    if row.is_excused() { "EX".to_owned() } else { number(row.exported()) }
}
