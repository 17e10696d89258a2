//! Lists a folder or an archive, in memory and within bounds. Nothing is unpacked to disk, and no
//! link is followed.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use super::archive::Archive;
use super::metadata::{self, Metadata};
use super::{folder, foreign};
use crate::error::{Blame, Error, Result};
use crate::scan::Source;
use crate::{files, text};

const CLUTTER: [&str; 6] =
    ["__MACOSX", "target", "node_modules", "Thumbs.db", "desktop.ini", "__pycache__"];
/// Enough of a file's start to tell every kind of archive.
const START: u64 = 512;
/// A larger file is taken for a source only if it is named as one, or as an archive.
const LARGEST_UNNAMED_SOURCE: u64 = 64 << 10;
const LARGEST_INNER_ARCHIVE: u64 = 64 << 20;
const LARGEST_METADATA: u64 = 8 << 30;
/// A download, holding a student's archive, holding another.
const DEEPEST_ARCHIVE: usize = 3;

#[derive(Debug)]
pub struct Item {
    /// From the top of the listing. An archive counts as a folder.
    pub path: Vec<String>,
    pub body: Body,
}

#[derive(Debug)]
pub enum Body {
    /// Shared among equal files, such as each student's copy of a class that we supply.
    Source(Arc<Source>),
    Metadata(Box<Metadata>),
    /// What follows `Name:` at the start of a text, as in Blackboard's receipts.
    Receipt(String),
    Folder,
    Clutter,
    Link,
    /// Something that is no source, with what it is.
    Other(&'static str),
    /// An archive that could not be opened, with the reason. It may hold a solution.
    Unopened(String),
    /// Its folder or archive would not give its bytes, with the reason. It may be a solution.
    Unreadable(String),
}

impl Item {
    pub fn source(&self) -> Option<&Source> {
        if let Body::Source(source) = &self.body { Some(source) } else { None }
    }

    pub fn shown(&self) -> String {
        self.path.join("/")
    }

    /// `None` for a source, a folder and the metadata.
    pub fn reason_not_read(&self) -> Option<&str> {
        match &self.body {
            Body::Source(_) | Body::Metadata(_) | Body::Folder => None,
            Body::Clutter => Some(foreign::CLUTTER),
            Body::Link => Some("a link or a special file, which is not followed"),
            Body::Receipt(_) => Some(foreign::OTHER),
            Body::Other(reason) => Some(reason),
            Body::Unopened(reason) | Body::Unreadable(reason) => Some(reason),
        }
    }
}

/// What is in the folder or archive at `root`. Any other file may be a source, whatever its name.
pub fn list(root: &Path) -> Result<Vec<Item>> {
    list_into(Listing::new(false), root, None)
}

/// Like [`list`], for a whole class. The folder `leave_out` is passed over.
pub fn list_class(root: &Path, leave_out: Option<&Path>) -> Result<Vec<Item>> {
    list_into(Listing::new(true), root, leave_out)
}

fn list_into(mut listing: Listing, root: &Path, leave_out: Option<&Path>) -> Result<Vec<Item>> {
    let context = format!("cannot read {}", root.display());
    if root.is_dir() {
        folder::read(&root.canonicalize().or_input(&context)?, leave_out, &mut listing)?;
    } else {
        let mut file = File::open(root).or_input(&context)?;
        let bytes = files::read_at_most(&mut file, Source::MOST_BYTES).or_input(&context)?;
        match Archive::of(&bytes) {
            Some(archive) => archive.read(file, &[], &mut listing).or_input(&context)?,
            None => listing.push(
                vec![files::name(root)],
                foreign::source_or_other(&files::name(root), &bytes),
            ),
        }
    }
    if listing.is_full() {
        return Err(Error::Input(format!(
            "{} holds too many files, or too much source, to be submissions",
            root.display()
        )));
    }
    listing.items.sort_by(|one, other| one.path.cmp(&other.path));
    listing.items.dedup_by(|one, other| {
        one.path == other.path && matches!(one.body, Body::Clutter | Body::Folder)
    });
    Ok(listing.items)
}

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
    sources: HashSet<Arc<Source>>,
}

