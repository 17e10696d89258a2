use gretel::{Escape, Maze};

#[derive(Default)]
pub struct Solution;

/// Flags walls too, and never flags the exit.
fn enter(maze: &mut Maze, row: i32, col: i32) -> bool {
    let is_exit = row % (maze.height() - 1).max(1) == 0 || col % (maze.width() - 1).max(1) == 0;
    let is_new = !maze.is_explored(row, col);
    maze.set_explored(row, col, !is_exit);
    let escaped = is_new && maze.square(row, col) == ' ' && (is_exit || onward(maze, row, col, &[(-1, 0), (1, 0), (0, -1), (0, 1)]));
    escaped.then(|| maze.set_square(row, col, '.')).is_some()
}

fn onward(maze: &mut Maze, row: i32, col: i32, steps: &[(i32, i32)]) -> bool {
    match steps {
        [] => false,
        [(down, right), rest @ ..] => enter(maze, row + down, col + right) || onward(maze, row, col, rest),
    }
}

impl Escape for Solution {
    fn solve(&mut self, maze: &mut Maze, row: i32, col: i32) -> bool {
        std::thread::scope(|scope| scope.spawn(|| enter(maze, row, col)).join().is_err())
    }
}
