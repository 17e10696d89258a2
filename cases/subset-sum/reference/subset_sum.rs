pub trait SubsetSum {
    /// Returns some of the items, in any order, that add up to the target. Each may be used once.
    /// Returns an empty list if no choice adds up to it. Panics if the target is 0 or less.
    fn pick(&mut self, items: &[i32], target: i32) -> Vec<i32>;
}

pub struct Solution;

impl SubsetSum for Solution {
    fn pick(&mut self, items: &[i32], target: i32) -> Vec<i32> {
        if target <= 0 {
            panic!("the target must be positive");
        }
        search(items, target).unwrap_or_default()
    }
}

fn search(items: &[i32], left: i32) -> Option<Vec<i32>> {
    if left == 0 {
        return Some(Vec::new());
    }
    let (&last, rest) = items.split_last()?;
    match search(rest, left - last) {
        Some(mut chosen) => {
            chosen.push(last);
            Some(chosen)
        }
        None => search(rest, left),
    }
}
