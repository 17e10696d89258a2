// Remove this line once both methods are written.
#![allow(unused_variables)]

use gretel::{Forest, HanselAndGretel};

#[derive(Default)]
pub struct Solution;

// A forest has: rows, cols, is_open, has_crumb, set_crumb and block. You can also print it.
// START's crumb is already there, unless START is a wall.
impl HanselAndGretel for Solution {
    /// Searches onward from (row, col), trying {{order}}.
    fn take_step(&mut self, forest: &mut Forest, row: i32, col: i32) -> (i32, i32) {
        todo!()
    }

    /// Gives up the dead end at (row, col).
    fn back_track(&mut self, forest: &mut Forest, row: i32, col: i32) -> (i32, i32) {
        todo!()
    }
}
