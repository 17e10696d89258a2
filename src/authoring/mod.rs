//! The instructor's side: making an assignment, verifying it, and handing it out.

mod bundle;
mod cases;
mod costs;
mod from_parts;
mod from_reference;
mod generated;
mod project;
mod starter;
mod verify;
mod workflow;

pub use bundle::{AUTOLAB_TAR, CLASSROOM50_SCRIPT, Platform, bundle};
pub use cases::{expect, generate, new};
pub use from_parts::new_from_parts;
pub use from_reference::{Task, new_from_reference};
pub use generated::GENERATED_FILE;
pub use project::{Project, project};
pub use verify::{add_missing_cases, verify};
pub use workflow::what_to_publish;

use std::path::{Path, PathBuf};

use crate::assignment::{Assignment, HIDDEN, Handout, Homework, SETTINGS_FILE};
use crate::error::{Context, Result};
use crate::exercise::{Audience, Case, NewCase};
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

/// The files that `of_part` gives for each part, in a folder of its name, and the settings that join them.
fn copy_of_parts(
    homework: &Homework,
    audience: Audience,
    mut of_part: impl FnMut(&Assignment, Option<&str>) -> Result<Vec<File>>,
) -> Result<Vec<File>> {
    let mut files = Vec::new();
    for part in &homework.parts {
        let folder = Path::new(part.name.as_deref().unwrap_or_default());
        let own = of_part(&part.assignment, part.name.as_deref())?;
        files.extend(own.into_iter().map(|(path, text)| (folder.join(path), text)));
    }
    if let Some(mut settings) = homework.settings.clone() {
        settings.parts.iter_mut().for_each(|part| part.path = part.name());
        if matches!(audience, Audience::Student) {
            settings.handout = Some(Handout::default());
        }
        let text = toml::to_string(&settings).or_grader("cannot write the settings")?;
        files.push((SETTINGS_FILE.into(), text));
    }
    Ok(files)
}

/// A string of JSON's is one of TOML's too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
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
