//! Lists a folder or an archive, in memory and within bounds. Nothing is unpacked to disk, and no
//! link is followed.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use super::archive::Archive;
use super::{folder, foreign};
use crate::error::{Blame, Error, Result};
use crate::scan::{Language, Source};
use crate::{files, text};

const GRADESCOPE_METADATA: &str = "submission_metadata.yml";
const CLUTTER: [&str; 6] =
    ["__MACOSX", "target", "node_modules", "Thumbs.db", "desktop.ini", "__pycache__"];
const LARGEST_INNER_ARCHIVE: u64 = 64 << 20;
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
    Source(Source),
    Metadata(String),
    Folder,
    Clutter,
    /// With the reason.
    Unread(String),
}

impl Item {
    pub fn source(&self) -> Option<&Source> {
        if let Body::Source(source) = &self.body { Some(source) } else { None }
    }

    pub fn shown(&self) -> String {
        self.path.join("/")
    }
}

/// What is in the folder or archive at `root`. Any other file may be a source, whatever its name.
pub fn list(root: &Path, leave_out: Option<&Path>) -> Result<Vec<Item>> {
    let attempt = format!("cannot read {}", root.display());
    let mut listing = Listing { items: Vec::new(), room: Room::DOWNLOAD, depth: 0 };
    if root.is_dir() {
        folder::read(&root.canonicalize().or_input(&attempt)?, leave_out, &mut listing)?;
    } else {
        let mut file = File::open(root).or_input(&attempt)?;
        let bytes = files::read_at_most(&mut file, Source::MOST_BYTES).or_input(&attempt)?;
        match Archive::of(&bytes) {
            Some(archive) => archive.read(file, &[], &mut listing).or_input(&attempt)?,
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
pub struct Room {
    entries: usize,
    bytes: u64,
}

impl Room {
    const DOWNLOAD: Self = Self { entries: 500_000, bytes: 1 << 30 };
    const STUDENT: Self = Self { entries: 20_000, bytes: 16 << 20 };
}

pub struct Listing {
    items: Vec<Item>,
    room: Room,
    depth: usize,
}

/// What a folder or an archive says that an entry is.
pub enum Entry<'a> {
    File(&'a mut dyn Read),
    Folder,
    Link,
    Unreadable(String),
}

pub fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || CLUTTER.contains(&name)
}

impl Listing {
    pub fn is_full(&self) -> bool {
        self.room.entries == 0 || self.room.bytes == 0
    }

    pub fn room(&self) -> Room {
        self.room
    }

    pub fn has_used_a_student_s_room_since(&self, before: Room) -> bool {
        before.entries - self.room.entries >= Room::STUDENT.entries
            || before.bytes - self.room.bytes >= Room::STUDENT.bytes
    }

    fn push(&mut self, path: Vec<String>, body: Body) {
        self.items.push(Item { path, body });
    }

    pub fn add(&mut self, path: Vec<String>, entry: Entry<'_>) {
        self.room.entries = self.room.entries.saturating_sub(1);
        let mut path: Vec<String> = path.iter().map(|part| text::one_line(part)).collect();
        let body = match (path.iter().position(|part| is_clutter(part)), entry) {
            _ if path.is_empty() => return,
            (Some(at), _) if path[at] == ".." => {
                Body::Unread("its path leads out of the archive".to_owned())
            }
            (Some(at), _) => {
                path.truncate(at + 1);
                Body::Clutter
            }
            (None, Entry::Folder) => Body::Folder,
            (None, Entry::Link) => {
                Body::Unread("a link or a special file, which is not followed".to_owned())
            }
            (None, Entry::Unreadable(cause)) => Body::Unread(format!("cannot be read: {cause}")),
            (None, Entry::File(file)) => self
                .read(&path, file)
                .unwrap_or_else(|cause| Body::Unread(format!("cannot be read: {cause}"))),
        };
        self.push(path, body);
    }

    fn read(&mut self, path: &[String], file: &mut dyn Read) -> std::io::Result<Body> {
        let name = path.last().map_or("", String::as_str);
        let lowercase = name.to_lowercase();
        let mut take = |most: u64| {
            files::read_at_most(&mut *file, most).inspect(|bytes| {
                self.room.bytes = self.room.bytes.saturating_sub(bytes.len() as u64);
            })
        };
        Ok(if name == GRADESCOPE_METADATA {
            Body::Metadata(text::decode(&take(LARGEST_INNER_ARCHIVE)?))
        } else if Language::of_name(lowercase.trim_end_matches(".txt")).is_some() {
            foreign::source_or_other(name, &take(Source::MOST_BYTES)?)
        } else if Archive::is_named(&lowercase) {
            self.add_archive(path, &files::read_at_most(file, LARGEST_INNER_ARCHIVE)?)?
        } else {
            Body::Unread(foreign::reason_by_name(&lowercase).to_owned())
        })
    }

    /// A student's archive has room of its own, so that a bomb costs only its owner.
    fn add_archive(&mut self, path: &[String], bytes: &[u8]) -> std::io::Result<Body> {
        if self.depth + 1 >= DEEPEST_ARCHIVE || bytes.len() as u64 > LARGEST_INNER_ARCHIVE {
            return Ok(Body::Unread(
                "an archive that is too large, or too deep within others".to_owned(),
            ));
        }
        let archive =
            Archive::of(bytes).ok_or_else(|| std::io::Error::other("it is not a valid archive"))?;
        // Even an archive of nothing costs its size to look through.
        self.room.bytes =
            self.room.bytes.saturating_sub(if self.depth > 0 { bytes.len() as u64 } else { 0 });
        let room = if self.depth == 0 { Room::STUDENT } else { self.room };
        let mut inner = Listing { items: Vec::new(), room, depth: self.depth + 1 };
        archive.read(Cursor::new(bytes), path, &mut inner)?;
        self.room.bytes = self.room.bytes.saturating_sub(room.bytes - inner.room.bytes);
        self.room.entries = self.room.entries.saturating_sub(if self.depth > 0 {
            room.entries - inner.room.entries
        } else {
            0
        });
        self.items.append(&mut inner.items);
        Ok(if inner.is_full() {
            Body::Unread("an archive that holds too much; only its start was read".to_owned())
        } else {
            Body::Folder
        })
    }
}
