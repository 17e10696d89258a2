// expect: slip line=10
use gretel::Countdown;

#[derive(Default)]
pub struct Solution;

impl Countdown for Solution {
    fn countdown(&self, n: u32) {
        if n == 0 {
            println!("Lift off!");
            return;
        }
        println!("{n} seconds to go");
        self.countdown(n - 1);
    }
}
