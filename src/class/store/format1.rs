//! Reads a results folder of format 1, which kept one hand-in for each student, and no roster.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use serde::Deserialize;

use super::folder::{ClassFile, Scores, exists, read_json};
use super::{CLASS_FILE, HAND_INS, REVIEW, STUDENTS, SavedResult};
use crate::class::decision::{Decision, Ruling};
use crate::class::facts::Facts;
use crate::class::hand_in::{HandIn, Origin, OtherFile, SourceFile};
use crate::class::layout::Layout;
use crate::class::location::FileLocation;
use crate::class::people::{IdKind, Person, Roster};
use crate::class::stored::{StoredGradebook, StoredSummary};
use crate::class::summary::GradeSummary;
use crate::class::tables::Gradebook;
use crate::class::wanted::Wanted;
use crate::contract::Contract;
use crate::error::{Context, Result, refuse};
use crate::exercise::{BUILT_IN, Rule};
use crate::files;
use crate::intake::Fit;
use crate::points::Points;
use crate::scan::Source;

pub const RECORD_FILE: &str = "submission.json";

/// What the folder holds beside the facts.
#[derive(Default)]
pub struct Rest {
    /// By their digests.
    pub texts: HashMap<String, Source>,
    pub scores: Scores,
    /// With the name of each student's folder.
    pub results: Vec<(String, SavedResult)>,
}

#[derive(Default, Deserialize)]
struct OldClass {
    kind: Option<String>,
    assignment: Option<String>,
    gradebooks: Vec<StoredGradebook>,
}

#[derive(Deserialize)]
struct Record {
    hand_in: OldHandIn,
    decisions: Vec<OldDecision>,
    summary: Option<StoredSummary>,
}

#[derive(Deserialize)]
struct OldHandIn {
    person: OldPerson,
    version: Option<u64>,
    late: bool,
    sources: Vec<Source>,
    /// If there is no source, the last is the path of another file, a colon, and what that file is.
    notes: Vec<String>,
}

/// What the download and any roster said about a student, merged.
#[derive(Deserialize)]
struct OldPerson {
    student: String,
    name: String,
    id: String,
    email: String,
}

#[derive(Deserialize)]
struct OldDecision {
    points: Points,
    waives: Option<Rule>,
    reason: String,
    from: String,
}

pub fn read(out: &Path, class: &mut ClassFile) -> Result<Rest> {
    let old: OldClass = read_json(&out.join(CLASS_FILE))?.unwrap_or_default();
    let contract = old.kind.as_ref().and_then(|name| BUILT_IN.named(name));
    class.kind = old.kind;
    class.gradebooks = old.gradebooks.into_iter().map(Gradebook::from).collect();
    class.assignment = old.assignment.map(FileLocation::absolute);
    if let Some(taken) =
        [REVIEW, HAND_INS].map(|name| out.join(name)).iter().find(|path| path.exists())
    {
        let taken = taken.display();
        refuse!("gretel now writes a file in the place of your {taken}; move yours first");
    }
    let students = out.join(STUDENTS);
    let mut folders = Vec::new();
    if exists(&students)? {
        let found =
            fs::read_dir(&students).and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
        folders = found.or_input(format_args!("cannot read {}", students.display()))?;
    }
    folders.sort();
    let (mut rest, mut people, mut had_roster) = (Rest::default(), Vec::new(), false);
    let facts = &mut class.facts;
    for folder in folders {
        let Some(Record { hand_in: old, decisions, summary }) =
            read_json(&folder.join(RECORD_FILE))?
        else {
            continue;
        };
        let hand_in = hand_in(&old, contract, &mut rest.texts);
        let owner = hand_in.as_ref().and_then(|hand_in| hand_in.origin.owners.first());
        let OldPerson { student, name, id, email } = &old.person;
        let mut person = Person::default()
            .with(IdKind::Label, student)
            .with(IdKind::Name, name)
            .with(IdKind::Email, email);
        had_roster |= owner.is_none_or(|owner| {
            let known = [
                owner.label(),
                owner.first_of(&[IdKind::Name]),
                owner.id(),
                owner.first_of(&[IdKind::Email]),
            ];
            known != [student, name, id, email]
        });
        // A Canvas ID is also kept as a bare ID. That shows that the bare IDs of the students who
        // handed in nothing are Canvas IDs too.
        if owner.is_none_or(|owner| owner.id() != id || owner.get(IdKind::Canvas).is_some()) {
            person.learn(IdKind::Id, id);
        }
        owner.inspect(|owner| person.learn_from(owner));
        people.push(person);
        decisions.into_iter().for_each(|decision| add_decision(facts, student, decision));
        if let Some(mut summary) = summary.map(GradeSummary::from) {
            // The problems were in the order Cases, Sweep, Adjustments.
            summary.problems.iter_mut().for_each(|problems| problems.rotate_right(1));
            rest.scores.insert(student.clone(), summary.score);
            let work = hand_in
                .as_ref()
                .map(|hand_in| hand_in.work(&Wanted::default().candidates(hand_in).concat()))
                .unwrap_or_default();
            rest.results
                .push((files::name(&folder), SavedResult { summary, work, stamp: String::new() }));
        }
        facts.hand_ins.extend(hand_in);
    }
    if had_roster {
        facts.roster = Roster { people, staff: Vec::new(), is_inherited: true };
    }
    facts.bind_decisions(&Wanted::default());
    Ok(rest)
}

