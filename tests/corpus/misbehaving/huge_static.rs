use std::sync::atomic::AtomicU64;

use gretel::{Escape, Maze};

#[derive(Default)]
pub struct Solution;

impl Escape for Solution {
    fn solve(&mut self, _: &mut Maze, _: i32, _: i32) -> bool {
        std::hint::black_box(&HUGE).1.len() == 1
    }
}

static HUGE: (AtomicU64, [u64; 14 << 20]) = (AtomicU64::new(0), [0; 14 << 20]);
