use gretel::{Escape, Maze};

#[derive(Default)]
pub struct Solution;

impl Escape for Solution {
    fn solve(&mut self, _: &mut Maze, _: i32, _: i32) -> bool {
        std::io::Write::write_all(&mut std::io::stdout(), b"\x1b[2J\0]]></script>\xff\n").unwrap();
        panic!("\x1b[31m\0]]></script>")
    }
}
