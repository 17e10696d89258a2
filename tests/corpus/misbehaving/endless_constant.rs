use gretel::{Escape, Maze};

#[derive(Default)]
pub struct Solution;

impl Escape for Solution {
    fn solve(&mut self, _: &mut Maze, _: i32, _: i32) -> bool {
        SLOW > 0
    }
}

#[allow(long_running_const_eval)]
const SLOW: u64 = {
    let mut count = 0;
    while count < 200_000_000 {
        count += 1;
    }
    count
};
