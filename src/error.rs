//! The grader's own failures. A student's failure is never one of these: it is part of a grade.

use std::fmt::Display;

#[derive(Debug, Clone, thiserror::Error)]
pub enum Error {
    /// The call, or a file that it names, is wrong.
    #[error("{0}")]
    Input(String),
    /// The machine or the grader failed.
    #[error("{0}")]
    Grader(String),
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    /// Adds advice on how to mend it, if it is a failure of the grader's.
    pub fn advising(self, advice: &str) -> Self {
        match self {
            Self::Grader(cause) => Self::Grader(format!("{cause}\nTo mend this, {advice}")),
            other => other,
        }
    }
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Turns a library's error into ours, saying whose fault it is and what was being attempted.
pub trait Context<T> {
    fn or_input(self, context: impl Display) -> Result<T>;
    fn or_grader(self, context: impl Display) -> Result<T>;
}

impl<T, E: Display> Context<T> for std::result::Result<T, E> {
    fn or_input(self, context: impl Display) -> Result<T> {
        self.map_err(|cause| Error::Input(format!("{context}: {cause}")))
    }

    fn or_grader(self, context: impl Display) -> Result<T> {
        self.map_err(|cause| Error::Grader(format!("{context}: {cause}")))
    }
}

/// Returns an [`Error::Input`] with this formatted message.
macro_rules! refuse {
    ($($message:tt)+) => {
        return Err($crate::error::Error::Input(format!($($message)+)))
    };
}
pub(crate) use refuse;

/// Like [`refuse`], unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            $crate::error::refuse!($($message)+);
        }
    };
}
pub(crate) use ensure;