/// What a folder or an archive says that an entry is.
pub enum Found<'a> {
    File(&'a mut dyn Read),
    Folder,
    Link,
    Unreadable(String),
}

pub fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || CLUTTER.contains(&name)
}

impl Listing {
    fn new(is_class: bool) -> Self {
        Self {
            items: Vec::new(),
            quota: Quota::DOWNLOAD,
            depth: 0,
            is_class,
            sources: HashSet::new(),
        }
    }

    pub fn is_full(&self) -> bool {
        self.quota.entries == 0 || self.quota.bytes == 0
    }

    pub fn quota(&self) -> Quota {
        self.quota
    }

    pub fn is_over_student_quota_since(&self, before: Quota) -> bool {
        before.entries - self.quota.entries >= Quota::STUDENT.entries
            || before.bytes - self.quota.bytes >= Quota::STUDENT.bytes
    }

    fn push(&mut self, path: Vec<String>, mut body: Body) {
        if let Body::Source(source) = &mut body {
            match self.sources.get(source) {
                Some(equal) => *source = Arc::clone(equal),
                None => drop(self.sources.insert(Arc::clone(source))),
            }
        }
        self.items.push(Item { path, body });
    }

    pub fn add(&mut self, path: Vec<String>, entry: Found<'_>) {
        self.quota.entries = self.quota.entries.saturating_sub(1);
        let mut path: Vec<String> = path.iter().map(|part| text::one_line(part)).collect();
        let body = match (path.iter().position(|part| is_clutter(part)), entry) {
            _ if path.is_empty() => return,
            (Some(at), _) if path[at] == ".." => Body::Other("its path leads out of the archive"),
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
        let other = Body::Other(foreign::reason_by_name(name));
        let start = files::read_at_most(&mut *file, START)?;
        let whole = Cursor::new(&start).chain(file);
        if let Some(reason) = Archive::other_kind(&start) {
            return Ok(Body::Unopened(reason));
        }
        if let Some(archive) = Archive::of(&start).filter(|_| !foreign::is_zipped_document(name)) {
            let bytes = files::read_at_most(whole, LARGEST_INNER_ARCHIVE)?;
            return Ok(self.add_archive(archive, path, &bytes));
        }
        if foreign::is_named_as_source(name) {
            return Ok(foreign::source_or_other(name, &self.take(whole, Source::MOST_BYTES)?));
        }
        if Archive::stem(name).is_some() {
            let bytes = self.take(whole, Source::MOST_BYTES)?;
            return Ok(match foreign::source_or_other(name, &bytes) {
                Body::Source(source)
                    if source.likely_kind().is_some() && !source.text.contains('\0') =>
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
        // Each repository has its cases' mazes, and reading them all would use up the room.
        if !start.iter().any(|byte| b"{;/".contains(byte)) {
            return Ok(other);
        }
        let bytes = self.take(whole, LARGEST_UNNAMED_SOURCE)?;
        let is_whole = bytes.len() as u64 <= LARGEST_UNNAMED_SOURCE;
        Ok(match foreign::source_or_other(name, &bytes) {
            Body::Source(source) if !is_whole || source.kind().is_none() => other,
            body => body,
        })
    }

    /// Reads, and counts what was read against the room.
    fn take(&mut self, file: impl Read, most: u64) -> io::Result<Vec<u8>> {
        let bytes = files::read_at_most(file, most)?;
        self.quota.bytes = self.quota.bytes.saturating_sub(bytes.len() as u64);
        Ok(bytes)
    }

    /// A student's archive has room of its own, so that a bomb costs only its owner.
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
            // Even an archive of nothing costs its size to look through.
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
