use gretel::{Escape, Maze};

#[derive(Default)]
pub struct Solution;

impl Escape for Solution {
    fn solve(&mut self, _: &mut Maze, _: i32, _: i32) -> bool {
        let began = std::time::Instant::now();
        while began.elapsed().as_secs() < 30 {
            eprintln!("{}", "x".repeat(1 << 20));
        }
        std::process::exit(1)
    }
}
