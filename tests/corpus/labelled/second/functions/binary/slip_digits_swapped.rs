// expect: slip line=13
use gretel::Binary;

#[derive(Default)]
pub struct Solution;

impl Binary for Solution {
    fn binary(&self, n: u32) -> String {
        if n < 2 {
            return n.to_string();
        }
        let mut digits = self.binary(n / 2);
        digits.push(if n % 2 == 0 { '1' } else { '0' });
        digits
    }
}
