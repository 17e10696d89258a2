//! Autolab puts the address before the last two words of `<version>_<hand-in name>`. That gives
//! `a@x.edu_3_maze.rs`, `3_a@x.edu_hansel_gretel.rs` or `3_hw_a@x.edu_5_maze.rs`.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::{Entry, ParsedName};
use crate::class::hand_in::HandIn;
use crate::class::people::{Directory, IdKind, Person, is_number};

/// A name, split around the address's domain.
struct Name<'a> {
    before: &'a str,
    domain: &'a str,
    after: &'a str,
}

fn split(name: &str) -> Option<Name<'_>> {
    let (before, rest) = name.split_once('@')?;
    let (domain, after) = rest.split_once('_')?;
    Some(Name { before, domain, after })
}

fn numbered(text: &str) -> Option<(u64, &str)> {
    let (number, rest) = text.split_once('_').filter(|(number, _)| is_number(number))?;
    Some((number.parse().ok()?, rest))
}

pub fn read(entries: &[Entry<'_>]) -> Vec<Option<ParsedName>> {
    let names = Vec::from_iter(entries.iter().map(|entry| split(entry.name)));
    // Everyone has the same hand-in name, so the version stands in the same place for all.
    let all = || names.iter().flatten();
    let first = all().next();
    let may_start_with_version = all().all(|name| {
        let has_small_number = numbered(name.before).is_some_and(|(number, _)| number < 1000);
        has_small_number && first.is_some_and(|first| first.after == name.after)
    });
    // Alone, `3_a@x.edu_2_maze.rs` could be version 3 of `a` or version 2 of `3_a`.
    let is_lone = all().count() == 1 && all().all(|name| name.before.matches('_').count() == 1);
    let is_version_first = may_start_with_version && !is_lone;
    let read = |Name { before, domain, after }: &Name<'_>| {
        let (version, mailbox, name_ending) = match numbered(after).filter(|_| !is_version_first) {
            Some((version, _)) => (version, *before, None),
            None => {
                numbered(before).map(|(version, rest)| (version, rest, Some(after.to_string())))?
            }
        };
        let address = format!("{mailbox}@{domain}");
        let key = format!("{address} {version}");
        let mut parsed = ParsedName::new(&key, Person::default().with(IdKind::Email, &address));
        (parsed.origin.number, parsed.origin.name_ending) = (Some(version), name_ending);
        parsed.origin.is_misnamed = may_start_with_version && parsed.origin.name_ending.is_none();
        Some(parsed)
    };
    names.iter().map(|name| read(name.as_ref()?)).collect()
}

/// Autolab may put words of the hand-in's name in front of the address, as in `hw_a@x.edu`. This
/// maps each such address to the true one, or to `None` if that cannot be told.
///
/// The roster decides. Without one, the words that all the addresses begin with are dropped.
pub fn addresses<'a>(
    hand_ins: &'a [HandIn],
    roster: &Directory,
) -> HashMap<&'a str, Option<&'a str>> {
    let mut by_ending: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for origin in hand_ins.iter().map(|hand_in| &hand_in.origin) {
        let found = origin.owners.iter().filter_map(|owner| owner.get(IdKind::Email));
        if let Some(ending) = &origin.name_ending {
            by_ending.entry(ending).or_default().extend(found);
        }
    }
    let mut addresses = HashMap::new();
    for found in by_ending.values() {
        let first = found.first().copied().unwrap_or_default();
        let mailbox = first.split('@').next().unwrap_or_default();
        let is_shared =
            |length: &usize| found.iter().all(|other| other.starts_with(&first[..*length]));
        let lengths = mailbox.match_indices('_').map(|(at, _)| at + 1).filter(is_shared);
        let on_roster = |length: usize| {
            found
                .iter()
                .filter(|text| !roster.with(IdKind::Email, &text[length..]).is_empty())
                .count()
        };
        let scored = [0].into_iter().chain(lengths).map(|length| (on_roster(length), length));
        let (known, length) = scored.max().unwrap_or_default();
        let is_sure = known > 0 || length == 0 || found.len() > 1;
        addresses.extend(found.iter().map(|text| (*text, is_sure.then(|| &text[length..]))));
    }
    addresses
}
