//! What must hold for any class: downloads are made up, taken in, and the students derived.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::derive;
use crate::assignment::{Assignment, Homework};
use crate::class::download::Download;
use crate::class::facts::Facts;
use crate::class::layout::Layout;
use crate::class::people::{IdKind, Person};
use crate::class::wanted::Wanted;
use crate::exercise::BUILT_IN;
use crate::intake::{Body, Item, Metadata, Submitted};
use crate::scan::Source;
use crate::testing::seeded;

/// Two of them are namesakes.
const NAMES: [&str; 4] = ["Ann Lee", "Bob Ray", "Ann Lee", "Zoë Ng"];

/// Made of the pieces that the layouts look for.
const ANY_NAME: &str = "(_|_|1|02|é|İ|s1|LATE|anon|@x.edu_|_1_2_|_assignsubmission_|text.html|.rs|.zip|\
    _attempt_2026-01-01-10-00-00|1-2 - | - Jan 5, 2026 905 PM|submission_| ){1,7}";

/// For each student, the attempt that a download has of theirs, if any.
type Attempts = Vec<Option<u32>>;

fn text(student: usize, attempt: u32) -> String {
    format!("impl Escape for Solution {{}} // {student} {attempt}")
}

fn items(layout: Layout, attempts: &Attempts) -> Vec<Item> {
    let (mut items, mut metadata) = (Vec::new(), Metadata::new());
    for (student, attempt) in
        attempts.iter().enumerate().filter_map(|(at, attempt)| Some((at, (*attempt)?)))
    {
        let (name, id) = (NAMES[student], student + 1);
        let path = match layout {
            Layout::Canvas => {
                format!("{}_{id}_{attempt}{id}_a.rs", name.replace(' ', "").to_lowercase())
            }
            Layout::Autolab => format!("s{id}@x.edu_{attempt}_a.rs"),
            Layout::Moodle => format!("{name}_{id}_assignsubmission_file/a.rs"),
            // Its IDs are no guide to the order.
            Layout::Gradescope => format!("submission_{id}{}/a.rs", 20 - attempt),
            Layout::Blackboard => format!("Lab_3_s{id}_attempt_2026-01-{attempt:02}-10-00-00_a.rs"),
            Layout::Brightspace => format!("{id}-9 - {name} - Jan 5, 2026 {attempt}00 PM - a.rs"),
            Layout::Folders => format!("s{id}/a.rs"),
        };
        let path = Vec::from_iter(path.split('/').map(str::to_owned));
        let submitters = vec![[("email".to_owned(), format!("s{id}@x.edu"))].into()];
        let time = format!("2026-01-{attempt:02}T10:00:00").parse().ok();
        metadata.insert(path[0].clone(), Submitted { submitters, time, newest_attempt: None });
        let source = Source::new("a.rs", text(student, attempt).as_bytes(), BUILT_IN);
        items.push(Item { path, body: Body::Source(source.into()) });
    }
    if layout == Layout::Gradescope {
        items.push(Item {
            path: vec!["submission_metadata.yml".into()],
            body: Body::Metadata(metadata.into()),
        });
    }
    items.sort_by(|one, other| one.path.cmp(&other.path));
    items
}

fn escape() -> Homework {
    Assignment::built_in("escape").unwrap().into()
}

fn take_in(facts: &mut Facts, layout: Layout, attempts: &Attempts) {
    let items = items(layout, attempts);
    let download = Download::sort_out(&items, true, &escape(), None, &facts.hand_ins).unwrap();
    assert!(download.hand_ins.iter().all(|hand_in| hand_in.origin.layout == layout));
    facts.take_in(download.hand_ins, false);
}

/// The roster has the first `listed` students.
fn facts_of(layout: Layout, downloads: &[Attempts], listed: usize) -> Facts {
    let mut facts = Facts::default();
    facts.roster.people.extend((1..=listed).map(|id| {
        let person = Person::default().with(IdKind::Name, NAMES[id - 1]);
        person.with(IdKind::Email, &format!("s{id}@x.edu")).with(IdKind::Login, &format!("s{id}"))
    }));
    downloads.iter().for_each(|attempts| take_in(&mut facts, layout, attempts));
    facts
}

