//! Which part of a homework each source is for. Its name does not count.

use itertools::Itertools;

use super::accepted::Accepted;
use super::choice::{Fit, Offer, choose};
use super::foreign::{describe_files, name_and_reason};
use super::item::Item;
use crate::contract::{Contract, Contracts};
use crate::scan::{Outline, Solver, Source};

/// Why a source that is for no part is not graded.
pub const FOR_NO_PART: &str = "it defines nothing that this homework grades";
/// A larger source is judged by its words alone, which is quicker.
const LARGEST_OUTLINED: usize = 1 << 20;

/// How many of a part's functions a source defines.
#[derive(Clone, Copy, PartialEq)]
enum Defined {
    None,
    Some,
    All,
}

/// How well the source fits each of `known.parts`.
pub fn fits(source: &Source, known: Contracts) -> Vec<Fit> {
    let alone = |part: &&'static Contract| {
        Fit::of(source, Some(part), Contracts { own: Some(part), ..known })
    };
    let by_words = Vec::from_iter(known.parts.iter().map(alone));
    let claims = by_words.iter().filter(|&&fit| fit == Fit::Solution).count();
    if claims < 2 || source.text.len() > LARGEST_OUTLINED {
        return by_words;
    }
    // Either it holds several parts, or a function of one has the name of another's.
    let outline = Outline::of(source);
    let defined = Vec::from_iter(known.parts.iter().zip(&by_words).map(|(part, &fit)| {
        if fit == Fit::Solution { defined(&outline, part) } else { Defined::None }
    }));
    let claims = defined.iter().filter(|&&each| each != Defined::None).count();
    let fit = |(defined, by_words): (&Defined, Fit)| match defined {
        _ if claims == 0 => by_words,
        Defined::None => Fit::OtherAssignment,
        // These may be just helpers of the other part, so a file of this part's own comes first.
        Defined::Some if claims > 1 => Fit::Likely,
        Defined::Some | Defined::All => Fit::Solution,
    };
    defined.iter().zip(by_words).map(fit).collect()
}

/// The parts that a source solves. An ordinary assignment has one part, which any source may be for.
pub fn parts_of(source: &Source, known: Contracts) -> Vec<usize> {
    if known.parts.is_empty() {
        return vec![0];
    }
    fits(source, known).into_iter().positions(|fit| fit == Fit::Solution).collect()
}

fn defined(outline: &Outline<'_>, part: &Contract) -> Defined {
    let language = outline.source.language;
    let (found, wanted) = match part.interface().map(|all| all.in_language(language)) {
        _ if !language.has_owner(outline, &language.terms(part)) => return Defined::None,
        Some(all) if all.language != language => return Defined::None,
        Some(all) => (all.locate_all(outline).len(), all.functions.len()),
        None => (usize::from(Solver::of(outline, part).is_some()), 1),
    };
    match found {
        0 => Defined::None,
        _ if found < wanted => Defined::Some,
        _ => Defined::All,
    }
}

/// Like [`choose`], but a source that has nothing of this part is never taken for it.
pub fn choose_for_part(offers: Vec<Offer<'_>>, accepted: &Accepted) -> Vec<usize> {
    let (places, offers): (Vec<usize>, Vec<Offer<'_>>) =
        offers.into_iter().enumerate().filter(|(_, offer)| offer.fit >= Fit::Likely).unzip();
    choose(&offers, Contracts::default(), accepted).into_iter().map(|at| places[at]).collect()
}

/// For each of these parts, the items that could be its submission. Also describes the files that are
/// for no part.
pub fn candidates_by_part<'a>(
    items: &'a [Item],
    known: Contracts,
    parts: impl Iterator<Item = (&'static Contract, Accepted)>,
) -> (Vec<Vec<&'a Item>>, Vec<String>) {
    let with_fits =
        |item: &'a Item| item.source().map(|source| (item, source, fits(source, known)));
    let sources = Vec::from_iter(items.iter().filter_map(with_fits));
    let of_part = |(contract, accepted): (&Contract, Accepted)| {
        let part = known.parts.iter().position(|&each| each == contract).unwrap_or_default();
        let offers = sources.iter().map(|(item, source, fits)| Offer {
            path: item.shown(),
            language: source.language,
            fit: fits[part],
            content: &source.text,
        });
        choose_for_part(offers.collect(), &accepted).into_iter().map(|at| sources[at].0).collect()
    };
    let unused = sources.iter().filter(|(_, _, fits)| is_for_no_part(fits));
    let unused = unused.filter_map(|(item, ..)| Some((item.path.last()?.as_str(), FOR_NO_PART)));
    let others = items.iter().filter(|item| item.source().is_none()).filter_map(name_and_reason);
    (parts.map(of_part).collect(), describe_files(unused.chain(others)))
}

/// A class that we supply is not counted, since nobody meant it for a part.
pub fn is_for_no_part(fits: &[Fit]) -> bool {
    fits.iter().all(|fit| matches!(fit, Fit::Unknown | Fit::OtherAssignment))
}
