//! Hansel and Gretel: from the first cell to the last, dropping crumbs and erasing dead ends.

use super::grid::Direction::{Down, Left, Right, Up};
use super::grid::{Order, forest_file};
use super::kind::{CHANGING_METHODS, SOLVING_METHODS, Spec};
use crate::contract::{Contract, Subject};
use crate::exercise::Rule;

pub static CONTRACT: Contract = Contract {
    name: "hansel-gretel",
    title: "Hansel and Gretel",
    subject: Subject::HanselGretel,
    hints: &["hansel"],
    telltale_type: None,
    solving_methods: SOLVING_METHODS,
    changing_methods: CHANGING_METHODS,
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
    read: forest_file::read,
    write: forest_file::write,
    write_out: forest_file::write_out,
};
