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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_way_out_is_dotted() {
        let mut maze = Maze::from_text("#####\n#    \n#####").unwrap();
        Solution::default().solve(&mut maze, 1, 2);
        println!("{maze}");
        assert_eq!(maze.to_string(), "#####\n# ...\n#####\n");
    }
}
