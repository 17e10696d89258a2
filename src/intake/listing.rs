//! Collects the entries of a folder or an archive, and works out what each file is.

use std::collections::HashSet;
use std::io::{self, Cursor, Read};
use std::sync::Arc;

use super::archive::Archive;
use super::item::{Body, Collector, Found, Item};
use super::{foreign, metadata};
use crate::contract::Contracts;
use crate::scan::Source;
use crate::{files, text};

const CLUTTER_NAMES: [&str; 6] =
    ["__MACOSX", "target", "node_modules", "Thumbs.db", "desktop.ini", "__pycache__"];
/// Enough of a file's start to tell every kind of archive.
const START: u64 = 512;
/// A larger file is taken for a source only if it is named as one, or as an archive.
const LARGEST_UNNAMED_SOURCE: u64 = 64 << 10;
const LARGEST_INNER_ARCHIVE: u64 = 64 << 20;
const LARGEST_METADATA: u64 = 8 << 30;
/// Archives are opened this deep: a download may hold a student's archive, which may hold one more.
const DEEPEST_ARCHIVE: usize = 3;

/// How much more may be read.
#[derive(Clone, Copy)]
pub struct Quota {
    entries: usize,
    bytes: u64,
}

impl Quota {
    const DOWNLOAD: Self = Self { entries: 500_000, bytes: 1 << 30 };
    const STUDENT: Self = Self { entries: 20_000, bytes: 16 << 20 };
}

pub struct Listing {
    items: Vec<Item>,
    quota: Quota,
    /// How many archives the one that is being read lies within.
    depth: usize,
    is_class: bool,
    pub known: Contracts,
    sources: HashSet<Arc<Source>>,
}

pub fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || CLUTTER_NAMES.contains(&name)
}

impl Listing {
    pub fn new(is_class: bool, known: Contracts) -> Self {
        Self {
            items: Vec::new(),
            quota: Quota::DOWNLOAD,
            depth: 0,
            is_class,
            known,
            sources: HashSet::new(),
        }
    }

    /// In the order of their paths.
    pub fn into_items(mut self) -> Vec<Item> {
        self.items.sort_by(|one, other| one.path.cmp(&other.path));
        self.items.dedup_by(|one, other| {
            one.path == other.path && matches!(one.body, Body::Clutter | Body::Folder)
        });
        self.items
    }

    /// A virtual environment holds thousands of sources, to an assignment that takes Python.
    pub fn passes_over(&self, name: &str) -> bool {
        is_clutter(name)
            || matches!(name, "venv" | "site-packages") && foreign::takes_python(self.known)
    }

    pub fn quota(&self) -> Quota {
        self.quota
    }

    pub fn is_over_student_quota_since(&self, before: Quota) -> bool {
        before.entries - self.quota.entries >= Quota::STUDENT.entries
            || before.bytes - self.quota.bytes >= Quota::STUDENT.bytes
    }

    pub fn push(&mut self, path: Vec<String>, mut body: Body) {
        if let Body::Source(source) = &mut body {
            match self.sources.get(source) {
                Some(equal) => *source = Arc::clone(equal),
                None => drop(self.sources.insert(Arc::clone(source))),
            }
        }
        self.items.push(Item { path, body });
    }

