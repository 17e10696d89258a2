//! Finds the source among what was handed in: a file, a folder or an archive.

mod archive;
mod choice;
mod folder;
mod foreign;
mod listing;
mod metadata;

pub use archive::Archive;
pub use choice::{Fit, MOST_CANDIDATES, Offer, candidates, choose};
pub use foreign::{CLUTTER, SUPPLIED_CLASS, describe_files, is_program, no_solution, other_files};
pub use listing::{Body, Item, list, list_class};
pub use metadata::{FILE_NAME as METADATA_FILE, Metadata, Submitted};
