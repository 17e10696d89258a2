use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Neg, Sub};

use serde::{Deserialize, Serialize, Serializer};

/// A number of points, kept in whole hundredths. That way parts add up exactly, and every format
/// shows the same total.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default, Deserialize)]
#[serde(try_from = "f64")]
pub struct Points(i64);

impl Points {
    pub const ZERO: Self = Self(0);
    pub const HUNDREDTH: Self = Self(1);

    pub const fn whole(points: i64) -> Self {
        Self(points * 100)
    }

    pub fn to_f64(self) -> f64 {
        self.0 as f64 / 100.0
    }

    /// That percentage of these points, to the nearest hundredth.
    pub fn percent(self, percent: Self) -> Self {
        Self((self.to_f64() * percent.to_f64()).round() as i64)
    }

    /// These points, if `whole` points became `other`. It is to the nearest hundredth.
    pub fn scaled(self, whole: Self, other: Self) -> Self {
        // This also keeps a whole of 0 from being divided by.
        if whole == other {
            return self;
        }
        Self((self.0 as f64 * other.0 as f64 / whole.0 as f64).round() as i64)
    }

    /// Splits it by weight, into shares that add up to it. All are zero if the weights are.
    pub fn share(self, weights: &[f64]) -> Vec<Self> {
        let total: f64 = weights.iter().sum();
        let (mut weight_so_far, mut given) = (0.0, 0);
        let share = |weight: &f64| {
            weight_so_far += weight;
            let due = if total > 0.0 {
                (self.0 as f64 * (weight_so_far / total)).round() as i64
            } else {
                0
            };
            Self(due - std::mem::replace(&mut given, due))
        };
        weights.iter().map(share).collect()
    }
}

impl TryFrom<f64> for Points {
    type Error = &'static str;

    fn try_from(points: f64) -> Result<Self, Self::Error> {
        if points.abs() <= 1e9 {
            Ok(Self((points * 100.0).round() as i64))
        } else {
            Err("that is too many points")
        }
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0 % 100 == 0 {
            serializer.serialize_i64(self.0 / 100)
        } else {
            serializer.serialize_f64(self.to_f64())
        }
    }
}

impl fmt::Display for Points {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_f64().fmt(out)
    }
}

impl Add for Points {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Neg for Points {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Sub for Points {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::ZERO, Add::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_cases_share_ten_points_exactly() {
        let shares = Points::whole(10).share(&[1.0; 3]);
        assert_eq!(
            shares.iter().map(Points::to_string).collect::<Vec<_>>(),
            ["3.33", "3.34", "3.33"]
        );
        assert_eq!(shares.into_iter().sum::<Points>(), Points::whole(10));
    }
}
