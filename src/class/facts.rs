//! All that the instructor has told gretel about a class. Every row is derived from this.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::decision::Decision;
use super::derive::derive;
use super::hand_in::{HandIn, OtherFile};
use super::layout::Layout;
use super::people::Roster;
use super::store::FileLocation;
use crate::assignment::Accepted;
use crate::error::{Error, Result};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Facts {
    pub hand_ins: Vec<HandIn>,
    /// The files of the downloads that belong to no student.
    pub strays: BTreeSet<OtherFile>,
    pub roster: Roster,
    pub decisions: Vec<Decision>,
    pub decision_files: Vec<FileLocation>,
}

impl Facts {
    /// Like `decisions.csv:3`.
    pub fn place_of(&self, decision: &Decision) -> String {
        let name =
            self.decision_files.get(decision.file).map(FileLocation::name).unwrap_or_default();
        if decision.line == 0 { name } else { format!("{name}:{}", decision.line) }
    }

    /// Adds the hand-ins that are not stored yet. `is_layout_asked` says that `--layout` was given.
    pub fn take_in(&mut self, mut download: Vec<HandIn>, is_layout_asked: bool) {
        let known: HashSet<blake3::Hash> = self.hand_ins.iter().map(HandIn::identity).collect();
        download.retain(|new| !known.contains(&new.identity()));
        let arrival = 1 + self.hand_ins.iter().map(|old| old.arrival).max().unwrap_or(0);
        download.iter_mut().for_each(|new| new.arrival = arrival);

        self.drop_misread(&mut download, is_layout_asked);
        self.hand_ins.append(&mut download);
    }

    /// Drops each stored hand-in whose files are all here again, under a better reading. That
    /// reading takes its place in the order of arrival.
    fn drop_misread(&mut self, download: &mut [HandIn], is_layout_asked: bool) {
        let mut holders: HashMap<(String, String), usize> = HashMap::new();
        for (at, new) in download.iter().enumerate() {
            holders.extend(files(new).into_iter().map(|file| (file, at)));
            // Such a name stands for one attempt, whatever was found in it before.
            if Layout::rank(&new.origin).is_some() {
                holders.extend(entries(new).into_iter().map(|entry| (entry, at)));
            }
        }
        self.hand_ins.retain(|old| {
            let layout = old.origin.layout;
            let may_be_misread = is_layout_asked || layout == Layout::Folders;
            let is_better = |at: &usize| {
                old.is_inherited || may_be_misread && download[*at].origin.layout != layout
            };
            let better: Option<Vec<usize>> = files(old)
                .iter()
                .map(|file| holders.get(file).copied().filter(is_better))
                .collect();
            for &at in better.iter().flatten() {
                download[at].arrival = download[at].arrival.min(old.arrival);
            }
            better.is_none()
        });
    }

    /// A file replaces what it said before, and what other files said of the students that it names.
    /// A row that was there before stays bound to the hand-in that it was made for.
    pub fn decide(
        &mut self,
        file: usize,
        mut rows: Vec<Decision>,
        accepted: &Accepted,
    ) -> Result<()> {
        rows.iter_mut().for_each(|row| row.file = file);
        let class = derive(self, accepted);
        let subject = |decision: &Decision| match class.find(&decision.student, decision.id_kind) {
            Ok([student]) => class.students[*student].label.clone(),
            _ => decision.student.clone(),
        };
        let mut earlier: HashMap<String, Vec<&Decision>> = HashMap::new();
        self.decisions.iter().for_each(|old| earlier.entry(subject(old)).or_default().push(old));
        for row in &mut rows {
            let mut same = earlier
                .get(&subject(row))
                .into_iter()
                .flatten()
                .filter(|old| old.ruling == row.ruling);
            row.made_for = same.find_map(|old| old.made_for.clone());
        }
        // A row on points leaves alone what another file says about whose a hand-in is.
        let topic = |decision: &Decision| (subject(decision), decision.ruling.is_about_owners());
        let topics: HashSet<(String, bool)> = rows.iter().map(topic).collect();
        let kept =
            self.decisions.iter().filter(|old| old.file != file && !topics.contains(&topic(old)));
        let decisions = kept.cloned().chain(rows).collect();
        drop(class);
        self.decisions = decisions;

        let bad_decisions = self.bind_decisions(accepted);
        match bad_decisions.iter().filter(|(at, _)| self.decisions[*at].file == file).min() {
            Some((at, cause)) => {
                Err(Error::Input(format!("{}: {cause}", self.place_of(&self.decisions[*at]))))
            }
            None => Ok(()),
        }
    }

    /// Binds each decision that is not bound yet to what its student has handed in by now.
    /// Gives the decisions that cannot be applied, by index, each with the cause.
    pub fn bind_decisions(&mut self, accepted: &Accepted) -> Vec<(usize, String)> {
        let class = derive(self, accepted);
        let states = Vec::from_iter(self.decisions.iter().map(|decision| {
            let student = class.find(&decision.student, decision.id_kind).ok()?.first()?;
            Some(class.students[*student].state_for(decision))
        }));
        let bad_decisions = class.bad_decisions;
        for (decision, state) in self.decisions.iter_mut().zip(states) {
            decision.made_for = decision.made_for.take().or(state);
        }
        bad_decisions
    }
}

/// Each source's name and digest; or, with no source, the names at the top of the download.
fn files(hand_in: &HandIn) -> Vec<(String, String)> {
    if hand_in.sources.is_empty() {
        return entries(hand_in);
    }
    hand_in.sources.iter().map(|source| (source.name.clone(), source.digest.clone())).collect()
}

fn entries(hand_in: &HandIn) -> Vec<(String, String)> {
    hand_in.entries.iter().map(|entry| (entry.clone(), String::new())).collect()
}
