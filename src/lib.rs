//! An autograder for two recursive maze assignments.
//!
//! A submission defines `pub struct Solution`, which has [`Default`] and implements
//! [`HanselAndGretel`] or [`Escape`]. The rest of this crate is the `gretel` command.

// Lets the files of `reference/` say `use gretel::…`, as any submission does.
extern crate self as gretel;

// Each group imports only from the groups above it.
mod error;

mod interrupt;
mod shell;
mod text;

mod files;

mod cache;
mod slot;

mod maze;

mod record;

mod reference;
mod scan;

mod assignment;
mod sandbox;

mod judge;

mod grade;

mod intake;
mod toolchain;

mod check;
mod report;

mod authoring;
mod class;

mod cli;

#[doc(hidden)]
pub use cli::run_command_line;
pub use slot::{Escape, Forest, HanselAndGretel, Maze};
