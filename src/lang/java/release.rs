use std::fmt;

use serde::{Deserialize, Serialize};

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
