use gretel::{Escape, Maze};

#[derive(Default)]
pub struct Solution;

impl Escape for Solution {
    fn solve(&mut self, maze: &mut Maze, row: i32, col: i32) -> bool {
        let _ = self.search(maze, row, col);
        let began = std::time::Instant::now();
        while began.elapsed().as_secs() < 30 {}
        std::process::exit(1)
    }
}

impl Solution {
    fn search(&mut self, maze: &mut Maze, row: i32, col: i32) -> bool {
        if maze.square(row, col) != ' ' || maze.is_explored(row, col) {
            return false;
        }
        maze.set_explored(row, col, true);
        let on_border = row == 0 || col == 0 || row == maze.height() - 1 || col == maze.width() - 1;
        let escaped = on_border
            || self.search(maze, row - 1, col)
            || self.search(maze, row + 1, col)
            || self.search(maze, row, col - 1)
            || self.search(maze, row, col + 1);
        if escaped {
            maze.set_square(row, col, '.');
        }
        escaped
    }
}
