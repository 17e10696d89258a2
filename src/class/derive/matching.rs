//! Matches senders with the roster, and with each other. No decision of the instructor's is used.

use std::collections::{HashMap, HashSet};

use super::doubt;
use super::senders::{Sender, senders, unique_labels};
use crate::class::hand_in::HandIn;
use crate::class::layout::Layout;
use crate::class::people::{Directory, Person, Roster, System, squeezings, words};
use crate::report::Doubt;

/// A student, or a sender who may turn out to be one of the others.
#[derive(Default)]
pub struct Member {
    pub label: String,
    pub person: Person,
    pub is_on_roster: bool,
    pub senders: Vec<usize>,
    /// The sender whose label they go by.
    named_for: Option<usize>,
    pub doubts: Vec<Doubt>,
}

/// Why a sender's hand-ins cannot simply be given to someone.
#[derive(Clone, PartialEq)]
pub enum Unsettled {
    /// With the members that it could be.
    Namesakes(Vec<usize>),
    Group,
    NotOnRoster,
    Misnamed,
    UnsureAddress,
}

pub struct Matching<'a> {
    pub senders: Vec<Sender<'a>>,
    pub members: Vec<Member>,
    /// One for each sender.
    pub unsettled: Vec<Option<Unsettled>>,
    /// What the roster's bare `id` column was taken for, if it has one.
    pub id_system: Option<System>,
}

/// Who a sender is.
enum Found {
    /// The members that it could be: best of all, just one.
    Among(Vec<usize>),
    /// A group whose members the roster gives.
    Group(Vec<usize>),
    /// A group of which only the one whose ID it bears is known.
    GroupOf(usize),
}

impl<'a> Matching<'a> {
    pub fn of(hand_ins: &'a [HandIn], roster: &Roster) -> Self {
        let directory = Directory::of(&roster.people);
        let senders = senders(hand_ins, &directory);
        let id_system = id_system(&senders, roster, &directory);
        let member = |person: &Person| {
            let id = person.first_of(&[System::Id]);
            let person = person.clone().with(id_system.unwrap_or(System::Id), id);
            Member { person, is_on_roster: true, ..Member::default() }
        };
        let members = roster.people.iter().map(member).collect();
        let mut matching =
            Self { unsettled: vec![None; senders.len()], senders, members, id_system };
        matching.doubt_repeats();
        let layouts = Vec::from_iter(matching.senders.iter().map(|sender| sender.layout));
        let mut start = 0;
        for same in layouts.chunk_by(|one, other| one == other) {
            matching.match_senders(start..start + same.len(), roster);
            start += same.len();
        }
        matching.give_labels(roster);
        matching
    }

    fn directory(&self) -> Directory {
        Directory::of(self.members.iter().map(|member| &member.person))
    }

    fn doubt_repeats(&mut self) {
        let directory = self.directory();
        for Member { person, doubts, .. } in &mut self.members {
            // Partners may share a GitHub account.
            let unique = person
                .all()
                .filter(|(system, _)| System::UNIQUE.contains(system) && *system != System::Github);
            let repeated = unique.filter(|(system, id)| directory.with(*system, id).len() > 1);
            doubts.extend(repeated.take(1).map(|(system, id)| doubt::twice_on_roster(system, id)));
        }
    }

    /// The senders in `range` are all of one layout.
    fn match_senders(&mut self, range: std::ops::Range<usize>, roster: &Roster) {
        let directory = self.directory();
        let prefixes = repository_prefixes(&self.senders[range.clone()], &directory);
        let found =
            Vec::from_iter(range.clone().map(|at| find(&self.senders[at], &directory, &prefixes)));
        let mut claims: HashMap<usize, usize> = HashMap::new();
        for found in &found {
            if let Found::Among(members) = found
                && let [only] = members[..]
            {
                *claims.entry(only).or_default() += 1;
            }
        }
        let groups = self.canvas_groups(range.clone().zip(&found));
        for (at, found) in range.zip(found) {
            let sender = &self.senders[at];
            // Two folders may be one student's. Two of a platform's IDs are two people.
            let is_alone = |member: usize| sender.layout == Layout::Folders || claims[&member] == 1;
            match found {
                Found::Among(members) if members.len() == 1 && is_alone(members[0]) => {
                    let member = &mut self.members[members[0]];
                    member.person.learn_from(&sender.person);
                    member.senders.push(at);
                    member.named_for.get_or_insert(at);
                    if groups.contains(&at) {
                        self.unsettled[at] = Some(Unsettled::Group);
                    }
                }
                Found::Among(members) => {
                    self.unsettled[at] = if members.is_empty() {
                        stranger(sender, roster)
                    } else {
                        Some(Unsettled::Namesakes(members))
                    };
                    let person = sender.person.clone();
                    self.members.push(Member {
                        person,
                        senders: vec![at],
                        named_for: Some(at),
                        ..Member::default()
                    });
                }
                Found::Group(members) => {
                    members.into_iter().for_each(|member| self.members[member].senders.push(at))
                }
                Found::GroupOf(member) => {
                    self.members[member].senders.push(at);
                    self.unsettled[at] = Some(Unsettled::Group);
                }
            }
        }
    }

