//! The rows of the class's tables, from the students and their results.

use std::collections::{BTreeSet, HashMap, HashSet};

use itertools::Itertools;

use super::derive::{Class, Student, Version};
use super::facts::Facts;
use super::grader::Graded;
use super::mark::{Mark, NONE};
use super::people::IdKind;
use super::store::{STUDENTS, Scores};
use super::tables::{HandInRow, MarksRow, Skipped, StudentRow};
use crate::assignment::ManualItem;
use crate::grade::Status;
use crate::intake::FOR_NO_PART;
use crate::points::Points;
use crate::text::one_line;

pub fn row(student: &Student<'_>, Graded { summary, failure }: &Graded) -> StudentRow {
    let doubts =
        Vec::from_iter(student.doubts.iter().filter(|doubt| doubt.stands(summary)).cloned());
    let kept =
        if summary.score.is_some() { "grader-error, so the earlier result stands: " } else { "" };
    let ungraded = summary.parts.iter().filter(|part| part.status != Status::Graded);
    let ungraded =
        ungraded.filter(|_| summary.parts.iter().any(|part| part.status != summary.status));
    let notes = failure
        .iter()
        .map(|cause| format!("{kept}{}", one_line(cause)))
        .chain(ungraded.map(|part| format!("{}: {}", part.name, part.status.name())))
        .chain(student.remarks.iter().chain(&student.notes).cloned());
    let counted = student.counted.as_ref();
    let shows_number = |version: &&Version<'_>| {
        student.versions.len() > 1 || version.hand_in.origin.number.is_some()
    };
    let known = |id_kind: IdKind| student.person.first_of(&[id_kind]).to_owned();
    StudentRow {
        student: student.label.clone(),
        name: known(IdKind::Name),
        id: student.person.id().to_owned(),
        email: known(IdKind::Email),
        canvas_id: known(IdKind::Canvas),
        number: known(IdKind::Number),
        login: known(IdKind::Login),
        folder: student.folder.clone(),
        summary: summary.clone(),
        version: counted.filter(shows_number).map(|version| version.number),
        late: counted.is_some_and(|version| version.hand_in.origin.late),
        excused: student.is_excused(),
        notes: notes.collect(),
        doubts,
    }
}

/// One for each version of each student.
pub fn hand_in_rows(students: &[Student<'_>]) -> Vec<HandInRow> {
    let rows = students.iter().flat_map(|student| {
        student.versions.iter().map(|version| {
            let hand_in = version.hand_in;
            let parts = student.parts.iter().filter(|part| part.version == version.number);
            let counts = match parts.clone().count() {
                all if all == student.parts.len() => "yes".to_owned(),
                _ => parts.flat_map(|part| &part.name).join("; "),
            };
            let mut mains = version
                .candidates
                .iter()
                .filter_map(|each| each.first().copied())
                .unique()
                .collect_vec();
            mains.extend(hand_in.sources.first().filter(|_| mains.is_empty()));
            let names = mains.iter().map(|source| &source.name).join("; ");
            HandInRow {
                student: student.label.clone(),
                version: version.number,
                counts,
                time: hand_in.origin.time.clone().unwrap_or_default(),
                late: hand_in.origin.late,
                file: if mains.is_empty() { hand_in.entries.join(", ") } else { names },
                copy: mains.iter().map(|source| source.path()).join("; "),
            }
        })
    });
    rows.collect()
}

/// The student's row of `marks.csv`. It has only the marks that `is_shown` accepts.
pub fn marks_row(
    student: &Student<'_>,
    row: &StudentRow,
    items: &[ManualItem],
    is_shown: impl Fn(&Mark) -> bool,
) -> MarksRow {
    let shown = || student.marks.iter().map(|(_, mark)| *mark).filter(|mark| is_shown(mark));
    let copies = row.summary.copies.iter().map(|copy| format!("{STUDENTS}/{}/{copy}", row.folder));
    MarksRow {
        student: row.student.clone(),
        name: row.name.clone(),
        version: student
            .counted
            .as_ref()
            .map_or(NONE.to_owned(), |version| version.number.to_string()),
        source: copies.format("; ").to_string(),
        marks: items
            .iter()
            .map(|item| Some(shown().find(|mark| mark.is_of(item))?.points))
            .collect(),
        comment: shown()
            .map(|mark| &mark.comment)
            .filter(|words| !words.is_empty())
            .unique()
            .join(" "),
    }
}

/// Every file of every download that was not graded.
pub fn skipped(facts: &Facts, class: &Class<'_>) -> Vec<Skipped> {
    let students = &class.students;
    let graded: HashSet<(&str, &str)> = students
        .iter()
        .flat_map(Student::sources)
        .map(|source| (&*source.name, &*source.digest))
        .collect();
    let others =
        facts.hand_ins.iter().flat_map(|hand_in| &hand_in.other_files).chain(&facts.strays);
    let mut skipped: BTreeSet<(&str, &str)> =
        others.map(|file| (&*file.name, &*file.reason)).collect();
    let of_staff = class.staff_work.iter().flat_map(|hand_in| &hand_in.sources);
    let of_staff = of_staff.filter(|source| !graded.contains(&(&*source.name, &*source.digest)));
    skipped.extend(of_staff.map(|source| (&*source.name, "the roster has its owner as staff")));
    for student in students {
        let counted = student.versions.iter().position(|version| student.counts(version));
        for (at, version) in student.versions.iter().enumerate() {
            let reason = match Some(at).cmp(&counted) {
                std::cmp::Ordering::Less => "a later version was handed in",
                std::cmp::Ordering::Equal => "another file is the solution",
                std::cmp::Ordering::Greater => "an earlier version was chosen",
            };
            let sources = version
                .hand_in
                .sources
                .iter()
                .filter(|source| !graded.contains(&(&*source.name, &*source.digest)));
            let reason =
                |source| if version.unused.contains(&source) { FOR_NO_PART } else { reason };
            skipped.extend(sources.map(|source| (&*source.name, reason(source))));
        }
    }
    skipped
        .into_iter()
        .map(|(file, reason)| Skipped { file: file.to_owned(), reason: reason.to_owned() })
        .collect()
}

pub fn scores(rows: &[StudentRow]) -> Scores {
    rows.iter().map(|row| (row.student.clone(), row.score())).collect()
}

/// A score that is not what the last run reported.
pub struct ScoreChange {
    pub student: String,
    pub before: Option<Points>,
    pub after: Option<Points>,
}

pub fn changes(before: &Scores, class: &Class<'_>, rows: &[StudentRow]) -> Vec<ScoreChange> {
    // A score that is under a student's present label comes last, and so counts.
    let relabelled = before.iter().rev().map(|(old, score)| (class.label_of(old, None), *score));
    let present = before.iter().map(|(label, score)| (label.as_str(), *score));
    let before: HashMap<&str, Option<Points>> = relabelled.chain(present).collect();
    let change = |row: &StudentRow| {
        let (before, after) = (*before.get(row.student.as_str())?, row.score());
        (before != after).then(|| ScoreChange { student: row.student.clone(), before, after })
    };
    rows.iter().filter_map(change).collect()
}
