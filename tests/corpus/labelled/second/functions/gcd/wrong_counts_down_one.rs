// expect: wrong line=-
use gretel::Gcd;

#[derive(Default)]
pub struct Solution;

impl Gcd for Solution {
    fn gcd(&self, a: u64, b: u64) -> u64 {
        if a == 0 || b == 0 {
            return a + b;
        }
        if a % b == 0 { b } else { self.gcd(a, b - 1) }
    }
}
