//! What is to be graded for one student, and with which of the instructor's decisions.

use super::doubt::{self, Doubt, Question};
use super::versions::Version;
use crate::cache;
use crate::class::decision::{Decision, HoldsFor};
use crate::class::hand_in::SourceFile;
use crate::class::people::Person;
use crate::grade::Adjustment;
use crate::intake::{self, Accepted, Fit, MOST_CANDIDATES};
use crate::points::Points;

#[derive(Default)]
pub struct Student<'a> {
    /// What the tables call them; unique in the class.
    pub label: String,
    /// The name of their folder under `students/`.
    pub folder: String,
    pub person: Person,
    /// Oldest first.
    pub versions: Vec<Version<'a>>,
    /// The version that counts.
    pub counted: Option<Version<'a>>,
    /// The best of these is their submission.
    pub sources: Vec<&'a SourceFile>,
    pub adjustments: Vec<Adjustment>,
    /// Sentences to add to the student's own report.
    pub told: Vec<String>,
    /// For staff: what gretel did that they may want to look at.
    pub remarks: Vec<String>,
    /// For staff: the instructor's own notes.
    pub notes: Vec<String>,
    pub doubts: Vec<Doubt>,
}

/// A decision with its file and line, such as `decisions.csv:3`.
pub type Placed<'a> = (&'a Decision, String);

impl<'a> Student<'a> {
    /// The value that [`Decision::made_for`] would get if this decision were made today.
    pub fn state_for(&self, decision: &Decision) -> String {
        match decision.ruling.version {
            Some(_) => {
                cache::key(&Vec::from_iter(self.versions.iter().map(|version| &version.work)))
                    .to_string()
            }
            None => self.counted.as_ref().map(|version| version.work.clone()).unwrap_or_default(),
        }
    }

    fn is_outdated(&self, decision: &Decision) -> bool {
        let ruling = &decision.ruling;
        let now =
            if ruling.version.is_some() { self.versions.last() } else { self.counted.as_ref() };
        let Some(now) = now.filter(|_| !decision.is_for_everyone()) else { return false };
        if let Some(holds_for) = decision.holds_for {
            return ![HoldsFor::Any, HoldsFor::Version(now.number)].contains(&holds_for);
        }
        let Some(made_for) = &decision.made_for else { return false };
        // If nothing had been handed in, a waiver or a penalty is meant for whatever comes. But a
        // score or a bonus was given in place of a hand-in, so it is in doubt once there is one.
        let depends_on_file = match made_for.as_str() {
            "" => ruling.score.is_some() || ruling.points > Some(Points::ZERO),
            _ => ruling.changes_points() || ruling.version.is_some(),
        };
        depends_on_file && *made_for != self.state_for(decision)
    }

