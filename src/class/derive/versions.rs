//! Puts one student's hand-ins in order, and numbers them.

use std::collections::{HashMap, HashSet};

use crate::class::hand_in::{HandIn, SourceFile};
use crate::class::layout::Layout;
use crate::class::wanted::Wanted;

#[derive(Clone)]
pub struct Version<'a> {
    /// The platform's own number, if every version has one. Otherwise they are counted from 1.
    pub number: u64,
    pub hand_in: &'a HandIn,
    /// For each part, the sources that could be its submission.
    pub candidates: Vec<Vec<&'a SourceFile>>,
    /// The sources that are for no part.
    pub unused: Vec<&'a SourceFile>,
    /// See [`HandIn::work`].
    pub work: String,
    /// Nothing says whether it is newer than the version before it.
    pub is_tied: bool,
}

/// Oldest first. The platform's order holds where it gives one, and the downloads' order elsewhere.
pub fn versions<'a>(mut hand_ins: Vec<&'a HandIn>, wanted: &Wanted) -> Vec<Version<'a>> {
    if hand_ins.iter().any(|hand_in| !hand_in.is_empty()) {
        hand_ins.retain(|hand_in| !hand_in.is_empty());
    }
    let rank = |hand_in: &&'a HandIn| (hand_in.origin.layout, Layout::rank(&hand_in.origin));
    hand_ins.sort_by_key(|hand_in| (rank(hand_in), hand_in.arrival, &hand_in.entries));
    // If the platform says that a hand-in is older than another, it is, even if its download was
    // given later.
    let mut earliest: HashMap<Layout, u64> = HashMap::new();
    let mut dated =
        Vec::from_iter(hand_ins.into_iter().rev().map(|hand_in| match rank(&hand_in) {
            (layout, Some(_)) => {
                let date = earliest.entry(layout).or_insert(hand_in.arrival);
                *date = hand_in.arrival.min(*date);
                (*date, hand_in)
            }
            (_, None) => (hand_in.arrival, hand_in),
        }));
    dated.reverse();
    dated.sort_by_key(|(date, _)| *date);

    let mut versions: Vec<Version<'a>> = Vec::new();
    for (_, hand_in) in dated {
        let candidates = wanted.candidates(hand_in);
        let work = hand_in.work(&candidates.concat());
        let (layout, own_rank) = rank(&hand_in);
        let came_with_it = |old: &&Version<'a>| old.hand_in.arrival == hand_in.arrival;
        let is_tie = |last: &Version<'a>| {
            let (other_layout, other_rank) = rank(&last.hand_in);
            layout != other_layout || own_rank == other_rank
        };
        // One whose time could not be read is sorted first, but may be the newest.
        let is_undated =
            |old: &Version<'a>| rank(&old.hand_in) == (layout, None) && old.work != work;
        // The same work under the same number or time is one version, however often it was given.
        let is_same = |old: &Version<'a>| {
            let (one, other) = (&old.hand_in.origin, &hand_in.origin);
            let is_same_time = one.time == other.time || one.time.is_none() || other.time.is_none();
            old.work == work && one.number == other.number && is_same_time
        };
        if hand_in.origin.number.is_some() {
            versions.retain(|old| !is_same(old));
        } else {
            versions.pop_if(|last| is_same(last));
        }
        let is_tied = versions.last().filter(came_with_it).is_some_and(is_tie)
            || versions.iter().filter(came_with_it).any(is_undated);
        versions.push(Version {
            number: hand_in.origin.number.unwrap_or(0),
            hand_in,
            candidates,
            unused: hand_in.sources.iter().filter(|file| wanted.is_for_no_part(file)).collect(),
            work,
            is_tied,
        });
    }
    let own_numbers: HashSet<u64> =
        versions.iter().filter_map(|version| version.hand_in.origin.number).collect();
    if own_numbers.len() < versions.len() {
        versions.iter_mut().zip(1..).for_each(|(version, number)| version.number = number);
    }
    versions
}
