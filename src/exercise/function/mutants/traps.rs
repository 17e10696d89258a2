//! The edits that make a reference fail when it comes to one statement.

use std::ops::Range;

use super::edits::Edit;
use crate::exercise::function::preconditions::throw_at;
use crate::scan::{Outline, Tokens, reached_from};

/// One for each statement of the functions `roots` and of their helpers, unless it is reached whenever
/// the one before it is. A `throw` needs none, since it shows by itself whether it is reached.
pub fn traps(outline: &Outline<'_>, roots: &[usize]) -> Vec<Edit> {
    let (tokens, is_reached) = (&outline.tokens, reached_from(outline, roots));
    let language = outline.source.language;
    let before = |statement: Range<usize>, needs_braces: bool| {
        let span = tokens.span(statement.start, statement.end - 1);
        let text = language.put_before(outline, statement.start, language.insertions().trap)
            + &outline.source.text[span.clone()];
        let replacement = if needs_braces { format!("{{ {text} }}") } else { text };
        Edit { at: statement.start, span, replacement, is_trap: true }
    };
    let (mut traps, mut certain) = (Vec::new(), 0);
    for at in
        (0..tokens.len()).filter(|&at| is_reached(at) && !matches!(tokens.text(at), "{" | "}"))
    {
        if [tokens.before(at, 2), tokens.before(at, 1)] == ["=", ">"] {
            let end = tokens.siblings(at).find(|&at| tokens.is(at, ",")).unwrap_or(usize::MAX);
            traps.push(before(at..outline.statement_from(at).end.min(end).max(at + 1), true));
        } else if outline.begins_bare_body(at) {
            traps.push(before(outline.statement_from(at), true));
        } else if let Some(mut statement) =
            outline.statement_at(at).filter(|found| is_code(tokens, found))
        {
            while matches!(tokens.text(statement.start), "case" | "default") {
                statement = outline.statement_from(statement.end);
            }
            let is_first = outline.owner(at).is_some_and(|function| function.body.start == at);
            if !is_first && at != certain && tokens.before(statement.start, 1) != ">" {
                traps.push(before(statement.clone(), false));
            }
            let may_leave = statement
                .clone()
                .any(|at| matches!(tokens.text(at), "return" | "break" | "continue" | "?"));
            certain = if may_leave { 0 } else { statement.end };
        }
    }
    let is_throw =
        |at: usize| throw_at(tokens, if tokens.is(at + 1, ":") { at + 3 } else { at }).is_some();
    traps.retain(|edit| {
        edit.at < tokens.end_of_group(edit.at) && !is_throw(edit.at) && !tokens.is(edit.at, "pass")
    });
    traps
}

/// Not all that stands in braces is a statement. It may be an arm, a field or an array's item.
fn is_code(tokens: &Tokens, statement: &Range<usize>) -> bool {
    let start = statement.start;
    let is_arm = tokens
        .siblings(start)
        .take_while(|&at| at < statement.end)
        .any(|at| tokens.matches(at, &["=", ">"]));
    let is_field =
        tokens.is(start + 1, ":") && !tokens.is(start + 2, ":") && !tokens.is(start, "default");
    let mut openers = std::iter::successors(tokens.opener(start), |&open| tokens.opener(open));
    let outermost = openers.find(|&open| !matches!(tokens.before(open, 1), "{" | ","));
    let is_item = outermost.is_some_and(|open| {
        matches!([tokens.before(open, 2), tokens.before(open, 1)], [_, "="] | ["[", "]"])
    });
    !is_arm && !is_field && !is_item
}
