//! Makes a file as it was handed in into one that compiles beside our runtime. Lines stay put.

use std::ops::Range;

use crate::maze::Kind;
use crate::scan::{Outline, Solver, Tokens};

/// The class that is put around bare methods.
const WRAPPER: &str = "Solution";

/// What becomes of a `class Maze` that an escape solution declares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OwnMaze {
    Keep,
    Replace,
}

/// The line that tells `GretelCompiler` which method is the solver.
pub fn request(solver: Option<&Solver<'_>>, kind: Kind) -> String {
    let (class, method, parameters) = solver.map_or(("-", "-", 0), |solver| {
        (solver.class().unwrap_or(WRAPPER), solver.name(), solver.parameter_count())
    });
    format!("{} {class} {method} {parameters}", kind.spec().name)
}

pub fn prepare(outline: &Outline<'_>, kind: Kind, own_maze: OwnMaze) -> String {
    // In Hansel and Gretel, a class named `Maze` is the student's own.
    let supplied: &[&str] = if kind == Kind::Escape && own_maze == OwnMaze::Replace {
        &["StdIn", "StdOut", "Maze"]
    } else {
        &["StdIn", "StdOut"]
    };
    let tokens = &outline.tokens;
    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    let mut after_imports = 0;
    for (first, last) in declarations(tokens) {
        let span = tokens.span(first, last);
        if matches!(tokens.text(first), "package" | "import") {
            after_imports = span.end;
        }
        if is_unwanted(tokens, first, last, supplied) {
            let blank = outline.source.text[span.clone()]
                .chars()
                .map(|ch| if ch == '\n' { ch } else { ' ' });
            edits.push((span, blank.collect()));
        }
    }
    let mut text = outline.source.text.clone();
    let top_level: std::collections::HashSet<usize> = tokens.all_siblings(0).collect();
    if outline.functions.iter().any(|function| top_level.contains(&function.at)) {
        // Bare methods, as the exercise site takes them.
        edits.push((
            after_imports..after_imports,
            format!("import java.util.*; class {WRAPPER} {{ "),
        ));
        text += "\n}";
    }
    edits.sort_by_key(|(span, _)| (span.start, span.end));
    for (span, replacement) in edits.into_iter().rev() {
        text.replace_range(span, &replacement);
    }
    text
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
