//! `assignment new`, `generate` and `expect`.

use std::path::{Path, PathBuf};

use super::{File, case_files, copy_of};
use crate::assignment::{Assignment, Folder, SETTINGS_FILE};
use crate::error::{Error, Result};
use crate::exercise::maze::{NewCase, Recipe};
use crate::files;

/// Writes the visible cases of the built-in assignment `from`, and hidden ones that nobody has seen.
pub fn new(folder: &Path, from: &str, seed: u64) -> Result<()> {
    let shipped = Assignment::built_in(from)?;
    let mut written: Vec<File> = vec![(SETTINGS_FILE.into(), Folder::embedded_settings(from))];
    let visible = shipped.cases.iter().filter(|case| !case.hidden);
    written.extend(visible.flat_map(|case| copy_of(case, Path::new(""))));
    written.extend(files_of(shipped.settings.maze_setup().first_hidden_cases(seed)?, true));
    files::write_new(folder, &written)
}

/// Gives the paths of the new cases' inputs.
pub fn generate(folder: &Path, recipe: &Recipe, hidden: bool) -> Result<Vec<PathBuf>> {
    let Folder { settings, cases, path } = open_own(folder)?;
    let taken = Vec::from_iter(cases.iter().map(|case| case.name.as_str()));
    let written = files_of(settings.maze_setup().generate_cases(recipe, &taken)?, hidden);
    let folder = path.unwrap_or_default();
    files::write_new(&folder, &written)?;
    Ok(written.into_iter().step_by(2).map(|(path, _)| folder.join(path)).collect())
}

/// Gives how many `.out` files there are, and how many of them changed.
pub fn expect(folder: &Path) -> Result<(usize, usize)> {
    let assignment = Assignment::read(open_own(folder)?)?;
    for case in &assignment.cases {
        if let Some(how) = &case.expected.fault {
            return Err(Error::Input(format!(
                "{}: {how}; nothing was written",
                case.path.display()
            )));
        }
    }
    let mut changed = 0;
    for case in &assignment.cases {
        let (path, out) = (case.path.with_extension("out"), &case.expected.out);
        if std::fs::read(&path).ok().as_deref() != Some(out.as_bytes()) {
            files::write(&path, out)?;
            changed += 1;
        }
    }
    Ok((assignment.cases.len(), changed))
}

fn open_own(folder: &Path) -> Result<Folder> {
    let opened = Folder::open(folder)?;
    match opened.settings.handout {
        Some(_) => Err(Error::Input(format!(
            "{} is a student's project; make an assignment with `gretel assignment new`",
            folder.display()
        ))),
        None => Ok(opened),
    }
}

fn files_of(cases: Vec<NewCase>, hidden: bool) -> Vec<File> {
    let files =
        |case: NewCase| case_files(Path::new(""), &case.name, hidden, [case.input, case.out]);
    cases.into_iter().flat_map(files).collect()
}
