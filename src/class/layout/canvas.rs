//! Canvas: `doejane_LATE_123_98765_maze-1.rs`, `anon_x7Kq_98765_maze.rs` or `doejane_123_text.html`.
//!
//! A download holds only the current attempt, so all the files of one user are one hand-in.

use super::{Content, Entry, ParsedName};
use crate::class::people::{IdKind, Person, is_number, words};

pub fn read(entry: &Entry<'_>) -> Option<ParsedName> {
    let words: Vec<&str> = entry.name.split('_').collect();
    let is_anonymous = |at: usize| matches!(words[..at], ["anon"] | ["LATE", "anon"]);
    let is_typed = |at: usize| matches!(words[at + 1..], ["text.html" | "link.html"]);
    let has_attachment = |at: usize| at + 2 < words.len() && is_number(words[at + 1]);
    let at = (1..words.len()).find(|&at| {
        (is_number(words[at]) || is_anonymous(at)) && (has_attachment(at) || is_typed(at))
    })?;
    let id = words[at];
    let is_late = |place: usize| words[place] == "LATE" || place > 0 && words[place] == "late";
    let owner = if is_anonymous(at) {
        Person::default()
            .with(IdKind::CanvasAnonymous, id)
            .with(IdKind::Alias, &format!("anon_{id}"))
    } else {
        let name =
            Vec::from_iter((0..at).filter(|&place| !is_late(place)).map(|place| words[place]));
        Person::default().with(IdKind::Canvas, id).with(IdKind::Squeezed, &name.join("_"))
    };
    let mut parsed = ParsedName::new(id, owner);
    parsed.origin.late = (0..at).any(is_late);
    if is_typed(at) {
        parsed.content = Content::Typed;
    } else {
        parsed.origin.number = Some(words[at + 1].parse().ok()?);
        parsed.own_name = Some(without_counter(&words[at + 2..].join("_")));
    }
    Some(parsed)
}

/// When a student uploads a name again, Canvas adds a dash and a number or a UUID.
fn without_counter(name: &str) -> String {
    let (stem, ending) = name.split_at(name.find('.').unwrap_or(name.len()));
    let is_counter = |at: &usize| {
        let rest = &stem[at + 1..];
        is_number(rest)
            || rest.len() == 36 && rest.chars().all(|ch| ch.is_ascii_hexdigit() || ch == '-')
    };
    let end = stem.match_indices('-').map(|(at, _)| at).find(is_counter);
    format!("{}{ending}", &stem[..end.unwrap_or(stem.len())])
}

/// Any name with two numbers in it has Canvas's form. But Canvas makes no folders, and none of its
/// IDs begins with 0.
pub fn is_plausible(entry: &Entry<'_>, parsed: &ParsedName) -> bool {
    !entry.is_folder && !parsed.owner().first_of(&[IdKind::Canvas]).starts_with('0')
}

/// Canvas takes the first two numbers in the name for the user and one of their attachments.
pub fn feedback_name(name: &str, user: &str, attachment: u64) -> String {
    let letters: String = words(name).concat().chars().filter(|ch| !ch.is_numeric()).collect();
    let letters = if letters.is_empty() { "student" } else { &letters };
    format!("{letters}_{user}_{attachment}_feedback.txt")
}
