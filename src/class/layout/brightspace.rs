//! Brightspace: `7-901 - Jane Doe - Jan 5, 2026 905 PM - maze.rs`, or a folder of that name less the
//! file. The first number stands for the student.

use chrono::NaiveDateTime;

use super::{Entry, Reading, TIME_FORMAT};
use crate::class::people::{Person, System, is_number};

pub fn read(entry: &Entry<'_>) -> Option<Reading> {
    let parts: Vec<&str> = entry.name.split(" - ").collect();
    let (id, _) = parts[0].split_once('-').filter(|(id, rest)| is_number(id) && is_number(rest))?;
    // A name may hold a dash too, so it runs up to the time.
    let (at, time) = (2..parts.len()).find_map(|at| Some((at, time(parts[at])?)))?;
    let owner = Person::default()
        .with(System::Brightspace, id)
        .with(System::Name, &parts[1..at].join(" - "));
    let mut reading = Reading::new(&format!("{id} {time}"), owner);
    reading.origin.time = Some(time.format(TIME_FORMAT).to_string());
    reading.own_name = (at + 1 < parts.len()).then(|| parts[at + 1..].join(" - "));
    Some(reading)
}

fn time(text: &str) -> Option<NaiveDateTime> {
    let [month, day, year, clock, half] = Vec::from_iter(text.split_whitespace())[..] else {
        return None;
    };
    let padded = format!("{month} {day} {year} {clock:0>4} {half}");
    NaiveDateTime::parse_from_str(&padded, "%B %d, %Y %I%M %p").ok()
}
