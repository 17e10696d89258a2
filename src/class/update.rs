//! Adds one run's inputs to the facts. Nothing is written until all of them are accepted.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::decide::Changes;
use super::decision::Decision;
use super::derive::{Class, Version, derive};
use super::download::Download;
use super::facts::Facts;
use super::hand_in::{HandIn, SourceFile};
use super::layout::Layout;
use super::location::FileLocation;
use super::people::{IdKind, Roster};
use super::sheets::roster::{self, RosterFile};
use super::sheets::{FillOptions, GradeSheet, decisions, marks};
use super::store::{MARKS, ResultsFolder};
use super::tables::Gradebook;
use super::wanted::Wanted;
use crate::assignment::{Homework, SETTINGS_FILE};
use crate::contract::position_of;
use crate::error::{Error, Result, refuse};
use crate::files;
use crate::intake::Item;
use crate::scan::Source;
use crate::text::{count, listed, plain};

/// What the instructor brings to one run.
pub struct RunInputs<'a> {
    /// Its path, and what is in it.
    pub download: Option<(&'a Path, Vec<Item>)>,
    pub layout: Option<Layout>,
    pub rosters: &'a [PathBuf],
    pub adjust: Option<&'a Path>,
    pub marks: &'a [PathBuf],
    /// The student to grade afresh.
    pub student: Option<&'a str>,
    pub gradebooks: &'a [Gradebook],
    /// The sheet, and the column.
    pub fill: Option<(&'a Path, &'a str)>,
    pub scale: bool,
    /// It is about the sheet, the decisions and the marks of this run. If there are none, it is about
    /// the stored sheet.
    pub overwrite: bool,
    pub hand_back: bool,
}

pub struct Updated {
    pub wanted: Wanted,
    /// Sentences that say how the inputs were read.
    pub remarks: Vec<String>,
}

/// Updates the facts, and saves them.
pub fn update(
    results: &mut ResultsFolder,
    homework: &Homework,
    inputs: RunInputs<'_>,
) -> Result<Updated> {
    let facts = &mut results.class.facts;
    let (mut remarks, mut texts, mut given) = (Vec::new(), HashMap::new(), HashSet::new());
    if let Some((path, items)) = &inputs.download {
        let download =
            Download::sort_out(items, path.is_file(), homework, inputs.layout, &facts.hand_ins)?;
        if download.hand_ins.is_empty() && facts.hand_ins.is_empty() && inputs.rosters.is_empty() {
            refuse!("found no submissions in {}", path.display());
        }
        download.refuse_unless_for(&homework.title, &facts.hand_ins)?;
        let (layout, found) = (download.layout.name(), count(download.hand_ins.len(), "hand-in"));
        remarks.push(format!("Layout of {}: {layout}, with {found}.", path.display()));
        given = download.hand_ins.iter().map(HandIn::identity).collect();
        facts.take_in(download.hand_ins, inputs.layout.is_some());
        if inputs.layout == Some(Layout::Folders) {
            facts.vouch_for(&given);
        }
        facts.strays.extend(download.strays);
        texts = download.texts;
    }
    let read = |file: &SourceFile| match texts.get(&file.digest) {
        Some(&source) => Ok(Source {
            name: file.name.clone(),
            language: file.language,
            text: source.text.clone(),
        }),
        None => results.source(file),
    };
    let wanted = Wanted::of(homework, &results.class.facts.hand_ins, read)?;
    let facts = &mut results.class.facts;
    if !inputs.rosters.is_empty() {
        remarks.extend(replace_roster(facts, inputs.rosters, &wanted)?);
    }
    if let Some(path) = inputs.adjust {
        remarks.extend(take_decisions(
            facts,
            path,
            &results.out,
            inputs.overwrite,
            homework,
            &wanted,
        )?);
    }
    let mut has_read_marks_file = false;
    for path in inputs.marks {
        if wanted.items.is_empty() {
            refuse!(
                "{} has nothing for a person to mark; name it under [manual] in {SETTINGS_FILE}",
                homework.title
            );
        }
        let file = marks::read(path, &wanted.items)?;
        remarks.extend(facts.mark(path, &results.out, &file.rows, inputs.overwrite, &wanted)?);
        remarks.extend(file.unused.iter().map(|what| format!("  Not used: {what}.")));
        let is_in_place = files::real_path(path) == files::real_path(&results.out.join(MARKS));
        has_read_marks_file |= is_in_place && file.unused.is_empty();
    }
    let sheet = take_sheet(results, homework, &inputs)?;
    remember(results, homework, &inputs);

    let class = derive(&results.class.facts, &wanted);
    inputs.student.map(|name| class.find(name, None)).transpose()?;
    remarks.extend(remark_on_older_work(&class, &given));
    let exports_ids = results.class.fill_column.is_some()
        || results.class.gradebooks.contains(&Gradebook::Canvas);
    if let Some(id_kind) =
        class.bare_id_kind.filter(|_| exports_ids && !results.class.facts.roster.is_inherited)
    {
        let other = if id_kind == IdKind::Canvas { "student number" } else { "Canvas ID" };
        remarks.push(format!(
            "The roster's `id` is taken for the {}. If that is wrong, head the column `{other}`.",
            id_kind.noun()
        ));
    }
    results.save(&texts, sheet.as_ref().map(GradeSheet::bytes))?;
    if has_read_marks_file {
        results.release_marks_file()?;
    }
    Ok(Updated { wanted, remarks })
}

