pub trait Gcd {
    fn gcd(&self, a: u64, b: u64) -> u64;
}

#[derive(Default)]
pub struct Solution;

impl Gcd for Solution {
    fn gcd(&self, a: u64, b: u64) -> u64 {
        if b == 0 { a } else { self.gcd(b, a % b) }
    }
}
