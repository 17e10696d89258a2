//! Gradescope: folders named `submission_123`, and metadata that says whose each is.

use std::collections::BTreeMap;

use super::{DownloadTop, Entry, ParsedName, TIME_FORMAT};
use crate::class::people::{IdKind, Person, is_number};
use crate::intake::Submitted;
use crate::text::one_line;

pub fn number(name: &str) -> Option<u64> {
    name.strip_prefix("submission_").filter(|number| is_number(number))?.parse().ok()
}

pub fn read(top: &DownloadTop<'_>) -> Vec<Option<ParsedName>> {
    let unlisted = Submitted::default();
    let read = |entry: &Entry<'_>| {
        let submitted = top.metadata?.get(entry.name).unwrap_or(&unlisted);
        let mut parsed =
            ParsedName::new(entry.name, Person::default().with(IdKind::Alias, entry.name));
        let origin = &mut parsed.origin;
        origin.number = Some(number(entry.name)?);
        origin.time = submitted.time.map(|time| time.format(TIME_FORMAT).to_string());
        let newer = submitted.newest_attempt.filter(|_| submitted.newest_attempt > submitted.time);
        origin.preferred_to = newer.map(|time| time.format(TIME_FORMAT).to_string());
        let owners = submitted.submitters.iter().map(person);
        match Vec::from_iter(owners.filter(|owner| !owner.label().is_empty())) {
            owners if owners.is_empty() => origin.is_misnamed = true,
            owners => origin.owners = owners,
        }
        Some(parsed)
    };
    top.entries.iter().map(read).collect()
}

fn person(fields: &BTreeMap<String, String>) -> Person {
    let field = |name: &str| one_line(fields.get(name).map_or("", String::as_str));
    Person::default()
        .with(IdKind::Name, &field("name"))
        .with(IdKind::Number, &field("sid"))
        .with(IdKind::Email, &field("email"))
}
