//! The edits of named constants.
//!
//! A constant gets its value before any variant is chosen. So a variant has the edited value in place of the
//! name, at one site. The whole test has the edit in the declaration.

use std::ops::Range;

use itertools::Itertools;

use super::{Edit, Editor};

impl Editor<'_> {
    pub(super) fn named_constants(&mut self, site: &Range<usize>) {
        let (outline, tokens) = (self.outline, &self.outline.tokens);
        for name in site.clone().map(|at| tokens.text(at)).unique() {
            let Some(value) = self.terms.constant(name) else { continue };
            let uses = site.clone().filter(|&at| tokens.is(at, name));
            let uses = uses.map(|at| self.with_path(at)).collect_vec();
            for literal in self.literals_in(&value) {
                let (whole, span) =
                    (outline.span_of(value.clone()), outline.span_of(literal.clone()));
                let [before, after] = [whole.start..span.start, span.end..whole.end]
                    .map(|part| &outline.source.text[part]);
                for (odds, new) in
                    self.other_literals(&literal, &self.terms.type_of(literal.clone()))
                {
                    let edited = format!("({before}{new}{after})");
                    let changes = uses.iter().map(|each| (each.clone(), edited.as_str()));
                    let edit = self.edit(odds, &changes.collect_vec());
                    let in_source = (span.clone(), new);
                    self.edits.extend(edit.map(|edit| Edit { in_source, changes: 1, ..edit }));
                }
            }
        }
    }

    /// A name, with any `Self::` or `Solver.` that stands before it.
    fn with_path(&self, name: usize) -> Range<usize> {
        let before = |back| self.outline.tokens.before(name, back);
        let path = match (before(2), before(1)) {
            (":", ":") => 3,
            (first, ".") if first != "." => 2,
            _ => 0,
        };
        name.saturating_sub(path)..name + 1
    }

    fn literals_in(&self, value: &Range<usize>) -> Vec<Range<usize>> {
        let literals = value.clone().filter(|&at| self.is_literal(&(at..at + 1)));
        let signed = |at| at - usize::from(self.outline.tokens.before(at, 1) == "-")..at + 1;
        literals.map(signed).collect()
    }
}
