use gretel::{Escape, Maze};

#[derive(Default)]
pub struct Solution;

const WAYS: [(i32, i32); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

fn is_fresh(maze: &Maze, (row, col): (i32, i32)) -> bool {
    maze.square(row, col) == ' ' && !maze.is_explored(row, col)
}

impl Escape for Solution {
    fn solve(&mut self, maze: &mut Maze, row: i32, col: i32) -> bool {
        let mut path = Vec::from_iter(is_fresh(maze, (row, col)).then_some((row, col)));
        while let Some(&(row, col)) = path.last() {
            maze.set_explored(row, col, true);
            if row == 0 || col == 0 || row == maze.height() - 1 || col == maze.width() - 1 {
                path.iter().for_each(|&(row, col)| maze.set_square(row, col, '.'));
                return true;
            }
            let beside = WAYS.map(|(down, right)| (row + down, col + right));
            match beside.into_iter().find(|&cell| is_fresh(maze, cell)) {
                Some(next) => path.push(next),
                None => _ = path.pop(),
            }
        }
        false
    }
}
