//! One submission's grade, as people and platforms read it. There is a file for each format, and
//! `tally`, `fixes` and `prose` hold what they share.

mod autolab;
mod classroom50;
mod fixes;
mod github;
mod gradescope;
mod junit;
mod page;
mod prose;
mod tally;
mod terminal;

pub use classroom50::render as classroom50_result;
pub use github::markdown;
pub use gradescope::staff_detail as gradescope_staff_detail;
pub use page::{staff_page, student_page};
pub use terminal::{TextStyle, one_run};

use crate::error::{Context, Result};
use crate::grade::{Grade, StudentGrade};

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
    Junit,
    Github,
    Autolab,
    Gradescope,
}

impl Format {
    pub fn render(self, grade: &StudentGrade, style: TextStyle) -> Result<String> {
        match self {
            Self::Text => Ok(terminal::render(grade, style)),
            Self::Json => json(&grade.without_texts()),
            Self::Junit => junit::render(grade),
            Self::Github => Ok(github::render(grade)),
            Self::Autolab => Ok(autolab::render(grade)),
            Self::Gradescope => Ok(gradescope::render(grade)),
        }
    }

    /// Whether its platform takes a failing exit code for a broken grader.
    pub fn always_succeeds(self) -> bool {
        matches!(self, Self::Autolab | Self::Gradescope)
    }
}

pub fn json(grade: &Grade) -> Result<String> {
    Ok(serde_json::to_string_pretty(grade).or_grader("cannot write JSON")? + "\n")
}
