//! `call_budget`: how many calls a solution may make. It tells one method from another without a clock.

use serde::{Deserialize, Serialize};

/// So many further calls are always allowed. They matter on inputs where the reference is lucky.
pub const ALLOWANCE: u32 = 8;

/// A multiple of the reference's calls.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct CallBudget(pub f64);

impl TryFrom<f64> for CallBudget {
    type Error = &'static str;

    fn try_from(times: f64) -> Result<Self, Self::Error> {
        let is_sound = (1.0..=1e6).contains(&times);
        is_sound.then_some(Self(times)).ok_or("expected a call budget of 1 or more, such as 4")
    }
}

impl CallBudget {
    /// `calls` are the reference's on this input, and `most` its most on any. A search may hit at once
    /// where another, which is as good, has to try everything. So that many are always allowed too.
    pub fn allows(self, calls: u32, most: u32) -> u32 {
        let on_this_input = self.0 * f64::from(calls) + f64::from(ALLOWANCE);
        on_this_input.max(self.0.min(2.0) * f64::from(most)) as u32
    }
}
