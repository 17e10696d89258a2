//! What a Rust submission links to: the two traits, the mazes that they are given, and the harness.
//!
//! This folder is also built alone, as the crate `gretel` that a submission sees. So it uses only
//! `std`, and names its own modules through `super`.

mod forest;
#[cfg(any(harness, test))]
#[cfg_attr(test, allow(dead_code, unused_imports))]
#[doc(hidden)]
pub mod harness;
pub(crate) mod log;
mod maze;
pub(crate) mod recorder;
mod text;
pub mod wire;

pub use forest::{Forest, HanselAndGretel};
pub use maze::{Escape, Maze};
