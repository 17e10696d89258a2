// expect: slip line=10
use gretel::Binary;

#[derive(Default)]
pub struct Solution;

impl Binary for Solution {
    fn binary(&self, n: u32) -> String {
        if n < 2 {
            return String::new();
        }
        let mut digits = self.binary(n / 2);
        digits.push(if n % 2 == 0 { '0' } else { '1' });
        digits
    }
}