    /// The content decides what a file is. Its name only decides how much of it is looked at.
    fn read(&mut self, path: &[String], file: &mut dyn Read) -> io::Result<Body> {
        let Some((name, folders)) = path.split_last() else { return Ok(Body::Folder) };
        // Within a submission's folder, a file of that name is the student's own.
        let is_students = folders.iter().any(|folder| folder.starts_with("submission_"));
        if self.is_class && name == metadata::FILE_NAME && !is_students {
            let most = if self.depth == 0 { LARGEST_METADATA } else { self.quota.bytes };
            let mut file = file.take(most);
            let metadata = metadata::read(&mut file);
            if self.depth > 0 {
                self.quota.bytes = file.limit();
            }
            return Ok(Body::Metadata(metadata?.into()));
        }
        let other = foreign::other_by_name(name, self.known);
        let start = files::read_at_most(&mut *file, START)?;
        let whole = Cursor::new(&start).chain(file);
        if let Some(reason) = Archive::other_kind(&start) {
            return Ok(Body::Unopened(reason));
        }
        if let Some(archive) = Archive::of(&start).filter(|_| !foreign::is_zipped_document(name)) {
            let bytes = files::read_at_most(whole, LARGEST_INNER_ARCHIVE)?;
            return Ok(self.add_archive(archive, path, &bytes));
        }
        if foreign::is_named_as_source(name, self.known) {
            return Ok(foreign::source_or_other(
                name,
                &self.take(whole, Source::MOST_BYTES)?,
                self.known,
            ));
        }
        if Archive::stem(name).is_some() {
            let bytes = self.take(whole, Source::MOST_BYTES)?;
            return Ok(match foreign::source_or_other(name, &bytes, self.known) {
                Body::Source(source)
                    if source.likely_contract(self.known).is_some()
                        && !source.text.contains('\0') =>
                {
                    Body::Source(source)
                }
                _ => Body::Unopened("cannot be read: it is not a valid archive".to_owned()),
            });
        }
        if !foreign::may_be_text(name) {
            return Ok(other);
        }
        if let Some(rest) = text::decode(&start).strip_prefix("Name:") {
            let line = rest.lines().next().unwrap_or_default();
            return Ok(Body::Receipt(text::one_line(line.trim())));
        }
        // A text with none of these characters is no source. It may be a case from the starter
        // project, and reading every student's copy of those would use up the quota.
        let signs: &[u8] = if foreign::takes_python(self.known) { b"{;/:#\"" } else { b"{;/" };
        if !start.iter().any(|byte| signs.contains(byte)) {
            return Ok(other);
        }
        let bytes = self.take(whole, LARGEST_UNNAMED_SOURCE)?;
        let is_whole = bytes.len() as u64 <= LARGEST_UNNAMED_SOURCE;
        Ok(match foreign::source_or_other(name, &bytes, self.known) {
            Body::Source(source) if !is_whole || source.contract(self.known).is_none() => other,
            body => body,
        })
    }

    /// Reads at most `most` bytes, and counts them against the quota.
    fn take(&mut self, file: impl Read, most: u64) -> io::Result<Vec<u8>> {
        let bytes = files::read_at_most(file, most)?;
        self.quota.bytes = self.quota.bytes.saturating_sub(bytes.len() as u64);
        Ok(bytes)
    }

    /// A student's archive has a quota of its own, so that a huge one harms only its owner.
    fn add_archive(&mut self, archive: Archive, path: &[String], bytes: &[u8]) -> Body {
        if self.depth + 1 >= DEEPEST_ARCHIVE || bytes.len() as u64 > LARGEST_INNER_ARCHIVE {
            return Body::Unopened(
                "an archive that is too large, or too deep within others".to_owned(),
            );
        }
        let (outer, items_before) = (self.quota, self.items.len());
        if self.depth == 0 {
            self.quota = Quota::STUDENT;
        } else {
            // Looking through an archive takes time even if nothing in it is read, so its size is
            // counted.
            self.quota.bytes = self.quota.bytes.saturating_sub(bytes.len() as u64);
        }
        self.depth += 1;
        let read = archive.read(Cursor::new(bytes), path, self);
        self.depth -= 1;
        let is_cut_short = self.is_full();
        if self.depth == 0 {
            let used = Quota::STUDENT.bytes - self.quota.bytes;
            self.quota = Quota { bytes: outer.bytes.saturating_sub(used), ..outer };
        }
        match read {
            Err(cause) => {
                self.items.truncate(items_before);
                Body::Unopened(format!("cannot be read: {cause}"))
            }
            Ok(()) if is_cut_short => {
                Body::Unopened("an archive that holds too much; only its start was read".to_owned())
            }
            Ok(()) => Body::Folder,
        }
    }
}

impl Collector for Listing {
    fn is_full(&self) -> bool {
        self.quota.entries == 0 || self.quota.bytes == 0
    }

    fn add(&mut self, path: Vec<String>, entry: Found<'_>) {
        self.quota.entries = self.quota.entries.saturating_sub(1);
        let mut path: Vec<String> = path.iter().map(|part| text::one_line(part)).collect();
        let body = match (path.iter().position(|part| self.passes_over(part)), entry) {
            _ if path.is_empty() => return,
            (Some(at), _) if path[at] == ".." => {
                Body::Other("its path leads out of the archive".to_owned())
            }
            (Some(at), _) => {
                path.truncate(at + 1);
                Body::Clutter
            }
            (None, Found::Folder) => Body::Folder,
            (None, Found::Link) => Body::Link,
            (None, Found::Unreadable(cause)) => {
                Body::Unreadable(format!("cannot be read: {cause}"))
            }
            (None, Found::File(file)) => self
                .read(&path, file)
                .unwrap_or_else(|cause| Body::Unreadable(format!("cannot be read: {cause}"))),
        };
        self.push(path, body);
    }
}
