use gretel::{Escape, Maze};

#[derive(Default)]
pub struct Solution;

impl Escape for Solution {
    fn solve(&mut self, _: &mut Maze, _: i32, _: i32) -> bool {
        std::hint::black_box(&HUGE).len() == 1
    }
}

static HUGE: [std::sync::atomic::AtomicU64; 14 << 20] = [const { std::sync::atomic::AtomicU64::new(0) }; 14 << 20];
