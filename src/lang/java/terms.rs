//! What a Java solution must define. A `harness` of `GretelX` means `GretelXRewriter`, which makes a
//! solution record what it does, and `GretelXHarness`, which calls it on one input.

use crate::contract::{Author, GivenClass, Names, Signature, Subject, Terms};
use crate::lang::Language;

const INPUT_AND_OUTPUT: Names = &["readMaze", "writeVisitedMaze", "main"];
const MAZE_METHODS: Names = &[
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

pub fn of(subject: Subject) -> Terms<'static> {
    match subject {
        Subject::Control => Terms {
            solvers: vec!["run"],
            signatures: &[Signature { types: &[], only_in: None }],
            harness: "Gretel",
            ..Terms::default()
        },
        Subject::HanselGretel => Terms {
            owner: "HanselAndGretel",
            solvers: vec!["takeStep"],
            signatures: &[Signature {
                types: &["boolean[][]", "boolean[][]", "int", "int"],
                only_in: None,
            }],
            required_call: &["backtrack", "backTrack"],
            may_loop: INPUT_AND_OUTPUT,
            runs_main: true,
            signs: &["takeStep"],
            supplied_files: vec!["StdIn.java", "StdOut.java"],
            harness: "GretelForest",
            ..Terms::default()
        },
        Subject::Escape => Terms {
            owner: "Escape",
            // The second is its name in the exercise that the handout is based on.
            solvers: vec!["solve", "escapeMaze"],
            signatures: &[
                Signature { types: &["Maze", "int", "int"], only_in: None },
                Signature { types: &["int", "int"], only_in: Some("Maze") },
            ],
            may_loop: INPUT_AND_OUTPUT,
            signs: &["getSquare", "escapeMaze"],
            supplied_files: vec!["Maze.java"],
            given_class: Some(GivenClass { name: "Maze", methods: MAZE_METHODS }),
            harness: "GretelEscape",
            ..Terms::default()
        },
        // It has no signatures, since the harness is told each method with its input.
        Subject::Functions(interface, author) => {
            let declarations = interface.in_language(Language::Java);
            let given = declarations.own_types.given.iter().map(|file| file.name.as_str());
            Terms {
                owner: &declarations.owner,
                solvers: declarations.names().collect(),
                signs: &["public class ", "public static "],
                supplied_files: given
                    .chain(declarations.uses_library.then_some("StdOut.java"))
                    .collect(),
                course_classes: &declarations.own_types.given_classes,
                harness: if author == Author::Student {
                    "GretelFunction"
                } else {
                    "GretelReference"
                },
                ..Terms::default()
            }
        }
    }
}
