//! The `no-loops` rule: a loop counts if the solver reaches it, unless it only prints.

use super::calls::Calls;

use super::influence::Influence;

use super::variables::Variables;
use super::{Outline, Solver, SourceError};
use crate::contract::Contract;

const MOST_ERRORS: usize = 10;

pub fn loops(outline: &Outline<'_>, contract: &Contract) -> Vec<SourceError> {
    let Outline { source, tokens, functions, .. } = outline;
    // A solver that a macro writes cannot be found. Any function could then be the solver.
    let roots: Vec<usize> = match Solver::of(outline, contract) {
        Some(solver) => vec![solver.function],
        None => (0..functions.len()).collect(),
    };
    let syntax = outline.syntax();
    let variables = Variables::of(outline);
    let calls = Calls::of(outline, &variables);
    let solving = calls.reaching(outline, |at| tokens.is_use_of(at, contract.solving_methods));
    let covered = calls.reach(&roots, |index| {
        syntax.is_handed_out(outline, &functions[index], contract) && !solving.contains(&index)
    });
    let influence = Influence::of(
        outline,
        &variables,
        &calls,
        contract,
        &roots,
        &calls.reach(&roots, |_| false),
    );
    let is_looping_call = syntax.looping_calls(outline);

    let mut errors = Vec::new();
    let mut next = 0;
    for at in 0..tokens.len() {
        let word = tokens.text(at);
        let is_covered = outline.owner_index(at).is_some_and(|owner| covered.contains(&owner));
        if at < next || !tokens.is_word(at) || !is_covered || influence.only_prints(at) {
            continue;
        }
        let message = if syntax.is_loop_keyword(tokens, at) {
            format!("`{word}` makes a loop")
        } else if is_looping_call(at) {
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