fn rows(facts: &Facts) -> Vec<String> {
    let students = derive(facts, &Wanted::default()).students;
    let row = |student: &super::Student<'_>| {
        let versions =
            Vec::from_iter(student.versions.iter().map(|version| (version.number, &version.work)));
        format!(
            "{} {:?} {versions:?} {:?} {:?}",
            student.label,
            student.person,
            Vec::from_iter(student.sources()),
            student.doubts
        )
    };
    students.iter().map(row).collect()
}

fn layouts() -> impl Strategy<Value = Layout> {
    prop::sample::select(Vec::from_iter(Layout::platforms().chain([Layout::Folders])))
}

fn downloads() -> impl Strategy<Value = Vec<Attempts>> {
    prop::collection::vec(prop::collection::vec(prop::option::of(1..12u32), NAMES.len()), 1..5)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_source_under_any_name_is_some_student_s(
        names in prop::collection::btree_set(ANY_NAME, 1..5),
        asked in prop::option::of(layouts()),
    ) {
        let items = Vec::from_iter(names.iter().enumerate().map(|(at, name)| {
            let source = Source::new("a.rs", text(at, 0).as_bytes(), BUILT_IN); Item { path: vec![name.clone()], body: Body::Source(source.into()) }
        }));
        // A refusal loses nothing.
        let Ok(download) = Download::sort_out(&items, true, &escape(), asked, &[]) else {
            return Ok(());
        };
        let mut facts = facts_of(Layout::Folders, &[], 2);
        facts.take_in(download.hand_ins, false);
        let students = derive(&facts, &Wanted::default()).students;
        let versions = students.iter().flat_map(|student| &student.versions);
        let sources = versions.flat_map(|version| &version.hand_in.sources);
        prop_assert_eq!(BTreeSet::from_iter(sources.map(|source| source.name.clone())), names);
        let folders = BTreeSet::from_iter(students.iter().map(|student| &student.folder));
        prop_assert_eq!(folders.len(), students.len());
    }

    #[test]
    fn giving_a_download_again_changes_nothing(
        layout in layouts(), downloads in downloads(), again: prop::sample::Index,
    ) {
        let before = facts_of(layout, &downloads, 0);
        let mut after = before.clone();
        take_in(&mut after, layout, again.get(&downloads));
        prop_assert_eq!(before, after);
    }

    #[test]
    fn the_order_of_downloads_with_versions_or_dates_does_not_matter(
        layout in layouts().prop_filter("has no order", |layout| ![Layout::Moodle, Layout::Folders].contains(layout)),
        (downloads, shuffled) in downloads().prop_flat_map(|all| (Just(all.clone()), Just(all).prop_shuffle())),
        listed in 0..=NAMES.len(),
    ) {
        let facts = facts_of(layout, &downloads, listed);
        prop_assert_eq!(rows(&facts), rows(&facts_of(layout, &shuffled, listed)));
        let students = derive(&facts, &Wanted::default()).students;
        for student in 0..NAMES.len() {
            if let Some(newest) = downloads.iter().filter_map(|attempts| attempts[student]).max() {
                let digest = blake3::hash(text(student, newest).as_bytes()).to_string();
                prop_assert!(students.iter().flat_map(|student| student.sources()).any(|source| source.digest == digest));
            }
        }
    }

    #[test]
    fn no_hand_in_is_lost_or_given_to_another_student(
        layout in layouts(), downloads in downloads(), listed in 0..=NAMES.len(),
    ) {
        let facts = facts_of(layout, &downloads, listed);
        let students = derive(&facts, &Wanted::default()).students;
        for (student, attempt) in downloads.iter().flat_map(|attempts| attempts.iter().enumerate()) {
            let Some(attempt) = attempt else { continue };
            let digest = blake3::hash(text(student, *attempt).as_bytes()).to_string();
            let holders = Vec::from_iter(students.iter().filter(|student| {
                student.versions.iter().any(|version| version.hand_in.sources[0].digest == digest)
            }));
            prop_assert_eq!(holders.len(), 1);
            // A namesake who is on no roster cannot be told from the one who is.
            let is_unknowable = student == 2 && listed < 3;
            let email = holders[0].person.get(IdKind::Email).filter(|_| !is_unknowable);
            let own = format!("s{}@x.edu", student + 1);
            prop_assert!(email.is_none_or(|email| email == own));
        }
    }
}
