// Remove this line once the method is written.
#![allow(unused_variables)]

use gretel::{Escape, Maze};

#[derive(Default)]
pub struct Solution;

// A maze has: width, height, square, set_square, is_explored and set_explored. You can also print it.
impl Escape for Solution {
    /// Looks for a way out from (row, col), trying {{order}}.
    fn solve(&mut self, maze: &mut Maze, row: i32, col: i32) -> bool {
        todo!()
    }
}
