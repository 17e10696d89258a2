//! `assignment new`, `generate` and `expect`.

use std::path::{Path, PathBuf};

use super::{File, add_cases, copy_of, files_of};
use crate::assignment::{Assignment, Folder, SETTINGS_FILE, Task};
use crate::error::{Error, Result};
use crate::exercise::function::FunctionExercise;
use crate::exercise::maze::{Kind, Recipe};
use crate::files;
use crate::text::count;
use crate::toolchain::JavaRelease;

/// Writes the visible cases of the built-in assignment, and hidden ones that nobody has seen.
pub fn new(folder: &Path, kind: Kind, seed: u64, java: JavaRelease) -> Result<()> {
    let from = kind.contract().name;
    let shipped = Assignment::built_in(from)?;
    let settings =
        Folder::embedded_settings(from).replace("# java = 17", &format!("java = {java}"));
    let mut written: Vec<File> = vec![(SETTINGS_FILE.into(), settings)];
    let visible = shipped.cases.iter().filter(|case| !case.hidden);
    written.extend(visible.flat_map(|case| copy_of(case, Path::new(""))));
    written.extend(files_of(shipped.settings.maze_setup(kind).first_hidden_cases(seed)?, true));
    files::write_new(folder, &written)
}

/// Gives the paths of the new cases' inputs.
pub fn generate(folder: &Path, recipe: &Recipe, hidden: bool) -> Result<Vec<PathBuf>> {
    let Folder { settings, task, cases, path } = open_own(folder)?;
    let Task::Maze(kind) = task else {
        return Err(Error::Input(format!(
            "`generate` makes only mazes. To add a case, write its arguments in NAME.txt, and run `gretel assignment expect {}`",
            Folder::argument_for(folder)
        )));
    };
    let taken = Vec::from_iter(cases.iter().map(|case| case.name.as_str()));
    let new_cases = settings.maze_setup(kind).generate_cases(recipe, &taken)?;
    add_cases(&path.unwrap_or_default(), new_cases, hidden)
}

/// Gives what there is to say of it.
pub fn expect(folder: &Path) -> Result<Vec<String>> {
    let mut opened = open_own(folder)?;
    let mut notes = renew_table(&mut opened)?;
    let assignment = Assignment::read(opened)?;
    if assignment.exercise.fault().is_some() {
        return Ok(notes);
    }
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
    notes.push(format!(
        "{}; {} written.",
        count(assignment.cases.len(), "case"),
        count(changed, ".out file")
    ));
    Ok(notes)
}

/// Runs an instructor's own references again, if the assignment has any. `folder` gets the new table too.
fn renew_table(folder: &mut Folder) -> Result<Vec<String>> {
    let Task::Functions(functions) = &mut folder.task else { return Ok(Vec::new()) };
    if functions.setup.references.is_empty() {
        return Err(Error::Input("this copy of the assignment has no reference to run".to_owned()));
    }
    let cases =
        Vec::from_iter(folder.cases.iter().map(|case| (case.path.as_path(), case.input.as_str())));
    let host = functions.setup.host()?;
    let (table, notes) = FunctionExercise::new_table(&functions.setup, &cases, &host)?;
    files::write(&functions.table_path, &table)?;
    functions.table = Some(table);
    Ok(notes)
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
