use gretel::{Forest, HanselAndGretel};

#[derive(Default)]
pub struct Solution;

impl HanselAndGretel for Solution {
    fn take_step(&mut self, forest: &mut Forest, row: i32, col: i32) -> (i32, i32) {
        if row == forest.rows() - 1 && col == forest.cols() - 1 || !forest.is_open(row, col) {
            return (row, col);
        }
        if col + 1 < forest.cols() && forest.is_open(row, col + 1) && !forest.has_crumb(row, col + 1) {
            forest.set_crumb(row, col + 1, true);
            return self.take_step(forest, row, col + 1);
        }
        if col > 0 && forest.is_open(row, col - 1) && !forest.has_crumb(row, col - 1) {
            forest.set_crumb(row, col - 1, true);
            return self.take_step(forest, row, col - 1);
        }
        if row + 1 < forest.rows() && forest.is_open(row + 1, col) && !forest.has_crumb(row + 1, col) {
            forest.set_crumb(row + 1, col, true);
            return self.take_step(forest, row + 1, col);
        }
        if row > 0 && forest.is_open(row - 1, col) && !forest.has_crumb(row - 1, col) {
            forest.set_crumb(row - 1, col, true);
            return self.take_step(forest, row - 1, col);
        }
        self.back_track(forest, row, col)
    }

    fn back_track(&mut self, forest: &mut Forest, row: i32, col: i32) -> (i32, i32) {
        // forgets to erase, block and move
        self.take_step(forest, row, col)
    }
}
