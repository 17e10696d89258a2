// expect: slip line=10
use gretel::Largest;

#[derive(Default)]
pub struct Solution;

impl Largest for Solution {
    fn largest(&self, items: &[i32]) -> i32 {
        if items.len() == 1 {
            return 0;
        }
        let rest = self.largest(&items[1..]);
        if items[0] > rest { items[0] } else { rest }
    }
}
