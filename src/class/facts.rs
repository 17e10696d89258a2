//! All that the instructor has told gretel about a class. Every row is derived from this.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::decision::Decision;
use super::hand_in::{HandIn, OtherFile};
use super::layout::Layout;
use super::location::FileLocation;
use super::mark::Mark;
use super::people::Roster;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Facts {
    pub hand_ins: Vec<HandIn>,
    /// The files of the downloads that belong to no student.
    pub strays: BTreeSet<OtherFile>,
    pub roster: Roster,
    pub decisions: Vec<Decision>,
    pub decision_files: Vec<FileLocation>,
    pub marks: Vec<Mark>,
    pub mark_files: Vec<FileLocation>,
}

impl Facts {
    /// The decision's file and line, such as `decisions.csv:3`.
    pub fn place_of(&self, decision: &Decision) -> String {
        let name =
            self.decision_files.get(decision.file).map(FileLocation::name).unwrap_or_default();
        if decision.line == 0 { name } else { format!("{name}:{}", decision.line) }
    }

    /// The mark's file and line. Markers' files often have one name, so the whole path is given.
    pub fn place_of_mark(&self, mark: &Mark) -> String {
        let path = self.mark_files.get(mark.file).map_or("", |file| &file.absolute);
        format!("{path}:{}", mark.line)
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

    /// Notes the instructor's word that the hand-ins of these identities bear their students' names.
    pub fn vouch_for(&mut self, identities: &HashSet<blake3::Hash>) {
        for hand_in in &mut self.hand_ins {
            hand_in.is_vouched_for |= identities.contains(&hand_in.identity());
        }
    }

    /// A download may be given again after it was read with the wrong layout. This drops each
    /// stored hand-in whose files are all in the new download under a better layout. The new
    /// hand-in takes over its place in the order of arrival.
    fn drop_misread(&mut self, download: &mut [HandIn], is_layout_asked: bool) {
        let mut holders: HashMap<(String, String), usize> = HashMap::new();
        for (at, new) in download.iter().enumerate() {
            holders.extend(files(new).into_iter().map(|file| (file, at)));
            // A name with a version or a time in it stands for one attempt, so it matches even if
            // no source was found in it before.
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
