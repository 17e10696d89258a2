//! Builds one submission and runs it on inputs, whatever the exercise.
//!
//! A failure that comes out of here is the student's. One that is the machine's becomes an error.

mod blame;
mod build;
mod programs;
mod runner;

pub use build::{NotBuilt, Requirements, build};
pub use runner::CaseRunner;
