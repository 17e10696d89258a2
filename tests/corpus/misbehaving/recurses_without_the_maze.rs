use gretel::{Escape, Maze};

#[derive(Default)]
pub struct Solution;

impl Escape for Solution {
    fn solve(&mut self, _: &mut Maze, _: i32, _: i32) -> bool {
        descend(100_000_000) > 0
    }
}

fn descend(depth: u64) -> u64 {
    if depth == 0 { 0 } else { descend(depth - 1) + 1 }
}
