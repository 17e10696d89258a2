// expect: nothing line=-
use gretel::Countdown;

#[derive(Default)]
pub struct Solution;

impl Countdown for Solution {
    fn countdown(&self, _n: u32) {
        println!("Liftoff!");
    }
}
