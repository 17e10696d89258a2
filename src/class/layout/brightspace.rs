//! Brightspace: `7-901 - Jane Doe - Jan 5, 2026 905 PM - maze.rs`, or a folder of that name less the
//! file. The first number stands for the student. The time follows the account's locale, and some
//! schools put the student number beside the name.

use super::{Entry, ParsedName, TIME_FORMAT, folders, time};
use crate::class::people::{IdKind, Person, is_number};

/// A number after a name must be this long, since a group may be called `Team 12`.
const SHORTEST_NUMBER_AFTER: usize = 5;

pub fn read(entry: &Entry<'_>) -> Option<ParsedName> {
    let parts: Vec<&str> = entry.name.split(" - ").collect();
    let (id, _) = parts[0].split_once('-').filter(|(id, rest)| is_number(id) && is_number(rest))?;
    // A name may hold a dash too, so it runs up to the time.
    let at = (2..parts.len()).find(|&at| time::looks_like_time(parts[at]))?;
    let own_name = (at + 1 < parts.len()).then(|| parts[at + 1..].join(" - "));
    let written = if own_name.is_some() { parts[at] } else { folders::stem(parts[at]) };
    let time = time::read(written).map(|time| time.format(TIME_FORMAT).to_string());
    let owner = person(&parts[1..at].join(" - ")).with(IdKind::Brightspace, id);
    let mut parsed =
        ParsedName::new(&format!("{id} {}", time.as_deref().unwrap_or(written)), owner);
    (parsed.origin.time, parsed.own_name) = (time, own_name);
    Some(parsed)
}

fn person(text: &str) -> Person {
    let digits = |word: &str| word.chars().filter(char::is_ascii_digit).count();
    let before = text.split_once(' ').filter(|(number, _)| digits(number) > 0);
    let after = text.rsplit_once(' ').filter(|(_, number)| digits(number) >= SHORTEST_NUMBER_AFTER);
    let (number, name) =
        before.or(after.map(|(name, number)| (number, name))).unwrap_or(("", text));
    Person::default()
        .with(IdKind::Alias, if number.is_empty() { "" } else { text })
        .with(IdKind::Number, number.trim_matches(['#', '(', ')', ',']))
        .with(IdKind::Name, name.trim_matches([' ', '-']))
}
