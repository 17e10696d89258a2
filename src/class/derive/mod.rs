//! From the facts to the students: a pure function of the hand-ins, the roster and the decisions.
//!
//! Hand-ins are gathered under their senders, and senders are matched with the roster. Then come
//! the decisions on whose each hand-in is, and last those on each student's version and points.

mod doubt;
mod matching;
mod names;
mod owners;
mod senders;
mod student;
#[cfg(test)]
mod tests;
mod versions;

use std::collections::{HashMap, HashSet};

pub use student::Student;
pub use versions::Version;

use super::decision::Decision;
use super::facts::Facts;
use super::people::{Person, System, fold};
use crate::assignment::Accepted;
use crate::error::{Error, Result};
use crate::text::listed;
use matching::Matching;
use names::{Names, Unclear};
use owners::{Ownership, Settled};
use student::Placed;

pub struct Class<'a> {
    /// In order of their labels.
    pub students: Vec<Student<'a>>,
    /// The decisions that cannot be applied, by index, each with the cause.
    pub faults: Vec<(usize, String)>,
    /// What the roster's bare `id` column was taken for, if it has one.
    pub id_system: Option<System>,
    /// The senders who match nobody on the roster, and how many senders there are.
    pub strangers: (Vec<Person>, usize),
    names: Names,
    /// The students that each member became: as a rule, just one.
    became: Vec<Vec<usize>>,
}

pub fn derive<'a>(facts: &'a Facts, accepted: &Accepted) -> Class<'a> {
    let mut matching = Matching::of(&facts.hand_ins, &facts.roster);
    let names = Names::of(&matching);
    let strangers = matching.members.iter().filter(|member| !member.is_on_roster);
    let strangers =
        (strangers.map(|member| member.person.clone()).collect(), matching.senders.len());
    let Lookup { ownership, about, mut faults } = look_up(&facts.decisions, &names);
    let settled = matching.settle(ownership);
    matching.doubt_the_rest(&settled);

    let heirs = |member: usize| settled.heirs.get(&member).cloned().unwrap_or(vec![member]);
    let mut decisions: Vec<Vec<usize>> = vec![Vec::new(); matching.members.len()];
    for (decision, member) in about {
        heirs(member).into_iter().for_each(|heir| decisions[heir].push(decision));
    }
    let maker = Maker::new(facts, accepted, &matching, &settled, &decisions);
    let members = (0..matching.members.len()).filter(|member| !settled.heirs.contains_key(member));
    let mut students: Vec<(Option<usize>, Student<'a>)> =
        members.map(|member| (Some(member), maker.student(member, &mut faults))).collect();
    doubt_faults(facts, &faults, &mut students);

    students
        .sort_by_cached_key(|(_, student)| (student.label.to_lowercase(), student.label.clone()));
    let places: HashMap<usize, usize> =
        (0..).zip(&students).filter_map(|(place, (member, _))| Some(((*member)?, place))).collect();
    let became = (0..matching.members.len())
        .map(|member| heirs(member).iter().filter_map(|heir| places.get(heir).copied()).collect());
    let mut students: Vec<Student<'a>> = students.into_iter().map(|(_, student)| student).collect();
    give_folders(&mut students);
    let faults = faults.into_iter().map(|(decision, unclear)| (decision, unclear.cause)).collect();
    Class {
        students,
        faults,
        id_system: matching.id_system,
        strangers,
        names,
        became: became.collect(),
    }
}

impl Class<'_> {
    /// The students that the instructor means by this name: several only for a group's hand-in.
    pub fn find(&self, name: &str, system: Option<System>) -> Result<&[usize]> {
        let member =
            self.names.member(name, system).map_err(|unclear| Error::Input(unclear.cause))?;
        Ok(&self.became[member])
    }
}

/// The decisions, with their names looked up.
#[derive(Default)]
struct Lookup {
    ownership: Ownership,
    /// Each decision that is about one member, with that member.
    about: Vec<(usize, usize)>,
    faults: Vec<(usize, Unclear)>,
}

fn look_up(decisions: &[Decision], names: &Names) -> Lookup {
    let mut lookup = Lookup::default();
    for (at, decision) in
        decisions.iter().enumerate().filter(|(_, decision)| !decision.is_for_everyone())
    {
        let found = names.member(&decision.student, decision.system).and_then(|member| {
            let on_member = |unclear: Unclear| Unclear { candidates: vec![member], ..unclear };
            if let Some(hand_in) = &decision.ruling.hand_in {
                for &sender in names.senders(hand_in).map_err(on_member)? {
                    lookup.ownership.assigned.entry(sender).or_default().insert(member);
                }
            }
            if let Some(partner) = &decision.ruling.partner {
                lookup
                    .ownership
                    .partners
                    .push((member, names.member(partner, None).map_err(on_member)?));
            }
            Ok(member)
        });
        match found {
            Ok(member) => lookup.about.push((at, member)),
            Err(unclear) => lookup.faults.push((at, unclear)),
        }
    }
    lookup
}

/// Makes each member into a student.
struct Maker<'a, 'b> {
    facts: &'a Facts,
    accepted: &'b Accepted,
    matching: &'b Matching<'a>,
    settled: &'b Settled,
    /// For each member.
    decisions: &'b [Vec<usize>],
    for_everyone: Vec<usize>,
}

impl<'a, 'b> Maker<'a, 'b> {
    fn new(
        facts: &'a Facts,
        accepted: &'b Accepted,
        matching: &'b Matching<'a>,
        settled: &'b Settled,
        decisions: &'b [Vec<usize>],
    ) -> Self {
        let for_everyone = (0..facts.decisions.len())
            .filter(|&at| facts.decisions[at].is_for_everyone())
            .collect();
        Self { facts, accepted, matching, settled, decisions, for_everyone }
    }

