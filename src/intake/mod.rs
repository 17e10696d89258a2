//! Finds the source among what was handed in: a file, a folder or an archive.

mod archive;
mod folder;
mod foreign;
mod listing;

pub use archive::Archive;
pub use foreign::{no_solution, other_files};
pub use listing::{Body, Item, list};

use crate::maze::Kind;
use crate::scan::Source;

/// Of the files that could be one student's submission, this many are graded.
pub const MOST_CANDIDATES: usize = 5;
/// Classes that we supply, of which a submission may hold copies.
const SUPPLIED: [&str; 3] = ["StdIn.java", "StdOut.java", "Maze.java"];

/// The distinct sources that could be the submission. Plain solutions outrank all other code.
pub fn candidates<'a>(
    items: impl IntoIterator<Item = &'a Item>,
    kind: Option<Kind>,
) -> Vec<&'a Item> {
    let fits = |found: Option<Kind>| found.is_some() && (kind.is_none() || found == kind);
    let rank = |source: &Source| {
        let is_slot =
            ["trait HanselAndGretel", "trait Escape"].iter().any(|sign| source.text.contains(sign));
        if fits(source.kind()) && !is_slot {
            3
        } else if SUPPLIED.iter().any(|name| source.name.ends_with(name)) {
            0
        } else {
            1 + u8::from(fits(source.likely_kind()))
        }
    };
    let sources: Vec<(&Item, &Source)> =
        items.into_iter().filter_map(|item| Some((item, item.source()?))).collect();
    if let [(only, source)] = sources[..]
        && !SUPPLIED.contains(&source.name.as_str())
    {
        return vec![only];
    }
    let ranks: Vec<u8> = sources.iter().map(|(_, source)| rank(source)).collect();
    let best = ranks.iter().copied().max().unwrap_or(0).max(1);
    let mut texts = std::collections::HashSet::new();
    let chosen = sources
        .iter()
        .zip(ranks)
        .filter(|((_, source), rank)| *rank == best && texts.insert(&source.text));
    chosen.map(|((item, _), _)| *item).collect()
}
