//! Blackboard: `Lab_3_jdoe_attempt_2026-01-05-21-05-00_maze.rs`. Each attempt also has a receipt,
//! `Lab_3_jdoe_attempt_2026-01-05-21-05-00.txt`, which begins `Name: Jane Doe (jdoe)`.

use chrono::NaiveDateTime;

use super::{Content, Entry, ParsedName, TIME_FORMAT};
use crate::class::people::{IdKind, Person};

/// The word before the time follows the account's language.
pub const ATTEMPT: [&str; 7] =
    ["attempt", "versuch", "intento", "tentative", "tentativa", "tentativo", "poging"];

/// The assignment and the username together, the time, and what follows it.
fn split(name: &str) -> Option<(&str, NaiveDateTime, &str)> {
    name.match_indices('_').find_map(|(at, _)| {
        let (word, rest) = name[at + 1..].split_once('_')?;
        let (time, rest) = NaiveDateTime::parse_and_remainder(rest, "%Y-%m-%d-%H-%M-%S").ok()?;
        ATTEMPT.contains(&word.to_lowercase().as_str()).then_some((&name[..at], time, rest))
    })
}

/// The name and the username.
fn in_receipt<'a>(entry: &'a Entry<'_>) -> Option<(&'a str, &'a str)> {
    entry.receipt()?.strip_suffix(')')?.rsplit_once(" (")
}

pub fn read(entries: &[Entry<'_>]) -> Vec<Option<ParsedName>> {
    let names = Vec::from_iter(entries.iter().map(|entry| split(entry.name)));
    // Both the assignment and a username may hold underscores. A receipt says where one ends, and
    // failing that, the assignment is the words that all the names begin with.
    let by_receipt = entries.iter().zip(&names).find_map(|(entry, name)| {
        let (start, ..) = name.filter(|(.., rest)| *rest == ".txt")?;
        start.strip_suffix(in_receipt(entry)?.1).filter(|assignment| assignment.ends_with('_'))
    });
    let assignment = by_receipt.or_else(|| {
        let (first, ..) = names.iter().flatten().next()?;
        let mut starts = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
        starts.find(|start| names.iter().flatten().all(|(other, ..)| other.starts_with(start)))
    });
    let read = |(entry, name): (&Entry<'_>, &Option<(&str, NaiveDateTime, &str)>)| {
        let (start, time, rest) = (*name)?;
        let login = start.strip_prefix(assignment?).filter(|login| !login.is_empty())?;
        let mut owner = Person::default().with(IdKind::Login, login);
        let is_receipt = rest == ".txt";
        if let Some((name, _)) = in_receipt(entry).filter(|_| is_receipt) {
            owner.learn(IdKind::Name, name);
        }
        let mut parsed = ParsedName::new(&format!("{login} {time}"), owner);
        parsed.origin.time = Some(time.format(TIME_FORMAT).to_string());
        parsed.own_name = rest.strip_prefix('_').map(str::to_owned);
        parsed.content = if is_receipt { Content::Receipt } else { Content::Files };
        Some(parsed)
    };
    entries.iter().zip(&names).map(read).collect()
}
