//! An autograder for recursion assignments: two mazes, and any that an instructor has a solution to.
//!
//! A solution to a maze defines `pub struct Solution`, which has [`Default`] and implements
//! [`HanselAndGretel`] or [`Escape`]. The rest of this crate is the `gretel` command.

// Lets the files of `reference/` say `use gretel::…`, as any submission does.
extern crate self as gretel;

// `docs/design.md` says what each module does, and which it may import.
mod contract;
mod error;
mod interrupt;
mod limits;
mod points;
mod progress;
mod shell;
mod slot;
#[cfg(test)]
mod testing;
mod text;

mod files;

mod cache;
mod value;

mod record;
mod sandbox;
mod scan;

mod intake;
mod toolchain;

mod lang;

mod execute;

mod exercise;

mod grade;

mod assignment;
mod report;

mod authoring;
mod check;

mod class;

mod cli;

#[doc(hidden)]
pub use cli::run_command_line;
pub use slot::{Escape, Forest, HanselAndGretel, Maze};

const VERSION: &str = env!("CARGO_PKG_VERSION");
