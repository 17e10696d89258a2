pub trait Binary {
    fn binary(&self, n: u32) -> String;
}

#[derive(Default)]
pub struct Solution;

impl Binary for Solution {
    fn binary(&self, n: u32) -> String {
        if n < 2 {
            return n.to_string();
        }
        let mut digits = self.binary(n / 2);
        digits.push(if n % 2 == 0 { '0' } else { '1' });
        digits
    }
}
