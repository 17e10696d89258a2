//! The small edits that may undo a slip: of statements, of operators, of operands, of links, of literals and of constants.

mod constants;
mod links;
mod literals;
mod operands;
mod operators;
mod statements;

use std::collections::HashSet;
use std::ops::Range;

use itertools::Itertools;

use super::Clues;
use super::terms::{MOST_TOKENS, Term, Terms, Typed, kind_of_literal};
use crate::lang::{Kind, Language};
use crate::scan::{Outline, Role, Site};
pub use literals::distance;
use literals::with_other_letters;

/// Of more arguments or operands, only the first are swapped.
const MOST_SWAPPED: usize = 7;
/// In bytes.
const LONGEST_SITE: usize = 1500;
const MOST_EDITS: usize = 20_000;

/// How often beginners make the slip that an edit undoes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Odds {
    Common,
    Occasional,
    Rare,
    /// It switches code off, which may only hide a slip on another line.
    Unlikely,
}

#[derive(Debug, Clone)]
pub struct Edit {
    pub site: Site,
    /// The site's new text.
    pub text: String,
    /// The bytes of the source that it replaces, from the first that changes, and their new text.
    pub in_source: (Range<usize>, String),
    /// How many places in the site it changes.
    pub changes: usize,
    pub odds: Odds,
}

struct Editor<'a> {
    outline: &'a Outline<'a>,
    terms: Terms<'a>,
    clues: &'a Clues,
    /// The smallest site around what is being edited, and the variables that are in scope there.
    site: Site,
    variables: Vec<Term>,
    edits: Vec<Edit>,
}

/// The edits of these sites, with the likeliest first.
pub fn edits(outline: &Outline<'_>, sites: &[Site], clues: &Clues) -> Vec<Edit> {
    let (terms, site) = (Terms::of(outline), Site::gap(0));
    let mut editor =
        Editor { outline, terms, clues, site, variables: Vec::new(), edits: Vec::new() };
    for site in sites {
        editor.whole(site);
    }
    let (mut edits, mut seen) = (editor.edits, HashSet::new());
    edits.sort_by_key(|edit| edit.odds);
    edits.retain(|edit| seen.insert((edit.site.tokens.clone(), edit.text.clone())));
    edits
}

