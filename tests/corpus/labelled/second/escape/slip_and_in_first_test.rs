// expect: slip line=9
use gretel::{Escape, Maze};

#[derive(Default)]
pub struct Solution;

impl Escape for Solution {
    fn solve(&mut self, maze: &mut Maze, row: i32, col: i32) -> bool {
        if maze.square(row, col) != ' ' && maze.is_explored(row, col) {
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
            maze.set_square(row, col, '.');
        }
        escaped
    }
}
