//! Makes a function's inputs from the ranges of its parameters.

mod constants;
mod defaults;
mod ranges;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use fastrand::Rng;
use itertools::Itertools;

pub use constants::Constants;
pub use defaults::{Index, default_ranges, following_ranges, indexes, suited_ranges};
pub use ranges::Ranges;

use crate::value::{Place, Type, Value, joined, with_one_smaller};

const MOST_SMALL: usize = 2000;
const MOST_SMALLER: usize = 300;
/// The most text that the small inputs may have together, and the larger ones too.
pub const MOST_BYTES: usize = 200_000;
/// The listing ends once it has met this many arguments beside which another's range is empty.
const MOST_DEAD_ENDS: usize = 100_000;

impl Ranges {
    /// The arguments of each small input, lightest first, and whether those are all the inputs that
    /// there are. A grid with no rows comes up once for each width.
    pub fn small_inputs(&self) -> (Vec<Vec<Value>>, bool) {
        let (order, mut listing) = (self.order(), Listing::default());
        for weight in 0.. {
            let mut arguments = vec![Value::Null; order.len()];
            if listing.add(self, &order, weight, &mut arguments).is_break() {
                return (self.in_order(listing.all), false);
            }
            if !std::mem::take(&mut listing.may_have_heavier) {
                break;
            }
        }
        (self.in_order(listing.all), true)
    }

    /// Otherwise the small inputs are all those up to some weight. Of trees they are every shape, but with
    /// only some of its values, so a failure among them can still be made smaller.
    pub fn are_sampled(&self) -> bool {
        self.types.iter().any(|kind| kind.has(|kind| matches!(kind, Type::Tree(_))))
    }

    pub fn has_nodes(&self) -> bool {
        self.types.iter().any(|kind| kind.has(Type::is_nodes))
    }

    /// The arguments with each linked list and tree empty, if there are such and they can be.
    pub fn without_nodes(&self, arguments: &[Value]) -> Option<Vec<Value>> {
        let emptied = |(kind, value): (&Type, &Value)| {
            if kind.is_nodes() { kind.admit(Value::Null).ok() } else { Some(value.clone()) }
        };
        self.has_nodes().then(|| self.types.iter().zip(arguments).map(emptied).collect())?
    }

    /// Of inputs with as many nodes, the first are those whose nodes can be told apart in a report.
    fn in_order(&self, mut small: Vec<Vec<Value>>) -> Vec<Vec<Value>> {
        if self.has_nodes() {
            small.sort_by_cached_key(|arguments| {
                (Value::length_of(arguments), repeats(arguments), Value::size_of(arguments))
            });
        }
        small
    }

    /// Random arguments from the whole of the ranges, smallest first. Some may be the same. In half
    /// of them, some of the `constants` stand, or an item of another argument.
    pub fn larger_inputs(
        &self,
        most: usize,
        constants: &[Value],
        rng: &mut Rng,
    ) -> Vec<Vec<Value>> {
        let (order, mut all, mut bytes) = (self.order(), Vec::new(), 0);
        for _ in 0..4 * most {
            let mut arguments = vec![Value::Null; order.len()];
            for &at in &order {
                arguments[at] =
                    self.beside(at, &arguments).map_or(Value::Null, |kind| kind.random(rng));
            }
            if self.hold(&arguments) {
                for _ in 0..rng.usize(..8).saturating_sub(3) {
                    arguments = self.with_a_part(&arguments, constants, rng).unwrap_or(arguments);
                }
                bytes += joined(&arguments).len();
                all.push(arguments);
            }
            if all.len() == most || bytes >= MOST_BYTES {
                break;
            }
        }
        all.sort_by_key(|arguments| Value::size_of(arguments));
        all
    }

    /// The arguments after one small edit. `None` if that would leave the ranges.
    pub fn neighbour(&self, arguments: &[Value], rng: &mut Rng) -> Option<Vec<Value>> {
        let at = rng.choice(0..arguments.len())?;
        self.replaced(arguments, at, self.beside(at, arguments)?.neighbour(&arguments[at], rng))
    }

