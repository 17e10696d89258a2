//! The `calls-backtrack` rule.

use super::calls::reachable_from;
use super::{Language, Outline, SourceError};

/// Goes by names alone, so that no way of calling it is missed: a macro may call what it is handed.
pub fn missing_backtrack(outline: &Outline<'_>) -> Option<SourceError> {
    let Outline { source, tokens, functions, .. } = outline;
    let (step, back): (&str, &[&str]) = match source.language {
        Language::Rust => ("take_step", &["back_track"]),
        Language::Java => ("takeStep", &["backtrack", "backTrack"]),
    };
    let name = functions[*outline.named(step).first()?].at;
    let mentioned = reachable_from([step], |name| {
        let bodies = outline.named(name).iter().flat_map(|&index| functions[index].body.clone());
        bodies.filter(|&at| tokens.before(at, 1) != "fn").map(|at| tokens.text(at))
    });
    (!back.iter().any(|name| mentioned.contains(name))).then(|| {
        let message = format!("`{step}` never calls `{}`", back[0]);
        source.error_at(tokens.span(name, name), &message, "a dead end must be handed to it")
    })
}
