//! Chooses the version that counts for a student, and the files to grade for each part.

use itertools::Itertools;

use super::doubt::{self, Doubt};
use super::student::{Placed, Student};
use super::versions::Version;
use crate::class::hand_in::{HandIn, SourceFile, work_of};
use crate::class::wanted::{Wanted, WantedPart};
use crate::intake::{self, Fit, MOST_CANDIDATES};

/// What counts for one part.
pub struct PartFiles<'a> {
    /// `None` for an ordinary assignment.
    pub name: Option<String>,
    /// The number of the version that it is taken from.
    pub version: u64,
    /// The best of these is their submission.
    candidates: Vec<&'a SourceFile>,
}

impl<'a> PartFiles<'a> {
    /// The candidates that are graded.
    pub fn sources(&self) -> &[&'a SourceFile] {
        &self.candidates[..self.candidates.len().min(MOST_CANDIDATES)]
    }
}

/// A digest of what is graded of one part, or of them all. It is empty for a part that has no file.
pub(super) fn work_in(hand_in: &HandIn, parts: &[PartFiles<'_>], part: Option<&String>) -> String {
    let parts = parts.iter().filter(|each| part.is_none() || each.name.as_ref() == part);
    let sources = parts.flat_map(|each| &each.candidates).copied().collect_vec();
    if part.is_some() { work_of(&sources).unwrap_or_default() } else { hand_in.work(&sources) }
}

impl<'a> Student<'a> {
    /// As [`work_in`], for the work that counts. It is empty if they handed in nothing.
    pub(super) fn work(&self, part: Option<&String>) -> String {
        self.counted
            .as_ref()
            .map(|version| work_in(version.hand_in, &self.parts, part))
            .unwrap_or_default()
    }

    /// `choices` are the decisions that name a version, and `has_rivals` says that partners have each
    /// handed in work of their own.
    pub(super) fn choose(&mut self, choices: &[Placed<'_>], has_rivals: bool, wanted: &Wanted) {
        let chosen = self.chosen_version(choices, None);
        let is_chosen = chosen.is_some();
        self.counted = chosen.or(self.versions.last().cloned());
        let Some(counted) = self.counted.clone() else { return };
        self.parts = self.parts_of(&counted, wanted);
        let mut open = Vec::new();
        for (at, part) in wanted.parts.iter().enumerate() {
            match part.name.as_ref().and_then(|name| self.chosen_version(choices, Some(name))) {
                Some(Version { number, mut candidates, .. }) => {
                    (self.parts[at].version, self.parts[at].candidates) =
                        (number, candidates.swap_remove(at));
                }
                None => open.push((at, part)),
            }
        }
        if !is_chosen {
            self.doubts.extend(self.doubt_about(&counted, has_rivals, &open));
        }
        for (at, part) in open {
            self.tell_of_earlier_file(at, counted.number);
            self.remarks.extend(self.remark_on_files(at, part));
        }
    }

    /// The version that a decision chooses for that part, or for the whole. All concerned are told.
    fn chosen_version(
        &mut self,
        choices: &[Placed<'_>],
        part: Option<&String>,
    ) -> Option<Version<'a>> {
        let mut chosen = None;
        for (decision, place) in
            choices.iter().filter(|(each, _)| each.ruling.part.as_ref() == part)
        {
            let is_named = |version: &&Version<'a>| Some(version.number) == decision.ruling.version;
            let Some(version) = self.versions.iter().find(is_named).cloned() else { continue };
            if self.is_outdated(decision) {
                let newest = self.versions.last().map_or(0, |version| version.number);
                self.doubts.push(doubt::outdated(decision, place, newest));
            }
            if self.versions.len() > 1 {
                let (number, scope) =
                    (version.number, part.map(|part| format!(" for {part}")).unwrap_or_default());
                self.notes.push(format!("version {number} was chosen{scope}"));
                self.told.push(format!(
                    "Your instructor chose to grade version {number} of your hand-in{scope}."
                ));
            }
            chosen = Some(version);
        }
        chosen
    }

    /// The files of each part, if this version counts. A student who mends one part often hands in
    /// that file alone, so a part that the version lacks is taken from the last version that has it.
    pub(super) fn parts_of(&self, version: &Version<'a>, wanted: &Wanted) -> Vec<PartFiles<'a>> {
        let earlier = self.versions.iter().take_while(|each| each.number != version.number);
        let of_part = |(at, WantedPart { name, .. }): (usize, &WantedPart)| {
            let solves = |each: &&Version<'a>| {
                each.candidates[at].iter().any(|file| wanted.fit(file, at) == Fit::Solution)
            };
            let lacks_it = name.is_some() && version.hand_in.has_solution() && !solves(&version);
            let from =
                earlier.clone().filter(solves).last().filter(|_| lacks_it).unwrap_or(version);
            let candidates = from.candidates[at].iter().chain(&version.candidates[at]);
            PartFiles {
                name: name.clone(),
                version: from.number,
                candidates: candidates.copied().unique_by(|file| &file.digest).collect(),
            }
        };
        wanted.parts.iter().enumerate().map(of_part).collect()
    }

    /// `open` are the parts for which no decision chooses a version.
    fn doubt_about(
        &self,
        &Version { number, hand_in, is_tied, .. }: &Version<'_>,
        has_rivals: bool,
        open: &[(usize, &WantedPart)],
    ) -> Option<Doubt> {
        let earlier = self.versions.iter().rfind(|version| version.hand_in.has_solution());
        if is_tied || has_rivals {
            let what =
                "there are several hand-ins, and nothing says which of them counts".to_owned();
            Some(doubt::which_version(&self.label, what, number))
        } else if let Some(file) = hand_in.unread() {
            Some(doubt::unread(&self.label, file, number))
        } else if let Some(earlier) = earlier.filter(|_| !hand_in.has_solution()) {
            let what = format!(
                "version {number} is the newest but holds no solution, and version {} does",
                earlier.number
            );
            Some(doubt::which_version(&self.label, what, earlier.number))
        } else {
            let mut crowded = open.iter().filter(|(at, _)| self.parts[*at].candidates.len() > 1);
            let file = crowded.find_map(|(_, part)| part.accepted.file.as_ref());
            file.map(|file| doubt::which_file(&self.label, file, number))
        }
    }

    fn tell_of_earlier_file(&mut self, at: usize, counted: u64) {
        let PartFiles { name: Some(name), version, .. } = &self.parts[at] else { return };
        if *version != counted {
            self.remarks.push(format!(
                "version {counted} has no file for {name}, so that of version {version} was graded"
            ));
            self.told.push(format!(
                "Your last hand-in has no file for {name}, so the one that you handed in before was graded."
            ));
        }
    }

    fn remark_on_files(
        &self,
        at: usize,
        WantedPart { name, accepted }: &WantedPart,
    ) -> Option<String> {
        match &self.parts[at].candidates[..] {
            [] => {
                let version = self.counted.as_ref()?;
                let unused = version.unused.first().map(|file| (&file.name, intake::FOR_NO_PART));
                let other = version.hand_in.other_files.first().filter(|file| !file.is_unread);
                let (file, reason) = unused.or(other.map(|file| (&file.name, &*file.reason)))?;
                let start = name
                    .as_ref()
                    .map(|name| format!("{name} is missing, beside "))
                    .unwrap_or_default();
                Some(format!("{start}{file}: {reason}"))
            }
            [only] => {
                let is_another = only.name.contains('/') && !accepted.names(&only.own_name);
                let file = accepted.file.as_ref().filter(|_| is_another)?;
                Some(format!("no file is named {file}, so {} was graded", only.name))
            }
            several => Some(format!(
                "{} files could be {}; the best of these counts: {}",
                several.len(),
                name.as_deref().unwrap_or("the submission"),
                self.parts[at].sources().iter().map(|source| &source.name).join(", ")
            )),
        }
    }

    /// Every file that is graded.
    pub fn sources(&self) -> impl Iterator<Item = &'a SourceFile> {
        self.parts.iter().flat_map(PartFiles::sources).copied()
    }

    /// Names what else was handed in, for when a part has no source to grade.
    pub fn other_files(&self) -> Vec<String> {
        let lacks_one = self.parts.iter().any(|part| part.candidates.is_empty());
        let Some(Version { hand_in, unused, .. }) = self.counted.as_ref().filter(|_| lacks_one)
        else {
            return Vec::new();
        };
        let unused = unused.iter().map(|source| (source.name.as_str(), intake::FOR_NO_PART));
        let supplied = hand_in.sources.iter().filter(|source| source.fit == Fit::Supplied);
        let supplied = supplied.map(|source| (source.name.as_str(), intake::SUPPLIED_CLASS));
        let others =
            hand_in.other_files.iter().map(|file| (file.name.as_str(), file.reason.as_str()));
        let files =
            unused.chain(supplied).chain(others).filter(|(_, reason)| *reason != intake::CLUTTER);
        intake::describe_files(
            files.map(|(path, reason)| (path.rsplit('/').next().unwrap_or(path), reason)),
        )
    }
}
