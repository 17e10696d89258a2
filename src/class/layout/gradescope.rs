//! Gradescope: folders named `submission_123`, and metadata that says whose each is.

use std::collections::BTreeMap;

use super::{Entry, Reading, TIME_FORMAT, Top};
use crate::class::people::{Person, System, is_number};
use crate::intake::Submitted;
use crate::text::one_line;

pub fn number(name: &str) -> Option<u64> {
    name.strip_prefix("submission_").filter(|number| is_number(number))?.parse().ok()
}

pub fn read(top: &Top<'_>) -> Vec<Option<Reading>> {
    let unlisted = Submitted::default();
    let read = |entry: &Entry<'_>| {
        let submitted = top.metadata?.get(entry.name).unwrap_or(&unlisted);
        let mut reading =
            Reading::new(entry.name, Person::default().with(System::Alias, entry.name));
        let origin = &mut reading.origin;
        origin.number = Some(number(entry.name)?);
        origin.time = submitted.time.map(|time| time.format(TIME_FORMAT).to_string());
        let newer = submitted.newest_attempt.filter(|_| submitted.newest_attempt > submitted.time);
        origin.preferred_to = newer.map(|time| time.format(TIME_FORMAT).to_string());
        let owners = submitted.submitters.iter().map(person);
        match Vec::from_iter(owners.filter(|owner| !owner.label().is_empty())) {
            owners if owners.is_empty() => origin.is_misnamed = true,
            owners => origin.owners = owners,
        }
        Some(reading)
    };
    top.entries.iter().map(read).collect()
}

fn person(fields: &BTreeMap<String, String>) -> Person {
    let field = |name: &str| one_line(fields.get(name).map_or("", String::as_str));
    Person::default()
        .with(System::Name, &field("name"))
        .with(System::Number, &field("sid"))
        .with(System::Email, &field("email"))
}
