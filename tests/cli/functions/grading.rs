use super::{broken_rules, check, made_from, stairs_that, with_example};

#[test]
fn every_rust_type_reaches_a_solver_and_comes_back() {
    let functions = "
        fn reverse(&self, xs: &mut [i64]) { if let [a, mid @ .., b] = xs { std::mem::swap(a, b); self.reverse(mid) } }
        fn tail<'a>(&mut self, s: &'a str) -> Vec<&'a str> { vec![s.trim_start_matches('\\n')] }
        fn join(words: &[&str], sign: char, twice: bool) -> String { words.join(&sign.to_string()).repeat(1 + twice as usize) }
        fn scale(self, grid: &mut Vec<Vec<f32>>, by: u8) -> f64 { grid[0][0] *= by as f32; 0.1 * by as f64 }";
    let declared = Vec::from_iter(
        functions.lines().skip(1).map(|line| format!("{};", line.split(" {").next().unwrap())),
    )
    .join("\n");
    let solution = format!("pub struct Solution;\nimpl Mix for Solution {{{functions}\n}}");
    let flags = "--input xs=-9223372036854775807..5 --input s=[\\n\"é😀] --input sign=['\\\\]";
    let desk = made_from("mix.rs", &format!("pub trait Mix {{\n{declared}\n}}\n{solution}"), flags);
    let right = format!("use gretel::Mix;\n{solution}")
        .replace("0.1 * by as f64", "println!(\"free\"); by as f64 / 10.0");
    assert_eq!(check(&desk, "task", "a.rs", &right)["score"], 40);
    let wrong = check(&desk, "task", "a.rs", &right.replace("*= by", "+= by"));
    assert_eq!(
        Vec::from_iter(
            wrong["functions"].as_array().unwrap().iter().map(|each| each["score"] == 10)
        ),
        [true, true, true, false]
    );
}

#[test]
fn every_java_type_reaches_a_solver_and_comes_back() {
    let reference = "import java.util.*; public class A {
        public List<List<Long>> rows(List<Long> xs, short n) { xs.add((long) n); return List.of(xs); }
        public static char[] letters(String s, Character c) { return s.isEmpty() ? null : (s + c).toCharArray(); }
        public static float first(boolean flip, double... xs) { return (float) (flip ? -xs[0] : xs[0]) / 3; }
        public static void swap(String words[][]) { words[0][0] += '!'; } }";
    let desk = made_from("A.java", reference, "--input s=[\\n\"é😀] --input c=['\\\\]");
    let right = reference
        .replace("return List.of(xs);", "return new ArrayList<>() {{ add(xs); }};")
        .replace("class A", "class Mine")
        .replace("short n", "int n");
    assert_eq!(check(&desk, "task", "Mine.java", &right)["score"], 40);
    let wrong = check(
        &desk,
        "task",
        "Mine.java",
        &reference.replace("xs.add(", "xs = new ArrayList<>(xs); xs.add("),
    );
    assert!(
        wrong["sweep"]["counterexample"]["message"]
            .as_str()
            .unwrap()
            .contains("leaves `xs` as it was")
    );
}

