//! What a listing holds.

use std::io::Read;
use std::sync::Arc;

use super::metadata::Metadata;
use crate::scan::Source;

/// A reason why a file is not read.
pub const CLUTTER: &str = "clutter";

/// Takes the entries of a folder or an archive, as they are found.
pub trait Collector {
    fn add(&mut self, path: Vec<String>, entry: Found<'_>);
    fn is_full(&self) -> bool;
}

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
    Other(String),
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
            Body::Clutter => Some(CLUTTER),
            Body::Link => Some("a link or a special file, which is not followed"),
            Body::Receipt(_) => Some("not a source file"),
            Body::Other(reason) | Body::Unopened(reason) | Body::Unreadable(reason) => Some(reason),
        }
    }
}

/// What a folder or an archive says that an entry is.
pub enum Found<'a> {
    File(&'a mut dyn Read),
    Folder,
    Link,
    Unreadable(String),
}
