//! The `[compilers]` table of `gretel.toml`: which Java and which Rust an assignment is written for.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Where a language has none, any compiler that gretel can use will do.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Compilers {
    /// Submissions are compiled for this release, even by a newer JDK.
    pub java: Option<JavaRelease>,
    /// `rustc` cannot compile for an older version, so this is only the oldest that may grade.
    pub rust: Option<RustVersion>,
}

impl Compilers {
    pub fn oldest_java(self) -> JavaRelease {
        self.java.unwrap_or(JavaRelease::OLDEST)
    }

    pub fn oldest_rust(self) -> RustVersion {
        self.rust.unwrap_or(RustVersion::OLDEST)
    }

    /// What a bundle or a workflow installs.
    pub fn rust_to_install(self) -> RustVersion {
        self.rust.unwrap_or(RustVersion::TESTED)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u32")]
pub struct JavaRelease(pub(super) u32);

impl JavaRelease {
    pub const OLDEST: Self = Self(17);
}

impl TryFrom<u32> for JavaRelease {
    type Error = &'static str;

    fn try_from(number: u32) -> Result<Self, Self::Error> {
        Some(Self(number))
            .filter(|&release| release >= Self::OLDEST)
            .ok_or("expected a Java release of 17 or later")
    }
}

impl fmt::Display for JavaRelease {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// The 85 of Rust 1.85.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct RustVersion(u32);

impl RustVersion {
    /// The first that has edition 2024.
    const OLDEST: Self = Self(85);
    const TESTED: Self = Self(95);

    /// Reads `1.85`, and ignores anything after another dot.
    pub(super) fn read(text: &str) -> Option<Self> {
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
