//! The instructor's CSV files: the roster, the decisions, and the sheet to fill.

pub mod decisions;
mod fill;
mod headings;
pub mod roster;
mod table;

pub use fill::{Filled, GradeSheet};
