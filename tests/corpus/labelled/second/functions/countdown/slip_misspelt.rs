// expect: slip line=13
use gretel::Countdown;

#[derive(Default)]
pub struct Solution;

impl Countdown for Solution {
    fn countdown(&self, n: u32) {
        if n == 0 {
            println!("Liftoff!");
            return;
        }
        println!("{n} secnods to go");
        self.countdown(n - 1);
    }
}
