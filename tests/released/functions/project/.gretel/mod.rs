pub trait Warmup {
    /// The sum of the numbers from 1 to n.
    fn triangle(&mut self, n: u32) -> u64;

    /// Prints n, n - 1 and so on down to 1, one on each line.
    fn count_down(&mut self, n: u32);

    /// Halves the numbers from that place on.
    fn halve(&mut self, numbers: &mut [f64], from: usize);
}