#[test]
fn right_solutions_in_other_styles_lose_nothing() {
    let desk = with_example("stairs");
    desk.copy_example("subsets").copy_example("run-length").copy_example("flood-fill");
    let by_writer = "use gretel::Subsets; use std::io::Write;
        #[derive(Default)] pub struct Solution { chosen: Vec<u32> }
        impl Subsets for Solution { fn print_subsets(&mut self, items: &[u32]) {
            for item in items { eprintln!(\"debug {item}\"); }
            let Some((first, rest)) = items.split_first() else { return writeln!(std::io::stdout(), \"{:?} \", self.chosen).unwrap() };
            self.chosen.push(*first); self.print_subsets(rest); self.chosen.pop(); self.print_subsets(rest);
        } }";
    let copies = stairs_that("let _: Vec<char> = \"ab\".chars().skip(1).collect();
        fn up(n: u32, a: u64, b: u64, c: u64) -> u64 { if n == 0 { a } else { up(n - 1, b, c, a + b + c) } } up(n, 1, 1, 2)");
    let keeps_state = "package hw; public class RunLength { static StringBuilder out = new StringBuilder();
        public static String encode(String s) { go(s, 0, 1); return out.toString(); }
        static void go(String s, int at, int run) { System.out.println(at); if (at >= s.length()) return;
            if (at + 1 < s.length() && s.charAt(at + 1) == s.charAt(at)) go(s, at + 1, run + 1);
            else { out.append(run).append(s.charAt(at)); go(s, at + 1, 1); } } }";
    let bare = "void flood(char[][] m, int r, int c) {
        if (r < 0 || c < 0 || r >= m.length || c >= m[r].length || m[r][c] == '#' || m[r][c] == '~') return;
        m[r][c] = '~'; flood(m, r, c + 1); flood(m, r, c - 1); flood(m, r + 1, c); flood(m, r - 1, c); }";
    for (assignment, file, source) in [
        ("subsets", "a.rs", by_writer),
        ("stairs", "a.rs", &copies),
        ("run-length", "A.java", keeps_state),
        ("flood-fill", "A.java", bare),
    ] {
        let grade = check(&desk, assignment, file, source);
        assert_eq!(grade["score"], 40, "{grade}");
    }
}

#[test]
fn a_right_answer_by_the_wrong_means_costs_its_penalty() {
    let desk = with_example("stairs");
    let by_loop = stairs_that(
        "let mut v = (1u64, 1, 2); for _ in 0..n { v = (v.1, v.2, v.0 + v.1 + v.2); } v.0",
    );
    let grade = check(&desk, "stairs", "a.rs", &by_loop);
    assert_eq!(
        (broken_rules(&grade), grade["score"].as_i64()),
        (vec!["no-loops", "must-recurse"], Some(20))
    );

    // Where printing is the task, a loop that prints does the work.
    let prints_in_loop = desk
        .copy_example("subsets")
        .read("subsets/reference/subsets.rs")
        .replace("println!(\"{chosen:?}\");", "for _ in 0..1 { println!(\"{chosen:?}\"); }");
    assert_eq!(broken_rules(&check(&desk, "subsets", "a.rs", &prints_in_loop)), ["no-loops"]);
}

#[test]
fn each_function_has_its_own_points_and_its_share_of_a_penalty() {
    let gcd = "public static int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); }";
    let sum = "public static int sum(int n) { return n == 0 ? 0 : n + sum(n - 1); }";
    let desk = made_from("A.java", &format!("public class A {{ {gcd} {sum} }}"), "");
    desk.edit("task/gretel.toml", "[functions.gcd]\nweight = 1", "[functions.gcd]\nweight = 3");
    let only_gcd = check(&desk, "task", "A.java", &format!("class A {{ {gcd} }}"));
    assert!(only_gcd["score"] == 30 && only_gcd["sweep"]["score"] == 6);
    assert!(
        only_gcd["sweep"]["counterexample"]["message"]
            .as_str()
            .unwrap()
            .contains("no method `public static int sum(int n)`")
    );
    desk.run("check A.java --assignment task --case gcd-01").exits(0);
    let by_formula = check(
        &desk,
        "task",
        "A.java",
        &format!("class A {{ {gcd} int sum(int n) {{ return n * (n + 1) / 2; }} }}"),
    );
    assert_eq!(
        (broken_rules(&by_formula), by_formula["score"].as_i64()),
        (vec!["must-recurse"], Some(35))
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_solver_cannot_read_the_reference_or_the_answers() {
    let desk = with_example("stairs");
    let files = ["stairs/reference/stairs.rs", "stairs/expected.jsonl"].map(|file| desk.path(file));
    let reads: String =
        files.iter().map(|file| format!("assert!(std::fs::read({file:?}).is_err());")).collect();
    let solver = desk
        .read("stairs/reference/stairs.rs")
        .replace("if steps < 3 {", &format!("if steps < 3 {{ {reads}"));
    assert_eq!(check(&desk, "stairs", "a.rs", &solver)["score"], 40);
}

#[test]
fn a_case_outside_the_ranges_costs_only_its_own_points() {
    let desk = with_example("stairs");
    desk.write("stairs/tall.txt", "70").run("assignment expect stairs").exits(0);
    let stops_at_60 =
        desk.read("stairs/reference/Stairs.java").replace("new long[steps + 1]", "new long[61]");
    let grade = check(&desk, "stairs", "A.java", &stops_at_60);
    assert!(grade["sweep"]["score"] == 8 && grade["score"].as_f64() < Some(40.0), "{grade}");
    assert_eq!(grade["sweep"]["counterexample"]["call"], "countWays(70)");
}
