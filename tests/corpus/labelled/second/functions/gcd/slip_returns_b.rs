// expect: slip line=9
use gretel::Gcd;

#[derive(Default)]
pub struct Solution;

impl Gcd for Solution {
    fn gcd(&self, a: u64, b: u64) -> u64 {
        if b == 0 { b } else { self.gcd(b, a % b) }
    }
}
