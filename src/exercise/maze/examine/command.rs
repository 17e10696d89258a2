//! The `gretel rerun` command that a report gives under a failure.

use crate::exercise::BUILT_IN_PREFIX;
use crate::exercise::maze::reference::{self, Backtrack, SolvedMaze};
use crate::exercise::maze::setup::Setup;
use crate::shell;

/// It spells out the maze and each setting that could matter, so it needs no assignment folder.
pub fn rerun_command(file: &str, solved: &SolvedMaze, without_main: bool, setup: &Setup) -> String {
    let maze = if solved.is_large {
        reference::large_maze_name(&solved.grid)
    } else {
        solved.grid.to_one_line()
    };
    let mut words = vec!["gretel rerun".to_owned(), shell::path(file), shell::quote(&maze)];
    words.push(format!("--assignment {BUILT_IN_PREFIX}{}", setup.kind.contract().name));
    if setup.order != setup.kind.default_order() {
        words.push(format!("--order {}", shell::quote(&setup.order.to_string().replace(' ', ""))));
    }
    match setup.backtrack {
        Backtrack::Either => {}
        Backtrack::Stack => words.push("--backtrack stack".to_owned()),
        Backtrack::Neighbour => words.push("--backtrack neighbour".to_owned()),
    }
    words.extend(setup.limits.changes().iter().map(|limit| format!("--limit {limit}")));
    words.extend(without_main.then(|| "--without-main".to_owned()));
    words.join(" ")
}
