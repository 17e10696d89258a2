//! The `no-loops` rule: a loop counts if the solver reaches it, unless it only prints.

use super::calls::Calls;
use super::effects::{is_loop_keyword, solves};
use super::influence::Influence;
use super::iterators::Iterators;
use super::outline::Function;
use super::variables::Variables;
use super::{Language, Outline, Solver, SourceError};
use crate::maze::Kind;

const MOST_ERRORS: usize = 10;
/// The Hansel and Gretel handout's own methods, which need loops.
const INPUT_AND_OUTPUT: [&str; 3] = ["readMaze", "writeVisitedMaze", "main"];
/// What a student's copy of `class Maze` has, whether or not a solver stands in it.
const MAZE_METHODS: [&str; 11] = [
    "Maze",
    "getWidth",
    "getHeight",
    "getSquare",
    "setSquare",
    "isExplored",
    "setExplored",
    "toString",
    "equals",
    "hashCode",
    "clone",
];

pub fn loops(outline: &Outline<'_>, kind: Kind) -> Vec<SourceError> {
    let Outline { source, tokens, functions, .. } = outline;
    // A solver that a macro writes cannot be found, so then any function may be it.
    let roots: Vec<usize> = match Solver::of(outline, kind) {
        Some(solver) => vec![solver.function],
        None => (0..functions.len()).collect(),
    };
    let variables = Variables::of(outline);
    let calls = Calls::of(outline, &variables);
    let solving = calls.reaching(outline, |at| solves(tokens, at));
    let covered = calls.reach(&roots, |index| {
        is_provided(outline, &functions[index], kind) && !solving.contains(&index)
    });
    let influence =
        Influence::of(outline, &variables, &calls, &roots, &calls.reach(&roots, |_| false));
    let iterators = Iterators::of(outline);

    let mut errors = Vec::new();
    let mut next = 0;
    for at in 0..tokens.len() {
        let word = tokens.text(at);
        let is_covered = outline.owner_index(at).is_some_and(|owner| covered.contains(&owner));
        if at < next || !tokens.is_word(at) || !is_covered || influence.only_prints(at) {
            continue;
        }
        let message = if is_loop_keyword(outline, at) {
            format!("`{word}` makes a loop")
        } else if iterators.loops_at(at) {
            // One complaint serves a whole chain of calls.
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

/// Whether it is code that the course hands out, and not part of the student's search.
fn is_provided(outline: &Outline<'_>, function: &Function, kind: Kind) -> bool {
    let name = function.name.as_str();
    let is_in_maze = kind == Kind::Escape && outline.container_name(function.at) == Some("Maze");
    outline.source.language == Language::Java
        && (INPUT_AND_OUTPUT.contains(&name) || is_in_maze && MAZE_METHODS.contains(&name))
}
