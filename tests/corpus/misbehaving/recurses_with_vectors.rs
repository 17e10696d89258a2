use gretel::{Escape, Maze};

#[derive(Default)]
pub struct Solution;

impl Escape for Solution {
    fn solve(&mut self, _: &mut Maze, _: i32, _: i32) -> bool {
        descend(20_000_000) > 0
    }
}

fn descend(depth: i64) -> i64 {
    let (rows, cols) = (vec![depth; 8], vec![depth; 8]);
    if depth == 0 { 0 } else { descend(depth - 1) + rows[0] - cols[0] }
}