fn replace_roster(facts: &mut Facts, paths: &[PathBuf], wanted: &Wanted) -> Result<Vec<String>> {
    let files: Vec<RosterFile> =
        paths.iter().map(|path| RosterFile::read(path)).collect::<Result<_>>()?;
    let people = roster::without_repeats(files.iter().flat_map(|file| file.people.clone()));
    let staff = roster::without_repeats(files.iter().flat_map(|file| file.staff.clone()));
    facts.roster = Roster::new(people, staff);
    if let Some(strangers) = derive(facts, wanted).mostly_strangers {
        files.iter().try_for_each(|file| file.refuse_unknown_headings(&strangers))?;
    }
    Ok(files.iter().flat_map(RosterFile::remarks).collect())
}

/// Notes how the sheet is to be filled. Gives the sheet, if this run brings one.
fn take_sheet(
    results: &mut ResultsFolder,
    homework: &Homework,
    inputs: &RunInputs<'_>,
) -> Result<Option<GradeSheet>> {
    let ensure_suits = |sheet: &GradeSheet, options: FillOptions| {
        sheet.full_marks(homework.max_score(), options.scales).map_err(Error::Input)
    };
    if let Some((path, column)) = inputs.fill {
        let sheet = GradeSheet::read(path, column)?;
        results.class.fill_column = Some(column.to_owned());
        results.class.fill_options =
            FillOptions { scales: inputs.scale, overwrites: inputs.overwrite };
        return ensure_suits(&sheet, results.class.fill_options).map(|_| Some(sheet));
    }
    let overwrites = inputs.overwrite && inputs.adjust.is_none() && inputs.marks.is_empty();
    if inputs.scale || overwrites {
        let flag = if inputs.scale {
            "--scale needs --fill"
        } else {
            "--overwrite needs --fill, --adjust or --marks"
        };
        let stored = results.sheet()?.ok_or_else(|| Error::Input(flag.to_owned()))?;
        results.class.fill_options.scales |= inputs.scale;
        results.class.fill_options.overwrites |= overwrites;
        ensure_suits(&stored, results.class.fill_options)?;
    }
    Ok(None)
}