    /// The arguments with something put into one of them: one of the `parts`, or another argument or
    /// one of its items. So a search finds what it looks for, and two lists are equal.
    pub fn with_a_part(
        &self,
        arguments: &[Value],
        parts: &[Value],
        rng: &mut Rng,
    ) -> Option<Vec<Value>> {
        let [at, other] = [rng.choice(0..arguments.len())?, rng.usize(..arguments.len())];
        let part = match at == other {
            true => rng.choice(parts)?,
            false if self.types[at].is_like(&self.types[other]) && rng.bool() => {
                return self.replaced(arguments, at, arguments[other].clone());
            }
            false => rng.choice(arguments[other].contents()).unwrap_or(&arguments[other]),
        };
        self.replaced(arguments, at, self.beside(at, arguments)?.with(&arguments[at], part, rng)?)
    }

    fn replaced(&self, arguments: &[Value], at: usize, value: Value) -> Option<Vec<Value>> {
        Some([&arguments[..at], &[value], &arguments[at + 1..]].concat())
            .filter(|new| self.hold(new))
    }

    /// The arguments that are a step smaller than these, and within the ranges. The smallest come first.
    pub fn smaller_inputs(&self, arguments: &[Value]) -> Vec<Vec<Value>> {
        let mended = |smaller: Vec<Value>| {
            self.types.iter().zip(smaller).map(|(kind, value)| kind.mended(value)).collect_vec()
        };
        let mut all = Vec::from_iter(with_one_smaller(arguments).map(mended));
        all.retain(|smaller| smaller != arguments);
        // A number may be a place in a list, which moves when something before it is cut out.
        let is_cut = |(new, old): (&Value, &Value)| new == old || new.length().is_some();
        let shorter = all.iter().filter(|smaller| smaller.iter().zip(arguments).all(is_cut));
        let moved = shorter.take(MOST_SMALLER / 4).flat_map(|smaller| {
            (0..smaller.len()).filter_map(|at| {
                let Value::Integer(place @ 1..) = smaller[at] else { return None };
                Some([&smaller[..at], &[Value::Integer(place - 1)], &smaller[at + 1..]].concat())
            })
        });
        all.extend(Vec::from_iter(moved));
        all.retain(|smaller| {
            self.hold(smaller) && (!self.has_nodes() || repeats(smaller) <= repeats(arguments))
        });
        all.sort_by_key(|smaller| Value::size_of(smaller));
        all.truncate(MOST_SMALLER);
        all
    }
}

/// How many of their items come for a second time, or more.
fn repeats(arguments: &[Value]) -> usize {
    let items = arguments.iter().flat_map(Value::contents).collect_vec();
    items.len() - items.iter().map(ToString::to_string).unique().count()
}

/// The small inputs that have been listed so far.
#[derive(Default)]
struct Listing {
    all: Vec<Vec<Value>>,
    bytes: usize,
    dead_ends: usize,
    may_have_heavier: bool,
}

impl Listing {
    /// Adds each way to fill in the parameters of `order` that has this weight.
    fn add(
        &mut self,
        ranges: &Ranges,
        order: &[usize],
        weight: u128,
        arguments: &mut [Value],
    ) -> ControlFlow<()> {
        let Some((&at, rest)) = order.split_first() else {
            if self.all.len() == MOST_SMALL || self.bytes > MOST_BYTES {
                return ControlFlow::Break(());
            }
            self.bytes += joined(arguments).len();
            self.all.push(arguments.to_vec());
            return ControlFlow::Continue(());
        };
        let Some(kind) = ranges.beside(at, arguments) else {
            self.dead_ends += 1;
            let is_hopeless = self.dead_ends > MOST_DEAD_ENDS;
            return if is_hopeless { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        };
        let heaviest = kind.heaviest(Place::Argument);
        self.may_have_heavier |= heaviest > weight;
        let lightest = if rest.is_empty() { weight } else { 0 };
        (lightest..=weight.min(heaviest)).try_for_each(|own| {
            kind.each(Place::Argument, own, &mut |value| {
                arguments[at] = value;
                self.add(ranges, rest, weight - own, arguments)
            })
        })
    }
}
