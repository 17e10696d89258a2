//! The results folder: what it keeps from run to run, and under which names.

mod convert;
mod folder;
mod format1;

mod overwriting;
pub mod student_files;

pub use folder::{ResultsFolder, Scores};

pub use overwriting::refuse_overwriting;
pub use student_files::SavedResult;

pub const GRADES: &str = "grades.csv";
pub const REVIEW: &str = "review.csv";
pub const MARKS: &str = "marks.csv";
pub const HAND_INS: &str = "hand-ins.csv";
pub const SKIPPED: &str = "skipped.csv";
pub const CLASS_PAGE: &str = "index.html";
pub const FILLED: &str = "gradebook-filled.csv";
pub const HAND_BACK: &str = "hand-back.zip";
/// The files of a student's folder that the student may see.
pub const FEEDBACK: [&str; 2] = ["feedback.txt", "feedback.html"];
pub const STUDENTS: &str = "students";
const CLASS_FILE: &str = "class.json";
const LOCK: &str = ".lock";
/// The sources of all hand-ins, and the few other files that later runs need.
const STORE: &str = "store";
