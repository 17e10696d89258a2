//! The `no-loops` rule: a loop counts if the solver reaches it, unless it only prints.

use super::calls::Calls;
use super::influence::Influence;
use super::variables::Variables;
use super::{Outline, Solver, SourceError, Tokens};
use crate::contract::Contract;

const MOST_ERRORS: usize = 10;
/// Rust's ways to go through a string or a list, or a part of one, without changing its items.
const COPYING: [&str; 10] =
    ["chars", "bytes", "iter", "into_iter", "copied", "cloned", "skip", "take", "chain", "by_ref"];

pub fn loops(outline: &Outline<'_>, contract: &Contract) -> Vec<SourceError> {
    // A solver that a macro writes cannot be found. Any function could then be the solver.
    let roots: Vec<usize> = match Solver::of(outline, contract) {
        Some(solver) => vec![solver.function],
        None => (0..outline.functions.len()).collect(),
    };
    loops_from(outline, contract, &roots, &[], false)
}

/// The loops that the functions `roots` reach, other than by way of the `exempt` ones. If what they
/// print is their answer, then a loop that prints does their work, and counts too.
pub fn loops_from(
    outline: &Outline<'_>,
    contract: &Contract,
    roots: &[usize],
    exempt: &[usize],
    prints_answer: bool,
) -> Vec<SourceError> {
    let Outline { source, tokens, functions, .. } = outline;
    let (syntax, terms) = (outline.syntax(), source.language.terms(contract));
    let variables = Variables::of(outline);
    let calls = Calls::of(outline, &variables);
    let solving = calls.reaching(outline, |at| tokens.is_use_of(at, contract.solving_methods));
    let covered = calls.reach(roots, |index| {
        exempt.contains(&index)
            || outline.is_handed_out(&functions[index], &terms) && !solving.contains(&index)
    });
    let influence =
        Influence::of(outline, &variables, &calls, contract, roots, &calls.reach(roots, |_| false));
    let is_looping_call = syntax.looping_calls(outline);

    let mut errors = Vec::new();
    let mut next = 0;
    for at in 0..tokens.len() {
        let word = tokens.text(at);
        let is_covered = outline.owner_index(at).is_some_and(|owner| covered.contains(&owner));
        let is_free =
            || influence.only_prints(at) && (!prints_answer || prints_to_stderr(outline, at));
        if at < next || !tokens.is_word(at) || !is_covered || is_free() {
            continue;
        }
        let message = if syntax.is_loop_keyword(tokens, at) {
            format!("`{word}` makes a loop")
        } else if is_looping_call(at) && !(contract.takes_values() && only_copies(tokens, at)) {
            // A whole chain of calls is reported once.
            next = tokens.seek(at, &[";", "{", ","]).unwrap_or(tokens.end_of_group(at));
            format!("`{word}` does a loop's work")
        } else {
            continue;
        };
        errors.push(source.error_at(tokens.span(at, at), &message, "use recursion instead"));
        if errors.len() == MOST_ERRORS {
            break;
        }
    }
    errors
}

/// Whether the statement that begins here prints to stderr, and not to stdout.
fn prints_to_stderr(outline: &Outline<'_>, at: usize) -> bool {
    let tokens = &outline.tokens;
    let statement = at..outline.end_of_statement(at).min(tokens.len());
    let has = |words: &[&str]| statement.clone().any(|at| words.contains(&tokens.text(at)));
    has(&["err", "stderr", "eprint", "eprintln", "dbg"])
        && !has(&["out", "StdOut", "stdout"])
        && !statement
            .clone()
            .any(|at| matches!(tokens.text(at), "print" | "println") && tokens.is(at + 1, "!"))
}

/// Whether it is a `collect` such as that of `text.chars().collect()`, which Rust needs where Java
/// has `toCharArray` and `substring`.
fn only_copies(tokens: &Tokens, at: usize) -> bool {
    let earlier_link = |&name: &usize| {
        let follows_call = tokens.is_member(name) && tokens.before(name, 2) == ")";
        follows_call.then(|| tokens.partner(name - 2).wrapping_sub(1))
    };
    let mut links = std::iter::successors(Some(at), earlier_link).skip(1);
    // A link that is no method, such as a range or a call of the student's, begins the chain.
    tokens.is(at, "collect")
        && links.all(|name| {
            if tokens.is_member(name) {
                COPYING.contains(&tokens.text(name))
            } else {
                tokens.is_word(name)
            }
        })
}
