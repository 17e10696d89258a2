//! Grades a class. The results folder keeps facts, and every row is derived from them afresh.

mod decide;
mod decision;
mod derive;
mod download;
mod facts;
mod grader;
mod hand_back;
mod hand_in;
mod layout;
mod location;
mod mark;
mod marking;
mod people;
mod publish;
mod rows;
mod sheet_history;
mod sheets;
mod store;
mod stored;
mod summary;
mod tables;
mod update;
mod wanted;

pub use derive::{Class, Question, derive};
pub use download::{commonest_contract, list};
pub use grader::ClassGrader;
pub use layout::Layout;
pub use publish::{Published, publish};
pub use rows::{ScoreChange, changes, row, scores};
pub use store::{
    CLASS_PAGE, FILLED, GRADES, HAND_BACK, MARKS, REVIEW, ResultsFolder, SKIPPED,
    refuse_overwriting,
};
pub use tables::{Gradebook, StudentRow};
pub use update::{RunInputs, Updated, update};
