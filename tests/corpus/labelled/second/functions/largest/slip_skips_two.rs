// expect: slip line=12
use gretel::Largest;

#[derive(Default)]
pub struct Solution;

impl Largest for Solution {
    fn largest(&self, items: &[i32]) -> i32 {
        if items.len() == 1 {
            return items[0];
        }
        let rest = self.largest(&items[2..]);
        if items[0] > rest { items[0] } else { rest }
    }
}
