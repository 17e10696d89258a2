//! The instructor's side: making an assignment, verifying it, and handing it out.

mod bundle;
mod cases;
mod starter;
mod verify;

pub use bundle::{Platform, bundle};
pub use cases::{Recipe, expect, generate, new};
pub use starter::starter;
pub use verify::verify;

use std::path::{Path, PathBuf};

use crate::assignment::{Assignment, HIDDEN};
use crate::check::faults;
use crate::error::{Error, Result};
use crate::reference::SolvedMaze;

/// A path within some folder, and the text to write there.
type File = (PathBuf, String);

fn case_files(folder: &Path, name: &str, hidden: bool, solved: &SolvedMaze) -> [File; 2] {
    let folder = if hidden { folder.join(HIDDEN) } else { folder.to_owned() };
    [
        (folder.join(format!("{name}.txt")), solved.grid.to_file()),
        (folder.join(format!("{name}.out")), solved.expected_out()),
    ]
}

/// Nothing is handed out that could not grade.
fn ensure_sound(assignment: &Assignment) -> Result<()> {
    faults(assignment).into_iter().next().map_or(Ok(()), |fault| Err(Error::Input(fault)))
}

/// Replaces each `{{name}}` in a template.
fn fill(template: &str, values: &[(&str, String)]) -> String {
    values.iter().fold(template.to_owned(), |text, (name, value)| {
        text.replace(&format!("{{{{{name}}}}}"), value)
    })
}
