/// The reference's answer tells whether there is any subset, so this need not search for one.
pub fn pick(items: &[i32], target: i32, expected: &[i32], actual: &[i32]) -> bool {
    if expected.is_empty() {
        return actual.is_empty();
    }
    let times = |list: &[i32], item: i32| list.iter().filter(|&&other| other == item).count();
    let is_subset = actual.iter().all(|&item| times(actual, item) <= times(items, item));
    is_subset && actual.iter().sum::<i32>() == target
}
