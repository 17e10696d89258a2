pub trait Ones {
    /// The number that is n ones in binary.
    fn ones(&mut self, n: u32) -> u128;
}

pub struct Solution;

impl Ones for Solution {
    fn ones(&mut self, n: u32) -> u128 {
        if n == 0 { 0 } else { self.ones(n - 1) * 2 + 1 }
    }
}