    fn student(&self, at: usize, faults: &mut Vec<(usize, Unclear)>) -> Student<'a> {
        let (members, all) = (&self.matching.members, &self.facts.decisions);
        let team = self.settled.teams.get(&at).map_or(std::slice::from_ref(&at), Vec::as_slice);
        let versions_of = |members_in: &[usize]| {
            let senders = members_in.iter().flat_map(|&member| &members[member].senders);
            let hand_ins =
                senders.flat_map(|&sender| self.matching.senders[sender].hand_ins.iter().copied());
            versions::versions(hand_ins.collect(), self.accepted)
        };
        let mut student = Student {
            label: members[at].label.clone(),
            person: members[at].person.clone(),
            versions: versions_of(team),
            doubts: members[at].doubts.clone(),
            ..Student::default()
        };
        let partners = Vec::from_iter(
            team.iter()
                .filter(|&&member| member != at)
                .map(|&member| members[member].label.as_str()),
        );
        student.notes.extend(
            (!partners.is_empty())
                .then(|| format!("shares a hand-in with {}", listed(&partners, "and"))),
        );
        let newest_of_each = team
            .iter()
            .filter(|_| team.len() > 1)
            .filter_map(|&member| versions_of(&[member]).pop());
        let has_rivals =
            HashSet::<String>::from_iter(newest_of_each.map(|version| version.work)).len() > 1;

        let choices = team.iter().flat_map(|&member| &self.decisions[member]).copied();
        let choices =
            Vec::from_iter(choices.filter(|&decision| all[decision].ruling.version.is_some()));
        let mut fault = |decision: usize, cause: String| {
            faults.push((decision, Unclear { cause, candidates: vec![at] }))
        };
        for &choice in &choices {
            let (wanted, label) = (all[choice].ruling.version, &student.label);
            if !student.versions.iter().any(|version| Some(version.number) == wanted) {
                let numbers = Vec::from_iter(
                    student.versions.iter().map(|version| version.number.to_string()),
                );
                let numbers =
                    if numbers.is_empty() { "none".to_owned() } else { numbers.join(", ") };
                fault(
                    choice,
                    format!("{label} has no version {}; they have {numbers}", wanted.unwrap_or(0)),
                );
            } else if wanted != all[choices[0]].ruling.version {
                fault(choice, format!("another row chooses another version for {label}"));
            }
        }
        let outcome = |decision: usize| {
            Some((all[decision].ruling.score, all[decision].ruling.excused))
                .filter(|outcome| *outcome != (None, false))
        };
        let mut finals =
            self.decisions[at].iter().copied().filter(|&decision| outcome(decision).is_some());
        if let Some(first) = finals.next()
            && let Some(other) = finals.find(|&other| outcome(other) != outcome(first))
        {
            fault(
                other,
                format!("another row sets the score of {}, or excuses them", student.label),
            );
        }

        let placed = |decision: &usize| -> Placed<'a> {
            (&all[*decision], self.facts.place_of(&all[*decision]))
        };
        student.choose(&Vec::from_iter(choices.iter().map(placed)), has_rivals, self.accepted);
        student.decide(&Vec::from_iter(
            self.for_everyone.iter().chain(&self.decisions[at]).map(placed),
        ));
        student
    }
}

/// A stored decision may stop making sense, as when a new roster no longer has its student.
fn doubt_faults(
    facts: &Facts,
    faults: &[(usize, Unclear)],
    students: &mut Vec<(Option<usize>, Student<'_>)>,
) {
    let places: HashMap<usize, usize> = (0..)
        .zip(&*students)
        .filter_map(|(place, (member, _))| Some(((*member)?, place)))
        .collect();
    let mut by_label: HashMap<String, usize> =
        (0..).zip(&*students).map(|(place, (_, student))| (fold(&student.label), place)).collect();
    for (decision, Unclear { cause, candidates }) in faults {
        let decision = &facts.decisions[*decision];
        let mut concerned =
            Vec::from_iter(candidates.iter().filter_map(|member| places.get(member).copied()));
        if concerned.is_empty() {
            concerned.push(*by_label.entry(fold(&decision.student)).or_insert_with(|| {
                students.push((
                    None,
                    Student { label: decision.student.clone(), ..Student::default() },
                ));
                students.len() - 1
            }));
        }
        for place in concerned {
            students[place].1.doubts.push(doubt::faulty_decision(&facts.place_of(decision), cause));
        }
    }
}

fn give_folders(students: &mut [Student<'_>]) {
    let mut uses: HashMap<String, usize> = HashMap::new();
    for student in students {
        student.folder = folder_name(&student.label);
        while let Some(count) = uses.get_mut(&fold(&student.folder)) {
            *count += 1;
            student.folder += &format!("-{count}");
        }
        uses.insert(fold(&student.folder), 1);
    }
}

/// A name that every file system accepts.
fn folder_name(label: &str) -> String {
    let safe: String = label
        .chars()
        .take(60)
        .map(|ch| if r#"/\:*?"<>|"#.contains(ch) { '_' } else { ch })
        .collect();
    let safe = safe.trim_matches(['.', ' ']);
    let stem = safe.split('.').next().unwrap_or_default().to_lowercase();
    let is_device = ["", "con", "prn", "aux", "nul"].contains(&stem.as_str())
        || stem.len() == 4 && ["com", "lpt"].contains(&stem.trim_end_matches(char::is_numeric));
    if is_device { format!("_{safe}") } else { safe.to_owned() }
}
