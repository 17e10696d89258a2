use gretel::{Forest, HanselAndGretel};

#[derive(Default)]
pub struct Solution;

impl Solution {
    fn reaches(&mut self, forest: &mut Forest, row: i32, col: i32) -> bool {
        let inside = row >= 0 && col >= 0 && row < forest.rows() && col < forest.cols();
        if !inside || !forest.is_open(row, col) || forest.has_crumb(row, col) {
            return false;
        }
        forest.set_crumb(row, col, true);
        self.take_step(forest, row, col) == (forest.rows() - 1, forest.cols() - 1)
    }
}

impl HanselAndGretel for Solution {
    fn take_step(&mut self, forest: &mut Forest, row: i32, col: i32) -> (i32, i32) {
        let finish = (forest.rows() - 1, forest.cols() - 1);
        if (row, col) == finish || !forest.is_open(row, col) {
            return (row, col);
        }
        if self.reaches(forest, row, col + 1)
            || self.reaches(forest, row + 1, col)
            || self.reaches(forest, row, col - 1)
            || self.reaches(forest, row - 1, col)
        {
            return finish;
        }
        self.back_track(forest, row, col)
    }

    fn back_track(&mut self, forest: &mut Forest, row: i32, col: i32) -> (i32, i32) {
        if (row, col) != (0, 0) {
            forest.set_crumb(row, col, false);
            forest.block(row, col);
        }
        (row, col)
    }
}
