//! Puts many mutants into one source, since compiling takes far longer than running.
//!
//! A function's body becomes a chain of copies, each with one edit: `if variant == 1 { … } else { … }`.

use std::ops::Range;

use itertools::Itertools;

use super::edits::Edit;
use crate::lang::Variation;
use crate::scan::{Outline, Source};

/// A Java method must stay well below 64 KB of code.
const MOST_BYTES: usize = 30_000;

/// The text within the braces of the outermost function around the edit. `None` if that cannot ask
/// which mutant is to run.
fn body_around(outline: &Outline<'_>, edit: &Edit) -> Option<Range<usize>> {
    let (tokens, around) =
        (&outline.tokens, outline.functions.iter().filter(|each| each.body.contains(&edit.at)));
    let function = around.min_by_key(|each| each.body.start)?;
    let is_plain = function.parameters.is_some() && tokens.before(function.at, 2) != "const";
    is_plain.then(|| tokens.span(function.body.start, function.body.end - 1))
}

/// The edits in sets, each of which [`combine`] takes.
pub fn split(outline: &Outline<'_>, edits: Vec<Edit>) -> Vec<Vec<Edit>> {
    if let Variation::Listed(_) = outline.source.language.variation() {
        return vec![edits];
    }
    let (mut sets, mut alone, mut room) = (Vec::<Vec<Edit>>::new(), Vec::new(), 0);
    for edit in edits {
        match (body_around(outline, &edit).map(|body| body.len()), sets.last_mut()) {
            (None, _) => alone.push(vec![edit]),
            (Some(bytes), Some(set)) if bytes <= room => {
                room -= bytes;
                set.push(edit);
            }
            (Some(bytes), _) => {
                room = MOST_BYTES.saturating_sub(bytes);
                sets.push(vec![edit]);
            }
        }
    }
    sets.into_iter().chain(alone).collect()
}

/// One source with all the mutants, numbered from 1, and the lines that each has in it.
pub fn combine(outline: &Outline<'_>, edits: &[&Edit]) -> (Source, Vec<Range<u32>>) {
    let (source, mut lines) = (outline.source, vec![0..0; edits.len()]);
    let if_variant = match source.language.variation() {
        Variation::Chosen { if_variant, .. } => if_variant,
        Variation::Listed(with_list) => {
            let listed = edits.iter().map(|edit| (edit.span.clone(), edit.replacement.clone()));
            let first = source.line_at(source.text.len()) + 1;
            let lines = (first..).take(edits.len()).map(|line| line..line + 1);
            return (with_list(source, &listed.collect_vec()), lines.collect());
        }
    };
    if let [only] = edits {
        return (only.apply(source), lines);
    }
    let bodies =
        edits.iter().enumerate().filter_map(|(at, edit)| Some((body_around(outline, edit)?, at)));
    let bodies = bodies.into_group_map().into_iter().sorted_by_key(|(body, _)| body.start);
    let (mut combined, mut copied) = (Source { text: String::new(), ..source.clone() }, 0);
    let next_line = |combined: &Source| combined.line_at(combined.text.len());
    for (body, own) in bodies {
        combined.text += &source.text[copied..body.start];
        for at in own {
            let condition = if_variant.replace("{}", &(at + 1).to_string());
            combined.text += &format!("{condition}\n");
            let (first, Edit { span, replacement, .. }) = (next_line(&combined), edits[at]);
            let (before, after) =
                (&source.text[body.start..span.start], &source.text[span.end..body.end]);
            combined.text += &format!("{{{before}{replacement}{after}}}\n");
            lines[at] = first..next_line(&combined);
            combined.text += "else ";
        }
        combined.text += &format!("{{{}}}", &source.text[body.clone()]);
        copied = body.end;
    }
    combined.text += &source.text[copied..];
    (combined, lines)
}
