//! `assignment new --part`.

use std::fs;
use std::path::{Component, Path, PathBuf};

use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

use super::{fill, quoted};
use crate::assignment::{
    Assignment, Folder, Homework, HomeworkSettings, SETTINGS_FILE, embedded_files_of,
    may_be_in_part_name,
};
use crate::error::{Context, Result, ensure};
use crate::files;
use crate::intake::is_clutter;

/// Gives what the instructor should know about the new homework.
pub fn new_from_parts(folder: &Path, parts: &[PathBuf]) -> Result<Vec<String>> {
    let assignments: Vec<Assignment> = parts.iter().map(|part| open(part)).try_collect()?;
    let names = assignments.iter().map(part_name).collect_vec();
    let values = [
        (
            "parts",
            names.iter().map(|name| format!("[[parts]]\npath = {}\n", quoted(name))).join("\n"),
        ),
        ("name", quoted(&files::name(&files::real_path(folder)))),
    ];
    let text = fill(include_str!("homework.toml"), &values);
    let settings = HomeworkSettings::parse(&text, &folder.join(SETTINGS_FILE))?;
    let homework = Homework::of_parts(folder.to_owned(), settings, assignments)?;

    let (mut copies, mut notes) = (Vec::new(), Vec::new());
    for (name, assignment) in names.iter().zip(homework.assignments()) {
        let copy = folder.join(name);
        let is_in_place = assignment
            .folder
            .as_ref()
            .is_some_and(|own| files::real_path(own) == files::real_path(&copy));
        if !is_in_place {
            files::refuse_existing([copy.clone()].into_iter())?;
            copies.extend(
                files_in(assignment)?.into_iter().map(|(path, bytes)| (copy.join(path), bytes)),
            );
        }
        notes.push(format!(
            "The part `{name}` is worth {} points. From now on it is the copy in {}.",
            assignment.max_score_with_marks(),
            copy.display()
        ));
    }
    files::write_new(folder, &[(SETTINGS_FILE.into(), text)])?;
    copies.iter().try_for_each(|(path, bytes)| files::write(path, bytes))?;
    Ok(notes)
}

fn open(part: &Path) -> Result<Assignment> {
    let (opened, shown) = (Folder::named(part)?, part.display());
    let settings = &opened.settings;
    ensure!(
        settings.handout.is_none(),
        "{shown} is a student's project; a part must be an assignment of your own"
    );
    let leads_out = |path: &&String| Path::new(path).components().contains(&Component::ParentDir);
    let sources = settings.reference.iter().chain(&settings.given).chain(&settings.checker);
    let outside = sources.filter(leads_out).join(", ");
    ensure!(
        outside.is_empty(),
        "{shown} cannot be copied, since it needs {outside}; move that into its folder"
    );
    Assignment::read(opened)
}

fn part_name(assignment: &Assignment) -> String {
    let of_folder = assignment.folder.as_ref().map(|folder| files::name(&files::real_path(folder)));
    let name = of_folder.unwrap_or(assignment.contract().name.to_owned());
    name.split(|ch| !may_be_in_part_name(ch)).filter(|word| !word.is_empty()).join("-")
}

/// Each file's path within the assignment, and its content.
fn files_in(assignment: &Assignment) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let Some(root) = &assignment.folder else {
        let embedded = embedded_files_of(assignment.contract().name).into_iter();
        return Ok(embedded
            .map(|(path, text)| (path.iter().skip(1).collect(), text.into()))
            .collect());
    };
    // A results folder, a student's project or another assignment may have been left in it.
    let is_its_own = |found: &DirEntry| {
        let is_other =
            ["class.json", SETTINGS_FILE].iter().any(|sign| found.path().join(sign).exists());
        !is_other && !is_clutter(&found.file_name().to_string_lossy())
    };
    let context = format!("cannot read {}", root.display());
    let mut all = Vec::new();
    for found in
        WalkDir::new(root).min_depth(1).follow_links(true).into_iter().filter_entry(is_its_own)
    {
        let found = found.or_input(&context)?;
        if found.file_type().is_file() {
            let within = found.path().strip_prefix(root).unwrap_or(found.path());
            all.push((within.to_owned(), fs::read(found.path()).or_input(&context)?));
        }
    }
    Ok(all)
}
