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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dead_end_loses_its_crumb() {
        // A space is open, and # is a wall.
        let mut forest = Forest::from_text("   \n # \n ##\n   ").unwrap();
        Solution::default().take_step(&mut forest, 0, 0);
        println!("{forest}");
        assert!(forest.has_crumb(3, 2), "FINISH should have a crumb");
        assert!(!forest.has_crumb(1, 2), "(1, 2) is a dead end");
    }
}
