//! Random inputs from the whole of the ranges.

use fastrand::Rng;

use super::{Between, Domain, grid_of, text_of};
use crate::exercise::function::value::{Value, joined};

/// The most text that the inputs may have together.
const MOST_BYTES: usize = 200_000;

/// The arguments of each input, smallest first. Some may be the same.
pub fn larger_inputs(domains: &[Domain], most: usize, seed: u64) -> Vec<Vec<Value>> {
    let (mut rng, mut all, mut bytes) = (Rng::with_seed(seed), Vec::new(), 0);
    while all.len() < most && bytes < MOST_BYTES {
        let arguments = Vec::from_iter(domains.iter().map(|domain| domain.random(&mut rng)));
        bytes += joined(&arguments).len();
        all.push(arguments);
    }
    all.sort_by_key(|arguments| Value::size_of(arguments));
    all
}

impl Domain {
    fn random(&self, rng: &mut Rng) -> Value {
        match self {
            Self::Text { item, length } => {
                text_of(&item.random_items(random_length(length, rng), rng))
            }
            Self::List { item, length } => {
                Value::List(item.random_items(random_length(length, rng), rng))
            }
            Self::Grid { item, rows, cols } => {
                let (rows, cols) = (random_length(rows, rng), random_length(cols, rng));
                grid_of(&item.random_items(rows * cols, rng), rows, cols)
            }
            Self::Integers(range) if rng.u8(..12) == 0 => {
                Value::Integer(if rng.bool() { range.least } else { range.most }.into())
            }
            Self::Floats(Between { least, most }) if rng.bool() => {
                let number = least + rng.f64() * (most - least);
                Value::Float(((number * 100.0).round() / 100.0).clamp(*least, *most))
            }
            // In a wide range, numbers of every magnitude come up.
            _ if self.choices() > 1000 && rng.bool() => {
                self.nth(rng.u128(..self.choices()) >> rng.u32(..self.choices().ilog2()))
            }
            _ => self.nth(rng.u128(..self.choices())),
        }
    }

    /// Chance alone would seldom give a sorted list, a long run, or a palindrome.
    fn random_items(&self, count: usize, rng: &mut Rng) -> Vec<Value> {
        let mut items = Vec::from_iter((0..count).map(|_| self.random(rng)));
        match rng.u8(..8) {
            0 | 1 => items.sort_by(Value::order),
            2 => (0..count / 2).for_each(|at| items[count - 1 - at] = items[at].clone()),
            3 => (1..count)
                .filter(|_| rng.u8(..8) > 0)
                .for_each(|at| items[at] = items[at - 1].clone()),
            _ => {}
        }
        items
    }
}

/// The short ones are among the small inputs already.
fn random_length(range: &Between<usize>, rng: &mut Rng) -> usize {
    rng.usize(range.least..=range.most).max(rng.usize(range.least..=range.most))
}
