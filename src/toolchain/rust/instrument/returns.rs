//! Records what each function returns, and from which line.

use std::ops::Range;

use super::bodies::{Body, ResultType};
use super::edits::Edits;
use super::{CALLS, expression_from};
use crate::scan::Outline;

/// A block that ends in one of these has no value to record there.
const NO_VALUE: [&str; 11] =
    ["loop", "while", "for", "fn", "pub", "const", "struct", "enum", "impl", "#", ""];

/// The ways out of one function.
#[derive(Default)]
pub struct Exits {
    /// For each, the token that gives its line, and the tokens of its value, which may be none.
    known: Vec<(usize, Range<usize>)>,
    /// It may also be left in a way that is not recorded, as by `?` or from within a macro.
    pub has_others: bool,
}

/// The exits of each of the bodies.
pub fn find(outline: &Outline<'_>, bodies: &[Body<'_>], is_verbatim: &[bool]) -> Vec<Exits> {
    let tokens = &outline.tokens;
    let catches_panics = tokens.contains(&["catch_unwind"]) || tokens.contains(&["thread"]);
    let has_own_macros = tokens.contains(&["macro_rules"]);
    let mut all = Vec::from_iter(bodies.iter().map(|body| {
        let mut exits = Exits { has_others: catches_panics || has_own_macros, ..Exits::default() };
        match body.result {
            ResultType::Nothing => {}
            ResultType::Unknown => exits.has_others = true,
            _ => exits.add_last_values(outline, body.tokens.clone()),
        }
        exits
    }));
    let (mut open, mut next) = (Vec::<usize>::new(), 0);
    for (at, &is_verbatim) in is_verbatim.iter().enumerate() {
        while open.pop_if(|&mut body| bodies[body].tokens.end <= at).is_some() {}
        if bodies.get(next).is_some_and(|body| body.at == at) {
            open.push(next);
            next += 1;
        }
        match (open.last(), tokens.text(at)) {
            (Some(&body), "return") if !is_verbatim => {
                all[body].known.push((at, expression_from(tokens, at + 1)))
            }
            (Some(&body), "return" | "?") => all[body].has_others = true,
            _ => {}
        }
    }
    all
}

pub fn record(body: &Body<'_>, exits: &Exits, edits: &mut Edits<'_>) {
    let function = match body.result {
        ResultType::Nothing | ResultType::Simple => "returning",
        ResultType::Bool => "returning_bool",
        ResultType::Pair => "returning_pair",
        ResultType::Other => "returning_other",
        ResultType::Unknown => return,
    };
    let opening = |line: usize| format!("{CALLS}::{function}({line},{},", exits.has_others);
    for (at, value) in &exits.known {
        let opening = opening(edits.line(*at));
        if value.is_empty() {
            edits.after(*at, opening + "())");
        } else {
            edits.wrap(value.clone(), opening, ")");
        }
    }
    if body.result == ResultType::Nothing {
        let close = body.tokens.end;
        edits.wrap(close..close + 1, format!(";{}())", opening(edits.line(close))), "");
    }
}

impl Exits {
    /// Adds the expressions that can give a block its value: its last, or the last in each branch.
    fn add_last_values(&mut self, outline: &Outline<'_>, block: Range<usize>) {
        let tokens = &outline.tokens;
        // A list of what is left to do, since recursion could overflow on deeply nested source.
        let mut pending = Vec::from_iter(self.last_expression(outline, block));
        while let Some(value) = pending.pop() {
            let parts = tokens.all_siblings(value.start).take_while(|&at| at < value.end);
            let braces = parts.filter(|&at| tokens.is(at, "{"));
            let ends_in_block = tokens.is(value.end - 1, "}");
            // A macro may expand to statements.
            let is_macro = tokens.is_word(value.start) && tokens.is(value.start + 1, "!");
            match tokens.text(value.start) {
                "if" | "{" if ends_in_block => {
                    let is_branch = |&open: &usize| {
                        tokens.partner(open) + 1 == value.end
                            || tokens.is(tokens.partner(open) + 1, "else")
                    };
                    for open in braces.filter(is_branch) {
                        pending.extend(self.last_expression(outline, tokens.inside(open)));
                    }
                }
                "match" if ends_in_block => {
                    pending.extend(arms(outline, tokens.inside(tokens.partner(value.end - 1))))
                }
                "return" => {}
                // A literal is an empty token, and so is a label, which a colon follows.
                "" if !tokens.is(value.start + 1, ":") => self.known.push((value.start, value)),
                head if is_macro || NO_VALUE.contains(&head) => self.has_others = true,
                _ => self.known.push((value.start, value)),
            }
        }
    }

    fn last_expression(
        &mut self,
        outline: &Outline<'_>,
        block: Range<usize>,
    ) -> Option<Range<usize>> {
        let mut start = block.start;
        while start < block.end {
            let end = outline.end_of_statement(start).clamp(start + 1, block.end);
            match outline.tokens.text(end - 1) {
                // It is within a closure's parameters or a list of types, so the statement was misread.
                "," => {
                    self.has_others = true;
                    return None;
                }
                last if end == block.end => return (last != ";").then_some(start..end),
                _ => start = end,
            }
        }
        None
    }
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
