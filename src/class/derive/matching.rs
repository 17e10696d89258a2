//! Matches senders with the roster, and with each other. No decision of the instructor's is used.

use std::collections::{HashMap, HashSet};

use super::doubt::{self, Doubt};
use super::roster_lookup::{RosterMatch, bare_id_kind, find, repository_prefixes};
use super::senders::{Sender, senders, unique_labels};
use crate::class::hand_in::HandIn;
use crate::class::layout::Layout;
use crate::class::people::{Directory, IdKind, Person, Roster, squeezings, words};
use crate::class::wanted::Wanted;

/// A student, or a sender who may turn out to be one of the others.
#[derive(Default)]
pub struct Member {
    pub label: String,
    pub person: Person,
    pub is_on_roster: bool,
    pub is_staff: bool,
    pub senders: Vec<usize>,
    /// The sender whose label they go by.
    named_for: Option<usize>,
    pub doubts: Vec<Doubt>,
}

/// Why a sender's hand-ins cannot simply be given to someone.
#[derive(Clone, PartialEq)]
pub enum Unsettled {
    /// It fits several members, which are given.
    Namesakes(Vec<usize>),
    Group,
    NotOnRoster,
    Misnamed,
    UnsureAddress,
    /// It was read as a plain folder, but has the form of this platform's names.
    NearlyOf(Layout),
    /// It seems to be the same person as this other sender.
    Lookalike(usize),
}

pub struct Matching<'a> {
    pub senders: Vec<Sender<'a>>,
    pub members: Vec<Member>,
    /// One for each sender.
    pub unsettled: Vec<Option<Unsettled>>,
    /// What the roster's bare `id` column was taken for, if it has one.
    pub bare_id_kind: Option<IdKind>,
}

impl<'a> Matching<'a> {
    pub fn of(hand_ins: &'a [HandIn], roster: &Roster, wanted: &Wanted) -> Self {
        let directory = Directory::of(roster.everyone());
        let senders = senders(hand_ins, &directory);
        let bare_id_kind = bare_id_kind(&senders, roster, &directory);
        let member = |(at, person): (usize, &Person)| {
            let id = person.first_of(&[IdKind::Id]);
            let id_kind = match person.get(IdKind::Canvas) {
                None => bare_id_kind.unwrap_or(IdKind::Id),
                Some(canvas) if canvas == id => IdKind::Canvas,
                Some(_) => IdKind::Number,
            };
            let person = person.clone().with(id_kind, id);
            Member {
                person,
                is_on_roster: true,
                is_staff: at >= roster.people.len(),
                ..Member::default()
            }
        };
        let members = roster.everyone().enumerate().map(member).collect();
        let mut matching =
            Self { unsettled: vec![None; senders.len()], senders, members, bare_id_kind };
        matching.doubt_repeats();
        let listed = Vec::from_iter(matching.members.iter().map(|member| member.person.clone()));
        let layouts = Vec::from_iter(matching.senders.iter().map(|sender| sender.layout));
        let mut start = 0;
        for same in layouts.chunk_by(|one, other| one == other) {
            matching.match_senders(start..start + same.len(), roster);
            start += same.len();
        }
        matching.doubt_plain_names(wanted);
        matching.give_labels(roster);
        matching.forget_repeats(&listed);
        matching
    }

    fn directory(&self) -> Directory {
        Directory::of(self.members.iter().map(|member| &member.person))
    }

    fn doubt_repeats(&mut self) {
        let directory = self.directory();
        for Member { person, doubts, .. } in &mut self.members {
            // Partners may share a GitHub account.
            let unique = person.all().filter(|(id_kind, _)| {
                IdKind::UNIQUE.contains(id_kind) && *id_kind != IdKind::Github
            });
            let repeated = unique.filter(|(id_kind, id)| directory.with(*id_kind, id).len() > 1);
            doubts
                .extend(repeated.take(1).map(|(id_kind, id)| doubt::twice_on_roster(id_kind, id)));
        }
    }

    /// Forgets each identifier that the downloads give to two members, as when a student types
    /// another's number into Gradescope. What the roster says, which is in `listed`, is kept.
    fn forget_repeats(&mut self, listed: &[Person]) {
        let directory = self.directory();
        for (at, Member { person, .. }) in self.members.iter_mut().enumerate() {
            for id_kind in IdKind::UNIQUE {
                let is_listed = listed.get(at).is_some_and(|listed| listed.get(id_kind).is_some());
                if !is_listed && directory.with(id_kind, person.first_of(&[id_kind])).len() > 1 {
                    person.forget(id_kind);
                }
            }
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
            if let RosterMatch::Among(members) = found
                && let [only] = members[..]
            {
                *claims.entry(only).or_default() += 1;
            }
        }
        let groups = self.canvas_groups(range.clone().zip(&found));
        for (at, found) in range.zip(found) {
            let sender = &self.senders[at];
            // One student may have two folders. But two IDs on a platform are two people, so they
            // cannot both be this member.
            let is_alone = |member: usize| sender.layout == Layout::Folders || claims[&member] == 1;
            match found {
                RosterMatch::Among(members) if members.len() == 1 && is_alone(members[0]) => {
                    let member = &mut self.members[members[0]];
                    member.person.learn_from(&sender.person);
                    member.senders.push(at);
                    member.named_for.get_or_insert(at);
                    if groups.contains(&at) {
                        self.unsettled[at] = Some(Unsettled::Group);
                    }
                }
                RosterMatch::Among(members) => {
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
                RosterMatch::Group(members) => {
                    members.into_iter().for_each(|member| self.members[member].senders.push(at))
                }
                RosterMatch::GroupOf(member) => {
                    self.members[member].senders.push(at);
                    self.unsettled[at] = Some(Unsettled::Group);
                }
            }
        }
    }

    /// Canvas files a group's hand-in under one member's ID, with the group's name. This finds the
    /// senders that may be such groups.
    ///
    /// A name that differs a little from the roster's is taken for a nickname. But if most names
    /// differ, they are taken for groups that are named after their members.
    fn canvas_groups<'f>(
        &self,
        found: impl Iterator<Item = (usize, &'f RosterMatch)>,
    ) -> HashSet<usize> {
        let (mut groups, mut inexact, mut exact) = (HashSet::new(), Vec::new(), 0);
        for (at, found) in found.filter(|(at, _)| self.senders[*at].layout == Layout::Canvas) {
            let sender = &self.senders[at];
            let RosterMatch::Among(members) = found else { continue };
            let name =
                members.first().and_then(|&member| self.members[member].person.get(IdKind::Name));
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
        let (listed, mut taken) = (Vec::from_iter(roster.everyone()), HashSet::new());
        for members in [by_sender, by_roster] {
            let people =
                Vec::from_iter(members.iter().map(|&at| match named_for(&self.members[at]) {
                    Some(sender) => &self.senders[sender].person,
                    None => listed[at],
                }));
            for (at, label) in members.into_iter().zip(unique_labels(&people, &mut taken)) {
                if let Some(sender) = self.members[at].named_for {
                    self.senders[sender].label.clone_from(&label);
                }
                self.members[at].label = label;
            }
        }
        // No member is named after a group, or after a student's second folder. Those senders still
        // need labels of their own.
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

/// Why a sender who matches nobody cannot simply be taken as a new student, if there is a reason.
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
