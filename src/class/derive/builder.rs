//! Makes each member into a student: their versions, and the decisions on their version and points.

use std::collections::HashSet;

use super::matching::Matching;
use super::names::Unclear;
use super::owners::Settled;
use super::student::{Placed, Student};
use super::versions::{Version, versions};
use crate::class::facts::Facts;
use crate::intake::Accepted;
use crate::text::listed;

pub struct StudentBuilder<'a, 'b> {
    pub facts: &'a Facts,
    pub accepted: &'b Accepted,
    pub matching: &'b Matching<'a>,
    pub settled: &'b Settled,
    /// The indices of the decisions about each member.
    pub decisions: Vec<Vec<usize>>,
    pub for_everyone: Vec<usize>,
}

impl<'a> StudentBuilder<'a, '_> {
    /// Makes the student for the member at `at`. Each decision about them that cannot be applied is
    /// added to `bad_decisions`.
    pub fn student(&self, at: usize, bad_decisions: &mut Vec<(usize, Unclear)>) -> Student<'a> {
        let (members, all) = (&self.matching.members, &self.facts.decisions);
        let team = self.settled.team_of(at);
        let mut student = Student {
            label: members[at].label.clone(),
            person: members[at].person.clone(),
            versions: self.versions_of(&team),
            doubts: members[at].doubts.clone(),
            ..Student::default()
        };
        let partners = Vec::from_iter(
            team.iter().filter(|&&other| other != at).map(|&other| &members[other].label),
        );
        let mut has_rivals = false;
        if !partners.is_empty() {
            student.notes.push(format!("shares a hand-in with {}", listed(&partners, "and")));
            let newest = team.iter().filter_map(|&member| self.versions_of(&[member]).pop());
            has_rivals = HashSet::<String>::from_iter(newest.map(|version| version.work)).len() > 1;
        }
        // Partners share a version, so a row about any of them chooses it for all.
        let choices = team.iter().flat_map(|&member| &self.decisions[member]).copied();
        let choices =
            Vec::from_iter(choices.filter(|&decision| all[decision].ruling.version.is_some()));
        let found = self
            .bad_version_choice(&student, &choices)
            .into_iter()
            .chain(self.second_final_score(&student, at));
        bad_decisions.extend(
            found.map(|(decision, cause)| (decision, Unclear { cause, candidates: vec![at] })),
        );

        let placed = |&decision: &usize| -> Placed<'a> {
            (&all[decision], self.facts.place_of(&all[decision]))
        };
        student.choose(&Vec::from_iter(choices.iter().map(placed)), has_rivals, self.accepted);
        student.decide(&Vec::from_iter(
            self.for_everyone.iter().chain(&self.decisions[at]).map(placed),
        ));
        student
    }

    fn versions_of(&self, members: &[usize]) -> Vec<Version<'a>> {
        let senders = members.iter().flat_map(|&member| &self.matching.members[member].senders);
        let hand_ins = senders.flat_map(|&sender| &self.matching.senders[sender].hand_ins);
        versions(hand_ins.copied().collect(), self.accepted)
    }

    fn bad_version_choice(
        &self,
        student: &Student<'_>,
        choices: &[usize],
    ) -> Option<(usize, String)> {
        let wanted = |choice: usize| self.facts.decisions[choice].ruling.version.unwrap_or(0);
        let (label, first) = (&student.label, *choices.first()?);
        if let Some(&other) = choices.iter().find(|&&other| wanted(other) != wanted(first)) {
            return Some((other, format!("another row chooses another version for {label}")));
        }
        if student.versions.iter().any(|version| version.number == wanted(first)) {
            return None;
        }
        let numbers =
            Vec::from_iter(student.versions.iter().map(|version| version.number.to_string()));
        let numbers = if numbers.is_empty() { "none".to_owned() } else { numbers.join(", ") };
        Some((first, format!("{label} has no version {}; they have {numbers}", wanted(first))))
    }

    fn second_final_score(&self, student: &Student<'_>, at: usize) -> Option<(usize, String)> {
        let mut finals = self.decisions[at].iter().filter_map(|&decision| {
            let ruling = &self.facts.decisions[decision].ruling;
            (ruling.score.is_some() || ruling.excused).then_some((decision, ruling.score))
        });
        let (_, first) = finals.next()?;
        let (other, _) = finals.find(|(_, score)| *score != first)?;
        Some((other, format!("another row sets the score of {}, or excuses them", student.label)))
    }
}
