//! Hansel and Gretel, in the *neighbour* reading: a dead end steps to the first crumb beside it.

use gretel::{Forest, HanselAndGretel};

/// A change of row and of column.
type Direction = (i32, i32);

pub struct Solution {
    pub order: [Direction; 4],
}

impl Default for Solution {
    /// Right, left, down, up.
    fn default() -> Self {
        Self { order: [(0, 1), (0, -1), (1, 0), (-1, 0)] }
    }
}

/// Both methods return the cell where the whole search stopped.
impl HanselAndGretel for Solution {
    fn take_step(&mut self, forest: &mut Forest, row: i32, col: i32) -> (i32, i32) {
        if (row, col) == (forest.rows() - 1, forest.cols() - 1) || !forest.is_open(row, col) {
            return (row, col);
        }
        let is_fresh = |row, col| forest.is_open(row, col) && !forest.has_crumb(row, col);
        match first_beside(forest, row, col, &self.order, &is_fresh) {
            Some((row, col)) => {
                forest.set_crumb(row, col, true);
                self.take_step(forest, row, col)
            }
            None => self.back_track(forest, row, col),
        }
    }

    fn back_track(&mut self, forest: &mut Forest, row: i32, col: i32) -> (i32, i32) {
        let has_crumb = |row, col| forest.has_crumb(row, col);
        match first_beside(forest, row, col, &self.order, &has_crumb) {
            Some((back_row, back_col)) => {
                forest.set_crumb(row, col, false);
                forest.block(row, col);
                self.take_step(forest, back_row, back_col)
            }
            None => (row, col),
        }
    }
}

fn first_beside(
    forest: &Forest,
    row: i32,
    col: i32,
    directions: &[Direction],
    wanted: &dyn Fn(i32, i32) -> bool,
) -> Option<(i32, i32)> {
    let (&(down, right), others) = directions.split_first()?;
    let (next_row, next_col) = (row + down, col + right);
    let inside = (0..forest.rows()).contains(&next_row) && (0..forest.cols()).contains(&next_col);
    if inside && wanted(next_row, next_col) {
        Some((next_row, next_col))
    } else {
        first_beside(forest, row, col, others, wanted)
    }
}
