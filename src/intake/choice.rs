//! Which of the sources that were handed in could be the submission.

use std::collections::HashSet;

use super::accepted::Accepted;
use super::item::Item;
use crate::contract::{Contract, Contracts};
use crate::lang::Language;
use crate::scan::Source;

/// Of the files that could be one student's submission, this many are graded.
pub const MOST_CANDIDATES: usize = 5;

/// How much a source looks like a solution to the assignment, from least to most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    /// If no contract is `wanted`, a solution to any of the `known` ones fits.
    pub fn of(source: &Source, wanted: Option<&Contract>, known: Contracts) -> Self {
        let fits =
            |found: Option<&Contract>| found.is_some() && (wanted.is_none() || found == wanted);
        // The starter project has a copy of the slot, which declares the traits.
        let Source { name, language, text } = source;
        let is_slot = known.iter().any(|each| language.only_declares(text, &language.terms(each)));
        let is_supplied = known.supplied_files().any(|file| name.ends_with(file));
        let solves = source.contract(known);
        if fits(solves) && !is_slot {
            Self::Solution
        } else if is_supplied {
            Self::Supplied
        } else if solves.is_some() && !fits(solves) {
            Self::OtherAssignment
        } else if fits(source.likely_contract(known)) {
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
pub fn choose(offers: &[Offer<'_>], known: Contracts, accepted: &Accepted) -> Vec<usize> {
    if let [only] = offers
        && !known.supplies(only.path.rsplit('/').next().unwrap_or_default())
    {
        return vec![0];
    }
    // A source in a language that is not allowed ranks low. It is still chosen if there is no
    // other, so that its student is told why it is rejected.
    let rank = |offer: &Offer<'_>| {
        (
            accepted.names(&offer.path),
            offer.fit >= Fit::Likely && accepted.allows(offer.language),
            offer.fit,
            Language::of_name(offer.path.to_lowercase().trim_end_matches(".txt")).is_some(),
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
pub fn candidates<'a>(
    items: &'a [Item],
    wanted: Option<&Contract>,
    known: Contracts,
    accepted: &Accepted,
) -> Vec<&'a Item> {
    let offer = |item: &'a Item| {
        let source = item.source()?;
        let (language, fit) = (source.language, Fit::of(source, wanted, known));
        Some((item, Offer { path: item.shown(), language, fit, content: &source.text }))
    };
    let (items, offers): (Vec<&Item>, Vec<Offer<'_>>) = items.iter().filter_map(offer).unzip();
    choose(&offers, known, accepted).into_iter().map(|at| items[at]).collect()
}
