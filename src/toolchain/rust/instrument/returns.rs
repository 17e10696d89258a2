//! Records what each function returns, and from which line.

use std::ops::Range;

use super::bodies::{Body, ResultType};
use super::edits::Edits;
use super::{CALLS, expression_from};
use crate::scan::Outline;

/// A block that ends in one of these has no value to record there.
const NO_VALUE: [&str; 12] =
    ["return", "loop", "while", "for", "fn", "pub", "const", "struct", "enum", "impl", "#", ""];

pub fn record(
    outline: &Outline<'_>,
    bodies: &[Body<'_>],
    is_verbatim: &[bool],
    edits: &mut Edits<'_>,
) {
    let tokens = &outline.tokens;
    let mut starting = bodies.iter().peekable();
    let mut open: Vec<&Body<'_>> = Vec::new();
    for at in 0..tokens.len() {
        while open.pop_if(|body| body.tokens.end <= at).is_some() {}
        open.extend(starting.next_if(|body| body.at == at));
        if let Some(body) = open.last().filter(|_| tokens.is(at, "return") && !is_verbatim[at]) {
            let value = expression_from(tokens, at + 1);
            if !value.is_empty() {
                record_value(value, edits.line(at), body.result, edits);
            } else if body.result == ResultType::Nothing {
                edits.after(at, format!("{CALLS}::returning({},())", edits.line(at)));
            }
        }
    }
    for Body { tokens: body, result, .. } in bodies {
        if *result == ResultType::Nothing {
            let (close, line) = (body.end, edits.line(body.end));
            edits.wrap(close..close + 1, format!(";{CALLS}::returning({line},())"), "");
        } else if *result != ResultType::Unknown {
            for value in last_values(outline, body.clone()) {
                record_value(value.clone(), edits.line(value.start), *result, edits);
            }
        }
    }
}

fn record_value(value: Range<usize>, line: usize, result: ResultType, edits: &mut Edits<'_>) {
    let function = match result {
        ResultType::Nothing | ResultType::Simple => "returning",
        ResultType::Other => "returning_other",
        ResultType::Unknown => return,
    };
    edits.wrap(value, format!("{CALLS}::{function}({line},"), ")");
}

/// The expressions that can give a block its value: its last, or the last in each of its branches.
fn last_values(outline: &Outline<'_>, block: Range<usize>) -> Vec<Range<usize>> {
    let tokens = &outline.tokens;
    // A list of what is left to do, since recursion could overflow on deeply nested source.
    let mut pending = Vec::from_iter(last_expression(outline, block));
    let mut values = Vec::new();
    while let Some(value) = pending.pop() {
        let parts = tokens.all_siblings(value.start).take_while(|&at| at < value.end);
        let braces = parts.filter(|&at| tokens.is(at, "{"));
        let ends_in_block = tokens.is(value.end - 1, "}");
        match tokens.text(value.start) {
            "if" | "{" if ends_in_block => {
                let is_branch = |&open: &usize| {
                    tokens.partner(open) + 1 == value.end
                        || tokens.is(tokens.partner(open) + 1, "else")
                };
                let branches = braces.filter(is_branch).map(|open| tokens.inside(open));
                pending.extend(branches.filter_map(|branch| last_expression(outline, branch)));
            }
            "match" if ends_in_block => {
                pending.extend(arms(outline, tokens.inside(tokens.partner(value.end - 1))));
            }
            // A literal is an empty token, and so is a label, which a colon follows.
            "" if !tokens.is(value.start + 1, ":") => values.push(value),
            head if NO_VALUE.contains(&head) => {}
            // A macro may expand to statements.
            _ if tokens.is(value.start + 1, "!") && tokens.is_word(value.start) => {}
            _ => values.push(value),
        }
    }
    values
}

fn last_expression(outline: &Outline<'_>, block: Range<usize>) -> Option<Range<usize>> {
    let mut start = block.start;
    while start < block.end {
        let end = outline.end_of_statement(start).clamp(start + 1, block.end);
        match outline.tokens.text(end - 1) {
            // It is within a closure's parameters or a list of types, so the statement was misread.
            "," => return None,
            last if end == block.end => return (last != ";").then_some(start..end),
            _ => start = end,
        }
    }
    None
}

/// The expression of each arm of a `match`.
fn arms(outline: &Outline<'_>, block: Range<usize>) -> Vec<Range<usize>> {
    let tokens = &outline.tokens;
    let arrows = tokens.all_siblings(block.start).filter(|&at| tokens.matches(at, &["=", ">"]));
    let arms = arrows.map(|arrow| {
        let end = outline.end_of_statement(arrow + 2).min(block.end);
        arrow + 2..if tokens.is(end - 1, ",") { end - 1 } else { end }
    });
    arms.filter(|arm| !arm.is_empty()).collect()
}
