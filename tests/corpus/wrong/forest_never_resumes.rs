use gretel::{Forest, HanselAndGretel};

#[derive(Default)]
pub struct Solution;

fn inside(forest: &Forest, row: i32, col: i32) -> bool {
    row >= 0 && col >= 0 && row < forest.rows() && col < forest.cols()
}

fn free(forest: &Forest, row: i32, col: i32) -> bool {
    inside(forest, row, col) && forest.is_open(row, col) && !forest.has_crumb(row, col)
}

fn crumb(forest: &Forest, row: i32, col: i32) -> bool {
    inside(forest, row, col) && forest.has_crumb(row, col)
}

impl HanselAndGretel for Solution {
    fn take_step(&mut self, forest: &mut Forest, row: i32, col: i32) -> (i32, i32) {
        if !forest.is_open(0, 0) || (row == forest.rows() - 1 && col == forest.cols() - 1) {
            return (row, col);
        }
        if free(forest, row, col + 1) {
            forest.set_crumb(row, col + 1, true);
            self.take_step(forest, row, col + 1)
        } else if free(forest, row, col - 1) {
            forest.set_crumb(row, col - 1, true);
            self.take_step(forest, row, col - 1)
        } else if free(forest, row + 1, col) {
            forest.set_crumb(row + 1, col, true);
            self.take_step(forest, row + 1, col)
        } else if free(forest, row - 1, col) {
            forest.set_crumb(row - 1, col, true);
            self.take_step(forest, row - 1, col)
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
