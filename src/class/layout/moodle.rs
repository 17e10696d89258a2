//! Moodle: a folder `Jane Doe_77_assignsubmission_file_`, or that name followed by the file's own.

use super::{Content, Entry, ParsedName};
use crate::class::people::{IdKind, Person, is_number};

const MARK: &str = "_assignsubmission_";
/// The word that Moodle puts in place of the name when marking is blind. It is another word in
/// other languages.
const BLIND: &str = "Participant";

/// The name, the ID, and what follows the mark. Only the default team has no ID.
fn split(name: &str) -> Option<(&str, &str, &str)> {
    let (prefix, rest) = name.split_once(MARK)?;
    Some(match prefix.rsplit_once('_') {
        Some((name, id)) if is_number(id) || id.is_empty() => (name, id, rest),
        _ => (prefix, "", rest),
    })
}

pub fn read(entries: &[Entry<'_>]) -> Vec<Option<ParsedName>> {
    let names = Vec::from_iter(entries.iter().map(|entry| split(entry.name)));
    let all = || names.iter().flatten();
    let are_teams = all().any(|(_, id, _)| id.is_empty());
    let are_blind = all().next().is_some_and(|(word, first_id, _)| {
        all().all(|(name, ..)| name == word && !name.contains(' '))
            && (*word == BLIND || all().any(|(_, id, _)| id != first_id))
    });
    let read = |&(name, id, rest): &(&str, &str, &str)| {
        let owner = match (are_teams, are_blind) {
            // A team's number is not kept, since it could be mistaken for a participant's.
            (true, _) => Person::default().with(IdKind::Name, name),
            (_, true) => Person::default()
                .with(IdKind::Moodle, id)
                .with(IdKind::Alias, &format!("{name}_{id}")),
            _ => Person::default().with(IdKind::Moodle, id).with(IdKind::Name, name),
        };
        let (plugin, own_name) = rest.split_once('_').unwrap_or((rest, ""));
        let mut parsed = ParsedName::new(id, owner);
        parsed.origin.is_group = are_teams;
        parsed.own_name = (!own_name.is_empty()).then(|| own_name.to_owned());
        parsed.content = if plugin == "onlinetext" { Content::Typed } else { Content::Files };
        parsed
    };
    names.iter().map(|name| name.as_ref().map(read)).collect()
}

/// The word and the ID in the first cell of a worksheet's row, like `Participant 77`.
pub fn participant(cell: &str) -> Option<(&str, &str)> {
    let word = cell.trim_end_matches(|ch: char| ch.is_ascii_digit());
    let is_word = word.contains(char::is_alphabetic) && !word.contains(char::is_numeric);
    (is_word && word.len() < cell.len()).then(|| (word, &cell[word.len()..]))
}

/// Moodle splits the name at its underscores, and goes by the ID.
pub fn feedback_folder(name: Option<&str>, participant: &str) -> String {
    let name = name.unwrap_or(BLIND).replace(['_', '/', '\\'], " ");
    format!("{name}_{participant}{MARK}file")
}
