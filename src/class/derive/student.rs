//! What is to be graded for one student, and with which of the instructor's decisions.

use itertools::Itertools;

use super::choice::PartFiles;
use super::doubt::{self, Doubt, Question};
use super::versions::Version;
use crate::assignment::ManualItem;
use crate::cache;
use crate::class::decision::{Decision, HoldsFor};
use crate::class::mark::Mark;
use crate::class::people::Person;
use crate::grade::Adjustment;
use crate::points::Points;
use crate::text::count;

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
    /// One for each part, unless they handed in nothing.
    pub parts: Vec<PartFiles<'a>>,
    pub adjustments: Vec<Adjustment>,
    /// The marks for the work that counts.
    pub marks: Vec<(ManualItem, &'a Mark)>,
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

impl Student<'_> {
    /// The value that [`Decision::made_for`] would get if this decision were made today.
    pub fn state_for(&self, decision: &Decision) -> String {
        match decision.ruling.version {
            Some(_) => {
                cache::key(&Vec::from_iter(self.versions.iter().map(|version| &version.work)))
                    .to_string()
            }
            None => self.work(decision.ruling.part.as_ref()),
        }
    }

    pub(super) fn is_outdated(&self, decision: &Decision) -> bool {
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

    /// Applies the decisions on their points. Those for everyone must come first.
    pub fn decide(&mut self, decisions: &[Placed<'_>]) {
        let (outdated, current): (Vec<&Placed<'_>>, Vec<&Placed<'_>>) =
            decisions.iter().partition(|(decision, _)| {
                decision.ruling.changes_points() && self.is_outdated(decision)
            });
        self.adjustments =
            current.iter().filter_map(|(decision, _)| decision.adjustment()).collect();
        let number = self.counted.as_ref().map_or(0, |version| version.number);
        self.drop_overridden();
        if self.has_final_score(None) {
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

    /// The last set score or excuse overrides all else on its part, or on the whole.
    fn drop_overridden(&mut self) {
        let all = std::mem::take(&mut self.adjustments);
        let last_final = |part: &Option<String>| {
            all.iter().rposition(|each| each.part == *part && is_final(each))
        };
        let stands = |at: &usize| {
            last_final(&None).or(last_final(&all[*at].part)).is_none_or(|last| last == *at)
        };
        self.adjustments = (0..all.len()).filter(stands).map(|at| all[at].clone()).collect();
        let others = all.len() - self.adjustments.len();
        self.notes.extend(
            (others > 0).then(|| format!("this overrides {}", count(others, "other decision"))),
        );
    }

    /// Whether a decision leaves nothing to add to that part, or to the whole.
    pub(super) fn has_final_score(&self, part: Option<&String>) -> bool {
        self.adjustments.iter().any(|each| each.covers(part) && is_final(each))
    }

    /// Says that they have no version of that number.
    pub fn lacks_version(&self, number: u64) -> String {
        let numbers = self.versions.iter().map(|version| version.number).join(", ");
        let numbers = if numbers.is_empty() { "none" } else { &numbers };
        format!("{} has no version {number}; they have {numbers}", self.label)
    }

    pub fn counts(&self, version: &Version<'_>) -> bool {
        self.counted.as_ref().is_some_and(|counted| counted.number == version.number)
    }

    pub fn is_excused(&self) -> bool {
        self.adjustments.iter().any(|adjustment| adjustment.excuses)
    }
}

fn is_final(adjustment: &Adjustment) -> bool {
    adjustment.excuses || adjustment.sets.is_some()
}
