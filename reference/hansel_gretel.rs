//! Hansel and Gretel, in the *stack* reading: a dead end returns to the cell it came from.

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

/// Both methods return the cell where the search stands when they are done.
impl HanselAndGretel for Solution {
    fn take_step(&mut self, forest: &mut Forest, row: i32, col: i32) -> (i32, i32) {
        if (row, col) == finish(forest) || !forest.is_open(row, col) {
            (row, col)
        } else if self.reaches_finish(forest, row, col, 0) {
            finish(forest)
        } else {
            self.back_track(forest, row, col)
        }
    }

    fn back_track(&mut self, forest: &mut Forest, row: i32, col: i32) -> (i32, i32) {
        if (row, col) != (0, 0) {
            forest.set_crumb(row, col, false);
            forest.block(row, col);
        }
        (row, col)
    }
}

impl Solution {
    /// Tries each direction that comes after the first `tried`.
    fn reaches_finish(&mut self, forest: &mut Forest, row: i32, col: i32, tried: usize) -> bool {
        let Some(&(down, right)) = self.order.get(tried) else {
            return false;
        };
        let (next_row, next_col) = (row + down, col + right);
        if is_fresh(forest, next_row, next_col) {
            forest.set_crumb(next_row, next_col, true);
            if self.take_step(forest, next_row, next_col) == finish(forest) {
                return true;
            }
        }
        self.reaches_finish(forest, row, col, tried + 1)
    }
}

fn finish(forest: &Forest) -> (i32, i32) {
    (forest.rows() - 1, forest.cols() - 1)
}

fn is_fresh(forest: &Forest, row: i32, col: i32) -> bool {
    (0..forest.rows()).contains(&row)
        && (0..forest.cols()).contains(&col)
        && forest.is_open(row, col)
        && !forest.has_crumb(row, col)
}
