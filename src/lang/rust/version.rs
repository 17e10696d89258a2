use std::fmt;

use serde::{Deserialize, Serialize};

/// The 85 of Rust 1.85.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct RustVersion(u32);

impl RustVersion {
    /// The first that has edition 2024.
    pub const OLDEST: Self = Self(85);
    pub const TESTED: Self = Self(95);

    /// Reads `1.85`, and ignores anything after another dot.
    pub fn read(text: &str) -> Option<Self> {
        text.strip_prefix("1.")?.split('.').next()?.parse().ok().map(Self)
    }
}

impl TryFrom<String> for RustVersion {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::read(&text)
            .filter(|&version| version >= Self::OLDEST && version.to_string() == text)
            .ok_or("expected a Rust version of two numbers, \"1.85\" or later")
    }
}

impl From<RustVersion> for String {
    fn from(version: RustVersion) -> Self {
        version.to_string()
    }
}

impl fmt::Display for RustVersion {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "1.{}", self.0)
    }
}
