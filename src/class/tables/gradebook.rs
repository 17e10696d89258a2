//! The files that Canvas and Autolab import. Nobody in doubt has a row in them.

use std::collections::HashMap;

use super::StudentRow;
use super::csv::{csv, number, text};
use crate::error::Result;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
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

    /// Of the students who have something to import, gives those whom the platform can identify,
    /// and those whom it cannot. A single row of the second sort would make the whole import fail.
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

/// The grade type is left empty, which changes nothing. `normal` would undo an excuse that was
/// given in Autolab.
fn autolab_row(row: &StudentRow) -> Vec<String> {
    let [adjustments, cases, sweep] = [0, 1, 2].map(|at| Some(row.summary.problems?[at]));
    let problems =
        [adjustments, cases].into_iter().chain(row.summary.marked.map(Some)).chain([sweep]);
    let problems = problems.map(|points| number(row.exported().and(points)));
    let grade_type = if row.is_excused() { "excused" } else { "" };
    [row.email.clone()].into_iter().chain(problems).chain([grade_type.to_owned()]).collect()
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
