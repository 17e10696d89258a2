pub trait Subsets {
    /// Prints each way to choose some of the items, one to a line, such as `[1, 3]`.
    /// The chosen items keep their order, and the lines may come in any order.
    fn print_subsets(&mut self, items: &[u32]);
}

#[derive(Default)]
pub struct Solution;

impl Subsets for Solution {
    fn print_subsets(&mut self, items: &[u32]) {
        extend(&mut Vec::new(), items);
    }
}

fn extend(chosen: &mut Vec<u32>, rest: &[u32]) {
    if rest.is_empty() {
        println!("{chosen:?}");
        return;
    }
    extend(chosen, &rest[1..]);
    chosen.push(rest[0]);
    extend(chosen, &rest[1..]);
    chosen.pop();
}
