//! The `no-loops` rule: where loops count, and the keywords that make one.

use std::collections::HashSet;

use super::iterators::Iterators;
use super::outline::Function;
use super::{Complaint, Language, Outline, Tokens};

const MOST_COMPLAINTS: usize = 10;
const SOLVING: [&str; 6] =
    ["take_step", "back_track", "takeStep", "backtrack", "backTrack", "solve"];
const CHANGING: [&str; 6] =
    ["set_crumb", "block", "set_square", "set_explored", "setSquare", "setExplored"];
const PRINTING: &[&str] = &[
    "print",
    "println",
    "eprint",
    "eprintln",
    "dbg",
    "write",
    "writeln",
    "write_all",
    "write_str",
    "write_fmt",
    "push_str",
    "printf",
    "append",
    "log",
    "info",
    "fine",
];
/// The Java handout's own methods, which need loops.
const INPUT_AND_OUTPUT: [&str; 3] = ["readMaze", "writeVisitedMaze", "main"];

pub fn loops(outline: &Outline<'_>) -> Vec<Complaint> {
    let Outline { source, tokens, .. } = outline;
    let counts = coverage(outline);
    let iterators = Iterators::of(outline);
    let mut complaints = Vec::new();
    let mut next = 0;
    for at in 0..tokens.len() {
        let word = tokens.text(at);
        if at < next || !tokens.is_word(at) || !counts(outline.owner(at)) {
            continue;
        }
        let message = if is_loop_keyword(tokens, at, source.language) {
            format!("`{word}` makes a loop")
        } else if iterators.loops_at(at) {
            // One complaint serves a whole chain of calls.
            next = tokens.seek(at, &[";", "{", ","]).unwrap_or(at);
            format!("`{word}` does a loop's work")
        } else {
            continue;
        };
        complaints.push(source.complain(tokens.span(at, at), &message, "use recursion instead"));
        if complaints.len() == MOST_COMPLAINTS {
            break;
        }
    }
    complaints
}

fn is_loop_keyword(tokens: &Tokens, at: usize, language: Language) -> bool {
    match (tokens.text(at), language) {
        (_, Language::Rust) if tokens.before(at, 1) == "$" => false,
        // `impl X for Y` and `for<'a>` have no `in`.
        ("for", Language::Rust) => tokens
            .seek(at + 1, &["in", "for", "fn", ";"])
            .is_some_and(|found| tokens.is(found, "in")),
        ("while" | "loop", Language::Rust) | ("for" | "do", Language::Java) => true,
        ("while", Language::Java) => {
            let closes_do =
                tokens.before(at, 1) == "}" && tokens.before(tokens.partner(at - 1), 1) == "do";
            !closes_do
        }
        _ => false,
    }
}

/// Whether a loop counts in the given function, or outside any.
fn coverage<'a>(outline: &'a Outline<'_>) -> impl Fn(Option<&Function>) -> bool + 'a {
    let language = outline.source.language;
    let printers = printers(outline);
    let is_printer = |name: &str| printers.contains(name);
    let covered = match language {
        Language::Java => {
            outline.reach(SOLVING, |name| is_printer(name) || INPUT_AND_OUTPUT.contains(&name))
        }
        // All of a Rust file counts, but for the printers and the helpers that only they use.
        Language::Rust => {
            let serving_printers = outline.reach(printers.iter().copied(), |_| false);
            let names = outline.functions.iter().map(|function| function.name.as_str());
            outline.reach(names.filter(|name| !serving_printers.contains(name)), is_printer)
        }
    };
    move |owner| {
        owner
            .map_or(language == Language::Rust, |function| covered.contains(function.name.as_str()))
    }
}

/// The helpers that print or build text, give nothing else back, and neither solve nor change a cell.
fn printers<'a>(outline: &'a Outline<'_>) -> HashSet<&'a str> {
    let tokens = &outline.tokens;
    let grids = boolean_arrays(tokens);
    let searching = outline.reaching(|at| {
        let is_call = tokens.is(at + 1, "(");
        let is_assigned = || grids.contains(tokens.text(at)) && is_element_assigned(tokens, at);
        is_call && (SOLVING.contains(&tokens.text(at)) || CHANGING.contains(&tokens.text(at)))
            || is_assigned()
    });
    let printing = outline.reaching(|at| {
        PRINTING.contains(&tokens.text(at)) && matches!(tokens.text(at + 1), "!" | "(")
            || tokens.matches(at, &[".", "format", "("])
    });
    let only_prints = |function: &&Function| {
        let name = function.name.as_str();
        let returns: Vec<&str> = function
            .returns
            .clone()
            .map(|at| tokens.text(at))
            .take_while(|&word| word != "where")
            .collect();
        let gives_nothing =
            matches!(returns[..], [] | ["void"] | [.., ">", "(", ")"] | [.., "Result"])
                || returns.windows(4).any(|run| run == ["Result", "<", "(", ")"]);
        let gives_text = matches!(
            returns[..],
            [.., "String" | "StringBuilder"] | [.., "Vec", "<", "String", ">"]
        );
        (gives_text || gives_nothing && printing.contains(name))
            && !searching.contains(name)
            && !SOLVING.contains(&name)
    };
    outline.functions.iter().filter(only_prints).map(|function| function.name.as_str()).collect()
}

/// The names that Java code declares as `boolean[] name` or `boolean name[]`.
fn boolean_arrays(tokens: &Tokens) -> HashSet<&str> {
    let declared = |at: usize| tokens.siblings(at + 1).find(|&at| !tokens.is(at, "["));
    let types = (0..tokens.len()).filter(|&at| tokens.is(at, "boolean"));
    types.filter_map(declared).filter(|&at| tokens.is_word(at)).map(|at| tokens.text(at)).collect()
}

fn is_element_assigned(tokens: &Tokens, name: usize) -> bool {
    let after = tokens.siblings(name + 1).find(|&at| !tokens.is(at, "[")).unwrap_or(name);
    let equals = after + usize::from(matches!(tokens.text(after), "|" | "&" | "^"));
    tokens.is(name + 1, "[") && tokens.is(equals, "=") && !tokens.is(equals + 1, "=")
}
