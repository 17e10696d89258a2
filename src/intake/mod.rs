//! Finds the source among what was handed in: a file, a folder or an archive.
//!
//! All is read in memory and within bounds. Nothing is unpacked to disk, and no link is followed.

mod accepted;
mod archive;
mod choice;
mod folder;
mod foreign;
mod item;
mod list;
mod listing;
mod metadata;
mod parts;

pub use accepted::Accepted;
pub use archive::Archive;
pub use choice::{Fit, MOST_CANDIDATES, Offer, candidates, choose};
pub use foreign::{SUPPLIED_CLASS, describe_files, is_program, no_solution, other_files};
pub use item::{Body, CLUTTER, Item};
pub use list::{list, list_class};
pub use listing::is_clutter;
pub use metadata::{FILE_NAME as METADATA_FILE, Metadata, Submitted};
pub use parts::{FOR_NO_PART, candidates_by_part, choose_for_part, fits, is_for_no_part, parts_of};
