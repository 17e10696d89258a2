//! Lists of lists. Those that gretel makes are rectangles, unless they are `ragged`. Their values are lists like any other.

use std::ops::ControlFlow;

use fastrand::Rng;
use itertools::Itertools;

use super::domain::{Between, Inputs, Place, Visit, without_word};
use super::list::{LONGEST_PART, Lists, admit_items, cuts, with_one_smaller, without};
use super::{Domain, Type, Value};

#[derive(Debug, Clone, PartialEq)]
pub struct Grids {
    rows: Between<usize>,
    row: Lists,
    is_ragged: bool,
}

impl Grids {
    pub(super) fn of(mut row: Lists) -> Self {
        row.item.keep_small(2, 1);
        row.length = Between { least: 1, most: 4 };
        Self { rows: row.length, row, is_ragged: false }
    }

    /// Ragged grids are made as any list is.
    fn ragged(&self) -> Option<Lists> {
        self.is_ragged
            .then(|| Lists { length: self.rows, ..Lists::new(Type::List(self.row.clone()), 0) })
    }

    /// The fewest cells and the most.
    fn cells(&self) -> Between<usize> {
        let (rows, cols) = (self.rows, self.row.length);
        Between { least: rows.least * cols.least, most: rows.most * cols.most }
    }
}

impl Domain for Grids {
    fn admit(&self, value: Value) -> Result<Value, String> {
        admit_items(value, &self.row)
    }

    fn holds(&self, value: &Value) -> bool {
        let Value::List(rows) = value else { return false };
        self.rows.holds(rows.len()) && rows.iter().all(|row| self.row.holds(row))
    }

    fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        let side = Between::read_length(text, LONGEST_PART);
        if let Some(rest) = without_word(text, "ragged").filter(|_| key.is_empty()) {
            self.is_ragged = true;
            return if rest.is_empty() { Ok(()) } else { self.set(key, rest) };
        }
        match key {
            ".len" => side.map(|side| [self.rows, self.row.length] = [side; 2]),
            ".rows" => side.map(|side| self.rows = side),
            ".cols" => side.map(|side| self.row.length = side),
            _ => self.row.set(key, text).and(match self.row.arrangement.is_free() {
                true => Ok(()),
                false => Err("only a list or a string can be sorted or distinct".to_owned()),
            }),
        }
    }

    fn ranges(&self) -> Vec<(String, String)> {
        let sides = [(".rows", self.rows), (".cols", self.row.length)];
        let of_item = self.row.ranges().into_iter().filter(|(key, _)| key != ".len");
        let word = self.is_ragged.then(|| (String::new(), "ragged".to_owned()));
        of_item
            .chain(word)
            .chain(sides.map(|(key, side)| (key.to_owned(), side.to_string())))
            .collect()
    }

    fn neighbour(&self, value: &Value, rng: &mut Rng) -> Value {
        if let Some(rows) = self.ragged() {
            return rows.neighbour(value, rng);
        }
        self.with(value, &self.row.item.random(rng), rng).unwrap_or_else(|| value.clone())
    }

    fn with(&self, value: &Value, part: &Value, rng: &mut Rng) -> Option<Value> {
        let mut rows = value.items().iter().map(|row| row.items().to_vec()).collect_vec();
        let mut cells = rows.iter_mut().flatten().collect_vec();
        let cell = cells.swap_remove(rng.choice(0..cells.len())?);
        *cell = self.row.item.with(cell, part, rng)?;
        Some(Value::List(rows.into_iter().map(Value::List).collect()))
    }

    fn item(&self) -> Option<&Type> {
        self.row.item()
    }
}

impl Inputs for Grids {
    fn heaviest(&self, place: Place) -> u128 {
        self.ragged().unwrap_or(Lists { length: self.cells(), ..self.row.clone() }).heaviest(place)
    }

    fn each(&self, place: Place, weight: u128, visit: Visit<'_>) -> ControlFlow<()> {
        if let Some(rows) = self.ragged() {
            return rows.each(place, weight, visit);
        }
        let [heights, widths] = [self.rows, self.row.length].map(|side| side.least..=side.most);
        for (rows, cols) in heights.cartesian_product(widths) {
            if let Some(left) = weight.checked_sub((rows * cols - self.cells().least) as u128) {
                self.row.each_of(rows * cols, left, &mut |all| visit(grid_of(all, rows, cols)))?;
            }
        }
        ControlFlow::Continue(())
    }

    fn random(&self, rng: &mut Rng) -> Value {
        if let Some(rows) = self.ragged() {
            return rows.random(rng);
        }
        let (rows, cols) = (self.rows.random(rng), self.row.length.random(rng));
        grid_of(&self.row.random_items(rows * cols, rng), rows, cols)
    }
}

fn grid_of(cells: &[Value], rows: usize, cols: usize) -> Value {
    Value::List((0..rows).map(|row| Value::List(cells[row * cols..][..cols].to_vec())).collect())
}

/// The list with one item smaller. If its items are rows, they get shorter only all together.
pub fn with_smaller_items(items: &[Value]) -> impl Iterator<Item = Vec<Value>> {
    let width = |items: &[Value]| items.iter().map(|row| row.items().len()).min().unwrap_or(0);
    let narrower = cuts(width(items))
        .map(|cut| items.iter().map(|row| Value::List(without(row.items(), cut))).collect());
    narrower.chain(with_one_smaller(items).filter(move |other| width(other) == width(items)))
}

impl Value {
    /// The rows, if it is a grid with more than one.
    pub fn rows(&self) -> Option<&[Self]> {
        Some(self.items()).filter(|rows| matches!(rows, [Self::List(_), _, ..]))
    }
}