    /// Of the Canvas senders who match one student, those that may be a group of theirs. A name that
    /// is only like the student's is a nickname; but if most are so, they are named after members.
    fn canvas_groups<'f>(&self, found: impl Iterator<Item = (usize, &'f Found)>) -> HashSet<usize> {
        let (mut groups, mut inexact, mut exact) = (HashSet::new(), Vec::new(), 0);
        for (at, found) in found.filter(|(at, _)| self.senders[*at].layout == Layout::Canvas) {
            let sender = &self.senders[at];
            let Found::Among(members) = found else { continue };
            let name =
                members.first().and_then(|&member| self.members[member].person.get(System::Name));
            if name.is_some_and(|name| {
                squeezings(name).contains(&words(sender.person.label()).concat())
            }) {
                exact += 1;
            } else if sender.is_named_as_group() {
                groups.insert(at);
            } else if name.is_some() && sender.person.any_name().is_some() {
                inexact.push(at);
            }
        }
        if inexact.len() > exact {
            groups.extend(inexact);
        }
        groups
    }

    /// A student goes by the name that the download gives them, or else by the roster's.
    fn give_labels(&mut self, roster: &Roster) {
        let named_for = |member: &Member| {
            member.named_for.filter(|_| !(member.is_on_roster && roster.is_inherited))
        };
        let (by_sender, by_roster): (Vec<usize>, Vec<usize>) =
            (0..self.members.len()).partition(|&at| named_for(&self.members[at]).is_some());
        let mut taken = HashSet::new();
        for members in [by_sender, by_roster] {
            let people =
                Vec::from_iter(members.iter().map(|&at| match named_for(&self.members[at]) {
                    Some(sender) => &self.senders[sender].person,
                    None => &roster.people[at],
                }));
            for (at, label) in members.into_iter().zip(unique_labels(&people, &mut taken)) {
                if let Some(sender) = self.members[at].named_for {
                    self.senders[sender].label.clone_from(&label);
                }
                self.members[at].label = label;
            }
        }
        // A group, or a student's second folder, lends its label to nobody.
        let is_left = |sender: &Sender<'_>| sender.label.is_empty();
        let people = Vec::from_iter(
            self.senders.iter().filter(|sender| is_left(sender)).map(|sender| &sender.person),
        );
        let labels = unique_labels(&people, &mut taken);
        for (sender, label) in self.senders.iter_mut().filter(|sender| is_left(sender)).zip(labels)
        {
            sender.label = label;
        }
    }
}

fn find(sender: &Sender<'_>, directory: &Directory, prefixes: &[String]) -> Found {
    let person = &sender.person;
    let label = person.first_of(&[System::Label]);
    let accounts = prefixes.iter().filter_map(|prefix| label.strip_prefix(prefix));
    let by_repository = Vec::from_iter(
        accounts.flat_map(|account| directory.with(System::Github, account)).copied(),
    );
    let by_id = person.get(System::Canvas).map_or(&[][..], |id| directory.with(System::Canvas, id));
    let group = directory.with(System::Group, person.label());
    let group = prefixes.iter().filter_map(|prefix| label.strip_prefix(prefix)).fold(
        group,
        |found, name| {
            if found.is_empty() { directory.with(System::Group, name) } else { found }
        },
    );
    let members = if by_repository.is_empty() { directory.find(person) } else { by_repository };
    let is_group = members.is_empty() || sender.is_named_as_group();
    match by_id {
        _ if is_group && !group.is_empty() => Found::Group(group.to_vec()),
        [member] if members.is_empty() => Found::GroupOf(*member),
        _ => Found::Among(members),
    }
}

/// A sender who matches nobody is a student of their own, unless something speaks against it.
fn stranger(sender: &Sender<'_>, roster: &Roster) -> Option<Unsettled> {
    if sender.is_named_as_group() {
        Some(Unsettled::Group)
    } else if sender.has_unsure_address {
        Some(Unsettled::UnsureAddress)
    } else if roster.is_complete() {
        Some(Unsettled::NotOnRoster)
    } else {
        sender
            .hand_ins
            .iter()
            .any(|hand_in| hand_in.origin.is_misnamed)
            .then_some(Unsettled::Misnamed)
    }
}

/// GitHub Classroom names a repository `hw5-amy`. Gives the start, like `hw5-`, that leaves the
/// most names from the roster; or several starts, if they tie.
fn repository_prefixes(senders: &[Sender<'_>], directory: &Directory) -> Vec<String> {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for label in senders.iter().filter_map(|sender| sender.person.get(System::Label)) {
        for at in [0].into_iter().chain(label.match_indices('-').map(|(at, _)| at + 1)) {
            let is_known = |system: System| !directory.with(system, &label[at..]).is_empty();
            if is_known(System::Github) || is_known(System::Group) {
                *counts.entry(&label[..at]).or_default() += 1;
            }
        }
    }
    let most = counts.values().copied().max();
    let mut best = Vec::from_iter(
        counts
            .into_iter()
            .filter(|(_, count)| Some(*count) == most)
            .map(|(prefix, _)| prefix.to_owned()),
    );
    best.sort();
    best
}

/// A Canvas download shows whether a column headed `id` holds Canvas IDs. With no platform's IDs
/// about, it is taken to, since that is the only ID that a gradebook needs from a roster.
fn id_system(senders: &[Sender<'_>], roster: &Roster, directory: &Directory) -> Option<System> {
    roster.people.iter().find_map(|person| person.get(System::Id))?;
    let (mut agreeing, mut disagreeing) = (0, 0);
    for sender in senders {
        let Some(id) = sender.person.get(System::Canvas) else { continue };
        let by_id = directory.with(System::Id, id);
        let by_name = directory.find(&sender.person);
        if by_id.iter().any(|member| by_name.contains(member)) {
            agreeing += 1;
        } else if !by_name.is_empty() {
            disagreeing += 1;
        } else if by_id.iter().any(|&member| !roster.people[member].is_named_unlike(&sender.person))
        {
            agreeing += 1;
        }
    }
    let has_no_ids =
        senders.iter().all(|sender| matches!(sender.layout, Layout::Folders | Layout::Autolab));
    Some(if has_no_ids || agreeing > disagreeing { System::Canvas } else { System::Number })
}
