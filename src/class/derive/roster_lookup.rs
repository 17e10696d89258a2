//! Finds a sender on the roster.

use std::collections::HashMap;

use super::senders::Sender;
use crate::class::layout::Layout;
use crate::class::people::{Directory, IdKind, Person, Roster};

/// Who a sender is.
pub enum RosterMatch {
    /// The members that it could be. The match is certain only if there is exactly one.
    Among(Vec<usize>),
    /// A group whose members the roster gives.
    Group(Vec<usize>),
    /// A group of which only one member is known: the one whose ID is on the hand-in.
    GroupOf(usize),
}

/// `prefixes` are as [`repository_prefixes`] gives them.
pub fn find(sender: &Sender<'_>, directory: &Directory, prefixes: &[String]) -> RosterMatch {
    let person = &sender.person;
    let label = person.first_of(&[IdKind::Label]);
    let in_repository = |id_kind: IdKind| {
        let names = prefixes.iter().filter_map(|prefix| label.strip_prefix(prefix));
        Vec::from_iter(names.flat_map(|name| directory.with(id_kind, name)).copied())
    };
    let by_repository = in_repository(IdKind::Github);
    let by_id = directory.with(IdKind::Canvas, person.first_of(&[IdKind::Canvas]));
    let group = match directory.with(IdKind::Group, person.label()) {
        [] => in_repository(IdKind::Group),
        members => members.to_vec(),
    };
    let members = if by_repository.is_empty() { directory.find(person) } else { by_repository };
    let is_group = members.is_empty() || sender.is_named_as_group();
    match by_id {
        _ if is_group && !group.is_empty() => RosterMatch::Group(group),
        [member] if members.is_empty() => RosterMatch::GroupOf(*member),
        _ => RosterMatch::Among(members),
    }
}

/// A repository is named like `cs111-hw5-amy`. This gives the prefix, like `cs111-hw5-`, whose
/// removal turns the most names into names on the roster. It gives several if they tie.
pub fn repository_prefixes(senders: &[Sender<'_>], directory: &Directory) -> Vec<String> {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for label in senders.iter().filter_map(|sender| sender.person.get(IdKind::Label)) {
        for at in [0].into_iter().chain(label.match_indices('-').map(|(at, _)| at + 1)) {
            let is_known = |id_kind: IdKind| !directory.with(id_kind, &label[at..]).is_empty();
            if is_known(IdKind::Github) || is_known(IdKind::Group) {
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

/// What the roster's column headed just `id` holds, if it has one. It holds Canvas IDs if a Canvas
/// download agrees with it. It is also taken to if the downloads have no IDs at all, since a Canvas
/// ID is the only one that a gradebook needs from a roster. Otherwise it holds student numbers.
pub fn bare_id_kind(
    senders: &[Sender<'_>],
    roster: &Roster,
    directory: &Directory,
) -> Option<IdKind> {
    let has_bare_id =
        |person: &&Person| person.get(IdKind::Id).is_some() && person.get(IdKind::Canvas).is_none();
    roster.people.iter().find(has_bare_id)?;
    let listed = Vec::from_iter(roster.everyone());
    let (mut agreeing, mut disagreeing) = (0, 0);
    for sender in senders {
        let Some(id) = sender.person.get(IdKind::Canvas) else { continue };
        let by_id = directory.with(IdKind::Id, id);
        let by_name = directory.find(&sender.person);
        if by_id.iter().any(|member| by_name.contains(member)) {
            agreeing += 1;
        } else if !by_name.is_empty() {
            disagreeing += 1;
        } else if by_id.iter().any(|&member| !listed[member].is_named_unlike(&sender.person)) {
            agreeing += 1;
        }
    }
    let has_no_ids =
        senders.iter().all(|sender| matches!(sender.layout, Layout::Folders | Layout::Autolab));
    Some(if has_no_ids || agreeing > disagreeing { IdKind::Canvas } else { IdKind::Number })
}
