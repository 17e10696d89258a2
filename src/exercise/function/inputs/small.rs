//! Lists every small input, smallest first.
//!
//! Each value has a weight: a number's rank, or a list's length and the weights of its items. All the
//! inputs of one weight are listed before any that are heavier.

use std::ops::{ControlFlow, Range};

use super::{Domain, grid_of, text_of};
use crate::exercise::function::value::{Value, joined};

const MOST_INPUTS: usize = 2000;
/// The most text that the inputs may have together.
const MOST_BYTES: usize = 200_000;
/// Among the items of a list, this many numbers share a weight. So longer lists come sooner.
const ITEMS_OF_ONE_WEIGHT: u128 = 4;

type Visit<'a, T> = &'a mut dyn FnMut(T) -> ControlFlow<()>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Argument,
    Item,
}

/// The arguments of each input, and whether those are all the inputs that there are. A grid with no
/// rows comes up once for each width.
pub fn small_inputs(domains: &[Domain]) -> (Vec<Vec<Value>>, bool) {
    let domains = Vec::from_iter(domains);
    let (mut all, mut bytes) = (Vec::new(), 0);
    let mut keep = |arguments: &[Value]| {
        if all.len() == MOST_INPUTS || bytes > MOST_BYTES {
            return ControlFlow::Break(());
        }
        bytes += joined(arguments).len();
        all.push(arguments.to_vec());
        ControlFlow::Continue(())
    };
    let heaviest =
        domains.iter().map(|domain| domain.heaviest(Place::Argument)).fold(0, u128::saturating_add);
    let flow = (0..=heaviest).try_for_each(|weight| {
        each_row(&domains, Place::Argument, weight, &mut Vec::new(), &mut keep)
    });
    (all, flow.is_continue())
}

/// Visits `start` followed by a value from each domain, where those values have this weight together.
fn each_row(
    domains: &[&Domain],
    place: Place,
    weight: u128,
    start: &mut Vec<Value>,
    visit: &mut dyn FnMut(&[Value]) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let Some((first, rest)) = domains.split_first() else {
        return if weight == 0 { visit(start) } else { ControlFlow::Continue(()) };
    };
    let lightest = if rest.is_empty() { weight } else { 0 };
    (lightest..=weight.min(first.heaviest(place))).try_for_each(|own| {
        first.each(place, own, &mut |value| {
            start.push(value);
            let flow = each_row(rest, place, weight - own, start, visit);
            start.pop();
            flow
        })
    })
}

impl Domain {
    fn each(&self, place: Place, weight: u128, visit: Visit<'_, Value>) -> ControlFlow<()> {
        // Visits the values that have this many items, `extra` of them beyond the fewest.
        let mut with_items = |item: &Self,
                              count: usize,
                              extra: usize,
                              make: &dyn Fn(&[Value]) -> Value| {
            match weight.checked_sub(extra as u128) {
                Some(left) => {
                    each_row(&vec![item; count], Place::Item, left, &mut Vec::new(), &mut |items| {
                        visit(make(items))
                    })
                }
                None => ControlFlow::Continue(()),
            }
        };
        match self {
            // Letters weigh nothing, so only one length has this weight.
            Self::Text { item, length } => match length.least + weight as usize {
                count if count <= length.most => {
                    with_items(item, count, count - length.least, &text_of)
                }
                _ => ControlFlow::Continue(()),
            },
            Self::List { item, length } => (length.least..=length.most).try_for_each(|count| {
                with_items(item, count, count - length.least, &|items| Value::List(items.to_vec()))
            }),
            Self::Grid { item, rows, cols } => (rows.least..=rows.most).try_for_each(|height| {
                (cols.least..=cols.most).try_for_each(|width| {
                    let extra = height * width - rows.least * cols.least;
                    with_items(item, height * width, extra, &|cells| grid_of(cells, height, width))
                })
            }),
            _ => self.ranks(place, weight).try_for_each(|rank| visit(self.nth(rank))),
        }
    }

    /// How many simple values share a weight.
    fn group(&self, place: Place) -> u128 {
        match (self, place) {
            (Self::Booleans | Self::Letters(_), _) => self.choices(),
            (_, Place::Item) => ITEMS_OF_ONE_WEIGHT,
            (_, Place::Argument) => 1,
        }
    }

    fn ranks(&self, place: Place, weight: u128) -> Range<u128> {
        weight * self.group(place)..((weight + 1) * self.group(place)).min(self.choices())
    }

    fn heaviest(&self, place: Place) -> u128 {
        let of_items = |item: &Self, fewest: usize, most: usize| {
            (most - fewest) as u128 + most as u128 * item.heaviest(Place::Item)
        };
        match self {
            Self::Text { item, length } | Self::List { item, length } => {
                of_items(item, length.least, length.most)
            }
            Self::Grid { item, rows, cols } => {
                of_items(item, rows.least * cols.least, rows.most * cols.most)
            }
            _ => (self.choices() - 1) / self.group(place),
        }
    }
}
