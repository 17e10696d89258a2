//! The `forbidden-words` rule: the instructor's list of names that a solution must not use.

use super::variables::Variables;
use super::{Outline, SourceError, Tokens};
use crate::contract::Contract;

const MOST_ERRORS: usize = 10;

/// A word may be several tokens, as `Math.pow` is. It is free in comments, strings and tests, in a
/// Java `import`, in methods such as `main`, and as the name of a function or variable of one's own.
/// It is looked for only among the tokens that are `covered`.
pub fn forbidden_words(
    outline: &Outline<'_>,
    contract: &Contract,
    words: &[String],
    covered: impl Fn(usize) -> bool,
) -> Vec<SourceError> {
    let Outline { source, tokens, .. } = outline;
    let (variables, terms) = (Variables::of(outline), source.language.terms(contract));
    let is_own_name = |at: usize| {
        let qualifier = match (tokens.is_member(at), tokens.ends_a_path(at)) {
            (true, _) => tokens.before(at, 2),
            (_, true) => tokens.before(at, 3),
            _ => {
                return outline.defines(tokens.text(at))
                    || outline.has_container(tokens.text(at))
                    || variables.at(at).is_some();
            }
        };
        let is_own_type =
            matches!(qualifier, "self" | "Self" | "this") || outline.has_container(qualifier);
        is_own_type && outline.defines(tokens.text(at))
    };
    let is_in_import = |at: usize| {
        let mut before = (1..=at.min(24)).map(|back| tokens.before(at, back));
        tokens.opener(at).is_none()
            && before.find(|word| matches!(*word, "import" | ";")) == Some("import")
    };
    let is_free = |at: usize| {
        let is_aside = outline.owner(at).is_some_and(|function| {
            function.name == "main" || outline.is_handed_out(function, &terms)
        });
        is_aside || is_in_import(at)
    };

    let mut errors = Vec::new();
    for word in words {
        let mut parts = outline.syntax().lex(word);
        parts.retain(|token| !token.span.is_empty());
        let parts = Vec::from_iter(parts.iter().map(|token| token.text.as_str()));
        for parts in spellings(tokens, parts) {
            let is_use = |&at: &usize| {
                tokens.matches(at, &parts)
                    && covered(at)
                    && !is_free(at)
                    && (parts.len() > 1 || !is_own_name(at))
            };
            errors.extend((0..tokens.len()).filter(is_use).take(MOST_ERRORS).map(|at| {
                let message = format!("`{word}` is forbidden in this assignment");
                source.error_at(tokens.span(at, at + parts.len() - 1), &message, "do this yourself")
            }));
        }
    }
    errors.sort_by_key(|error| error.line);
    errors.truncate(MOST_ERRORS);
    errors
}

/// A word such as `math.sqrt` has other spellings after Python's `from math import` or `import math as m`.
fn spellings<'a>(tokens: &'a Tokens, word: Vec<&'a str>) -> Vec<Vec<&'a str>> {
    let mut all = Vec::new();
    if let [module, ".", name] = word[..] {
        all.extend(tokens.contains(&["from", module, "import"]).then(|| vec![name]));
        let renamed = (0..tokens.len()).find(|&at| tokens.matches(at, &["import", module, "as"]));
        all.extend(renamed.map(|at| vec![tokens.text(at + 3), ".", name]));
    }
    all.extend((!word.is_empty()).then_some(word));
    all
}
