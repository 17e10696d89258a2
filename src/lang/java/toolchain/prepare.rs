//! Turns a file as it was handed in into one that compiles beside our runtime. Every line keeps its
//! number.

use std::ops::Range;

use crate::contract::Terms;
use crate::lang::java::{JavaRelease, WRAPPER};
use crate::scan::{Outline, Solver, Tokens};
use crate::toolchain::Recording;

/// The course's library. Our runtime has these classes, whatever the assignment.
const LIBRARY: [&str; 2] = ["StdIn", "StdOut"];

/// The line that tells `GretelCompiler` how to rewrite the source, and which method is the solver.
pub fn request(
    solver: Option<&Solver<'_>>,
    terms: &Terms<'_>,
    recording: Recording,
    release: Option<JavaRelease>,
) -> String {
    let (class, method, count) = solver.map_or(("-", "-", 0), |solver| {
        (solver.class().unwrap_or(WRAPPER), solver.name(), solver.parameter_count())
    });
    let signature = terms.signatures.iter().find(|signature| signature.types.len() == count);
    let types = signature.map(|signature| signature.types.join(",")).unwrap_or_default();
    format!(
        "{}Rewriter {class} {method} {types} {} {}",
        terms.harness,
        recording == Recording::IfPossible,
        release.map(|release| release.to_string()).unwrap_or_default()
    )
}

/// The text to compile. The student's copies of the library, and of the class `replaced`, are
/// blanked out, so that ours are used.
pub fn prepare(outline: &Outline<'_>, replaced: Option<&str>) -> String {
    let supplied = &Vec::from_iter(LIBRARY.into_iter().chain(replaced));
    let tokens = &outline.tokens;
    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    let mut after_imports = 0;
    for (first, last) in declarations(tokens) {
        let span = tokens.span(first, last);
        if matches!(tokens.text(first), "package" | "import") {
            after_imports = span.end;
        }
        if is_unwanted(tokens, first, last, supplied) {
            edits.push((span.clone(), outline.source.blanks(span)));
        }
    }
    let top_level: std::collections::HashSet<usize> = tokens.all_siblings(0).collect();
    if outline.functions.iter().any(|function| top_level.contains(&function.at)) {
        // The methods are in no class, which is how some exercise sites take them.
        edits.push((
            after_imports..after_imports,
            format!("import java.util.*; class {WRAPPER} {{ "),
        ));
        let end = outline.source.text.len();
        edits.push((end..end, "\n}".to_owned()));
    }
    outline.source.edited(edits).text
}

/// The first and the last token of each declaration at the top level.
fn declarations(tokens: &Tokens) -> Vec<(usize, usize)> {
    let ends = tokens.all_siblings(0).filter(|&at| matches!(tokens.text(at), ";" | "{"));
    let mut first = 0;
    ends.map(|end| (std::mem::replace(&mut first, tokens.partner(end) + 1), tokens.partner(end)))
        .collect()
}

/// A package, a copy of a class that we supply, or an import of one from the course's library.
fn is_unwanted(tokens: &Tokens, first: usize, last: usize, supplied: &[&str]) -> bool {
    match tokens.text(first) {
        "package" => true,
        "import" => {
            tokens.matches(first + 1, &["edu", ".", "princeton"])
                || supplied.contains(&tokens.before(last, 1))
        }
        _ => tokens
            .seek(first, &["class", "interface", "{", ";"])
            .is_some_and(|at| tokens.is_word(at) && supplied.contains(&tokens.text(at + 1))),
    }
}
