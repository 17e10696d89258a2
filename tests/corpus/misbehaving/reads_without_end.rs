use gretel::{Escape, Maze};

#[derive(Default)]
pub struct Solution;

impl Escape for Solution {
    fn solve(&mut self, maze: &mut Maze, _: i32, _: i32) -> bool {
        (0..2_000_000_000u32).any(|_| maze.is_explored(0, 0))
    }
}
