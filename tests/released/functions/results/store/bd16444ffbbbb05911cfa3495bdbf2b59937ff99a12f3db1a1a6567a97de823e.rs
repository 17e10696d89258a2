use gretel::Warmup;

pub struct Solution;

impl Warmup for Solution {
    fn triangle(&mut self, n: u32) -> u64 {
        if n == 0 { 0 } else { u64::from(n) + self.triangle(n - 1) }
    }

    fn count_down(&mut self, n: u32) {
        if n > 1 {
            println!("{n}");
            self.count_down(n - 1);
        }
    }

    fn halve(&mut self, numbers: &mut [f64], from: usize) {
        if from < numbers.len() {
            numbers[from] /= 2.0;
            self.halve(numbers, from + 1);
        }
    }
}
