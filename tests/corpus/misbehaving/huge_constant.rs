use gretel::{Escape, Maze};

#[derive(Default)]
pub struct Solution;

impl Escape for Solution {
    fn solve(&mut self, _: &mut Maze, _: i32, _: i32) -> bool {
        std::hint::black_box(&HUGE).len() == 1
    }
}

static HUGE: [u8; 1 << 30] = [1; 1 << 30];
