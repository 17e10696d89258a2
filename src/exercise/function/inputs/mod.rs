//! Which inputs belong to an assignment, and how they are made.

mod defaults;
mod larger;
mod ranges;
mod small;
mod smaller;
#[cfg(test)]
mod tests;

pub use defaults::{default_domains, letter_ranges};
pub use larger::larger_inputs;
pub use ranges::{apply_ranges, ranges_of};
pub use small::small_inputs;
pub use smaller::smaller_inputs;

use super::value::Value;

/// Both ends are included.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Between<T> {
    pub least: T,
    pub most: T,
}

impl<T: PartialOrd> Between<T> {
    fn holds(&self, value: T) -> bool {
        self.least <= value && value <= self.most
    }
}

/// The values that one parameter may be given.
#[derive(Debug, Clone, PartialEq)]
pub enum Domain {
    Integers(Between<i64>),
    Floats(Between<f64>),
    Booleans,
    Letters(Vec<char>),
    /// The item is `Letters`.
    Text {
        item: Box<Domain>,
        length: Between<usize>,
    },
    List {
        item: Box<Domain>,
        length: Between<usize>,
    },
    /// Each row of one grid has the same length.
    Grid {
        item: Box<Domain>,
        rows: Between<usize>,
        cols: Between<usize>,
    },
}

impl Domain {
    pub fn holds(&self, value: &Value) -> bool {
        let all_within = |item: &Self, length: &Between<usize>, items: &[Value]| {
            length.holds(items.len()) && items.iter().all(|value| item.holds(value))
        };
        match (self, value) {
            (Self::Integers(range), &Value::Integer(number)) => {
                i64::try_from(number).is_ok_and(|number| range.holds(number))
            }
            (Self::Floats(range), &Value::Float(number)) => range.holds(number),
            (Self::Booleans, Value::Boolean(_)) => true,
            (Self::Letters(letters), Value::Character(letter)) => letters.contains(letter),
            (Self::Text { item, length }, Value::Text(text)) => {
                all_within(item, length, &Vec::from_iter(text.chars().map(Value::Character)))
            }
            (Self::List { item, length }, Value::List(items)) => all_within(item, length, items),
            (Self::Grid { item, rows, cols }, Value::List(all)) => {
                let is_row = |row: &Value| matches!(row, Value::List(items) if all_within(item, cols, items));
                rows.holds(all.len()) && all.iter().all(is_row)
            }
            _ => false,
        }
    }

    /// The domain of the innermost items, or else this one.
    fn leaf_mut(&mut self) -> &mut Self {
        match self {
            Self::Text { item, .. } | Self::List { item, .. } | Self::Grid { item, .. } => {
                item.leaf_mut()
            }
            _ => self,
        }
    }

    /// How many simple values there are to choose from. Floats go in steps.
    fn choices(&self) -> u128 {
        match self {
            Self::Integers(_) | Self::Floats(_) => {
                self.steps().map_or(0, |(below, above)| below + above + 1)
            }
            Self::Booleans => 2,
            Self::Letters(letters) => letters.len() as u128,
            Self::Text { .. } | Self::List { .. } | Self::Grid { .. } => 0,
        }
    }

    /// How many numbers there are below the one that is nearest to 0, and how many above it.
    fn steps(&self) -> Option<(u128, u128)> {
        match *self {
            Self::Integers(Between { least, most }) => {
                let origin = 0.clamp(least, most);
                Some((origin.abs_diff(least).into(), origin.abs_diff(most).into()))
            }
            Self::Floats(range) => {
                let (origin, step) = range.origin_and_step();
                Some((
                    ((origin - range.least) / step) as u128,
                    ((range.most - origin) / step) as u128,
                ))
            }
            _ => None,
        }
    }

    /// The simple value with this rank, which is below [`choices`](Self::choices). Numbers go 0, 1, -1, 2, …
    fn nth(&self, rank: u128) -> Value {
        let (below, above) = self.steps().unwrap_or_default();
        let (rank, both) = (rank as i128, below.min(above) as i128);
        let offset = match rank {
            _ if rank > 2 * both => (rank - both) * if above > below { 1 } else { -1 },
            _ if rank % 2 == 1 => (rank + 1) / 2,
            _ => -rank / 2,
        };
        match self {
            Self::Integers(range) => {
                Value::Integer(i128::from(0.clamp(range.least, range.most)) + offset)
            }
            Self::Floats(range) => {
                let (origin, step) = range.origin_and_step();
                Value::Float((origin + offset as f64 * step).clamp(range.least, range.most))
            }
            Self::Letters(letters) => Value::Character(letters[rank as usize]),
            _ => Value::Boolean(rank == 1),
        }
    }
}

impl Between<f64> {
    fn origin_and_step(self) -> (f64, f64) {
        (
            0f64.clamp(self.least, self.most),
            ((self.most - self.least) / 4.0).clamp(f64::MIN_POSITIVE, 0.5),
        )
    }
}

fn text_of(letters: &[Value]) -> Value {
    let letter =
        |value: &Value| if let Value::Character(letter) = *value { Some(letter) } else { None };
    Value::Text(letters.iter().filter_map(letter).collect())
}

fn grid_of(cells: &[Value], rows: usize, cols: usize) -> Value {
    Value::List((0..rows).map(|row| Value::List(cells[row * cols..][..cols].to_vec())).collect())
}
