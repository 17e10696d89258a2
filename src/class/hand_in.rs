//! What one student, or one group, handed in at one time. Once stored, it never changes.

use itertools::Itertools;

use super::layout::Layout;
use super::people::Person;
use super::stored::StoredOrigin;
use crate::cache;
use crate::intake::Fit;
use crate::lang::Language;
use crate::scan::Source;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct HandIn {
    pub origin: Origin,
    /// Which download brought it. Later ones have higher numbers.
    pub arrival: u64,
    /// It came from a results folder of format 1, which may have misread its download.
    pub is_inherited: bool,
    /// The instructor has said, with `--layout folders`, that its name is a student's.
    pub is_vouched_for: bool,
    /// Its names at the top of the download.
    pub entries: Vec<String>,
    pub sources: Vec<SourceFile>,
    pub other_files: Vec<OtherFile>,
}

/// What the download says about a hand-in.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Origin {
    pub layout: Layout,
    pub owners: Vec<Person>,
    /// The platform's own number for it.
    pub number: Option<u64>,
    /// As `2026-01-31 21:05:00`, so that times sort as text.
    pub time: Option<String>,
    /// The time of a newer attempt that the student set aside in favour of this one.
    pub preferred_to: Option<String>,
    pub late: bool,
    /// It is known to be a group's, and the download does not name the members.
    pub is_group: bool,
    /// Its name does not say for sure whose it is.
    pub is_misnamed: bool,
    /// For Autolab, which may split the name of the handed-in file around the owner's address: the
    /// part that comes after the address.
    pub name_ending: Option<String>,
}

/// A source whose text is in the results folder's store.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct SourceFile {
    /// Its path in the download.
    pub name: String,
    /// Its path as the student gave it, without what the platform added.
    pub own_name: String,
    pub language: Language,
    /// With parts, it is the best fit to any of them.
    pub fit: Fit,
    pub digest: String,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct OtherFile {
    pub name: String,
    pub reason: String,
    /// It may hold a solution that gretel could not get at.
    pub is_unread: bool,
}

/// The name under which a source's text is stored.
pub fn digest(text: &str) -> String {
    blake3::hash(text.as_bytes()).to_string()
}

/// A digest of these sources' texts, unless there are none.
pub fn work_of(sources: &[&SourceFile]) -> Option<String> {
    let digests = sources.iter().map(|file| &file.digest).sorted().dedup().collect_vec();
    (!digests.is_empty()).then(|| cache::key(&digests).to_string())
}

impl SourceFile {
    pub fn of(source: &Source, name: String, own_name: Option<String>, fit: Fit) -> Self {
        let own_name = own_name.unwrap_or_else(|| name.clone());
        Self { name, own_name, language: source.language, fit, digest: digest(&source.text) }
    }
}

impl HandIn {
    /// A digest that stays the same when the hand-in is given again, even with other clutter around
    /// it.
    pub fn identity(&self) -> blake3::Hash {
        let sources = Vec::from_iter(self.sources.iter().map(|file| (&file.name, &file.digest)));
        let matters = |file: &&OtherFile| file.is_unread || self.sources.is_empty();
        let others = Vec::from_iter(self.other_files.iter().filter(matters).map(|file| &file.name));
        // Decisions keep this digest, so it is made from the stored form, which never changes.
        cache::key(&(StoredOrigin::from(self.origin.clone()), sources, others))
    }

    /// A digest of what would be graded, if these `sources` are chosen. Handing in the same solution
    /// again does not change it.
    pub fn work(&self, sources: &[&SourceFile]) -> String {
        work_of(sources).unwrap_or_else(|| self.identity().to_string())
    }

    pub fn best_fit(&self) -> Option<Fit> {
        self.sources.iter().map(|source| source.fit).max()
    }

    pub fn has_solution(&self) -> bool {
        self.best_fit() >= Some(Fit::Likely)
    }

    pub fn unread(&self) -> Option<&OtherFile> {
        self.other_files.iter().find(|file| file.is_unread)
    }

    pub fn is_empty(&self) -> bool {
        self.sources.is_empty() && self.other_files.is_empty()
    }
}
