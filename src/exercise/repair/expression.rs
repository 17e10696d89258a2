//! Takes an expression apart, going by its brackets and operators alone.

use std::ops::Range;

use crate::scan::{Operator, Outline};

/// Words and signs that stand between the expressions of a larger one.
const SEPARATORS: [&str; 11] =
    [",", ";", "?", ":", "if", "else", "return", "match", "let", "yield", "move"];

pub enum Parts {
    /// Expressions that no operator joins, such as the three of `a ? b : c`.
    Separate(Vec<Range<usize>>),
    /// Operands, with the loosest operators between them.
    Chain(Vec<Range<usize>>, Vec<Operator>),
    Operand,
}

pub fn parts(outline: &Outline<'_>, whole: Range<usize>) -> Parts {
    let tokens = &outline.tokens;
    let (mut cuts, mut operators, mut at) = (Vec::new(), Vec::<Operator>::new(), whole.start);
    while at < whole.end {
        let is_path = tokens.matches(at, &[":", ":"]);
        let mut next = tokens.partner(at).max(at) + 1 + usize::from(is_path);
        let follows_value = at > whole.start
            && (tokens.follows_value(at) || tokens.matches(at.wrapping_sub(2), &["+", "+"]));
        match Operator::at(outline, at) {
            _ if tokens.opens_generics(at) => next = end_of_generics(outline, at),
            // The parameters of a closure.
            Some(bar) if bar.text == "|" && !follows_value => {
                next = tokens.seek(at + 1, &["|"]).unwrap_or(at) + 1;
                cuts.push(at..next);
            }
            Some(operator) => {
                next = operator.end;
                match operator.precedence {
                    0 => cuts.push(at..next),
                    Operator::UNARY => {}
                    // A range may have no start.
                    2 => operators.push(operator),
                    _ => operators.extend(follows_value.then_some(operator)),
                }
            }
            None if tokens.is(at, "{") && tokens.before(at, 1) != "]" => {
                cuts.extend([at..at + 1, next - 1..next]);
            }
            None if SEPARATORS.contains(&tokens.text(at)) && !is_path => cuts.push(at..next),
            None => {}
        }
        at = next;
    }
    let assigns = operators.first().is_some_and(|first| {
        first.precedence == 1 && cuts.first().is_none_or(|cut| cut.start > first.at)
    });
    if !cuts.is_empty() && !assigns {
        let pieces = between(whole, cuts.into_iter());
        return Parts::Separate(pieces.into_iter().filter(|piece| !piece.is_empty()).collect());
    }
    let Some(loosest) = operators.iter().map(|operator| operator.precedence).min() else {
        return Parts::Operand;
    };
    operators.retain(|operator| operator.precedence == loosest);
    Parts::Chain(between(whole, operators.iter().map(|each| each.at..each.end)), operators)
}

fn between(whole: Range<usize>, cuts: impl Iterator<Item = Range<usize>>) -> Vec<Range<usize>> {
    let mut start = whole.start;
    let cuts = cuts.chain(std::iter::once(whole.end..whole.end));
    cuts.map(|cut| std::mem::replace(&mut start, cut.end).min(cut.start)..cut.start).collect()
}

fn end_of_generics(outline: &Outline<'_>, open: usize) -> usize {
    let (tokens, mut depth) = (&outline.tokens, 0);
    let closes = |&at: &usize| {
        depth += i32::from(tokens.is(at, "<")) - i32::from(tokens.is(at, ">"));
        depth == 0
    };
    tokens.siblings(open).find(closes).unwrap_or(open) + 1
}
