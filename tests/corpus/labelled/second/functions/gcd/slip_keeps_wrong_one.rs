// expect: slip line=12
use gretel::Gcd;

#[derive(Default)]
pub struct Solution;

impl Gcd for Solution {
    fn gcd(&self, a: u64, b: u64) -> u64 {
        match (a, b) {
            (0, other) | (other, 0) => other,
            _ if a > b => self.gcd(a - b, b),
            _ => self.gcd(b, b),
        }
    }
}
