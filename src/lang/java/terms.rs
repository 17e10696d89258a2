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
            supplied_files: &["StdIn.java", "StdOut.java"],
            given_class: None,
            harness: "GretelForest",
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
            supplied_files: &["Maze.java"],
            given_class: Some(GivenClass { name: "Maze", methods: MAZE_METHODS }),
            harness: "GretelEscape",
            ..Terms::default()
        },
        // It has no signatures, since the harness is told each method with its input.
        Subject::Functions(interface, author) => {
            let declarations = interface.in_language(Language::Java);
            Terms {
                owner: &declarations.owner,
                solvers: declarations.names().collect(),
                signs: &["public class ", "public static "],
                supplied_files: if declarations.uses_library { &["StdOut.java"] } else { &[] },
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
