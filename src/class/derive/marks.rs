//! Gives a student the marks for the work that counts, and a doubt for each that is lacking.

use super::choice::{PartFiles, work_in};
use super::doubt;
use super::student::Student;
use super::versions::Version;
use crate::assignment::ManualItem;
use crate::cache;
use crate::class::hand_in::Origin;
use crate::class::mark::Mark;
use crate::class::wanted::Wanted;
use crate::intake::CLUTTER;

impl<'a> Student<'a> {
    /// The value of [`Mark::made_for`] for a mark that is given today.
    pub fn work_to_mark(&self, item: &ManualItem) -> String {
        self.counted
            .as_ref()
            .map(|version| marked_work(version, &self.parts, item))
            .unwrap_or_default()
    }

    /// The same, for a mark on the version of that number. `None` if they have no such version.
    pub fn work_to_mark_in(
        &self,
        number: u64,
        item: &ManualItem,
        wanted: &Wanted,
    ) -> Option<String> {
        // Versions are numbered afresh once one comes without the platform's number.
        let renumbered =
            || self.versions.iter().find(|each| each.hand_in.origin.number == Some(number));
        let version =
            self.versions.iter().find(|each| each.number == number).or_else(renumbered)?;
        if self.counts(version) {
            return Some(self.work_to_mark(item));
        }
        Some(marked_work(version, &self.parts_of(version, wanted), item))
    }

    /// `marks` are all that they were ever given.
    pub(super) fn take_marks(&mut self, marks: &[&'a Mark], items: &[ManualItem]) {
        let version = self.counted.as_ref().map(|version| version.number);
        let mut unmarked = Vec::new();
        for item in items {
            let work = self.work_to_mark(item);
            let mut own = marks.iter().copied().filter(|mark| mark.is_of(item));
            let doubt = match own.clone().rfind(|mark| mark.made_for == work) {
                Some(mark) if mark.points > item.max => doubt::mark_too_high(mark, item),
                Some(mark) => {
                    self.marks.push((item.clone(), mark));
                    continue;
                }
                None => match own.next_back() {
                    Some(mark) => doubt::outdated_mark(mark, item, version),
                    None => {
                        let is_due = !work.is_empty() && !self.has_final_score(item.part.as_ref());
                        unmarked.extend(is_due.then_some(&item.column));
                        continue;
                    }
                },
            };
            self.doubts.extend((!self.has_final_score(item.part.as_ref())).then_some(doubt));
        }
        self.doubts.extend((!unmarked.is_empty()).then(|| doubt::unmarked(&unmarked)));
    }
}

/// A digest of what a marker sees. It is empty if there is nothing to mark.
fn marked_work(version: &Version<'_>, parts: &[PartFiles<'_>], item: &ManualItem) -> String {
    let hand_in = version.hand_in;
    let work = work_in(hand_in, parts, item.part.as_ref());
    let has_documents = hand_in.other_files.iter().any(|file| file.reason != CLUTTER);
    if hand_in.is_empty() {
        String::new()
    } else if !has_documents || item.part.is_some() {
        work
    } else {
        // A marker may read a document too, and gretel cannot tell whether a later one has changed.
        let Origin { number, time, .. } = &hand_in.origin;
        cache::key(&(work, number, time)).to_string()
    }
}