impl<'a> Editor<'a> {
    fn text(&self, tokens: &Range<usize>) -> &'a str {
        self.outline.text_of(tokens.clone())
    }

    fn language(&self) -> Language {
        self.outline.source.language
    }

    fn kind_of_literal(&self, text: &str) -> Option<Kind> {
        kind_of_literal(text, self.language().dialect())
    }

    /// One edit that makes all of these changes within the site. They must be in order.
    fn edit(&self, odds: Odds, changes: &[(Range<usize>, &str)]) -> Option<Edit> {
        let span = self.outline.span_of(self.site.tokens.clone());
        let mut text = self.text(&self.site.tokens).to_owned();
        let mut offset = span.end;
        for (tokens, new) in changes.iter().rev() {
            let old = self.outline.span_of(tokens.clone());
            if old.start < span.start || old.end > offset {
                return None;
            }
            text.replace_range(old.start - span.start..old.end - span.start, new);
            offset = old.start;
        }
        let in_source = (offset..span.end, text[offset - span.start..].to_owned());
        (text != self.text(&self.site.tokens) && self.edits.len() < MOST_EDITS).then(|| Edit {
            site: self.site.clone(),
            text,
            in_source,
            changes: changes.len(),
            odds,
        })
    }

    fn change(&mut self, odds: Odds, changes: &[(Range<usize>, &str)]) {
        self.edits.extend(self.edit(odds, changes));
    }

    /// Notes an edit for each of the texts.
    fn replace<T: AsRef<str>>(
        &mut self,
        odds: Odds,
        tokens: &Range<usize>,
        texts: impl IntoIterator<Item = T>,
    ) {
        texts.into_iter().for_each(|text| self.change(odds, &[(tokens.clone(), text.as_ref())]));
    }

    fn swap(&mut self, odds: Odds, first: &Range<usize>, second: &Range<usize>) {
        self.change(
            odds,
            &[(first.clone(), self.text(second)), (second.clone(), self.text(first))],
        );
    }

    /// Whether the site is small enough to edit.
    fn enter(&mut self, site: Site) -> bool {
        let is_small =
            site.tokens.len() <= MOST_TOKENS && self.text(&site.tokens).len() <= LONGEST_SITE;
        self.variables = self.terms.variables_at(site.tokens.start);
        self.site = site;
        is_small
    }

    fn whole(&mut self, site: &Site) {
        if !self.enter(site.clone()) {
            return;
        }
        let tokens = &site.tokens;
        match &site.role {
            Role::Statement if tokens.is_empty() => return self.between_statements(tokens.start),
            Role::Statement => self.statement(tokens),
            Role::Condition => {
                self.replace(Odds::Unlikely, tokens, self.language().dialect().truths);
                self.expression(tokens.clone(), &Typed::of_kind(Kind::Truth));
            }
            Role::Value(name) => self.expression(tokens.clone(), &self.terms.named(name.clone())),
        }
        self.throughout(tokens);
        self.named_constants(tokens);
    }

    /// A slip may be made twice in one statement: with a number, a character, or which variable is which.
    fn throughout(&mut self, tokens: &Range<usize>) {
        let words = tokens.clone().map(|at| (self.text(&(at..at + 1)), at)).into_group_map();
        let words = words.into_iter().sorted_by_key(|(_, places)| places[0]).collect_vec();
        let mut changes: Vec<Vec<(usize, String)>> = Vec::new();
        let all = |places: &[usize], new: &str| {
            places.iter().map(|&at| (at, new.to_owned())).collect_vec()
        };
        for (word, places) in words.iter().filter(|(_, places)| places.len() > 1) {
            let near = word
                .parse::<u32>()
                .into_iter()
                .flat_map(|old| [old.checked_sub(1), old.checked_add(1)]);
            changes.extend(near.flatten().map(|new| all(places, &new.to_string())));
        }
        let variables =
            words.iter().filter_map(|word| Some((word, self.terms.variable(word.1[0])?)));
        for [((one, here), ours), ((other, there), theirs)] in variables.array_combinations() {
            if ours.fits(theirs) {
                changes.push([all(here, other), all(there, one)].concat());
            }
        }
        let strings = words
            .iter()
            .filter(|(word, _)| self.kind_of_literal(word) == Some(Kind::Text))
            .collect_vec();
        for texts in self
            .clues
            .texts
            .iter()
            .filter(|[ours, theirs]| ours.len() == theirs.len() && strings.len() > 1)
        {
            changes.push(
                strings
                    .iter()
                    .flat_map(|(word, places)| all(places, &with_other_letters(word, texts)))
                    .collect(),
            );
        }
        for each in changes {
            let in_order = each.iter().sorted().map(|(at, new)| (*at..at + 1, new.as_str()));
            self.change(Odds::Occasional, &in_order.collect_vec());
        }
    }

    /// What a base case usually gives.
    fn constants(&self, typed: &Typed) -> Vec<String> {
        let dialect = self.language().dialect();
        let is_signed = !typed.name.as_ref().is_some_and(|name| name.starts_with('u'));
        let empty =
            typed.name.as_ref().and_then(|name| self.outline.source.language.empty_value(name));
        let usual = match typed.kind {
            Kind::Whole if is_signed => &["0", "1", "-1"][..],
            Kind::Whole => &["0", "1"],
            Kind::Float => &["0.0", "1.0"],
            Kind::Truth => &dialect.truths,
            Kind::Other if !self.links_of(typed).is_empty() => std::slice::from_ref(&dialect.none),
            Kind::Letter | Kind::Text | Kind::Other => empty.as_slice(),
        };
        usual.iter().map(|&text| text.to_owned()).collect()
    }
}
