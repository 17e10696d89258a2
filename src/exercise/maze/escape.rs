//! Escape: from any start to the border, flagging cells on the way in and dotting the way out.

use super::grid::Direction::{Down, Left, Right, Up};
use super::grid::{Order, escape_file};
use super::kind::{CHANGING_METHODS, JAVA_INPUT_AND_OUTPUT, JAVA_RUNTIME, SOLVING_METHODS, Spec};
use crate::contract::{Contract, GivenClass, JavaContract, RustContract, Signature};
use crate::exercise::Rule;

pub static CONTRACT: Contract = Contract {
    name: "escape",
    title: "Escape",
    hints: &["escape", "setsquare"],
    telltale_type: Some("Maze"),
    solving_methods: SOLVING_METHODS,
    changing_methods: CHANGING_METHODS,
    takes_values: false,
    rust: RustContract {
        trait_name: "Escape",
        method: "solve",
        required_call: &[],
        main: "::gretel::harness::escape(::gretel::harness::solve::<crate::Solution>)",
        crate_root: None,
    },
    java: JavaContract {
        class_name: "Escape",
        // The second is its name in the exercise that the handout is based on.
        methods: &["solve", "escapeMaze"],
        signatures: &[
            Signature { types: &["Maze", "int", "int"], only_in: None },
            Signature { types: &["int", "int"], only_in: Some("Maze") },
        ],
        required_call: &[],
        may_loop: JAVA_INPUT_AND_OUTPUT,
        signs: &["getSquare", "escapeMaze"],
        supplied_classes: &["Maze"],
        given_class: Some(GivenClass {
            name: "Maze",
            methods: &[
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
            ],
        }),
        runtime: &JAVA_RUNTIME,
        rewriter: "GretelEscapeRewriter",
        harness: "GretelEscapeHarness",
    },
};

pub(super) static SPEC: Spec = Spec {
    contract: &CONTRACT,
    rules: &[
        Rule::NoLoops,
        Rule::LegalMoves,
        Rule::ExploreOnce,
        Rule::Order,
        Rule::DotsLast,
        Rule::MustRecurse,
    ],
    order: Order([Up, Down, Left, Right]),
    goal: "the exit",
    mark: "dot",
    drops_crumbs: false,
    has_exits_on_border: true,
    starts_anywhere: true,
    varied_walls: &['#', 'X', '+', '*', '|', '0'],
    longest_swept_side: 5,
    has_java_main: false,
    read: escape_file::read,
    write: escape_file::write,
    write_out: escape_file::write_out,
    starter_values: |_, _| vec![("also_loops", String::new())],
};
