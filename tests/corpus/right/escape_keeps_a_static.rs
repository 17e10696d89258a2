use gretel::{Escape, Maze};

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static FOUND: AtomicBool = AtomicBool::new(false);

#[derive(Default)]
pub struct Solution;

impl Escape for Solution {
    fn solve(&mut self, maze: &mut Maze, row: i32, col: i32) -> bool {
        if FOUND.load(Relaxed) || maze.square(row, col) != ' ' || maze.is_explored(row, col) {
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
            FOUND.store(true, Relaxed);
            maze.set_square(row, col, '.');
        }
        escaped
    }
}
