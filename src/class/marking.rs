//! Adds a marker's file to the facts, and ties each mark to the work that it was given for.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use itertools::Itertools;

use super::derive::{Student, derive};
use super::facts::Facts;
use super::location::FileLocation;
use super::mark::{Mark, NONE};
use super::sheets::marks::{FilledRow, Marked};
use super::wanted::Wanted;
use crate::assignment::ManualItem;
use crate::error::{Error, Result, refuse};
use crate::points::Points;
use crate::text::{count, listed};

/// One file's rows, on their way into the facts.
struct Marking<'a> {
    facts: &'a Facts,
    wanted: &'a Wanted,
    file: usize,
    overwrites: bool,
    /// The marks so far, under their students' labels.
    marks: HashMap<String, Vec<Mark>>,
    /// For each student, item and work, the line of this file that marks it and the points there.
    given: HashMap<(String, &'a str, String), (u64, Option<Points>)>,
    /// The students with several versions whose new mark does not say which it is for.
    unsaid: Vec<String>,
}

impl Facts {
    /// Takes in the rows of the marks file at `path`. A file may correct its own marks, but another
    /// file's only if it `overwrites`. Gives sentences that say how it was read.
    pub fn mark(
        &mut self,
        path: &Path,
        out: &Path,
        rows: &[FilledRow<'_>],
        overwrites: bool,
        wanted: &Wanted,
    ) -> Result<Vec<String>> {
        let file =
            self.mark_files.iter().position(|known| known.is_at(path, out)).unwrap_or_else(|| {
                self.mark_files.push(FileLocation::of(path, out));
                self.mark_files.len() - 1
            });
        let class = derive(self, wanted);
        let label = |mark: &Mark| class.label_of(&mark.student, None).to_owned();
        let mut marking = Marking {
            facts: self,
            wanted,
            file,
            overwrites,
            marks: self.marks.iter().cloned().into_group_map_by(label),
            given: HashMap::new(),
            unsaid: Vec::new(),
        };
        let shown = path.display();
        for row in rows {
            let taken = class.find(&row.student, row.id_kind).and_then(|found| {
                found.iter().try_for_each(|&at| marking.take(row, &class.students[at]))
            });
            taken.map_err(|cause| Error::Input(format!("{shown}:{}: {cause}", row.line)))?;
        }
        let remarks = marking.remarks(&shown.to_string());
        self.marks = marking
            .marks
            .into_iter()
            .sorted_by(|one, other| one.0.cmp(&other.0))
            .flat_map(|(_, own)| own)
            .collect();
        Ok(remarks)
    }
}

impl<'a> Marking<'a> {
    fn take(&mut self, row: &FilledRow<'a>, student: &Student<'_>) -> Result<()> {
        let label = &student.label;
        for &(item, points) in &row.marks {
            let made_for = self.work_marked(row, student, item, points)?;
            let key = (label.clone(), item.column.as_str(), made_for.clone());
            if let Some((line, _)) =
                self.given.insert(key, (row.line, points)).filter(|(_, old)| *old != points)
            {
                refuse!("line {line} gives {label} another mark for {}", item.column);
            }
            let own = self.marks.entry(label.clone()).or_default();
            let comment = &row.comment;
            let is_rival = |old: &Mark| old.is_of(item) && old.made_for == made_for;
            if let Some(old) = own.iter().find(|old| is_rival(old) && old.file != self.file) {
                let is_agreed = Some(old.points) == points;
                if is_agreed && (comment.is_empty() || *comment == old.comment) {
                    continue;
                }
                let only_adds_comment = is_agreed && old.comment.is_empty();
                if !self.overwrites && !only_adds_comment {
                    let what = if is_agreed { ", with another comment," } else { "" };
                    refuse!(
                        "{label} has {} for {}{what} from {}, so nothing was written. To keep that, empty this cell. \
                         To replace it, add --overwrite. Beside --fill, that also replaces the marks that a person entered",
                        old.points,
                        item.column,
                        self.facts.place_of_mark(old)
                    );
                }
            }
            own.retain(|old| !is_rival(old));
            own.extend(points.map(|points| Mark {
                student: label.clone(),
                part: item.part.clone(),
                item: item.name.clone(),
                points,
                comment: comment.clone(),
                made_for,
                file: self.file,
                line: row.line,
            }));
        }
        Ok(())
    }

    /// The value for [`Mark::made_for`].
    fn work_marked(
        &mut self,
        row: &FilledRow<'_>,
        student: &Student<'_>,
        item: &ManualItem,
        points: Option<Points>,
    ) -> Result<String> {
        match row.version {
            Marked::Nothing => Ok(String::new()),
            Marked::Version(number) => student
                .work_to_mark_in(number, item, self.wanted)
                .ok_or_else(|| Error::Input(student.lacks_version(number))),
            Marked::Unsaid => {
                let now = student.work_to_mark(item);
                // A file that is merely given again has not looked at the newer work.
                let own = self.marks.get(&student.label).into_iter().flatten();
                let same = own.filter(|old| old.is_of(item) && Some(old.points) == points);
                let same = same.filter(|old| old.file == self.file || old.comment == row.comment);
                if let Some(old) = same.max_by_key(|old| old.made_for == now) {
                    return Ok(old.made_for.clone());
                }
                self.unsaid.extend((student.versions.len() > 1).then(|| student.label.clone()));
                Ok(now)
            }
        }
    }

    fn remarks(&self, file: &str) -> Vec<String> {
        let marked: HashSet<(&str, &str)> =
            self.given.keys().map(|(student, column, _)| (student.as_str(), *column)).collect();
        let students = marked.iter().map(|(student, _)| student).unique().count();
        let mut remarks = vec![format!(
            "Read {} for {} from {file}.",
            count(marked.len(), "mark"),
            count(students, "student")
        )];
        let unsaid = self.unsaid.iter().unique().collect_vec();
        remarks.extend((!unsaid.is_empty()).then(|| {
            format!("  It does not say which version of {} was marked, so the one that counts is taken.", listed(&unsaid, "and"))
        }));
        let is_left = |label: &str, mark: &Mark| {
            let item = self.wanted.items.iter().find(|item| mark.is_of(item));
            mark.file == self.file
                && item.is_some_and(|item| !marked.contains(&(label, &item.column)))
        };
        let left =
            self.marks.iter().filter(|(label, own)| own.iter().any(|mark| is_left(label, mark)));
        let left = left.map(|(label, _)| label).sorted().collect_vec();
        remarks.extend((!left.is_empty()).then(|| {
            format!(
                "  Its earlier marks for {} are kept. To withdraw one, write `{NONE}` in its cell.",
                listed(&left, "and")
            )
        }));
        remarks
    }
}