/// `None` for someone who was only on a roster.
fn hand_in(
    old: &OldHandIn,
    contract: Option<&Contract>,
    texts: &mut HashMap<String, Source>,
) -> Option<HandIn> {
    let note =
        old.notes.last().filter(|_| old.sources.is_empty()).and_then(|note| note.split_once(": "));
    let path =
        old.sources.first().map(|source| source.name.as_str()).or(note.map(|(path, _)| path))?;
    let (entry, origin) = origin(old, path);
    let other_files = Vec::from_iter(note.map(|(name, reason)| OtherFile {
        name: name.to_owned(),
        reason: reason.to_owned(),
        is_unread: reason.starts_with("cannot be read") || reason.starts_with("an archive"),
    }));
    let mut sources = Vec::new();
    for source in &old.sources {
        let stored =
            SourceFile::of(source, source.name.clone(), None, Fit::of(source, contract, BUILT_IN));
        texts.insert(stored.digest.clone(), source.clone());
        sources.push(stored);
    }
    Some(HandIn {
        is_vouched_for: false,
        origin,
        arrival: 0,
        is_inherited: true,
        entries: vec![entry.to_owned()],
        sources,
        other_files,
    })
}

/// Format 1 did not record the layout, or what kind of ID a student's is. The path of their file
/// shows both.
fn origin<'a>(old: &OldHandIn, path: &'a str) -> (&'a str, Origin) {
    let OldPerson { student, name, id, email } = &old.person;
    let mut origin = Origin { number: old.version, late: old.late, ..Origin::default() };
    let entries = path.split('/').take(if old.sources.is_empty() { usize::MAX } else { 1 });
    for entry in entries {
        let read = |layout: Layout| {
            Some((layout, layout.read_name(entry)?.owner())).filter(|(_, owner)| owner.id() == id)
        };
        let by_email = Person::default().with(IdKind::Email, email);
        let found = read(Layout::Moodle).or_else(|| read(Layout::Canvas)).or_else(|| {
            old.version?;
            if entry.starts_with("submission_") {
                let person = by_email.with(IdKind::Name, name).with(IdKind::Number, id);
                let is_nameless = person.label().is_empty();
                Some((
                    Layout::Gradescope,
                    if is_nameless { person.with(IdKind::Alias, student) } else { person },
                ))
            } else {
                Layout::Autolab
                    .read_name(entry)
                    .filter(|_| !email.is_empty())
                    .map(|_| (Layout::Autolab, by_email))
            }
        });
        if let Some((layout, owner)) = found {
            (origin.layout, origin.owners) = (layout, vec![owner]);
            return (entry, origin);
        }
    }
    let entry = path.split('/').next().unwrap_or(path);
    let named = Layout::Folders.read_name(entry).filter(|_| !old.sources.is_empty());
    origin.owners =
        vec![named.map_or(Person::default().with(IdKind::Label, student), |parsed| parsed.owner())];
    (entry, origin)
}

fn add_decision(facts: &mut Facts, student: &str, old: OldDecision) {
    let place = FileLocation::absolute(old.from);
    let file = facts.decision_files.iter().position(|known| *known == place).unwrap_or_else(|| {
        facts.decision_files.push(place);
        facts.decision_files.len() - 1
    });
    let points = Some(old.points).filter(|points| *points != Points::ZERO || old.waives.is_none());
    let ruling = Ruling { points, waives: old.waives, ..Ruling::default() };
    facts.decisions.push(Decision {
        student: student.to_owned(),
        ruling,
        reason: old.reason,
        file,
        ..Decision::default()
    });
}
