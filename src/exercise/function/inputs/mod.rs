//! Makes a function's inputs from the ranges of its parameters.

mod defaults;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use fastrand::Rng;

pub use defaults::{default_ranges, letter_ranges};

use crate::value::{Place, Type, Value, each_row, joined, with_one_smaller};

const MOST_SMALL: usize = 2000;
const MOST_SMALLER: usize = 300;
/// The most text that the small inputs may have together, and the larger ones too.
const MOST_BYTES: usize = 200_000;

/// The arguments of each small input, lightest first, and whether those are all the inputs that there
/// are. A grid with no rows comes up once for each width.
pub fn small_inputs(types: &[Type]) -> (Vec<Vec<Value>>, bool) {
    let (types, mut all, mut bytes) = (Vec::from_iter(types), Vec::new(), 0);
    let mut keep = |arguments: &[Value]| {
        if all.len() == MOST_SMALL || bytes > MOST_BYTES {
            return ControlFlow::Break(());
        }
        bytes += joined(arguments).len();
        all.push(arguments.to_vec());
        ControlFlow::Continue(())
    };
    let heaviest = types.iter().map(|kind| kind.heaviest(Place::Argument));
    let flow = (0..=heaviest.fold(0, u128::saturating_add)).try_for_each(|weight| {
        each_row(&types, Place::Argument, weight, &mut Vec::new(), &mut keep)
    });
    (all, flow.is_continue())
}

/// Random arguments from the whole of the ranges, smallest first. Some may be the same.
pub fn larger_inputs(types: &[Type], most: usize, seed: u64) -> Vec<Vec<Value>> {
    let (mut rng, mut all, mut bytes) = (Rng::with_seed(seed), Vec::new(), 0);
    while all.len() < most && bytes < MOST_BYTES {
        let arguments = Vec::from_iter(types.iter().map(|kind| kind.random(&mut rng)));
        bytes += joined(&arguments).len();
        all.push(arguments);
    }
    all.sort_by_key(|arguments| Value::size_of(arguments));
    all
}

/// The arguments that are a step smaller than these, and within the ranges. The smallest come first.
pub fn smaller_inputs(arguments: &[Value], types: &[Type]) -> Vec<Vec<Value>> {
    let mut all = Vec::from_iter(with_one_smaller(arguments));
    // A number may be a place in a list, which moves when something before it is cut out.
    let is_cut =
        |(new, old): (&Value, &Value)| new == old || matches!(new, Value::List(_) | Value::Text(_));
    let shorter = all.iter().filter(|smaller| smaller.iter().zip(arguments).all(is_cut));
    let moved = shorter.take(MOST_SMALLER / 4).flat_map(|smaller| {
        (0..smaller.len()).filter_map(|at| {
            let Value::Integer(place @ 1..) = smaller[at] else { return None };
            Some([&smaller[..at], &[Value::Integer(place - 1)], &smaller[at + 1..]].concat())
        })
    });
    all.extend(Vec::from_iter(moved));
    all.retain(|smaller| are_within(smaller, types));
    all.sort_by_key(|smaller| Value::size_of(smaller));
    all.truncate(MOST_SMALLER);
    all
}

pub fn are_within(arguments: &[Value], types: &[Type]) -> bool {
    types.iter().zip(arguments).all(|(kind, value)| kind.holds(value))
}
