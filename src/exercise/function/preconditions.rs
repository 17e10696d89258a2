//! A reference's preconditions say which inputs the task has. They are no part of its method, so their
//! calls and constants do not count, and they are not mutated.

use std::ops::Range;

use itertools::Itertools;

use super::setup::Setup;
use crate::scan::{Outline, Source, Tokens, part_of};

/// No `if` or loop of more tokens is taken for a precondition.
const LONGEST: usize = 200;
const ASSERTIONS: [&str; 6] =
    ["assert", "assert_eq", "assert_ne", "debug_assert", "debug_assert_eq", "debug_assert_ne"];

/// The tokens of the `throw` or the `panic!` that begins here, if one does.
pub fn throw_at(tokens: &Tokens, at: usize) -> Option<Range<usize>> {
    let last = match tokens.text(at) {
        "throw" if tokens.is_word(at + 1) => tokens.seek(at, &[";"])?,
        "panic" | "unreachable" if tokens.is(at + 1, "!") => tokens.partner(at + 2),
        _ => return None,
    };
    Some(at..last + 1)
}

impl Setup {
    fn grades_throws(&self) -> bool {
        self.functions.iter().any(|own| !own.throws.is_empty())
    }

    /// The reference with nothing in place of its preconditions.
    pub(super) fn bare(&self, reference: &Source) -> Source {
        let outline = Outline::of(reference);
        let spans = self
            .preconditions(&outline)
            .map(|found| outline.tokens.span(found.start, found.end - 1));
        let nothing = reference.language.dialect().nothing;
        reference.edited(
            spans
                .map(|span| (span.clone(), nothing.to_owned() + &reference.blanks(span)))
                .collect(),
        )
    }

    /// The references as they are run.
    pub(super) fn prepared(&self) -> &[Source] {
        self.prepared.get_or_init(|| {
            self.references.iter().map(|reference| self.prepare(reference)).collect()
        })
    }

    /// A copy that pauses the count of calls during a precondition, and marks each `panic!` that is an
    /// answer. Every line keeps its number.
    fn prepare(&self, reference: &Source) -> Source {
        let marked = self.with_panics_marked(reference);
        let outline @ Outline { tokens, .. } = &Outline::of(&marked);
        let may_call = |at: usize| {
            outline.defines(tokens.text(at))
                || tokens.is(at, "|")
                || tokens.matches(at, &["-", ">"])
        };
        let paused = self.preconditions(outline).filter(|found| found.clone().any(may_call));
        marked
            .language
            .with_pauses(&marked, &paused.map(|found| outline.span_of(found)).collect_vec())
    }

    fn with_panics_marked(&self, reference: &Source) -> Source {
        let tokens = Tokens::of(reference);
        let mark = reference.language.insertions().before_panic.filter(|_| self.grades_throws());
        let marks = (0..tokens.len()).filter(|&at| tokens.is(at, "panic")).filter_map(|at| {
            let (found, path) =
                (throw_at(&tokens, at)?, if tokens.ends_a_path(at) { 3 } else { 0 });
            let Range { start, end } = tokens.span(at.saturating_sub(path), found.end - 1);
            Some([(start..start, format!("{{{}", mark?)), (end..end, "}".to_owned())])
        });
        reference.edited(marks.flatten().collect())
    }

    /// The tokens of one function of a reference, and of its helpers, in order.
    pub(super) fn tokens_of(&self, function: usize, outline: &Outline<'_>) -> Vec<usize> {
        let root = self.interface.locate(function, outline);
        root.into_iter().flat_map(|root| part_of(outline, root, &[])).sorted().collect()
    }

    /// The tokens of each outermost one.
    pub(super) fn preconditions(
        &self,
        outline: &Outline<'_>,
    ) -> impl Iterator<Item = Range<usize>> {
        let mut end = 0;
        (0..outline.tokens.len()).filter_map(move |at| {
            let statement = outline.statement_at(at).filter(|_| at >= end)?;
            self.is_precondition(outline, statement.clone(), false).then(|| {
                end = statement.end;
                statement
            })
        })
    }

    /// An assertion, or an `if` that only throws what is not graded, or a loop that only does those.
    fn is_precondition(
        &self,
        outline: &Outline<'_>,
        statement: Range<usize>,
        is_guarded: bool,
    ) -> bool {
        let (tokens, first) = (&outline.tokens, outline.tokens.text(statement.start));
        if !matches!(first, "if" | "for") {
            let is_refusal =
                is_guarded && !self.grades_throws() && throw_at(tokens, statement.start).is_some();
            return is_refusal || ASSERTIONS.contains(&first);
        }
        let begins_body = |&at: &usize| tokens.is(at, "{") || outline.begins_bare_body(at);
        let body = match tokens
            .siblings(statement.start + 1)
            .take_while(|&at| at < statement.end)
            .find(begins_body)
        {
            Some(open) if tokens.is(open, "{") && tokens.partner(open) + 1 == statement.end => {
                tokens.inside(open)
            }
            Some(start) => start..statement.end,
            None => return false,
        };
        statement.len() <= LONGEST
            && outline.end_of_statement(body.start) >= body.end
            && self.is_precondition(outline, body, is_guarded || first == "if")
    }
}
