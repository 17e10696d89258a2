use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};

pub trait Gathering {
    fn sums(&self, items: &[u32]) -> HashSet<u32>;
    fn tally(&self, items: &[u32]) -> HashMap<u32, usize>;
    fn ends(&self, items: &[i32]) -> Option<(i32, i32)>;
    fn halvings(&self, n: u32) -> Result<u32, u32>;
    fn flip(&self, queue: &mut VecDeque<u8>);
    fn total(&self, set: BTreeSet<u32>) -> u32;
}

pub struct Solution;

impl Gathering for Solution {
    fn sums(&self, items: &[u32]) -> HashSet<u32> {
        let [first, rest @ ..] = items else { return HashSet::from([0]) };
        self.sums(rest).into_iter().flat_map(|sum| [sum, sum + first]).collect()
    }

    fn tally(&self, items: &[u32]) -> HashMap<u32, usize> {
        let [first, rest @ ..] = items else { return HashMap::new() };
        let mut counts = self.tally(rest);
        *counts.entry(*first).or_default() += 1;
        counts
    }

    fn ends(&self, items: &[i32]) -> Option<(i32, i32)> {
        let (&first, rest) = items.split_first()?;
        let (least, most) = self.ends(rest).unwrap_or((first, first));
        Some((least.min(first), most.max(first)))
    }

    fn halvings(&self, n: u32) -> Result<u32, u32> {
        match n {
            1 => Ok(0),
            _ if n == 0 || n % 2 == 1 => Err(n),
            _ => Ok(self.halvings(n / 2)? + 1),
        }
    }

    fn flip(&self, queue: &mut VecDeque<u8>) {
        if let Some(first) = queue.pop_front() {
            self.flip(queue);
            queue.push_back(first);
        }
    }

    fn total(&self, mut set: BTreeSet<u32>) -> u32 {
        set.pop_first().map_or(0, |first| first + self.total(set))
    }
}
