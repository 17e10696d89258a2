//! Records the line of each call, by turning `f(x)` into `(calling(…), f(x)).1`. Unlike a block, a
//! tuple does not shorten the life of a temporary.

use std::collections::HashMap;

use super::edits::Edits;
use super::{CALLS, bodies};
use crate::scan::{Outline, Tokens};

/// A longer chain of methods or fields is not followed to its start.
const LONGEST_CHAIN: usize = 16;

/// `numbers` has the name of each function whose calls are recorded.
pub fn record(
    outline: &Outline<'_>,
    numbers: &HashMap<&str, usize>,
    is_verbatim: &[bool],
    edits: &mut Edits<'_>,
) {
    let tokens = &outline.tokens;
    for at in (0..tokens.len()).filter(|&at| tokens.is(at + 1, "(") && tokens.before(at, 1) != "fn")
    {
        let (Some(number), Some(owner)) =
            (numbers.get(tokens.text(at).trim_start_matches("r#")), outline.owner(at))
        else {
            continue;
        };
        let calling = if tokens.before(owner.at, 2) == "macro_rules" {
            // In a macro's own rules, this is the line that uses the macro.
            format!("{CALLS}::calling(::core::line!(),{number})")
        } else if bodies::runs(tokens, owner) && !is_verbatim[at] {
            format!("if _gretel_is_on {{{CALLS}::calling({},{number})}}", edits.line(at))
        } else {
            continue;
        };
        if let Some(start) = start_of_call(tokens, at) {
            let call = start..tokens.inside(at + 1).end + 1;
            edits.wrap(call, format!("({calling},"), ").1");
        }
    }
}

/// Where the path or the receiver before a function's name begins, if that is plain to see.
fn start_of_call(tokens: &Tokens, name: usize) -> Option<usize> {
    let ends_value = |at: usize| {
        matches!(tokens.text(at), ")" | "]" | "?")
            || tokens.is_word(at) && !is_keyword(tokens.text(at))
    };
    let mut at = name;
    for _ in 0..LONGEST_CHAIN {
        // `at` is the last token of a link of the chain.
        if !ends_value(at) {
            return None;
        }
        let first = tokens.partner(at).min(at);
        let before = first.checked_sub(1)?;
        at = match tokens.text(before) {
            _ if !tokens.is_word(first) && ends_value(before) => before,
            "!" if !tokens.is_word(first) && ends_value(before.checked_sub(1)?) => return None,
            ">" if !tokens.is_word(first) => return None,
            _ if tokens.is_member(first) => before.checked_sub(1)?,
            _ if tokens.ends_a_path(first) => before.checked_sub(2)?,
            "$" => return (tokens.before(before, 1) != ".").then_some(before),
            _ => return Some(first),
        };
    }
    None
}

/// The keywords that an expression may follow.
pub fn is_keyword(word: &str) -> bool {
    matches!(word, "if" | "else" | "match" | "while" | "in" | "return" | "break" | "mut" | "move")
}
