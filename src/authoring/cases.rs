//! `assignment new`, `generate` and `expect`.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::generated::GeneratedCases;
use super::{File, add_cases, copy_of, files_of};
use crate::assignment::{Assignment, CaseFiles, Folder, SETTINGS_FILE};
use crate::error::{Result, ensure, refuse};
use crate::exercise::maze::{Kind, Recipe};
use crate::exercise::{Generated, Renewal, Renewing};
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

/// Gives what there is to say of it. With `regenerates`, all generated cases are chosen anew.
pub fn expect(folder: &Path, regenerates: bool) -> Result<Vec<String>> {
    let opened = open_own(folder)?;
    let mut notes = match opened.settings.kind.maze() {
        None => renew(opened, regenerates)?,
        Some(_) if regenerates => refuse!(
            "--regenerate is for an assignment that has a reference. To add mazes, use `gretel assignment generate`"
        ),
        Some(_) => Vec::new(),
    };
    let assignment = Assignment::read(open_own(folder)?)?;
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

/// Writes the expected answers anew, and replaces the generated cases that are due.
fn renew(mut opened: Folder, replaces_all: bool) -> Result<Vec<String>> {
    let root = opened.path.clone().unwrap_or_default();
    let mut listed = GeneratedCases::read(&root, &opened.cases)?;
    let old = opened.cases.extract_if(.., |case| listed.has(case)).collect_vec();
    let Assignment { settings, exercise, cases, .. } = Assignment::read(opened)?;
    let generated = old.iter().map(|CaseFiles { name, input, .. }| Generated {
        name: name.clone(),
        input: input.clone(),
        has_weight: settings.weights.contains_key(name),
    });
    let taken = cases
        .iter()
        .map(|case| &case.name)
        .chain(settings.weights.keys())
        .map(String::as_str)
        .collect_vec();
    let Renewal { mut notes, removed, visible, hidden } = exercise.renew(&Renewing {
        generated: &generated.collect_vec(),
        replaces_all,
        taken: &taken,
    })?;
    for case in old.iter().filter(|case| removed.contains(&case.name)) {
        listed.remove(&case.name);
        for path in
            [case.path.clone(), case.path.with_extension("out")].iter().filter(|path| path.exists())
        {
            std::fs::remove_file(path).map_err(|cause| files::write_failure(path, &cause))?;
        }
    }
    if !removed.is_empty() || !visible.is_empty() {
        notes.push(format!(
            "Replaced {} with {} and {}, and kept {} of your own. Hand out the project and any bundle again.",
            count(removed.len(), "generated case"),
            count(visible.len(), "visible one"),
            count(hidden.len(), "hidden one"),
            count(cases.len(), "case")
        ));
    }
    listed.add(visible.iter().chain(&hidden));
    listed.write(&root)?;
    for (path, text) in [files_of(visible, false), files_of(hidden, true)].concat() {
        files::write(&root.join(path), text)?;
    }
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
