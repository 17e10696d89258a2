//! Lists a file, a folder or an archive.

use std::fs::File;
use std::path::Path;

use super::archive::Archive;
use super::item::{Collector, Item};
use super::listing::Listing;
use super::{folder, foreign};
use crate::contract::Contracts;
use crate::error::{Context, Result, refuse};
use crate::files;
use crate::scan::Source;

/// What is in the folder or archive at `root`. Any other file may be a source, whatever its name.
pub fn list(root: &Path, known: Contracts) -> Result<Vec<Item>> {
    list_into(Listing::new(false, known), root, None)
}

/// Like [`list`], for a whole class. The folder `leave_out` is passed over.
pub fn list_class(root: &Path, leave_out: Option<&Path>, known: Contracts) -> Result<Vec<Item>> {
    list_into(Listing::new(true, known), root, leave_out)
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
                foreign::source_or_other(&files::name(root), &bytes, listing.known),
            ),
        }
    }
    if listing.is_full() {
        refuse!("{} holds too many files, or too much source, to be submissions", root.display());
    }
    Ok(listing.into_items())
}
