//! Brightspace: `7-901 - Jane Doe - Jan 5, 2026 905 PM - maze.rs`, or a folder of that name less the
//! file. The first number stands for the student.

use chrono::NaiveDateTime;

use super::{Entry, ParsedName, TIME_FORMAT};
use crate::class::people::{IdKind, Person, is_number};

pub fn read(entry: &Entry<'_>) -> Option<ParsedName> {
    let parts: Vec<&str> = entry.name.split(" - ").collect();
    let (id, _) = parts[0].split_once('-').filter(|(id, rest)| is_number(id) && is_number(rest))?;
    // A name may hold a dash too, so it runs up to the time.
    let (at, time) = (2..parts.len()).find_map(|at| Some((at, time(parts[at])?)))?;
    let owner = Person::default()
        .with(IdKind::Brightspace, id)
        .with(IdKind::Name, &parts[1..at].join(" - "));
    let mut parsed = ParsedName::new(&format!("{id} {time}"), owner);
    parsed.origin.time = Some(time.format(TIME_FORMAT).to_string());
    parsed.own_name = (at + 1 < parts.len()).then(|| parts[at + 1..].join(" - "));
    Some(parsed)
}

fn time(text: &str) -> Option<NaiveDateTime> {
    let [month, day, year, clock, half] = Vec::from_iter(text.split_whitespace())[..] else {
        return None;
    };
    let padded = format!("{month} {day} {year} {clock:0>4} {half}");
    NaiveDateTime::parse_from_str(&padded, "%B %d, %Y %I%M %p").ok()
}
