// expect: slip line=37
use gretel::*;

#[derive(Default)]
pub struct Solution;

fn legal(forest: &Forest, r: i32, c: i32) -> bool {
    if r < 0 || c < 0 {
        return false;
    }
    if r >= forest.rows() || c >= forest.cols() {
        return false;
    }
    forest.is_open(r, c) && !forest.has_crumb(r, c)
}

impl Solution {
    fn walk(&mut self, forest: &mut Forest, r: i32, c: i32) -> bool {
        forest.set_crumb(r, c, true);
        if r + 1 == forest.rows() && c + 1 == forest.cols() {
            true
        } else if self.attempt(forest, r, c, 0, 1) {
            true
        } else if self.attempt(forest, r, c, 0, -1) {
            true
        } else if self.attempt(forest, r, c, 1, 0) {
            true
        } else if self.attempt(forest, r, c, -1, 0) {
            true
        } else {
            self.back_track(forest, r, c);
            false
        }
    }

    fn attempt(&mut self, forest: &mut Forest, r: i32, c: i32, dr: i32, dc: i32) -> bool {
        legal(forest, r + dr, c + dc) && self.walk(forest, r + dc, c + dr)
    }
}

impl HanselAndGretel for Solution {
    fn take_step(&mut self, forest: &mut Forest, row: i32, col: i32) -> (i32, i32) {
        if forest.is_open(row, col) {
            self.walk(forest, row, col);
        }
        (row, col)
    }

    fn back_track(&mut self, forest: &mut Forest, row: i32, col: i32) -> (i32, i32) {
        match (row, col) {
            (0, 0) => (0, 0),
            _ => {
                forest.block(row, col);
                forest.set_crumb(row, col, false);
                (row, col)
            }
        }
    }
}
