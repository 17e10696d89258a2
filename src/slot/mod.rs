//! What a submission plugs into: the two traits, and the mazes that they are given.
//!
//! This folder is also built alone, as the crate `gretel` that a submission links to. So it uses
//! only `std`, and names its own modules through `super`.

mod forest;
#[cfg(any(harness, test))]
#[cfg_attr(test, allow(dead_code, unused_imports))]
#[doc(hidden)]
pub mod harness;
pub(crate) mod log;
mod maze;
pub(crate) mod recorder;

pub use forest::{Forest, HanselAndGretel};
pub use maze::{Escape, Maze};
