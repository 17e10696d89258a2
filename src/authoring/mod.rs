//! The instructor's side: making an assignment, verifying it, and handing it out.

mod bundle;
mod cases;
mod costs;
mod from_reference;
mod generated;
mod starter;
mod verify;
mod workflow;

pub use bundle::{AUTOLAB_TAR, Platform, bundle};
pub use cases::{expect, generate, new};
pub use from_reference::{Task, new_from_reference};
pub use generated::GENERATED_FILE;
pub use starter::{Starter, starter};
pub use verify::{add_missing_cases, verify};
pub use workflow::what_to_publish;

use std::path::{Path, PathBuf};

use crate::assignment::HIDDEN;
use crate::error::Result;
use crate::exercise::{Case, NewCase};
use crate::files;
use crate::lang::{Compilers, Language};

/// A path within some folder, and the text to write there.
type File = (PathBuf, String);

/// A case's two files: its input, and its expected output.
fn case_files(folder: &Path, name: &str, hidden: bool, [input, out]: [String; 2]) -> [File; 2] {
    let folder = if hidden { folder.join(HIDDEN) } else { folder.to_owned() };
    [(folder.join(format!("{name}.txt")), input), (folder.join(format!("{name}.out")), out)]
}

fn files_of(cases: Vec<NewCase>, hidden: bool) -> Vec<File> {
    let files =
        |case: NewCase| case_files(Path::new(""), &case.name, hidden, [case.input, case.out]);
    cases.into_iter().flat_map(files).collect()
}

/// Writes new cases into an assignment's folder, and gives the paths of their inputs.
fn add_cases(folder: &Path, cases: Vec<NewCase>, hidden: bool) -> Result<Vec<PathBuf>> {
    let written = files_of(cases, hidden);
    files::write_new(folder, &written)?;
    Ok(written.into_iter().step_by(2).map(|(path, _)| folder.join(path)).collect())
}

fn copy_of(case: &Case, folder: &Path) -> [File; 2] {
    let texts = [case.expected.input.clone(), case.expected.out.clone()];
    case_files(folder, &case.name, case.hidden, texts)
}

/// Replaces each `{{name}}` in a template.
fn fill(template: &str, values: &[(&str, String)]) -> String {
    values.iter().fold(template.to_owned(), |text, (name, value)| {
        text.replace(&format!("{{{{{name}}}}}"), value)
    })
}

/// Replaces `{{oldest}}` and `{{version}}` in a template that installs a language.
fn with_versions(template: &str, language: Language, compilers: Compilers) -> String {
    let [oldest, version] = language.versions(compilers);
    fill(template, &[("oldest", oldest), ("version", version)])
}
