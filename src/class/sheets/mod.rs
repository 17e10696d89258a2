//! The instructor's CSV files: the roster, the decisions, the marks, and the sheet to fill.

mod cells;
pub mod decisions;
mod fill;
mod grade_sheet;
mod headings;
pub mod marks;
pub mod roster;
mod table;

pub use fill::{FillOptions, Filled, Filler};
pub use grade_sheet::GradeSheet;