    /// Chooses the version and the files. `choices` are the decisions that name a version, and
    /// `has_rivals` says that partners have each handed in work of their own.
    pub fn choose(&mut self, choices: &[Placed<'_>], has_rivals: bool, accepted: &Accepted) {
        self.counted = self.versions.last().cloned();
        let mut is_chosen = false;
        for (decision, place) in choices {
            let wanted = decision.ruling.version;
            let Some(version) =
                self.versions.iter().find(|version| Some(version.number) == wanted).cloned()
            else {
                continue;
            };
            if self.is_outdated(decision) {
                let newest = self.versions.last().map_or(0, |version| version.number);
                self.doubts.push(doubt::outdated(decision, place, newest));
            }
            if self.versions.len() > 1 {
                let number = version.number;
                self.notes.push(format!("version {number} was chosen"));
                self.told.push(format!(
                    "Your instructor chose to grade version {number} of your hand-in."
                ));
            }
            (self.counted, is_chosen) = (Some(version), true);
        }
        let Some(Version { number, hand_in, is_tied, .. }) = self.counted else { return };
        self.sources = hand_in.candidates(accepted);
        if !is_chosen {
            let earlier = self.versions.iter().rfind(|version| version.hand_in.has_solution());
            let doubt = if is_tied || has_rivals {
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
                let file = accepted.file.as_ref().filter(|_| self.sources.len() > 1);
                file.map(|file| doubt::which_file(&self.label, file, number))
            };
            self.doubts.extend(doubt);
        }
        self.remark_on_files(accepted);
        self.sources.truncate(MOST_CANDIDATES);
    }

    fn remark_on_files(&mut self, accepted: &Accepted) {
        let remark = match &self.sources[..] {
            [] => {
                let files = self.counted.iter().flat_map(|version| &version.hand_in.other_files);
                files
                    .take(1)
                    .find(|file| !file.is_unread)
                    .map(|file| format!("{}: {}", file.name, file.reason))
            }
            [only] => {
                let file = accepted
                    .file
                    .as_ref()
                    .filter(|_| only.name.contains('/') && !accepted.names(&only.own_name));
                file.map(|file| format!("no file is named {file}, so {} was graded", only.name))
            }
            several => {
                let names = Vec::from_iter(
                    several.iter().take(MOST_CANDIDATES).map(|source| source.name.as_str()),
                );
                Some(format!(
                    "{} files could be the submission; the best of these counts: {}",
                    several.len(),
                    names.join(", ")
                ))
            }
        };
        self.remarks.extend(remark);
    }

    /// Applies the decisions on their points. Those for everyone must come first.
    pub fn decide(&mut self, decisions: &[Placed<'_>]) {
        let (outdated, current): (Vec<&Placed<'_>>, Vec<&Placed<'_>>) =
            decisions.iter().partition(|(decision, _)| {
                decision.ruling.changes_points() && self.is_outdated(decision)
            });
        self.adjustments =
            current.iter().filter_map(|(decision, _)| decision.adjustment()).collect();
        let is_final = |adjustment: &Adjustment| adjustment.excuses || adjustment.sets.is_some();
        let number = self.counted.as_ref().map_or(0, |version| version.number);
        if let Some(last) =
            self.adjustments.iter().rfind(|adjustment| is_final(adjustment)).cloned()
        {
            let others = self.adjustments.len() - 1;
            self.notes.extend((others > 0).then(|| {
                format!("this overrides {}", crate::text::count(others, "other decision"))
            }));
            self.adjustments = vec![last];
            self.doubts.retain(|doubt| doubt.question == Question::Whose);
        }
        // An excused student has no score, so an outdated decision does not matter.
        if !self.is_excused() {
            self.doubts.extend(
                outdated.iter().map(|(decision, place)| doubt::outdated(decision, place, number)),
            );
        }
        self.doubts.dedup();
        if !self.adjustments.is_empty() {
            self.notes.insert(0, "adjusted by the instructor".to_owned());
        }
        // An adjustment is shown with its reason already, so only the reasons of other decisions
        // are added here. A partner's rows are not in this list, and so stay private.
        for (decision, _) in current {
            let is_told = decision.ruling.is_about_owners() || decision.ruling.version.is_some();
            if is_told && decision.adjustment().is_none() && !decision.reason.is_empty() {
                self.told.push(format!("From your instructor: {}", decision.reason));
            }
        }
        self.notes.extend(
            decisions
                .iter()
                .map(|(decision, _)| decision.note.clone())
                .filter(|note| !note.is_empty()),
        );
    }

    pub fn counts(&self, version: &Version<'_>) -> bool {
        self.counted.as_ref().is_some_and(|counted| counted.number == version.number)
    }

    pub fn is_excused(&self) -> bool {
        self.adjustments.iter().any(|adjustment| adjustment.excuses)
    }

    /// Names what was handed in, for when there is no source to grade.
    pub fn other_files(&self) -> Vec<String> {
        let Some(Version { hand_in, .. }) =
            self.counted.as_ref().filter(|_| self.sources.is_empty())
        else {
            return Vec::new();
        };
        let supplied = hand_in.sources.iter().filter(|source| source.fit == Fit::Supplied);
        let supplied = supplied.map(|source| (source.name.as_str(), intake::SUPPLIED_CLASS));
        let others =
            hand_in.other_files.iter().map(|file| (file.name.as_str(), file.reason.as_str()));
        let files = supplied.chain(others).filter(|(_, reason)| *reason != intake::CLUTTER);
        intake::describe_files(
            files.map(|(path, reason)| (path.rsplit('/').next().unwrap_or(path), reason)),
        )
    }
}
