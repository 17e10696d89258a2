//! Which of the sources that were handed in could be the submission.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::Item;
use super::foreign::is_named_as_source;
use crate::assignment::Accepted;
use crate::maze::Kind;
use crate::scan::{Language, Source};

/// Of the files that could be one student's submission, this many are graded.
pub const MOST_CANDIDATES: usize = 5;
/// Classes that we supply, of which a submission may hold copies.
const SUPPLIED: [&str; 3] = ["StdIn.java", "StdOut.java", "Maze.java"];

/// How much a source looks like a solution to the assignment, from least to most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fit {
    /// A class that we supply, with no solver in it.
    Supplied,
    Unknown,
    OtherAssignment,
    /// It mentions the assignment, as a broken solution does.
    Likely,
    Solution,
}

impl Fit {
    /// With no `kind`, a solution to either assignment fits.
    pub fn of(source: &Source, kind: Option<Kind>) -> Self {
        let fits = |found: Option<Kind>| found.is_some() && (kind.is_none() || found == kind);
        let is_slot =
            ["trait HanselAndGretel", "trait Escape"].iter().any(|sign| source.text.contains(sign));
        let solves = source.kind();
        if fits(solves) && !is_slot {
            Self::Solution
        } else if SUPPLIED.iter().any(|name| source.name.ends_with(name)) {
            Self::Supplied
        } else if solves.is_some() && !fits(solves) {
            Self::OtherAssignment
        } else if fits(source.likely_kind()) {
            Self::Likely
        } else {
            Self::Unknown
        }
    }
}

/// All that the choice needs to know of one source.
pub struct Offer<'a> {
    /// As the student named it, with its folders.
    pub path: String,
    pub language: Language,
    pub fit: Fit,
    /// The text, or a digest of it.
    pub content: &'a str,
}

/// The indices of the distinct offers that could be the submission.
pub fn choose(offers: &[Offer<'_>], accepted: &Accepted) -> Vec<usize> {
    if let [only] = offers
        && !SUPPLIED.contains(&only.path.rsplit('/').next().unwrap_or_default())
    {
        return vec![0];
    }
    // A source in a language that is not allowed is chosen last, to be rejected with that reason.
    let rank = |offer: &Offer<'_>| {
        (
            accepted.names(&offer.path),
            offer.fit >= Fit::Likely && accepted.allows(offer.language),
            offer.fit,
            is_named_as_source(&offer.path),
        )
    };
    let usable = || offers.iter().enumerate().filter(|(_, offer)| offer.fit != Fit::Supplied);
    let best = usable().map(|(_, offer)| rank(offer)).max();
    let mut contents = HashSet::new();
    usable()
        .filter(|(_, offer)| Some(rank(offer)) == best && contents.insert(offer.content))
        .map(|(at, _)| at)
        .collect()
}

/// The items that could be the submission.
pub fn candidates<'a>(items: &'a [Item], kind: Option<Kind>, accepted: &Accepted) -> Vec<&'a Item> {
    let offer = |item: &'a Item| {
        let source = item.source()?;
        let (language, fit) = (source.language, Fit::of(source, kind));
        Some((item, Offer { path: item.shown(), language, fit, content: &source.text }))
    };
    let (items, offers): (Vec<&Item>, Vec<Offer<'_>>) = items.iter().filter_map(offer).unzip();
    choose(&offers, accepted).into_iter().map(|at| items[at]).collect()
}
