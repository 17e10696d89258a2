//! A folder, repository, source or archive that is named for its student.

use super::{Entry, ParsedName};
use crate::class::people::{IdKind, Person};
use crate::intake::Archive;
use crate::lang::Language;

const OTHER_ENDINGS: [&str; 2] = [".txt", ".class"];

/// Every name fits this layout.
pub fn read(entry: &Entry<'_>) -> ParsedName {
    let label = stem(entry.name);
    let mut owner = Person::default().with(IdKind::Label, label);
    if label.contains('@') {
        owner.learn(IdKind::Email, label);
    }
    ParsedName::new(label, owner)
}

/// The name without the ending of a program or an archive.
pub fn stem(name: &str) -> &str {
    let lowercase = name.to_ascii_lowercase();
    let sources = Language::all()
        .flat_map(|language| ["", ".txt"].map(|added| format!(".{}{added}", language.ending())));
    let mut endings = sources.chain(OTHER_ENDINGS.map(String::from));
    let as_program =
        endings.find_map(|ending| Some(&name[..lowercase.strip_suffix(&ending)?.len()]));
    as_program.or(Archive::stem(name)).unwrap_or(name)
}
