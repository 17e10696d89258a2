use gretel::{Escape, Maze};

#[derive(Default)]
pub struct Solution;

impl Escape for Solution {
    fn solve(&mut self, _: &mut Maze, _: i32, _: i32) -> bool {
        for number in 0..300 {
            std::fs::write(format!("{number}.txt"), "x").unwrap();
        }
        std::thread::sleep(std::time::Duration::from_secs(10));
        false
    }
}
