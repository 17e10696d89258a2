use gretel::{Escape, Maze};

#[derive(Default)]
pub struct Solution;

fn fresh(maze: &Maze, row: i32, col: i32) -> bool {
    maze.square(row, col) == ' ' && !maze.is_explored(row, col)
}

impl Escape for Solution {
    fn solve(&mut self, maze: &mut Maze, row: i32, col: i32) -> bool {
        if maze.square(row, col) != ' ' {
            return false;
        }
        maze.set_explored(row, col, true);
        let mut found = row < 1 || col < 1 || row > maze.height() - 2 || col > maze.width() - 2;
        if !found && fresh(maze, row - 1, col) {
            found = self.solve(maze, row - 1, col);
        }
        if !found && fresh(maze, row + 1, col) {
            found = self.solve(maze, row + 1, col);
        }
        if !found && fresh(maze, row, col - 1) {
            found = self.solve(maze, row, col - 1);
        }
        if !found && fresh(maze, row, col + 1) {
            found = self.solve(maze, row, col + 1);
        }
        if found {
            maze.set_square(row, col, '.');
        }
        return found;
    }
}
