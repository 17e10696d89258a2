use gretel::{Escape, Maze};

#[derive(Default)]
pub struct Solution;

impl Escape for Solution {
    fn solve(&mut self, _: &mut Maze, _: i32, _: i32) -> bool {
        let mut hoard = Vec::new();
        for _ in 0..1500 {
            hoard.push(vec![1u8; 1 << 20]);
        }
        hoard.is_empty()
    }
}
