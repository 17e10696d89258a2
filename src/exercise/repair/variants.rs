//! Puts many edits into one source, since compiling takes far longer than running.
//!
//! Each site that has edits asks which variant is to run, and has a copy of itself for each. The copies
//! stand on lines of their own, so the compiler's errors show which edits make no sense.

use std::cmp::Reverse;
use std::ops::{Range, RangeInclusive};

use itertools::Itertools;

use super::edits::Edit;
use crate::lang::Variation;
use crate::scan::{Outline, Role, Site, Source, SourceError};

pub struct Variants {
    pub source: Source,
    /// For each edit, in the order given: its variant's number, the lines of its copy, and those of
    /// its whole site.
    places: Vec<(u32, RangeInclusive<u32>, RangeInclusive<u32>)>,
}

/// A site whose choice has been opened.
struct Open<'a> {
    site: &'a Site,
    edits: Vec<usize>,
    first_variant: usize,
    first_line: u32,
}

struct Writer<'a> {
    outline: &'a Outline<'a>,
    text: String,
    line: u32,
    /// How much of the source has been copied.
    copied: usize,
}

impl Writer<'_> {
    fn add(&mut self, text: &str) {
        self.line += text.matches('\n').count() as u32;
        self.text += text;
    }

    fn copy_to(&mut self, offset: usize) {
        let span = self.copied..offset.max(self.copied);
        self.copied = span.end;
        self.add(&self.outline.source.text[span]);
    }
}

impl Variants {
    /// No two sites may [cross](Site::crosses). The `gaps` ask too, though they have no edits, so that every runaway uses up its fuel.
    pub fn of(outline: &Outline<'_>, edits: &[&Edit], gaps: &[Site]) -> Self {
        let (source, language) = (outline.source, outline.source.language);
        let choice = match language.variation() {
            Variation::Chosen { choice, .. } => choice,
            Variation::Listed(with_list) => {
                let listed = edits.iter().map(|edit| edit.in_source.clone()).collect_vec();
                let last = source.line_at(source.text.len());
                let place = |number| (number, last + number..=last + number, 0..=0);
                let places = (1..).take(edits.len()).map(place).collect();
                return Self { source: with_list(source, &listed), places };
            }
        };
        let mut by_site = (0..edits.len()).into_group_map_by(|&at| &edits[at].site);
        gaps.iter().for_each(|gap| _ = by_site.entry(gap).or_default());
        let sites = by_site.into_iter().sorted_by_key(|(site, _)| {
            let Range { start, end } = site.tokens;
            (start, start < end, Reverse(end), site.role == Role::Condition)
        });
        let choice =
            |open: &Open<'_>| choice(&open.site.role, open.first_variant, open.edits.len());
        let mut writer = Writer { outline, text: String::new(), line: 1, copied: 0 };
        let mut places = vec![(0, 0..=0, 0..=0); edits.len()];
        let mut close = |writer: &mut Writer<'_>, open: Open<'_>| {
            let choice = choice(&open);
            writer.copy_to(outline.span_of(open.site.tokens.clone()).end);
            for (place, &at) in open.edits.iter().enumerate() {
                writer.add("\n");
                let first = writer.line;
                let variant = choice.variant.replace("{0}", &(place + 1).to_string());
                writer.add(&variant.replace("{1}", &edits[at].text));
                places[at] = ((open.first_variant + place) as u32, first..=writer.line, 0..=0);
            }
            writer.add(&format!("\n{}", choice.after));
            open.edits.iter().for_each(|&at| places[at].2 = open.first_line..=writer.line);
        };
        let (mut around, mut first_variant) = (Vec::<Open<'_>>::new(), 1);
        for (site, own) in sites {
            while let Some(open) = around.pop_if(|open| open.site.tokens.end <= site.tokens.start) {
                close(&mut writer, open);
            }
            writer.copy_to(outline.span_of(site.tokens.clone()).start);
            let open = Open { site, edits: own, first_variant, first_line: writer.line };
            writer.add(&choice(&open).before);
            first_variant += open.edits.len();
            around.push(open);
        }
        around.into_iter().rev().for_each(|open| close(&mut writer, open));
        writer.copy_to(outline.source.text.len());
        Self { source: Source { text: writer.text, ..outline.source.clone() }, places }
    }

    pub fn number(&self, edit: usize) -> u32 {
        self.places[edit].0
    }

    /// The edits that an error is about. If it is about a site itself, they are all of that site's.
    pub fn blamed(&self, error: &SourceError) -> Vec<usize> {
        let lines = || error.line.iter().chain(&error.other_lines);
        let in_copy = |line: &u32| self.places.iter().position(|(_, copy, _)| copy.contains(line));
        if let Some(edit) = lines().find_map(in_copy) {
            return vec![edit];
        }
        let sites = self.places.iter().map(|(.., site)| site);
        let around = sites.clone().filter(|site| lines().any(|line| site.contains(line)));
        let innermost = around.min_by_key(|site| site.end() - site.start());
        sites.positions(|site| Some(site) == innermost).collect()
    }
}
