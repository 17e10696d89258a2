//! One filled cell of a `--marks` file.

use crate::assignment::ManualItem;
use crate::points::Points;

/// In a `--marks` file, this stands for no hand-in under `version`, and for no mark under an item.
pub const NONE: &str = "none";

/// A student has at most one for each item and each work of theirs.
#[derive(Debug, Clone, PartialEq)]
pub struct Mark {
    /// The student's label when it was given.
    pub student: String,
    pub part: Option<String>,
    pub item: String,
    pub points: Points,
    /// Shown to the student.
    pub comment: String,
    /// A digest of the work that was marked. It is empty if there was none.
    pub made_for: String,
    /// The file that it came from, as an index into `Facts::mark_files`.
    pub file: usize,
    pub line: u64,
}

impl Mark {
    pub fn is_of(&self, item: &ManualItem) -> bool {
        self.part == item.part && self.item == item.name
    }
}
