// expect: slip line=-
use gretel::Countdown;

#[derive(Default)]
pub struct Solution;

impl Countdown for Solution {
    fn countdown(&self, n: u32) {
        if n == 0 {
            println!("Liftoff!");
        }
        println!("{n} seconds to go");
        self.countdown(n - 1);
    }
}
