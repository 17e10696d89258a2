//! The `gretel rerun` command that a report gives under a failure.

use crate::assignment::{BUILT_IN, Settings};
use crate::reference::{self, Backtrack, SolvedMaze};
use crate::shell;

/// It spells out the maze and each setting that could matter, so it needs no assignment folder.
pub fn rerun_command(
    file: &str,
    solved: &SolvedMaze,
    without_main: bool,
    settings: &Settings,
) -> String {
    let spec = settings.kind.spec();
    let maze = if solved.is_large {
        reference::large_maze_name(&solved.grid)
    } else {
        solved.grid.to_one_line()
    };
    let mut words = vec!["gretel rerun".to_owned(), shell::path(file), shell::quote(&maze)];
    words.push(format!("--assignment {BUILT_IN}{}", spec.name));
    if settings.order() != spec.order {
        words.push(format!(
            "--order {}",
            shell::quote(&settings.order().to_string().replace(' ', ""))
        ));
    }
    match settings.backtrack {
        Backtrack::Either => {}
        Backtrack::Stack => words.push("--backtrack stack".to_owned()),
        Backtrack::Neighbour => words.push("--backtrack neighbour".to_owned()),
    }
    words.extend(settings.limits.changes().iter().map(|limit| format!("--limit {limit}")));
    words.extend(without_main.then(|| "--without-main".to_owned()));
    words.join(" ")
}
