//! `check --watch`: waits until the submission has changed.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use itertools::Itertools;

use super::submission::file_holding;
use crate::contract::Contracts;
use crate::error::Result;
use crate::intake::{self, Fit, Item};
use crate::scan::Source;
use crate::{cache, files, interrupt};

const PAUSE: Duration = Duration::from_millis(20);
const MOST_GLIMPSED: usize = 10;
/// Listing the whole folder may take at most one part in this many of the time.
const LISTING_SHARE: u32 = 100;

/// The submission, as it was when it was last graded.
pub struct Watched<'a> {
    path: &'a Path,
    known: Contracts,
    sources: Vec<Source>,
    /// The files that look most like solutions, each with its glimpse.
    likely: Vec<(PathBuf, Glimpse)>,
    /// When the folder is next listed, to find a change in any other file.
    next_listing: Instant,
}

/// A file's first bytes, its size and its date. The bytes are compared too, since some file systems
/// keep dates only to the second.
type Glimpse = (Option<Vec<u8>>, Option<(u64, SystemTime)>);

impl<'a> Watched<'a> {
    pub fn of(path: &'a Path, known: Contracts) -> Self {
        let (root, began) = (file_holding(path).unwrap_or(path), Instant::now());
        // A path that cannot be read just now may be back in a moment, as when an editor replaces it.
        let items = intake::list(root, known).unwrap_or_default();
        let fits =
            items.iter().filter_map(|item| Some((item, Fit::of(item.source()?, None, known))));
        let likeliest = fits.sorted_by_key(|(_, fit)| Reverse(*fit)).take(MOST_GLIMPSED);
        let files = likeliest.filter_map(|(item, _)| {
            let file = file_holding(&root.join(item.shown()))?.to_owned();
            Some((file.clone(), glimpse(&file)))
        });
        Self {
            path,
            known,
            likely: files.collect(),
            sources: items.iter().filter_map(Item::source).cloned().collect(),
            next_listing: Instant::now() + began.elapsed() * LISTING_SHARE,
        }
    }

    pub fn wait_for_change(mut self) -> Result<()> {
        loop {
            std::thread::sleep(PAUSE);
            interrupt::check()?;
            let is_touched = self.likely.iter().any(|(file, before)| glimpse(file) != *before);
            if is_touched || Instant::now() >= self.next_listing {
                let now = Self::of(self.path, self.known);
                if now.sources != self.sources {
                    // An editor may not have finished writing.
                    std::thread::sleep(PAUSE);
                    return Ok(());
                }
                self = now;
            }
        }
    }
}

fn glimpse(file: &Path) -> Glimpse {
    let bytes = fs::File::open(file).and_then(|file| files::read_at_most(file, 64 << 10));
    (bytes.ok(), cache::stamp(file))
}
