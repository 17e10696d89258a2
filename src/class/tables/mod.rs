//! The files about the whole class: its tables, its gradebooks and its page.

mod csv;
mod gradebook;
mod page;
mod row;

pub use self::csv::{grades_csv, hand_ins_csv, marks_csv, review_csv, skipped_csv};
pub use gradebook::Gradebook;
pub use page::class_page;
pub use row::{HandInRow, MarksRow, Skipped, StudentRow};
