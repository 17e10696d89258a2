use gretel::{Escape, Maze};

#[derive(Default)]
pub struct Solution;

fn gather(ways: &mut Vec<(i32, i32)>, row: i32, col: i32) {
    for (down, right) in [(0, 1), (0, -1), (1, 0), (-1, 0)] {
        ways.append(&mut vec![(row + down, col + right)]);
    }
}

impl Solution {
    fn try_each(&mut self, maze: &mut Maze, mut ways: Vec<(i32, i32)>) -> bool {
        ways.pop().is_some_and(|(row, col)| self.solve(maze, row, col) || self.try_each(maze, ways))
    }
}

impl Escape for Solution {
    fn solve(&mut self, maze: &mut Maze, row: i32, col: i32) -> bool {
        if maze.square(row, col) != ' ' || maze.is_explored(row, col) {
            return false;
        }
        maze.set_explored(row, col, true);
        let mut ways = Vec::new();
        gather(&mut ways, row, col);
        let on_border = row == 0 || col == 0 || row == maze.height() - 1 || col == maze.width() - 1;
        let escaped = on_border || self.try_each(maze, ways);
        if escaped {
            maze.set_square(row, col, '.');
        }
        escaped
    }
}
