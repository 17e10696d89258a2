//! `assignment new`, `generate` and `expect`.

use std::path::{Path, PathBuf};

use super::{File, add_cases, copy_of, files_of};
use crate::assignment::{Assignment, Folder, SETTINGS_FILE};
use crate::error::{Result, ensure, refuse};
use crate::exercise::maze::{Kind, Recipe};
use crate::files;
use crate::lang::Compilers;
use crate::text::count;

/// Writes the visible cases of the built-in assignment, and hidden ones that nobody has seen.
pub fn new(folder: &Path, kind: Kind, seed: u64, compilers: Compilers) -> Result<()> {
    let from = kind.contract().name;
    let shipped = Assignment::built_in(from)?;
    let settings = compilers.write_into(&Folder::embedded_settings(from));
    let mut written: Vec<File> = vec![(SETTINGS_FILE.into(), settings)];
    let visible = shipped.cases.iter().filter(|case| !case.hidden);
    written.extend(visible.flat_map(|case| copy_of(case, Path::new(""))));
    written.extend(files_of(shipped.settings.maze_setup(kind).first_hidden_cases(seed)?, true));
    files::write_new(folder, &written)
}

/// Gives the paths of the new cases' inputs.
pub fn generate(folder: &Path, recipe: &Recipe, hidden: bool) -> Result<Vec<PathBuf>> {
    let mut opened = open_own(folder)?;
    let cases = std::mem::take(&mut opened.cases);
    let taken = Vec::from_iter(cases.iter().map(|case| case.name.as_str()));
    let Assignment { exercise, folder: root, .. } = Assignment::read(opened)?;
    let Some(new_cases) = exercise.generate(recipe, &taken) else {
        refuse!(
            "`generate` makes only mazes. To add a case, write its arguments in NAME.txt, and run `gretel assignment expect {}`",
            Folder::argument_for(folder)
        )
    };
    add_cases(&root.unwrap_or_default(), new_cases?, hidden)
}

/// Gives what there is to say of it.
pub fn expect(folder: &Path) -> Result<Vec<String>> {
    let mut assignment = Assignment::read(open_own(folder)?)?;
    let mut notes = assignment.exercise.renew()?;
    if !assignment.exercise.references().is_empty() {
        // Its expected answers have just been written anew.
        assignment = Assignment::read(open_own(folder)?)?;
    }
    if assignment.exercise.fault().is_some() {
        return Ok(notes);
    }
    for case in &assignment.cases {
        if let Some(how) = &case.expected.fault {
            refuse!("{}: {how}; nothing was written", case.path.display());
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

fn open_own(folder: &Path) -> Result<Folder> {
    let opened = Folder::open(folder)?;
    ensure!(
        opened.settings.handout.is_none(),
        "{} is a student's project; make an assignment with `gretel assignment new`",
        folder.display()
    );
    Ok(opened)
}
