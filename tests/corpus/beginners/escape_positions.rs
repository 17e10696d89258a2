use gretel::{Escape, Maze};

#[derive(Default)]
pub struct Solution;

#[derive(Clone, Copy)]
struct Pos {
    y: i32,
    x: i32,
}

fn explore(maze: &mut Maze, p: Pos) -> Option<u32> {
    match maze.square(p.y, p.x) {
        ' ' if !maze.is_explored(p.y, p.x) => maze.set_explored(p.y, p.x, true),
        _ => return None,
    }
    let edge = p.y == 0 || p.x == 0 || p.y == maze.height() - 1 || p.x == maze.width() - 1;
    let length = if edge {
        0
    } else {
        explore(maze, Pos { y: p.y - 1, ..p })
            .or_else(|| explore(maze, Pos { y: p.y + 1, ..p }))
            .or_else(|| explore(maze, Pos { x: p.x - 1, ..p }))
            .or_else(|| explore(maze, Pos { x: p.x + 1, ..p }))?
    };
    maze.set_square(p.y, p.x, '.');
    Some(length + 1)
}

impl Escape for Solution {
    fn solve(&mut self, maze: &mut Maze, row: i32, col: i32) -> bool {
        explore(maze, Pos { y: row, x: col }).is_some()
    }
}
