//! From the facts to the students. This is a pure function of the hand-ins, the roster, the
//! decisions and the marks, in four stages.
//!
//! First, `senders` gathers the hand-ins that a platform puts under one identifier. Such a *sender*
//! is a person, or a group, as that platform knows them.
//!
//! Second, `matching` makes the *members*: everyone on the roster, and each sender who matches none
//! of them.
//!
//! Third, `owners` applies the decisions on whose each hand-in is. A member who stood only for a
//! hand-in is gone once that hand-in has an owner.
//!
//! Last, `builder` makes each remaining member into a student, with a version and points.

mod builder;
mod choice;
pub mod doubt;
mod marks;
mod matching;
mod names;
mod owners;
mod plain_names;
mod roster_lookup;
mod senders;
mod student;
#[cfg(test)]
mod tests;
mod versions;

use std::collections::HashMap;

pub use doubt::{Doubt, Question};
pub use student::Student;
pub use versions::Version;

use super::facts::Facts;
use super::hand_in::HandIn;
use super::people::{IdKind, Person, fold};
use crate::class::wanted::Wanted;
use crate::error::{Error, Result};
use builder::StudentBuilder;
use matching::Matching;
use names::{Lookup, NameIndex, Unclear, look_up};

pub struct Class<'a> {
    /// In order of their labels.
    pub students: Vec<Student<'a>>,
    /// What the staff handed in.
    pub staff_work: Vec<&'a HandIn>,
    /// The decisions that cannot be applied, by index, each with the cause.
    pub bad_decisions: Vec<(usize, String)>,
    /// What the roster's bare `id` column was taken for, if it has one.
    pub bare_id_kind: Option<IdKind>,
    /// The senders who match nobody on the roster. It is set only if they are most of the senders.
    pub mostly_strangers: Option<Vec<Person>>,
    names: NameIndex,
    /// For each member, the students that it became. There are several only if it stood for a
    /// group's hand-in.
    became: Vec<Vec<usize>>,
}

pub fn derive<'a>(facts: &'a Facts, wanted: &Wanted) -> Class<'a> {
    let mut matching = Matching::of(&facts.hand_ins, &facts.roster, wanted);
    let names = NameIndex::of(&matching);
    let strangers = matching.members.iter().filter(|member| !member.is_on_roster);
    let strangers = Vec::from_iter(strangers.map(|member| member.person.clone()));
    let mostly_strangers = (strangers.len() * 2 > matching.senders.len()).then_some(strangers);
    let Lookup { ownership, about, mut bad_decisions } = look_up(&facts.decisions, &names);
    let settled = matching.settle(ownership);
    matching.doubt_the_rest(&settled);

    let heirs = |member: usize| settled.heirs.get(&member).cloned().unwrap_or(vec![member]);
    let mut decisions: Vec<Vec<usize>> = vec![Vec::new(); matching.members.len()];
    for (decision, member) in about {
        heirs(member).into_iter().for_each(|heir| decisions[heir].push(decision));
    }
    // A mark whose student can no longer be told stays unused, and so they are in doubt as unmarked.
    let mut marks = vec![Vec::new(); matching.members.len()];
    for mark in &facts.marks {
        names
            .member(&mark.student, None)
            .into_iter()
            .flat_map(heirs)
            .for_each(|heir| marks[heir].push(mark));
    }
    let for_everyone =
        (0..facts.decisions.len()).filter(|&at| facts.decisions[at].is_for_everyone()).collect();
    // One of the staff who takes the course too gets a row once a decision names them.
    let (staff, members): (Vec<usize>, Vec<usize>) = (0..matching.members.len())
        .filter(|member| !settled.heirs.contains_key(member))
        .partition(|&at| matching.members[at].is_staff && decisions[at].is_empty());
    let staff_senders = staff.iter().flat_map(|&at| &matching.members[at].senders);
    let staff_work = staff_senders.flat_map(|&at| matching.senders[at].hand_ins.clone()).collect();
    let builder = StudentBuilder {
        facts,
        wanted,
        matching: &matching,
        settled: &settled,
        decisions,
        for_everyone,
        marks,
    };
    let mut students: Vec<(Option<usize>, Student<'a>)> = members
        .into_iter()
        .map(|member| (Some(member), builder.student(member, &mut bad_decisions)))
        .collect();
    doubt_bad_decisions(facts, &bad_decisions, &mut students);

    students
        .sort_by_cached_key(|(_, student)| (student.label.to_lowercase(), student.label.clone()));
    let places: HashMap<usize, usize> =
        (0..).zip(&students).filter_map(|(place, (member, _))| Some(((*member)?, place))).collect();
    let became = (0..matching.members.len())
        .map(|member| heirs(member).iter().filter_map(|heir| places.get(heir).copied()).collect());
    let mut students: Vec<Student<'a>> = students.into_iter().map(|(_, student)| student).collect();
    give_folders(&mut students);
    let bad_decisions =
        bad_decisions.into_iter().map(|(decision, unclear)| (decision, unclear.cause)).collect();
    Class {
        students,
        staff_work,
        bad_decisions,
        bare_id_kind: matching.bare_id_kind,
        mostly_strangers,
        names,
        became: became.collect(),
    }
}

impl Class<'_> {
    /// The students that the instructor means by this name: several only for a group's hand-in.
    pub fn find(&self, name: &str, id_kind: Option<IdKind>) -> Result<&[usize]> {
        let member =
            self.names.member(name, id_kind).map_err(|unclear| Error::Input(unclear.cause))?;
        Ok(&self.became[member])
    }

    /// The label of the one student that this name means, or else the name itself. A label can change,
    /// as when a student of the roster first hands in.
    pub fn label_of<'a>(&'a self, name: &'a str, id_kind: Option<IdKind>) -> &'a str {
        if let Ok(&[at]) = self.find(name, id_kind) { &self.students[at].label } else { name }
    }
}

/// Turns each decision that cannot be applied into a doubt. A stored decision can stop making
/// sense, as when a new roster no longer has its student.
fn doubt_bad_decisions(
    facts: &Facts,
    bad_decisions: &[(usize, Unclear)],
    students: &mut Vec<(Option<usize>, Student<'_>)>,
) {
    let places: HashMap<usize, usize> = (0..)
        .zip(&*students)
        .filter_map(|(place, (member, _))| Some(((*member)?, place)))
        .collect();
    let mut by_label: HashMap<String, usize> =
        (0..).zip(&*students).map(|(place, (_, student))| (fold(&student.label), place)).collect();
    for (decision, Unclear { cause, candidates }) in bad_decisions {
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
            students[place].1.doubts.push(doubt::bad_decision(&facts.place_of(decision), cause));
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
