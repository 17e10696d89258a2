//! Escape: flags each square on the way in, and dots the way out while the calls return.

use gretel::{Escape, Maze};

/// A change of row and of column.
type Direction = (i32, i32);

pub struct Solution {
    pub order: [Direction; 4],
}

impl Default for Solution {
    /// Up, down, left, right.
    fn default() -> Self {
        Self { order: [(-1, 0), (1, 0), (0, -1), (0, 1)] }
    }
}

impl Escape for Solution {
    fn solve(&mut self, maze: &mut Maze, row: i32, col: i32) -> bool {
        if maze.square(row, col) != ' ' || maze.is_explored(row, col) {
            return false;
        }
        maze.set_explored(row, col, true);
        // The search ends on the border, so it never steps outside.
        let is_exit = row == 0 || col == 0 || row == maze.height() - 1 || col == maze.width() - 1;
        let escaped = is_exit || self.leads_out(maze, row, col, 0);
        if escaped {
            maze.set_square(row, col, '.');
        }
        escaped
    }
}

impl Solution {
    /// Tries each direction that comes after the first `tried`.
    fn leads_out(&mut self, maze: &mut Maze, row: i32, col: i32, tried: usize) -> bool {
        let Some(&(down, right)) = self.order.get(tried) else {
            return false;
        };
        self.solve(maze, row + down, col + right) || self.leads_out(maze, row, col, tried + 1)
    }
}
