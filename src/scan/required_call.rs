//! The rule that the solver must call a certain function, such as `calls-backtrack`.

use super::calls::reachable_from;
use super::{Outline, SourceError};
use crate::contract::Contract;

/// Any mention of a name counts as a call, so that no way of calling it is missed. A macro, for
/// one, may call a name that it is handed.
pub fn missing_call(outline: &Outline<'_>, contract: &Contract) -> Option<SourceError> {
    let Outline { source, tokens, functions, .. } = outline;
    let terms = source.language.terms(contract);
    let (solver, spellings) = (*terms.solvers.first()?, terms.required_call);
    let required = spellings.first()?;
    let at = functions[*outline.named(solver).first()?].at;
    let mentioned = reachable_from([solver], |name| {
        let bodies = outline.named(name).iter().flat_map(|&index| functions[index].body.clone());
        bodies.filter(|&at| tokens.before(at, 1) != "fn").map(|at| tokens.text(at))
    });
    if spellings.iter().any(|name| mentioned.contains(name)) {
        return None;
    }
    let message = format!("`{solver}` never calls `{required}`");
    Some(source.error_at(tokens.span(at, at), &message, "a dead end must be handed to it"))
}
