//! Escape: from any start to the border, flagging cells on the way in and dotting the way out.

use super::grid::Direction::{Down, Left, Right, Up};
use super::grid::{Order, escape_file};
use super::kind::{CHANGING_METHODS, SOLVING_METHODS, Spec};
use crate::contract::{Contract, Subject};
use crate::exercise::Rule;

pub static CONTRACT: Contract = Contract {
    name: "escape",
    title: "Escape",
    subject: Subject::Escape,
    hints: &["escape", "setsquare"],
    telltale_type: Some("Maze"),
    solving_methods: SOLVING_METHODS,
    changing_methods: CHANGING_METHODS,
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
    read: escape_file::read,
    write: escape_file::write,
    write_out: escape_file::write_out,
};