fn take_decisions(
    facts: &mut Facts,
    path: &Path,
    out: &Path,
    overwrite: bool,
    homework: &Homework,
    wanted: &Wanted,
) -> Result<Vec<String>> {
    let names = homework.part_names();
    let mut read = decisions::read(path, !names.is_empty())?;
    for Decision { ruling, line, .. } in &mut read.decisions {
        if let Some(part) = &mut ruling.part {
            let Some(name) = names.iter().find(|name| plain(name) == plain(part)) else {
                refuse!(
                    "{}:{line}: there is no part `{part}`; expected {}",
                    path.display(),
                    listed(&names, "or")
                );
            };
            *part = (*name).to_owned();
        }
        let parts =
            homework.parts.iter().filter(|part| ruling.part.is_none() || part.name == ruling.part);
        let functions = parts.flat_map(|part| part.assignment.exercise.weights());
        let functions = Vec::from_iter(functions.map(|(name, _)| name));
        if let Some(name) = ruling
            .waived_in
            .as_ref()
            .filter(|name| position_of(functions.iter().copied(), name).is_none())
        {
            let expected = if functions.is_empty() {
                "the rule alone".to_owned()
            } else {
                listed(&functions, "or")
            };
            refuse!(
                "{}:{line}: no graded function is named `{name}`; expected {expected}",
                path.display()
            );
        }
    }
    let places = &mut facts.decision_files;
    let file = FileLocation::find(places, path, out).unwrap_or(places.len());
    let has_moved = places.get(file).is_some_and(|place| !place.is_at(path, out));
    match places.get_mut(file) {
        Some(place) => *place = FileLocation::of(path, out),
        None => places.push(FileLocation::of(path, out)),
    }
    let Changes { dropped, has_new_rows } =
        facts.decide(file, has_moved, read.decisions, wanted)?;
    // Deleting a row withdraws its decision. But a file in a new place that also has new rows may
    // be a second file, which only happens to have the first one's name.
    let is_withdrawn = |old: &Decision| old.file == file && !(has_moved && has_new_rows);
    let line = |old: &Decision| format!("\n  {}: {}", facts.place_of(old), old.describe());
    let unasked = Vec::from_iter(dropped.iter().filter(|old| !overwrite && !is_withdrawn(old)));
    if !unasked.is_empty() {
        refuse!(
            "{} would drop {} from an earlier file, so nothing was written:{}\n\
             To keep a decision, copy its row into this file. To drop it, add --overwrite. \
             Beside --fill, that also replaces the marks that a person entered",
            path.display(),
            count(unasked.len(), "decision"),
            String::from_iter(unasked.into_iter().map(line))
        );
    }
    let mut remarks = Vec::from_iter(read.remark);
    remarks
        .extend((!dropped.is_empty()).then(|| {
            format!("No longer in force:{}", String::from_iter(dropped.iter().map(line)))
        }));
    for (other, place) in facts.decision_files.iter().enumerate() {
        let kept = facts.decisions.iter().filter(|decision| decision.file == other).count();
        if other != file && kept > 0 {
            let (kept, from) = (count(kept, "decision"), &place.paths(out)[0]);
            remarks.push(format!("Still in force: {kept} from {}.", from.display()));
        }
    }
    Ok(remarks)
}

/// Names the students whose hand-in in this download is not their newest. `given` holds the
/// identities of the download's hand-ins.
fn remark_on_older_work(class: &Class<'_>, given: &HashSet<blake3::Hash>) -> Option<String> {
    let is_given = |version: &Version<'_>| given.contains(&version.hand_in.identity());
    let outdone = class.students.iter().filter(|student| {
        student
            .versions
            .split_last()
            .is_some_and(|(newest, older)| older.iter().any(is_given) && !is_given(newest))
    });
    let names = listed(&Vec::from_iter(outdone.map(|student| &student.label)), "and");
    (!names.is_empty())
        .then(|| format!("Another download brought newer work from {names}; see hand-ins.csv."))
}

/// Stores the assignment and the exports that were asked for, so that later runs need not be told
/// again.
fn remember(results: &mut ResultsFolder, homework: &Homework, inputs: &RunInputs<'_>) {
    let class = &mut results.class;
    class.kind = Some(homework.name.clone());
    class.assignment =
        homework.folder.as_ref().map(|folder| FileLocation::of(folder, &results.out));
    for gradebook in inputs.gradebooks {
        if !class.gradebooks.contains(gradebook) {
            class.gradebooks.push(*gradebook);
        }
    }
    class.hand_back |= inputs.hand_back;
}
