//! Makes a Rust source record its calls, by adding text on the lines where they stand.
//!
//! It goes by tokens alone, so it may misread unusual code. The result then does not compile, and
//! the source is compiled as it stands instead. Nothing is moved into a closure, and no function
//! gets `#[track_caller]`, so borrows and the lines of panics stay as they were.

mod bodies;
mod edits;
mod gaps;
mod returns;
mod sites;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::ops::Range;

use bodies::Body;
use edits::Edits;

use crate::contract::Contract;
use crate::scan::{Outline, Tokens};

/// Where the added text finds its functions.
const CALLS: &str = " ::gretel::harness::calls";

/// `None` if the record could have gaps in unknown places, which is worse than no record.
///
/// If the contract takes values, lists are recorded too, and an argument of any other type shows as `_`.
pub fn instrument(outline: &Outline<'_>, contract: &Contract) -> Option<String> {
    let tokens = &outline.tokens;
    let mut is_verbatim = vec![false; tokens.len()];
    let mut next = 0;
    for at in 0..tokens.len() {
        if at >= next && opens_verbatim(tokens, at) {
            next = tokens.inside(at).end;
            is_verbatim[tokens.inside(at)].fill(true);
        }
    }

    let before_gaps = gaps::find(outline, &is_verbatim, contract)?;
    let bodies = bodies::find(outline, &is_verbatim, contract.takes_values);
    let mut numbers: HashMap<&str, usize> = HashMap::new();
    let mut edits = Edits::new(outline);
    let exits = returns::find(outline, &bodies, &is_verbatim);
    for (body, exits) in bodies.iter().zip(&exits) {
        let fresh = numbers.len();
        record_entry(
            body,
            *numbers.entry(body.name).or_insert(fresh),
            exits.has_others,
            &mut edits,
        );
        if before_gaps.contains(&body.at) {
            edits.after(body.tokens.start - 1, format!("{CALLS}::cut();"));
        }
    }
    bodies.iter().zip(&exits).for_each(|(body, exits)| returns::record(body, exits, &mut edits));
    sites::record(outline, &numbers, &is_verbatim, &mut edits);
    Some(edits.apply())
}

/// Whether it opens an attribute, or a macro's rules or arguments. A macro may match on its tokens
/// or print them, so they are left alone.
fn opens_verbatim(tokens: &Tokens, at: usize) -> bool {
    let is_after_macro = |name: usize| {
        tokens.is_word(name) && tokens.is(name + 1, "!") && !sites::is_keyword(tokens.text(name))
    };
    matches!(tokens.text(at), "(" | "[" | "{")
        && (is_after_macro(at.wrapping_sub(2))
            || tokens.before(at, 3) == "macro_rules"
            || tokens.before(at, 1) == "#"
            || tokens.matches(at.wrapping_sub(2), &["#", "!"]))
}

/// A guard makes the function slower to compile and to run, so it is added only where it is needed.
fn record_entry(body: &Body<'_>, number: usize, has_guard: bool, edits: &mut Edits<'_>) {
    let Body { name, at, arguments, tokens, .. } = body;
    let arguments: String = arguments
        .iter()
        .map(|name| name.map_or(format!("&{CALLS}::Omitted,"), |name| format!("&{name},")))
        .collect();
    let line = edits.line(*at);
    let guard = if has_guard { format!("let _gretel ={CALLS}::Guard;") } else { String::new() };
    let entry = format!(
        "let _gretel_is_on ={CALLS}::enter({line},{number},{name:?},&[{arguments}]);{guard}"
    );
    if body.has_braces {
        edits.after(tokens.start - 1, entry);
    } else {
        edits.wrap(tokens.clone(), format!("{{{entry}"), "}");
    }
}

/// The tokens from `start` up to the next `,` or `;` of its group.
fn expression_from(tokens: &Tokens, start: usize) -> Range<usize> {
    let end = tokens.all_siblings(start).find(|&at| matches!(tokens.text(at), "," | ";"));
    start..end.unwrap_or(tokens.end_of_group(start)).max(start)
}
