//! Where Java's statements end.

use crate::scan::Tokens;

/// Whether the body of an `if`, an `else` or a loop begins at `at`.
pub fn follows_header(tokens: &Tokens, at: usize) -> bool {
    match tokens.before(at, 1) {
        "else" | "do" => true,
        ")" => matches!(tokens.before(tokens.partner(at - 1), 1), "if" | "for" | "while"),
        _ => false,
    }
}

/// A label, or a `case` up to its colon or arrow, counts as a statement too.
pub fn end_of_statement(tokens: &Tokens, start: usize) -> usize {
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
