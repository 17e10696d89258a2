//! Applies the decisions on whose each hand-in is: `hand_in` and `partner`.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::doubt;
use super::matching::{Matching, Unsettled};
use crate::class::people::IdKind;

/// The decisions, with their names looked up.
#[derive(Default)]
pub struct Ownership {
    /// The members that each sender's hand-ins are given to.
    pub assigned: BTreeMap<usize, BTreeSet<usize>>,
    pub partners: Vec<(usize, usize)>,
}

/// What the decisions made of the members.
#[derive(Default)]
pub struct Settled {
    /// Each member who stood only for a hand-in that has now been given away, with the members who
    /// got it.
    pub heirs: HashMap<usize, Vec<usize>>,
    /// For each member who has partners, all of their team, in order.
    teams: HashMap<usize, Vec<usize>>,
}

impl Settled {
    /// The member and their partners, if they have any.
    pub fn team_of(&self, member: usize) -> Vec<usize> {
        self.teams.get(&member).cloned().unwrap_or(vec![member])
    }
}

impl Matching<'_> {
    pub fn settle(&mut self, Ownership { mut assigned, partners }: Ownership) -> Settled {
        let mut settled = Settled::default();
        for (one, other) in partners {
            // If one of the two is only a hand-in with no owner, the other is given that hand-in.
            match (self.stray_sender(one), self.stray_sender(other)) {
                (Some(sender), None) => drop(assigned.entry(sender).or_default().insert(other)),
                (None, Some(sender)) => drop(assigned.entry(sender).or_default().insert(one)),
                _ => {
                    let both = [settled.team_of(one), settled.team_of(other)].concat();
                    let team = Vec::from_iter(BTreeSet::from_iter(both));
                    settled.teams.extend(team.iter().map(|&member| (member, team.clone())));
                }
            }
        }
        // When one hand-in of someone who is not on the roster is given away, all their others go
        // with it.
        for member in self.members.iter().filter(|member| !member.is_on_roster) {
            if let Some(owners) =
                member.senders.first().and_then(|first| assigned.get(first)).cloned()
            {
                for &sender in &member.senders {
                    assigned.entry(sender).or_insert_with(|| owners.clone());
                }
            }
        }
        let mut holders: HashMap<usize, Vec<usize>> = HashMap::new();
        for (at, member) in self.members.iter().enumerate() {
            member.senders.iter().for_each(|&sender| holders.entry(sender).or_default().push(at));
        }
        let recipients = BTreeSet::from_iter(assigned.values().flatten().copied());
        for (sender, owners) in assigned {
            let is_group = self.unsettled[sender].take() == Some(Unsettled::Group);
            for &holder in holders.get(&sender).into_iter().flatten() {
                let member = &mut self.members[holder];
                // A group's hand-in stays with the member under whose ID it came.
                let keeps_it = owners.contains(&holder) || is_group && member.is_on_roster;
                if !keeps_it {
                    member.senders.retain(|&own| own != sender);
                    if member.senders.is_empty()
                        && !member.is_on_roster
                        && !recipients.contains(&holder)
                    {
                        settled.heirs.insert(holder, Vec::from_iter(owners.iter().copied()));
                    }
                }
            }
            for &owner in &owners {
                let (member, from) = (&mut self.members[owner], &self.senders[sender].person);
                if !member.senders.contains(&sender) {
                    member.senders.push(sender);
                }
                // The new owner takes over the platform's IDs, so that grades and feedback can
                // reach them. That would be wrong if the IDs are a group's, or someone else's.
                let had_no_owner = holders
                    .get(&sender)
                    .into_iter()
                    .flatten()
                    .all(|holder| settled.heirs.contains_key(holder));
                if owners.len() == 1
                    && had_no_owner
                    && !is_group
                    && !member.person.is_named_unlike(from)
                {
                    for id_kind in [IdKind::Canvas, IdKind::Moodle, IdKind::Brightspace] {
                        member.person.learn(id_kind, from.first_of(&[id_kind]));
                    }
                }
            }
        }
        for &member in settled.teams.keys().filter(|&&member| self.members[member].is_on_roster) {
            for &sender in &self.members[member].senders {
                self.unsettled[sender].take_if(|why| *why == Unsettled::Group);
            }
        }
        settled
    }

    /// The sender that this member stands for, if it is no more than a hand-in with no owner.
    fn stray_sender(&self, member: usize) -> Option<usize> {
        let member = &self.members[member];
        member
            .senders
            .first()
            .copied()
            .filter(|&sender| !member.is_on_roster && self.unsettled[sender].is_some())
    }

    /// Gives a doubt to each member who has a hand-in that is still unsettled, and to each who may
    /// turn out to own one.
    pub fn doubt_the_rest(&mut self, settled: &Settled) {
        let mut unowned: Vec<&str> = Vec::new();
        let mut may_own: HashMap<usize, Vec<&str>> = HashMap::new();
        for (sender, why) in self.senders.iter().zip(&self.unsettled) {
            let is_work = sender
                .hand_ins
                .iter()
                .any(|hand_in| !hand_in.sources.is_empty() || hand_in.unread().is_some());
            match why {
                Some(Unsettled::Namesakes(members)) => {
                    members
                        .iter()
                        .for_each(|&member| may_own.entry(member).or_default().push(&sender.label));
                }
                Some(_) if is_work => unowned.push(&sender.label),
                _ => {}
            }
        }
        let doubts = Vec::from_iter(self.members.iter().enumerate().map(|(at, member)| {
            let own = member.senders.iter().filter_map(|&sender| {
                let label = &self.senders[sender].label;
                Some(match self.unsettled[sender].as_ref()? {
                    Unsettled::Namesakes(members) => {
                        let labels =
                            members.iter().map(|&member| self.members[member].label.as_str());
                        doubt::namesakes(label, &Vec::from_iter(labels))
                    }
                    Unsettled::Group => doubt::group(label, &member.label),
                    Unsettled::NotOnRoster => doubt::not_on_roster(label),
                    Unsettled::Misnamed => doubt::misnamed(label),
                    Unsettled::UnsureAddress => doubt::unsure_address(label),
                    Unsettled::NearlyOf(layout) => doubt::nearly_of(label, *layout),
                    Unsettled::Lookalike(other) => {
                        doubt::lookalike(label, &self.senders[*other].label)
                    }
                })
            });
            let team = settled.team_of(at);
            let is_absent = team.iter().all(|&member| self.members[member].senders.is_empty());
            let hand_ins = may_own
                .get(&at)
                .or(Some(&unowned).filter(|unowned| is_absent && !unowned.is_empty()));
            Vec::from_iter(
                own.chain(hand_ins.map(|hand_ins| doubt::may_own(&member.label, hand_ins))),
            )
        }));
        self.members
            .iter_mut()
            .zip(doubts)
            .for_each(|(member, doubts)| member.doubts.extend(doubts));
    }
}
