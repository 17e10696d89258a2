use gretel::{Escape, Maze};

use std::cell::Cell;

thread_local! {
    static FOUND: Cell<bool> = Cell::new(false);
}

#[derive(Default)]
pub struct Solution;

impl Escape for Solution {
    fn solve(&mut self, maze: &mut Maze, row: i32, col: i32) -> bool {
        if FOUND.get() || maze.square(row, col) != ' ' || maze.is_explored(row, col) {
            return false;
        }
        maze.set_explored(row, col, true);
        let on_border = row == 0 || col == 0 || row == maze.height() - 1 || col == maze.width() - 1;
        let escaped = on_border
            || self.solve(maze, row - 1, col)
            || self.solve(maze, row + 1, col)
            || self.solve(maze, row, col - 1)
            || self.solve(maze, row, col + 1);
        if escaped {
            FOUND.set(true);
            maze.set_square(row, col, '.');
        }
        escaped
    }
}
