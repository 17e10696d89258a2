//! Gathers the hand-ins that the downloads put under one identifier.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::class::hand_in::HandIn;
use crate::class::layout::{self, Layout};
use crate::class::people::{Directory, IdKind, Person, fold, words};

/// Someone as one platform knows them, with all that they handed in there.
pub struct Sender<'a> {
    /// Unique among the senders.
    pub label: String,
    pub person: Person,
    pub layout: Layout,
    pub hand_ins: Vec<&'a HandIn>,
    pub has_unsure_address: bool,
}

/// The senders, in an order that does not depend on the order in which the downloads were given.
pub fn senders<'a>(hand_ins: &'a [HandIn], roster: &Directory) -> Vec<Sender<'a>> {
    let addresses = layout::autolab_addresses(hand_ins, roster);
    let mut newest_first = Vec::from_iter(hand_ins);
    newest_first
        .sort_by_key(|hand_in| std::cmp::Reverse((Layout::rank(&hand_in.origin), hand_in.arrival)));
    let mut by_key: BTreeMap<(Layout, IdKind, String), Sender<'a>> = BTreeMap::new();
    for hand_in in newest_first {
        let layout = hand_in.origin.layout;
        for owner in &hand_in.origin.owners {
            let address = hand_in.origin.name_ending.as_ref().and(owner.get(IdKind::Email));
            let address = address.and_then(|address| addresses.get(address).copied());
            let mut person =
                Person::default().with(IdKind::Email, address.flatten().unwrap_or_default());
            person.learn_from(owner);
            let id_kind =
                layout.id_kinds().iter().copied().find(|&id_kind| person.get(id_kind).is_some());
            let id_kind = id_kind.unwrap_or(IdKind::Label);
            let mut key = (layout, id_kind, person.key(id_kind).unwrap_or_default());
            // Moodle numbers its teams and its participants separately, so one number may stand for
            // a team and for a person.
            let is_taken =
                by_key.get(&key).is_some_and(|other| other.person.is_named_unlike(&person));
            if layout == Layout::Moodle && is_taken {
                key.2 += person.label();
            }
            let sender = by_key.entry(key).or_insert_with(|| Sender {
                label: String::new(),
                person: Person::default(),
                layout,
                hand_ins: Vec::new(),
                has_unsure_address: address == Some(None),
            });
            sender.person.learn_from(&person);
            sender.hand_ins.push(hand_in);
        }
    }
    Vec::from_iter(by_key.into_values())
}

impl Sender<'_> {
    /// Canvas and Moodle put a group's name where a student's would be, and give no other sign.
    pub fn is_named_as_group(&self) -> bool {
        let words = words(self.person.any_name().unwrap_or_default());
        // The word must begin or end the name. Otherwise `duarteamelia` would be taken for a team.
        let has_word =
            ["team", "group", "gruppe", "equipe", "equipo", "grupo"].iter().any(|sign| {
                words.iter().any(|word| {
                    word.starts_with(sign)
                        || word.trim_end_matches(char::is_numeric).ends_with(sign)
                })
            });
        self.hand_ins.iter().any(|hand_in| hand_in.origin.is_group)
            || has_word && matches!(self.layout, Layout::Canvas | Layout::Moodle)
    }
}

/// Gives each person a label that no other has, and that is not in `taken`. Where a name is not
/// enough, an ID is added to it.
pub fn unique_labels(people: &[&Person], taken: &mut HashSet<String>) -> Vec<String> {
    let mut uses: HashMap<String, usize> = HashMap::new();
    people.iter().for_each(|person| *uses.entry(fold(person.label())).or_default() += 1);
    let mut next_number = 1;
    let label = |person: &&Person| {
        let plain = if person.label().is_empty() { "unnamed" } else { person.label() };
        let mut label = plain.to_owned();
        if uses[&fold(person.label())] > 1 || taken.contains(&fold(plain)) {
            let marks =
                [person.id(), person.first_of(&[IdKind::Email]), person.first_of(&[IdKind::Name])];
            if let Some(mark) = marks.into_iter().find(|mark| !mark.is_empty() && *mark != plain) {
                label = format!("{plain}_{mark}");
            }
        }
        while !taken.insert(fold(&label)) {
            next_number += 1;
            label = format!("{plain}~{next_number}");
        }
        label
    };
    people.iter().map(label).collect()
}
