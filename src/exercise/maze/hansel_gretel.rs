//! Hansel and Gretel: from the first cell to the last, dropping crumbs and erasing dead ends.

use super::Backtrack;
use super::grid::Direction::{Down, Left, Right, Up};
use super::grid::{Order, forest_file};
use super::kind::{CHANGING_METHODS, JAVA_INPUT_AND_OUTPUT, JAVA_RUNTIME, SOLVING_METHODS, Spec};
use crate::contract::{Contract, JavaContract, RustContract, Signature};
use crate::exercise::Rule;
use crate::scan::Language;

pub static CONTRACT: Contract = Contract {
    name: "hansel-gretel",
    title: "Hansel and Gretel",
    hints: &["hansel"],
    telltale_type: None,
    solving_methods: SOLVING_METHODS,
    changing_methods: CHANGING_METHODS,
    takes_values: false,
    rust: RustContract {
        trait_name: "HanselAndGretel",
        method: "take_step",
        required_call: &["back_track"],
        main: "::gretel::harness::hansel_gretel(::gretel::harness::take_step::<crate::Solution>)",
        crate_root: None,
    },
    java: JavaContract {
        class_name: "HanselAndGretel",
        methods: &["takeStep"],
        signatures: &[Signature {
            types: &["boolean[][]", "boolean[][]", "int", "int"],
            only_in: None,
        }],
        required_call: &["backtrack", "backTrack"],
        may_loop: JAVA_INPUT_AND_OUTPUT,
        signs: &["takeStep"],
        supplied_classes: &["StdIn", "StdOut"],
        given_class: None,
        runtime: &JAVA_RUNTIME,
        rewriter: "GretelForestRewriter",
        harness: "GretelForestHarness",
    },
};

pub(super) static SPEC: Spec = Spec {
    contract: &CONTRACT,
    rules: &[
        Rule::NoLoops,
        Rule::CallsBacktrack,
        Rule::LegalMoves,
        Rule::ExploreOnce,
        Rule::Order,
        Rule::MustRecurse,
    ],
    order: Order([Right, Left, Down, Up]),
    goal: "FINISH",
    mark: "crumb",
    drops_crumbs: true,
    has_exits_on_border: false,
    starts_anywhere: false,
    varied_walls: &[],
    longest_swept_side: 4,
    has_java_main: true,
    read: forest_file::read,
    write: forest_file::write,
    write_out: forest_file::write_out,
    starter_values,
};

fn starter_values(backtrack: Backtrack, language: Language) -> Vec<(&'static str, String)> {
    let way_back = match backtrack {
        Backtrack::Stack => "the cell it came from",
        Backtrack::Neighbour => "the first neighbour that has a crumb, in the same order",
        Backtrack::Either => {
            "the cell it came from. Stepping to the first neighbour that has a\ncrumb, in the same order, is accepted too"
        }
    };
    let (take_step, back_track, also_loops) = match language {
        Language::Rust => (CONTRACT.rust.method, CONTRACT.rust.required_call[0], ""),
        Language::Java => (
            CONTRACT.java.methods[0],
            CONTRACT.java.required_call[0],
            ", and in `readMaze`,\n`writeVisitedMaze` and `main`",
        ),
    };
    let values = [
        ("way_back", way_back),
        ("solver", take_step),
        ("required_call", back_track),
        ("also_loops", also_loops),
    ];
    values.map(|(name, value)| (name, value.to_owned())).into()
}
