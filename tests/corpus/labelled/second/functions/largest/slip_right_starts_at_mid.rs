// expect: slip line=13
use gretel::Largest;

#[derive(Default)]
pub struct Solution;

fn best(items: &[i32], low: usize, high: usize) -> i32 {
    if low == high {
        return items[low];
    }
    let mid = (low + high) / 2;
    let left = best(items, low, mid);
    let right = best(items, mid, high);
    left.max(right)
}

impl Largest for Solution {
    fn largest(&self, items: &[i32]) -> i32 {
        best(items, 0, items.len() - 1)
    }
}
