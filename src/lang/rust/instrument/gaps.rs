//! Finds where a record would miss calls that matter.
//!
//! No text is added to a `const fn`, or to what a macro holds. That does no harm to a helper that
//! only returns. But a recursion among such functions would go unseen, and the record would then
//! seem to prove that there is none.

use std::collections::HashSet;

use crate::contract::Contract;
use crate::scan::{Calls, Function, Outline, Tokens, Variables, recursive_among};

/// The keywords that an expression such as `!(…)` may follow.
const KEYWORDS: [&str; 9] =
    ["if", "else", "match", "while", "in", "return", "break", "mut", "move"];

/// The functions that may lead to an unseen recursion, where the record must end. It is `None` if that
/// cannot be told, or if a function that the grader looks for is itself unseen.
pub fn find<'a>(
    outline: &'a Outline<'_>,
    contract: &Contract,
    is_seen: impl Fn(&Function) -> bool,
) -> Option<Vec<&'a Function>> {
    let (tokens, calls) = (&outline.tokens, Calls::of(outline, &Variables::of(outline)));
    let is_verbatim = verbatim(tokens);
    let in_macros = || (0..tokens.len()).filter(|&at| is_verbatim[at]);
    let declared =
        Vec::from_iter(in_macros().filter(|&at| tokens.is(at, "fn") && !tokens.is(at + 1, "(")));
    let mut suspects = recursive_among(outline, &calls, |function| !is_seen(function));

    // Through a function that is a value, any call may be a recursive one.
    let has_function_values =
        [&["Fn"][..], &["FnMut"], &["fn", "("]].iter().any(|sign| tokens.contains(sign));
    let closures = in_macros().filter(|&at| has_function_values && begins_closure(tokens, at));
    suspects.extend(closures);
    for &at in &declared {
        let Some(open) = tokens.seek(at, &["("]) else { continue };
        let start = tokens.partner(open) + 1;
        let end = tokens
            .seek(start, &["{", ";"])
            .map_or(tokens.end_of_group(at), |last| tokens.partner(last));
        // What a macro's `$name` or `$body` stands for cannot be read here.
        let calls_unknown = has_function_values || tokens.is(at + 1, "$");
        suspects.extend(
            (start..end).find(|&at| tokens.is(at, "$") || calls_unknown && tokens.is(at, "(")),
        );
    }

    let is_unseen = |name: &&str| {
        let is_defined_unseen =
            outline.defines(name) || !declared.is_empty() && tokens.contains(&[name]);
        is_defined_unseen
            && !outline.named(name).iter().any(|&index| is_seen(&outline.functions[index]))
    };
    let is_renamed = |at: usize| {
        tokens.is(at + 1, "as")
            && outline.owner(at).is_none()
            && outline.defines(tokens.text(at))
            && is_unseen(&tokens.text(at))
    };
    let has_no_name = |&at: &usize| {
        outline.owner(at).is_none_or(|owner| tokens.before(owner.at, 2) == "macro_rules")
    };
    let mut wanted = contract.solver_names().into_iter().chain(contract.required_names());
    if suspects.iter().any(has_no_name)
        || wanted.any(|name| is_unseen(&name))
        || (0..tokens.len()).any(is_renamed)
    {
        return None;
    }
    let suspects: HashSet<usize> = suspects.into_iter().collect();
    let leading = calls.reaching(outline, |at| suspects.contains(&at));
    Some(leading.into_iter().map(|index| &outline.functions[index]).collect())
}

/// For each token, whether it is in an attribute, or in a macro's rules or arguments.
fn verbatim(tokens: &Tokens) -> Vec<bool> {
    let opens = |at: usize| match [3, 2, 1].map(|back| tokens.before(at, back)) {
        ["macro_rules", ..] | [.., "#"] | [_, "#", "!"] => true,
        [_, name, sign] => {
            sign == "!" && tokens.is_word(at.wrapping_sub(2)) && !KEYWORDS.contains(&name)
        }
    };
    let mut is_verbatim = Vec::with_capacity(tokens.len());
    for at in 0..tokens.len() {
        is_verbatim.push(tokens.opener(at).is_some_and(|open| is_verbatim[open] || opens(open)));
    }
    is_verbatim
}

fn begins_closure(tokens: &Tokens, at: usize) -> bool {
    let may_begin_value = matches!(
        tokens.before(at, 1),
        "(" | "[" | "{" | "," | ";" | "=" | ":" | "&" | "mut" | "move" | "return"
    );
    tokens.is(at, "|") && (may_begin_value || tokens.matches(at.wrapping_sub(2), &["=", ">"]))
}
