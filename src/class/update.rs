//! Adds what the instructor brings to one run to the facts. Nothing is written until all of it is accepted.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::derive::derive;
use super::download::Download;
use super::hand_in::HandIn;
use super::layout::Layout;
use super::people::{Roster, System};
use super::sheets::roster::{self, RosterFile};
use super::sheets::{Sheet, decisions};
use super::store::{Ledger, Place};
use crate::assignment::Assignment;
use crate::error::{Error, Result};
use crate::intake::Item;
use crate::report::Gradebook;
use crate::text::{count, listed};

/// What the instructor brings to one run.
pub struct Inputs<'a> {
    /// Its path, and what is in it.
    pub download: Option<(&'a Path, Vec<Item>)>,
    pub layout: Option<Layout>,
    pub rosters: &'a [PathBuf],
    pub adjust: Option<&'a Path>,
    /// The student to grade afresh.
    pub student: Option<&'a str>,
    pub gradebooks: &'a [Gradebook],
    /// The sheet, and the column.
    pub fill: Option<(&'a Path, &'a str)>,
    pub hand_back: bool,
}

/// Updates and saves the ledger. Gives sentences on how the inputs were read.
pub fn update(
    ledger: &mut Ledger,
    assignment: &Assignment,
    inputs: Inputs<'_>,
) -> Result<Vec<String>> {
    let accepted = &assignment.settings.submission;
    let (out, facts) = (&ledger.out, &mut ledger.class.facts);
    let (mut remarks, mut texts, mut given) = (Vec::new(), HashMap::new(), HashSet::new());
    if let Some((path, items)) = &inputs.download {
        let download = Download::sort_out(
            items,
            path.is_file(),
            assignment.kind(),
            inputs.layout,
            &facts.hand_ins,
        )?;
        if download.hand_ins.is_empty() && facts.hand_ins.is_empty() && inputs.rosters.is_empty() {
            return Err(Error::Input(format!("found no submissions in {}", path.display())));
        }
        download.refuse_unless_for(assignment.settings.title(), &facts.hand_ins)?;
        let (layout, found) = (download.layout.name(), count(download.hand_ins.len(), "hand-in"));
        remarks.push(format!("Layout of {}: {layout}, with {found}.", path.display()));
        given = download.hand_ins.iter().map(HandIn::identity).collect();
        facts.take_in(download.hand_ins, inputs.layout.is_some());
        facts.strays.extend(download.strays);
        texts = download.texts;
    }
    let rosters: Vec<RosterFile> =
        inputs.rosters.iter().map(|path| RosterFile::read(path)).collect::<Result<_>>()?;
    if !rosters.is_empty() {
        let people = roster::without_repeats(rosters.iter().flat_map(|file| file.people.clone()));
        facts.roster = Roster { people, is_inherited: false };
        let strangers = derive(facts, accepted).strangers;
        rosters.iter().try_for_each(|file| file.refuse_unknown_headings(&strangers))?;
        remarks.extend(rosters.iter().filter_map(RosterFile::remark));
    }
    if let Some(path) = inputs.adjust {
        let read = decisions::read(path)?;
        let files = &mut facts.decision_files;
        let file = Place::find(files, path, out).unwrap_or(files.len());
        files.splice(file..files.len().min(file + 1), [Place::of(path, out)]);
        facts.decide(file, read.decisions, accepted)?;
        remarks.extend(read.remark);
        for (other, place) in
            facts.decision_files.iter().enumerate().filter(|(other, _)| *other != file)
        {
            let kept = facts.decisions.iter().filter(|decision| decision.file == other).count();
            remarks.extend((kept > 0).then(|| {
                format!(
                    "Still in force: {} from {}.",
                    count(kept, "decision"),
                    place.paths(out)[0].display()
                )
            }));
        }
    }

    let class = derive(facts, accepted);
    inputs.student.map(|name| class.find(name, None)).transpose()?;
    let is_given = |hand_in: &HandIn| given.contains(&hand_in.identity());
    let outdone = class.students.iter().filter(|student| {
        student.versions.split_last().is_some_and(|(newest, older)| {
            older.iter().any(|version| is_given(version.hand_in)) && !is_given(newest.hand_in)
        })
    });
    let outdone = Vec::from_iter(outdone.map(|student| student.label.as_str()));
    remarks.extend((!outdone.is_empty()).then(|| {
        format!(
            "Another download brought newer work from {}; see hand-ins.csv.",
            listed(&outdone, "and")
        )
    }));
    let uses_ids = inputs.fill.is_some()
        || inputs
            .gradebooks
            .iter()
            .chain(&ledger.class.gradebooks)
            .any(|book| *book == Gradebook::Canvas);
    remarks.extend(class.id_system.filter(|_| uses_ids).map(|system| {
        let other = if system == System::Canvas { "student number" } else { "Canvas ID" };
        format!(
            "The roster's `id` is taken for the {}. If that is wrong, head the column `{other}`.",
            system.noun()
        )
    }));
    drop(class);

    let sheet = inputs.fill.map(|(path, column)| Sheet::read(path, column)).transpose()?;
    remember(ledger, assignment, &inputs);
    ledger.save(&texts, sheet.as_ref().map(Sheet::bytes))?;
    Ok(remarks)
}

/// Later runs use the same assignment, and keep every export up to date.
fn remember(ledger: &mut Ledger, assignment: &Assignment, inputs: &Inputs<'_>) {
    let class = &mut ledger.class;
    class.kind = Some(assignment.kind());
    class.assignment = assignment.folder.as_ref().map(|folder| Place::of(folder, &ledger.out));
    for gradebook in inputs.gradebooks {
        if !class.gradebooks.contains(gradebook) {
            class.gradebooks.push(*gradebook);
        }
    }
    class.hand_back |= inputs.hand_back;
    if let Some((_, column)) = inputs.fill {
        class.fill_column = Some(column.to_owned());
    }
}
