//! Splits function bodies into nested statements, going by brackets and punctuation alone.

use std::ops::Range;

use super::{Outline, Tokens};

pub struct Statement {
    pub function: usize,
    pub parent: Option<usize>,
    /// Its tokens, without those of the statements within it.
    pub own: Vec<usize>,
    pub value: Destination,
    /// The statement that holds the closure or lambda that this one is in.
    pub closure: Option<usize>,
}

/// Where a statement's value goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Destination {
    Dropped,
    Printed,
    /// Its parent uses it. With no parent, it is the function's result.
    Used,
    /// It ends a branch of an `if` or `match`, so it goes where its parent's value goes.
    PassedUp,
}

/// What a language needs to see of a statement, to say whether it gives a value.
pub struct Shape<'a> {
    pub start: usize,
    /// Its first word, after any attributes and label.
    pub head: &'a str,
    pub last: &'a str,
    pub own: &'a [usize],
    pub ends_its_block: bool,
}

/// Tokens that hold a run of statements.
struct Block {
    tokens: Range<usize>,
    function: usize,
    parent: Option<usize>,
    closure: Option<usize>,
    /// Where the value of its last statement goes.
    value: Destination,
}

/// The statements of these functions. Each comes after its parent.
pub fn statements(outline: &Outline<'_>, functions: impl Iterator<Item = usize>) -> Vec<Statement> {
    let body = |function: usize| Block {
        tokens: outline.functions[function].body.clone(),
        function,
        parent: None,
        closure: None,
        value: Destination::Used,
    };
    // A list of what is left to do, since recursion could overflow on deeply nested source.
    let mut pending: Vec<Block> = functions.map(body).collect();
    let mut found: Vec<Statement> = Vec::new();
    while let Some(block) = pending.pop() {
        let mut start = block.tokens.start;
        while start < block.tokens.end {
            let end = match block.value {
                Destination::Printed => block.tokens.end,
                _ => outline.syntax().end_of_statement(&outline.tokens, start),
            };
            let range = start..end.clamp(start + 1, block.tokens.end);
            start = range.end;
            found.push(take_apart(outline, &block, range, found.len(), &mut pending));
        }
    }
    found
}

/// Makes the statement that will have this `index`, and adds the blocks within it to `pending`.
fn take_apart(
    outline: &Outline<'_>,
    block: &Block,
    range: Range<usize>,
    index: usize,
    pending: &mut Vec<Block>,
) -> Statement {
    let (tokens, syntax) = (&outline.tokens, outline.syntax());
    let head = tokens.text(after_labels(tokens, range.start));
    let mut own = Vec::new();
    let mut at = range.start;
    while at < range.end {
        let mut add = |tokens: Range<usize>, value: Destination, closure: Option<usize>| {
            pending.push(Block {
                tokens,
                function: block.function,
                parent: Some(index),
                closure,
                value,
            });
        };
        let is_outermost = tokens.opener(at) == tokens.opener(range.start);
        if outline.owner_index(at) != Some(block.function) {
            // It belongs to a nested function, which has statements of its own.
        } else if tokens.is(at, "{") {
            let value = match head {
                "for" | "while" | "loop" | "do" if is_outermost => Destination::Dropped,
                "if" | "match" | "switch" | "{" if is_outermost => Destination::PassedUp,
                _ => Destination::Used,
            };
            let is_closure =
                tokens.before(at, 1) == "|" || at > range.start && follows_arrow(tokens, at);
            add(tokens.inside(at), value, if is_closure { Some(index) } else { block.closure });
            at = tokens.partner(at).max(at);
        } else if tokens.is(at, "(") && syntax.holds_printed_arguments(tokens, at) {
            tokens
                .arguments(at)
                .into_iter()
                .for_each(|part| add(part, Destination::Printed, block.closure));
            at = tokens.partner(at).max(at);
        } else if at > range.start && is_outermost && syntax.begins_bare_body(tokens, at) {
            let end = syntax.end_of_statement(tokens, at).clamp(at + 1, range.end);
            add(at..end, Destination::Dropped, block.closure);
            at = end - 1;
        } else {
            own.push(at);
        }
        at += 1;
    }
    let shape = Shape {
        start: range.start,
        head,
        last: tokens.text(range.end - 1),
        own: &own,
        ends_its_block: range.end == block.tokens.end,
    };
    let value = if syntax.gives_value(tokens, &shape) || block.value == Destination::Printed {
        block.value
    } else {
        Destination::Dropped
    };
    Statement { function: block.function, parent: block.parent, own, value, closure: block.closure }
}

pub fn follows_arrow(tokens: &Tokens, at: usize) -> bool {
    tokens.matches(at.wrapping_sub(2), &["-", ">"])
}

/// The index after any attributes and loop label that begin at `at`.
pub fn after_labels(tokens: &Tokens, mut at: usize) -> usize {
    while tokens.matches(at, &["#", "["]) {
        at = tokens.inside(at + 1).end + 1;
    }
    if tokens.matches(at, &["", ":"]) { at + 2 } else { at }
}
