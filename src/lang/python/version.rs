use std::fmt;

use serde::{Deserialize, Serialize};

/// The 11 of Python 3.11.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct PythonVersion(u32);

impl PythonVersion {
    pub const OLDEST: Self = Self(9);
    pub const TESTED: Self = Self(13);

    /// Reads `3.11`, and ignores anything after another dot.
    pub fn read(text: &str) -> Option<Self> {
        text.strip_prefix("3.")?.split('.').next()?.parse().ok().map(Self)
    }
}

impl TryFrom<String> for PythonVersion {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::read(&text)
            .filter(|&version| version >= Self::OLDEST && version.to_string() == text)
            .ok_or("expected a Python version of two numbers, \"3.9\" or later")
    }
}

impl From<PythonVersion> for String {
    fn from(version: PythonVersion) -> Self {
        version.to_string()
    }
}

impl fmt::Display for PythonVersion {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "3.{}", self.0)
    }
}
