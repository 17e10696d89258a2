//! Splits function bodies into nested statements, going by brackets and punctuation alone.

use std::ops::Range;

use super::{Language, Outline, Tokens};

/// Calls whose arguments can end up only in a print, or in the message of a crash.
const RUST_PRINTS: [&str; 9] = [
    "print",
    "println",
    "eprint",
    "eprintln",
    "panic",
    "unreachable",
    "assert",
    "assert_eq",
    "debug_assert",
];
const JAVA_PRINTS: [&str; 3] = ["print", "println", "printf"];
/// Rust statements that end at a closing brace, with no semicolon.
const ENDS_AT_A_BRACE: [&str; 11] =
    ["if", "match", "for", "while", "loop", "{", "fn", "impl", "struct", "enum", "macro_rules"];

pub struct Statement {
    pub function: usize,
    pub parent: Option<usize>,
    /// Its tokens, less those of the statements within it.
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
            let end = match (block.value, outline.source.language) {
                (Destination::Printed, _) => block.tokens.end,
                (_, Language::Rust) => end_of_rust_statement(&outline.tokens, start),
                (_, Language::Java) => end_of_java_statement(&outline.tokens, start),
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
    let (tokens, is_java) = (&outline.tokens, outline.source.language == Language::Java);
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
        } else if tokens.is(at, "(") && is_print(outline, at) {
            tokens
                .arguments(at)
                .into_iter()
                .for_each(|part| add(part, Destination::Printed, block.closure));
            at = tokens.partner(at).max(at);
        } else if is_java && at > range.start && is_outermost && follows_java_header(tokens, at) {
            let end = end_of_java_statement(tokens, at).clamp(at + 1, range.end);
            add(at..end, Destination::Dropped, block.closure);
            at = end - 1;
        } else {
            own.push(at);
        }
        at += 1;
    }
    let last = tokens.text(range.end - 1);
    let gives_value = match outline.source.language {
        Language::Rust => {
            let is_arm = own.iter().any(|&at| tokens.matches(at, &["=", ">"]));
            last != ";"
                && !matches!(head, "for" | "while")
                && (range.end == block.tokens.end || last == "," || is_arm)
        }
        Language::Java => {
            head == "yield" || follows_arrow(tokens, range.start) || !matches!(last, ";" | "}")
        }
    };
    let value = if gives_value || block.value == Destination::Printed {
        block.value
    } else {
        Destination::Dropped
    };
    Statement { function: block.function, parent: block.parent, own, value, closure: block.closure }
}

/// Whether the bracket at `open` holds the arguments of the library's `println` or its kin.
fn is_print(outline: &Outline<'_>, open: usize) -> bool {
    let [third, second, first] = [3, 2, 1].map(|back| outline.tokens.before(open, back));
    match outline.source.language {
        Language::Rust => {
            first == "!" && RUST_PRINTS.contains(&second) || (second, first) == (".", "expect")
        }
        Language::Java => {
            JAVA_PRINTS.contains(&first) && matches!(third, "out" | "err" | "StdOut")
                || (third, second) == ("throw", "new")
        }
    }
}

fn follows_arrow(tokens: &Tokens, at: usize) -> bool {
    tokens.matches(at.wrapping_sub(2), &["-", ">"])
}

/// Steps over Rust's attributes and loop labels.
fn after_labels(tokens: &Tokens, mut at: usize) -> usize {
    while tokens.matches(at, &["#", "["]) {
        at = tokens.inside(at + 1).end + 1;
    }
    if tokens.matches(at, &["", ":"]) { at + 2 } else { at }
}

/// A match arm, and a field of a struct literal, count as statements too.
fn end_of_rust_statement(tokens: &Tokens, start: usize) -> usize {
    let head = tokens.text(after_labels(tokens, start));
    let is_last = |&at: &usize| match tokens.text(at) {
        ";" => true,
        "," => !matches!(head, "let" | "fn" | "impl" | "const" | "static"),
        "{" => {
            (ENDS_AT_A_BRACE.contains(&head) || tokens.matches(at.wrapping_sub(2), &["=", ">"]))
                && !matches!(tokens.text(tokens.partner(at) + 1), "else" | "in" | "=" | "." | ";")
        }
        _ => false,
    };
    tokens.all_siblings(start).find(is_last).map_or(usize::MAX, |last| tokens.partner(last) + 1)
}

/// Whether the body of an `if`, an `else` or a loop begins at `at`.
fn follows_java_header(tokens: &Tokens, at: usize) -> bool {
    match tokens.before(at, 1) {
        "else" | "do" => true,
        ")" => matches!(tokens.before(tokens.partner(at - 1), 1), "if" | "for" | "while"),
        _ => false,
    }
}

/// A label, or a `case` up to its colon or arrow, counts as a statement too.
fn end_of_java_statement(tokens: &Tokens, start: usize) -> usize {
    let after = |last: Option<usize>| last.map_or(tokens.len(), |last| tokens.partner(last) + 1);
    if matches!(tokens.text(start), "case" | "default") || tokens.is(start + 1, ":") {
        return after(tokens.seek(start, &[":", ">"]));
    }
    // The keywords whose statements an `else` or a `while` may yet go on with.
    let mut unfinished: Vec<&str> = Vec::new();
    let mut at = start;
    while at < tokens.len() {
        let word = tokens.text(at);
        unfinished.extend(matches!(word, "if" | "do").then_some(word));
        match word {
            "if" | "for" | "while" | "switch" | "synchronized" | "try" | "catch" | "finally"
            | "do" => {
                at = if tokens.is(at + 1, "(") { tokens.inside(at + 1).end + 1 } else { at + 1 };
                continue;
            }
            "{" => at = tokens.inside(at).end + 1,
            _ => at = after(tokens.all_siblings(at).find(|&at| tokens.is(at, ";"))),
        }
        if matches!(tokens.text(at), "catch" | "finally") {
            continue;
        }
        let goes_on =
            |open: &&str| matches!((*open, tokens.text(at)), ("if", "else") | ("do", "while"));
        let Some(continued) = unfinished.iter().rposition(goes_on) else { break };
        unfinished.truncate(continued);
        at += usize::from(tokens.is(at, "else"));
    }
    at
}
