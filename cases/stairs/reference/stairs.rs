use std::collections::HashMap;

pub trait Stairs {
    /// Counts the ways to climb `steps` stairs, taking one, two or three at a time.
    /// There is one way to climb none. It must be quick for 60 stairs.
    fn count_ways(&mut self, steps: u32) -> u64;
}

#[derive(Default)]
pub struct Solution {
    known: HashMap<u32, u64>,
}

impl Stairs for Solution {
    fn count_ways(&mut self, steps: u32) -> u64 {
        if steps < 3 {
            return steps.max(1).into();
        }
        if let Some(&ways) = self.known.get(&steps) {
            return ways;
        }
        let ways =
            self.count_ways(steps - 1) + self.count_ways(steps - 2) + self.count_ways(steps - 3);
        self.known.insert(steps, ways);
        ways
    }
}
