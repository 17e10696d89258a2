//! Makes each member into a student: their versions, their marks, and the decisions about them.

use std::collections::{HashMap, HashSet};

use super::matching::Matching;
use super::names::Unclear;
use super::owners::Settled;
use super::student::{Placed, Student};
use super::versions::{Version, versions};
use crate::class::decision::Ruling;
use crate::class::facts::Facts;
use crate::class::mark::Mark;
use crate::class::wanted::Wanted;
use crate::text::listed;

pub struct StudentBuilder<'a, 'b> {
    pub facts: &'a Facts,
    pub wanted: &'b Wanted,
    pub matching: &'b Matching<'a>,
    pub settled: &'b Settled,
    /// The indices of the decisions about each member.
    pub decisions: Vec<Vec<usize>>,
    pub for_everyone: Vec<usize>,
    /// The marks of each member.
    pub marks: Vec<Vec<&'a Mark>>,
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
        let decisions = self.for_everyone.iter().chain(&self.decisions[at]);
        let found = self
            .bad_version_choice(&student, &choices)
            .into_iter()
            .chain(self.second_final_score(&student, at))
            .chain(decisions.clone().filter_map(|&decision| self.unknown_part(decision)));
        bad_decisions.extend(
            found.map(|(decision, cause)| (decision, Unclear { cause, candidates: vec![at] })),
        );

        let placed = |&decision: &usize| -> Placed<'a> {
            (&all[decision], self.facts.place_of(&all[decision]))
        };
        student.choose(&Vec::from_iter(choices.iter().map(placed)), has_rivals, self.wanted);
        student.decide(&Vec::from_iter(decisions.map(placed)));
        student.take_marks(&self.marks[at], &self.wanted.items);
        student
    }

    fn versions_of(&self, members: &[usize]) -> Vec<Version<'a>> {
        let senders = members.iter().flat_map(|&member| &self.matching.members[member].senders);
        let hand_ins = senders.flat_map(|&sender| &self.matching.senders[sender].hand_ins);
        versions(hand_ins.copied().collect(), self.wanted)
    }

    fn unknown_part(&self, decision: usize) -> Option<(usize, String)> {
        let part = self.facts.decisions[decision].ruling.part.as_ref()?;
        (!self.wanted.has_part(part))
            .then(|| (decision, format!("the part `{part}` is no longer in the homework")))
    }

    /// The first of these decisions whose `value` differs from that of an earlier one on its part.
    fn first_clash<T: PartialEq>(
        &self,
        decisions: &[usize],
        value: fn(&Ruling) -> T,
    ) -> Option<usize> {
        let ruling = |decision: usize| &self.facts.decisions[decision].ruling;
        let mut firsts = HashMap::new();
        decisions.iter().copied().find(|&decision| {
            let own = ruling(decision);
            value(firsts.entry(&own.part).or_insert(own)) != value(own)
        })
    }

    fn bad_version_choice(
        &self,
        student: &Student<'_>,
        choices: &[usize],
    ) -> Option<(usize, String)> {
        if let Some(other) = self.first_clash(choices, |ruling| ruling.version) {
            return Some((
                other,
                format!("another row chooses another version for {}", student.label),
            ));
        }
        choices.iter().find_map(|&choice| {
            let number = self.facts.decisions[choice].ruling.version?;
            let is_lacking = student.versions.iter().all(|version| version.number != number);
            is_lacking.then(|| (choice, student.lacks_version(number)))
        })
    }

    fn second_final_score(&self, student: &Student<'_>, at: usize) -> Option<(usize, String)> {
        let finals = self.decisions[at].iter().copied().filter(|&decision| {
            let ruling = &self.facts.decisions[decision].ruling;
            ruling.score.is_some() || ruling.excused
        });
        let other = self.first_clash(&Vec::from_iter(finals), |ruling| ruling.score)?;
        Some((other, format!("another row sets the score of {}, or excuses them", student.label)))
    }
}
