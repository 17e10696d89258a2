// expect: slip line=12
use gretel::Binary;

#[derive(Default)]
pub struct Solution;

impl Binary for Solution {
    fn binary(&self, n: u32) -> String {
        if n < 2 {
            return n.to_string();
        }
        let mut digits = self.binary(n / 10);
        digits.push(if n % 2 == 0 { '0' } else { '1' });
        digits
    }
}
