//! What a submission may use. The defaults are far above any honest solver.

use std::num::NonZeroU32;
use std::time::Duration;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    #[serde(deserialize_with = "seconds")]
    pub cpu_seconds: f64,
    #[serde(deserialize_with = "amount::<_, 1_000_000>")]
    pub memory_mb: u32,
    #[serde(deserialize_with = "amount::<_, 16_000>")]
    pub stack_mb: u32,
    /// The most accesses to one input. Unless it is set, it grows with the input.
    pub steps: Option<NonZeroU32>,
    #[serde(deserialize_with = "amount::<_, 1_000_000>")]
    pub output_mb: u32,
    #[serde(deserialize_with = "amount::<_, 2048>")]
    pub source_kb: u32,
    #[serde(deserialize_with = "seconds")]
    pub compile_seconds: f64,
    #[serde(deserialize_with = "amount::<_, 1_000_000>")]
    pub compile_memory_mb: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            cpu_seconds: 3.0,
            memory_mb: 256,
            stack_mb: 256,
            steps: None,
            output_mb: 64,
            source_kb: 256,
            compile_seconds: 10.0,
            compile_memory_mb: 600,
        }
    }
}

/// What a solver may use on one input.
#[derive(Debug, Clone, Copy)]
pub struct Allowance {
    pub time: Duration,
    /// Reads and writes of the input.
    pub accesses: u32,
    /// Writes that change the input.
    pub moves: u32,
    pub stack_mb: u32,
    pub memory_mb: u32,
    pub output_kb: u32,
}

/// How often a submission has run into the limits that take long to reach.
#[derive(Debug, Clone, Copy, Default)]
pub struct LimitHits {
    pub timeouts: u32,
    pub overflows: u32,
    /// One overflow came from a call that leads back to itself, and so not from depth that it needs.
    pub has_circled: bool,
}

impl Limits {
    /// The limits for an input of this size, which for a maze is its number of cells. Larger inputs
    /// get more.
    ///
    /// A submission that has hit limits before gets less, so that one which hangs on every case is
    /// done with quickly. That is still many times what a right solver needs.
    pub fn allowance(&self, size: usize, limit_hits: LimitHits) -> Allowance {
        let units = size as u64;
        let capped = |amount: u64| u32::try_from(amount).unwrap_or(u32::MAX);
        let full_time = self.cpu_seconds + units as f64 * 20e-6;
        let short_time = 0.15 + units as f64 * 1e-3;
        let seconds = match limit_hits.timeouts {
            0 => full_time,
            1 => (full_time / 3.0).max(short_time),
            2..5 => short_time,
            _ => 0.15 + units as f64 * 1e-4,
        };
        // A solver that prints its whole input in every call accesses it size² times.
        let accesses = (200_000 + 40 * units * units).min(50_000_000 + 200 * units);
        let stack_mb = match limit_hits {
            LimitHits { has_circled: true, .. } => {
                self.stack_mb.min(Self::ample_stack_mb(size) / 4)
            }
            LimitHits { overflows: 1.., .. } => self.stack_mb.min(Self::ample_stack_mb(size)),
            _ => self.stack_mb,
        };
        Allowance {
            time: Duration::from_secs_f64(seconds.min(full_time)),
            accesses: self.steps.map_or(capped(accesses), NonZeroU32::get),
            moves: capped(100_000 + 16 * units),
            stack_mb: stack_mb + capped(units >> 10),
            memory_mb: self.memory_mb + capped(units >> 14),
            output_kb: self.output_mb << 10,
        }
    }

    /// The limits that are not the defaults, each as `NAME=VALUE`.
    pub fn changes(&self) -> Vec<String> {
        let table = |limits: &Self| toml::Table::try_from(limits).unwrap_or_default();
        let defaults = table(&Self::default());
        let changed =
            table(self).into_iter().filter(|(name, value)| defaults.get(name) != Some(value));
        changed.map(|(name, value)| format!("{name}={value}")).collect()
    }

    /// These limits, with each `NAME=VALUE` applied.
    pub fn with_changes(&self, changes: &[String]) -> Result<Self, toml::de::Error> {
        let mut table = toml::Table::try_from(self).unwrap_or_default();
        table.extend(changes.join("\n").parse::<toml::Table>()?);
        table.try_into()
    }

    /// Five times the stack that the most wasteful right solver is known to take.
    pub fn ample_stack_mb(size: usize) -> u32 {
        16 + (size >> 8) as u32
    }
}

fn seconds<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    let seconds = f64::deserialize(deserializer)?;
    if (0.01..=3600.0).contains(&seconds) {
        Ok(seconds)
    } else {
        Err(D::Error::custom("expected seconds, from 0.01 to 3600"))
    }
}

fn amount<'de, D: Deserializer<'de>, const MOST: u32>(deserializer: D) -> Result<u32, D::Error> {
    let amount = u32::deserialize(deserializer)?;
    if (1..=MOST).contains(&amount) {
        Ok(amount)
    } else {
        Err(D::Error::custom(format!("expected a number from 1 to {MOST}")))
    }
}
