//! Sets, maps, stacks, queues, tuples, records and optional values.

use super::{assert_all_get, edited, made_from, report_on, without_trait};

const JAVA: &str = include_str!("homeworks/Gathering.java");
const RUST: &str = include_str!("homeworks/gathering.rs");

#[test]
fn java_s_collections_are_compared_by_what_they_hold() {
    let desk = made_from("Gathering.java", JAVA, "--input orders.text.len=0..5");
    let right = [
        [
            ["new HashSet<>()", "new TreeSet<>(Comparator.reverseOrder())"],
            ["new HashMap<>()", "new TreeMap<>()"],
        ],
        // The memo is filled otherwise, and the queue is left whole.
        [
            ["if (n < 2) return n;", "if (n < 2) { memo.put(n, (long) n); return n; }"],
            [
                "queue.remove() + total(queue)",
                "queue.peek() + total(new LinkedList<>(new ArrayList<>(queue).subList(1, queue.size())))",
            ],
        ],
        [
            ["Map<Character, Integer>", "HashMap<Character, Integer>"],
            ["Set<String> orders", "Collection<String> orders"],
        ],
    ];
    assert_all_get(&desk, 40, "java", &right.map(|edits| edited(JAVA, &edits)));

    let wrong = [
        ["at <= rest", "at < rest"],
        ["Integer::sum", "Math::max"],
        ["fib(n - 2, memo)", "1"],
        ["Math.max(first, rest.most())", "rest.most()"],
        ["stack.push(top);", "stack.add(0, top);"],
        ["out.append('*')", "out.insert(0, '*')"],
        ["return null;", "return 0;"],
    ];
    report_on(&desk, "Wrong.java", &edited(JAVA, &wrong))
        .says(r#"`orders("a")` returns {}, but should return {"a"}."#)
        .says(r#"`tally("aa")` returns {'a': 1}, but should return {'a': 2}."#)
        .says("`fib(2, {})` returns 2, but should return 1.")
        .says("`ends([1, 0])` returns Some((0, 0)), but should return Some((0, 1)).")
        .says("`sink([1], 0)` leaves `stack` as [1, 0], but it should be [0, 1].")
        .says(r#"`stars(1, "a")` leaves `out` as "*a", but it should be "a*"."#)
        .says("`firstOdd([])` returns 0, but should return null.");

    desk.run("init handout --assignment task").exits(0);
    assert_eq!(desk.run("check handout --format json").json()["status"], "graded");
    assert!(desk.read("handout/Gathering.java").contains("record Ends(int least, int most)"));
}

#[test]
fn rust_s_collections_are_compared_by_what_they_hold() {
    let (desk, right) = (made_from("gathering.rs", RUST, ""), without_trait(RUST));
    assert_all_get(
        &desk,
        40,
        "rs",
        &[edited(&right, &[["[sum, sum + first]", "[sum + first, sum]"]])],
    );

    let wrong = [
        ["[sum, sum + first]", "[sum + first]"],
        ["or_default() += 1", "or_default() = 1"],
        ["most.max(first)", "most"],
        ["Err(n)", "Ok(n)"],
        ["push_back", "push_front"],
        ["first + self.total", "self.total"],
    ];
    report_on(&desk, "wrong.rs", &edited(&right, &wrong))
        .says("`sums([1])` returns {1}, but should return {0, 1}.")
        .says("`tally([0, 0])` returns {0: 1}, but should return {0: 2}.")
        .says("`ends([1, 0])` returns Some((0, 0)), but should return Some((0, 1)).")
        .says("`halvings(0)` returns Ok(0), but should return Err(0).")
        .says("`flip([0, 1])` leaves `queue` as it was")
        .says("`total({1})` returns 0, but should return 1.");

    desk.run("init handout --assignment task").exits(0);
    assert_eq!(desk.run("check handout --format json").json()["status"], "graded");
}

#[test]
fn rows_differ_in_length_only_where_the_instructor_asks() {
    let reference = "public class Cells {
        public static int count(int[][] grid) { return from(grid, 0); }
        static int from(int[][] grid, int row) { return row == grid.length ? 0 : grid[row].length + from(grid, row + 1); } }";
    let by_first_row = reference.replace("grid[row].length", "grid[0].length");
    assert_all_get(&made_from("Cells.java", reference, ""), 40, "java", &[&by_first_row]);
    report_on(&made_from("Cells.java", reference, "--input grid=ragged"), "A.java", &by_first_row)
        .says("`count([[0], [0, 0]])` returns 2, but should return 3.");
}
