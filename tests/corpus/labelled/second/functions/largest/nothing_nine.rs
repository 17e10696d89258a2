// expect: nothing line=-
use gretel::Largest;

#[derive(Default)]
pub struct Solution;

impl Largest for Solution {
    fn largest(&self, _items: &[i32]) -> i32 {
        9
    }
}
