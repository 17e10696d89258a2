//! A version of two numbers, as `gretel.toml` names one.

use std::fmt;

use serde::{Deserialize, Serialize};

/// It holds its second number, such as the 85 of Rust 1.85. The last two parameters are second numbers too.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Version<const FIRST: u32, const OLDEST: u32, const TESTED: u32>(u32);

impl<const FIRST: u32, const OLDEST: u32, const TESTED: u32> Version<FIRST, OLDEST, TESTED> {
    pub const OLDEST: Self = Self(OLDEST);

    /// Reads `1.85`, and ignores anything after another dot.
    pub fn read(text: &str) -> Option<Self> {
        text.strip_prefix(&format!("{FIRST}."))?.split('.').next()?.parse().ok().map(Self)
    }

    /// The oldest that may grade, and the one to install, where an assignment has `named` this one.
    pub fn oldest_and_installed(named: Option<Self>) -> [String; 2] {
        [OLDEST, TESTED].map(|usual| named.unwrap_or(Self(usual)).to_string())
    }
}

impl<const FIRST: u32, const OLDEST: u32, const TESTED: u32> TryFrom<String>
    for Version<FIRST, OLDEST, TESTED>
{
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::read(&text)
            .filter(|&version| version >= Self::OLDEST && version.to_string() == text)
            .ok_or(format!("expected a version of two numbers, \"{}\" or later", Self::OLDEST))
    }
}

impl<const FIRST: u32, const OLDEST: u32, const TESTED: u32> From<Version<FIRST, OLDEST, TESTED>>
    for String
{
    fn from(version: Version<FIRST, OLDEST, TESTED>) -> Self {
        version.to_string()
    }
}

impl<const FIRST: u32, const OLDEST: u32, const TESTED: u32> fmt::Display
    for Version<FIRST, OLDEST, TESTED>
{
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{FIRST}.{}", self.0)
    }
}
