use gretel::{Forest, HanselAndGretel};

#[derive(Default)]
pub struct Solution {
    done: bool,
}

impl HanselAndGretel for Solution {
    fn take_step(&mut self, forest: &mut Forest, row: i32, col: i32) -> (i32, i32) {
        let last_row = forest.rows() - 1;
        let last_col = forest.cols() - 1;
        if forest.is_open(row, col) == false {
            return (row, col);
        }
        if row == last_row && col == last_col {
            self.done = true;
            return (row, col);
        }
        if !self.done && col < last_col && forest.is_open(row, col + 1) && !forest.has_crumb(row, col + 1) {
            forest.set_crumb(row, col + 1, true);
            self.take_step(forest, row, col + 1);
        }
        if !self.done && col > 0 && forest.is_open(row, col - 1) && !forest.has_crumb(row, col - 1) {
            forest.set_crumb(row, col - 1, true);
            self.take_step(forest, row, col - 1);
        }
        if !self.done && row < last_row && forest.is_open(row + 1, col) && !forest.has_crumb(row + 1, col) {
            forest.set_crumb(row + 1, col, true);
            self.take_step(forest, row + 1, col);
        }
        if !self.done && row > 0 && forest.is_open(row - 1, col) && !forest.has_crumb(row - 1, col) {
            forest.set_crumb(row - 1, col, true);
            self.take_step(forest, row - 1, col);
        }
        if self.done == false {
            self.back_track(forest, row, col);
        }
        (row, col)
    }

    fn back_track(&mut self, forest: &mut Forest, row: i32, col: i32) -> (i32, i32) {
        if row != 0 || col != 0 {
            forest.set_crumb(row, col, false);
            forest.block(row, col);
        }
        (row, col)
    }
}
