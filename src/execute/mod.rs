//! Builds one submission and runs it on inputs, whatever the exercise.
//!
//! A failure that comes out of here is the student's. One that is the machine's becomes an error.

mod blame;
mod build;
mod direct;
mod programs;
mod runner;
#[cfg(test)]
pub mod scripted;
#[cfg(test)]
mod tests;

pub use build::{Built, NotBuilt, Requirements, build, build_recording};
pub use runner::CaseRunner;
