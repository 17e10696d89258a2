//! A task as its handout words it: throws, checkers, call budgets, and settings for one function.

use serde_json::Value;

use super::{broken_rules, check, made_from, with_example};
use crate::harness::{Desk, zip};

const WARMUP: &str = include_str!("homeworks/Warmup.java");
const SEARCHING: &str = include_str!("homeworks/Searching.java");
const CHECKER: &str = include_str!("homeworks/Checker.java");
const GUARD: &str = r#"throw new IllegalArgumentException("negative exponent");"#;

fn edited(source: &str, from: &str, to: &str) -> String {
    assert!(source.contains(from), "no {from:?}");
    source.replacen(from, to, 1)
}

fn failure(grade: &Value) -> &str {
    grade["sweep"]["counterexample"]["message"].as_str().unwrap()
}

#[test]
fn a_warm_up_has_a_throw_a_budget_and_one_function_that_may_loop() {
    let flags = "--throws java.lang.IllegalArgumentException --call-budget power=4 --input base=0..2 --input exp=-2..60";
    let desk = made_from("Warmup.java", WARMUP, flags);
    let with =
        |from: &str, to: &str| check(&desk, "task", "Warmup.java", &edited(WARMUP, from, to));
    assert_eq!(with(GUARD, "throw new NumberFormatException();")["score"], 40);
    assert_eq!(
        failure(&with(GUARD, "return 0;")),
        "`power(0, -1)` returns 0, but should throw `IllegalArgumentException`."
    );
    assert!(
        failure(&with(GUARD, "throw new RuntimeException();"))
            .ends_with("It should throw `IllegalArgumentException`.")
    );
    assert!(failure(&with("exp < 0", "exp <= 0")).starts_with("`power(0, 0)` fails on line 4"));

    let slow = with("long half =", "if (exp > 0) return base * power(base, exp - 1); long half =");
    assert_eq!((broken_rules(&slow), &slow["score"]), (vec!["too-many-calls"], &35.into()));
    assert!(slow.to_string().contains(
        "on `power(0, 36)`, `power` is called 37 times. The reference needs 7, so at most 36"
    ));

    let looping = edited(
        WARMUP,
        "if (s.length() < 2) return true;",
        "for (int i = 0; i < s.length(); i++) if (s.charAt(i) != s.charAt(s.length() - 1 - i)) return false; if (s.length() < 2) return true;",
    );
    let both = edited(&looping, "if (exp == 0) return 1;", "while (exp == 0) return 1;");
    desk.write(
        "class.zip",
        zip(&[
            ("ada_1_1_Warmup.java", looping.as_bytes()),
            ("bob_2_2_Warmup.java", both.as_bytes()),
        ]),
    );
    let scores = || {
        ["ada", "bob"]
            .map(|name| desk.json(&format!("results/students/{name}/result.json"))["score"].clone())
    };
    desk.run("grade class.zip --out results --assignment task").exits(0);
    assert_eq!(scores(), [35, 30]);
    desk.write(
        "waivers.csv",
        "student,waive,reason\nada,no-loops:power,agreed\nbob,no-loops:power,agreed\n",
    );
    desk.run("grade --out results --adjust waivers.csv").exits(0);
    assert_eq!(scores(), [35, 35]);
    assert!(desk.all_text("results/students/bob").contains("no-loops waived in power"));
    desk.edit("waivers.csv", "no-loops:power", "no-loops:powr");
    desk.run("grade --out results --adjust waivers.csv")
        .exits(2)
        .says("no graded function is named `powr`");

    desk.run("init handout --assignment task").exits(0);
    let readme = desk.read("handout/README.md");
    assert!(
        readme.contains("must throw `IllegalArgumentException`")
            && readme.contains("It may use loops")
    );
    assert_eq!(
        desk.write("handout/Warmup.java", &looping).run("check handout --format json").json()["rules"]
            [0]["penalty"],
        5
    );
    desk.write("handout/Warmup.java", WARMUP).run("check handout").exits(0);
}

#[test]
fn a_search_takes_any_right_answer_and_one_function_any_order() {
    let desk = Desk::new();
    desk.write("Searching.java", SEARCHING).write("Checker.java", CHECKER);
    desk.run("assignment new task --seed 1 --reference Searching.java --checker Checker.java --any-order=permutations --call-budget find=4 --input s.len=0..4")
        .exits(0)
        .says("a=sorted a.len=0..64")
        .says("Students' projects get the checker Checker.java");
    let edits = [
        ("(low + high) / 2", "(low + high + 1) / 2 + zero() + zero() + zero() + zero() + zero()"),
        ("public static int find", "static int zero() { return 0; } public static int find"),
        ("assert isSorted(a);", "if (!inOrder(a, 1)) throw new IllegalArgumentException();"),
        (
            "private static boolean isSorted",
            "static boolean inOrder(int[] a, int i) { return i >= a.length || a[i - 1] <= a[i] && inOrder(a, i + 1); } static boolean isSorted",
        ),
        (
            "List<Integer> with =",
            "if (pick(a, i + 1, left) != null) return pick(a, i + 1, left); List<Integer> with =",
        ),
        ("all.add(s.charAt(i) + rest)", "all.add(rest + s.charAt(i))"),
    ];
    let other =
        edits.iter().fold(SEARCHING.to_owned(), |source, (from, to)| edited(&source, from, to));
    let with =
        |from: &str, to: &str| check(&desk, "task", "Searching.java", &edited(&other, from, to));
    assert_eq!(with("", "")["score"], 40);
    assert_eq!(broken_rules(&with("(low + high + 1) / 2", "low")), ["too-many-calls"]);
    assert!(
        failure(&with("all.add(s);", "all.add(0, s);")).starts_with("`prefixes(\"a\")` returns")
    );
    // The checker fails on this index.
    let past_the_end = with("return mid;", "return mid + 1;");
    assert!(
        failure(&past_the_end)
            .starts_with("`find([0], 0)` returns 1, which is not right; one right answer is 0.")
    );

    desk.run("init handout --assignment task").exits(0);
    desk.write("handout/Searching.java", &other).run("check handout").exits(0);
    desk.write("handout/Searching.java", edited(&other, "(low + high + 1) / 2", "low"));
    desk.run("check handout").exits(1).says("`too-many-calls` is broken");
    desk.write("handout/Searching.java", edited(&other, "with.add(0, a[i]);", ""));
    desk.run("check handout --html page.html").exits(1).says("one right answer");
    assert!(desk.read("page.html").contains("One right answer"));
}

#[test]
fn a_checker_that_cannot_be_trusted_grades_nobody() {
    let desk = with_example("binary-search");
    let (checker, test) = (
        "binary-search/checker/Checker.java",
        "expected == -1 ? actual == -1 : items[actual] == key",
    );
    let sound = desk.read(checker);
    for (body, fault) in [
        ("true", "accepts everything"),
        (
            "items[actual] == key",
            "rejects the reference's own answer, or fails on it: `find([], 0)` returns -1",
        ),
    ] {
        desk.write(checker, edited(&sound, test, body));
        desk.run("assignment verify binary-search").exits(1).says(fault);
        desk.run("assignment expect binary-search").says(fault);
        desk.run("init handout --assignment binary-search").exits(2).says(fault);
    }
    for (from, to, cause) in [
        ("find", "search", "has no function named `find`"),
        ("int expected, ", "", "then the reference's answer, then the student's"),
        (
            "int expected, int actual",
            "String expected, String actual",
            "do not have the types of an answer",
        ),
        ("== key", "== kee", "the checker Checker.java cannot be built"),
    ] {
        desk.write(checker, edited(&sound, from, to))
            .run("assignment expect binary-search")
            .exits(2)
            .says(cause);
    }
}

#[test]
fn a_checker_judges_changed_arguments_and_printed_lines_in_either_language() {
    let reference = "public class Evens {
        public static void front(int[] a) { front(a, 0, 0); }
        private static void front(int[] a, int at, int next) { if (at == a.length) return;
            if (a[at] % 2 == 0) { int item = a[at]; a[at] = a[next]; a[next++] = item; } front(a, at + 1, next); }
        public static void split(int n) { System.out.println(0 + \" \" + n); } }";
    let checker = "fn front(a: &[i32], _: &[i32], after: &[i32]) -> bool {
            let sorted = |list: &[i32]| { let mut list = list.to_vec(); list.sort(); list };
            sorted(a) == sorted(after) && after.is_sorted_by_key(|item| item % 2) }
        fn split(n: i32, _: &str, printed: &str) -> bool { printed.split_whitespace().map(|word| word.parse::<i32>().unwrap()).sum::<i32>() == n }";
    let desk = Desk::new();
    desk.write("Evens.java", reference).write("checker.rs", checker);
    desk.run("assignment new task --seed 1 --reference Evens.java --checker checker.rs")
        .exits(0)
        .says("`a` afterwards, by the checker");
    let other = edited(
        &edited(reference, "0 + \" \" + n", "n + \" 0\""),
        "{ front(a, 0, 0); }",
        "{ java.util.Arrays.sort(a); front(a, 0, 0); }",
    );
    assert_eq!(check(&desk, "task", "Evens.java", &other)["score"], 40);
    let wrong = check(
        &desk,
        "task",
        "Evens.java",
        &edited(&edited(&other, "\" 0\"", "\" x\""), "== 0", "== 1"),
    );
    assert!(
        wrong["functions"].as_array().unwrap().iter().all(|each| each["sweep"]["passed"] == false),
        "{wrong}"
    );
    desk.run("init handout --assignment task").exits(0);
    assert!(
        ["setup-java", "rustup"]
            .iter()
            .all(|step| desk.read("handout/.github/workflows/gretel.yml").contains(step))
    );
}

#[test]
fn in_rust_a_panic_is_graded_and_an_assertion_is_a_precondition() {
    let source = |head: &str, guard: &str| {
        format!(
            "{head} pub struct Solution; impl Fact for Solution {{ fn fact(n: i32) -> i64 {{\n{guard}\n\
             if n == 0 {{ 1 }} else {{ n as i64 * Self::fact(n - 1) }} }} }}"
        )
    };
    let reference = source(
        "pub trait Fact { fn fact(n: i32) -> i64; }",
        "assert!(n != 12); if n < 0 { panic!(\"negative\") }",
    );
    let desk = Desk::new();
    desk.write("fact.rs", reference);
    desk.run("assignment new plain --reference fact.rs")
        .exits(0)
        .says("The `panic!` on line 2 is not graded");
    desk.run("assignment new task --reference fact.rs --throws ValueError")
        .exits(2)
        .says("never throws that");
    desk.run("assignment new task --reference fact.rs --throws panic")
        .exits(0)
        .says("n=-3..12")
        .says("Dropped 1 input");
    let with = |guard: &str| check(&desk, "task", "a.rs", &source("use gretel::Fact;", guard));
    for guard in ["assert!(n >= 0);", "u32::try_from(n).unwrap();"] {
        assert_eq!(with(guard)["score"], 40);
    }
    assert!(
        failure(&with("if n < 0 { return 0 }"))
            .starts_with("`fact(-1)` returns 0, but should panic.")
    );
    assert_eq!(with("todo!();")["score"], 0);
}

#[test]
fn a_throw_that_is_not_graded_is_named_and_one_that_is_widens_its_own_range() {
    let desk = Desk::new();
    desk.write("Warmup.java", WARMUP);
    desk.run("assignment new plain --reference Warmup.java --function power").says(
        "The `throw` on line 4 is not graded. To grade it, use `--throws IllegalArgumentException`",
    );
    desk.run("assignment new task --reference Warmup.java --function power --throws IllegalArgumentException --call-budget 4")
        .says("from base=0..12 exp=-3..12.")
        .says("a call for each item or unit is within the budget");
}

#[test]
fn a_function_s_own_settings_take_the_place_of_the_assignment_s() {
    let source = |[half, root, most]: [&str; 3]| {
        format!(
            "public class A {{ public static double half(int n) {{ return {half}; }}
            public static double root(int n) {{ return {root}; }}
            public static int most(int[] a) {{ {most} return a.length; }} }}"
        )
    };
    let desk = made_from("A.java", &source(["n / 2.0", "Math.sqrt(n)", ""]), "");
    desk.edit("task/gretel.toml", "forbid = []", "forbid = [\"Math\"]");
    desk.edit(
        "task/gretel.toml",
        "[functions.root]",
        "[functions.root]\ntolerance = 0.01\nforbid = [\"pow\"]",
    );
    desk.edit("task/gretel.toml", "[functions.most]", "[functions.most]\narguments = false");
    desk.run("assignment verify task").exits(0);
    let score = |parts| check(&desk, "task", "A.java", &source(parts))["score"].as_f64().unwrap();
    assert_eq!(score(["n * 0.5", "Math.sqrt(n) + 0.001", "java.util.Arrays.fill(a, 0);"]), 40.0);
    assert_eq!(score(["n * 0.5", "Math.pow(n, 0.5)", ""]), 36.66);
    assert_eq!(score(["Math.abs(n * 0.5)", "Math.sqrt(n)", ""]), 36.67);
    assert_eq!(score(["n * 0.5 + 0.001", "Math.sqrt(n)", ""]), 37.33);
}

#[test]
fn the_calls_of_a_precondition_are_no_part_of_the_reference_s_method() {
    let rust = "pub trait Search { fn has(a: &[i32], x: i32) -> bool; } pub struct Solution;
        fn rises(a: &[i32]) -> bool { a.len() < 2 || a[0] <= a[1] && rises(&a[1..]) }
        impl Search for Solution { fn has(a: &[i32], x: i32) -> bool {
            assert!(rises(a));
            if a.is_empty() { return false; }
            let at = a.len() / 2;
            a[at] == x || Self::has(if a[at] < x { &a[at + 1..] } else { &a[..at] }, x) } }";
    let with_lambda =
        "assert java.util.stream.IntStream.range(1, a.length).allMatch(i -> a[i - 1] <= a[i]);";
    let java = edited(SEARCHING, "assert isSorted(a);", with_lambda);
    for (file, source, name, middle, first) in [
        ("a.rs", rust, "has", "a.len() / 2", "0"),
        ("Searching.java", &java, "find", "(low + high) / 2", "low"),
    ] {
        let desk = made_from(file, source, &format!("--function {name} --call-budget 4"));
        assert_eq!(check(&desk, "task", file, source)["score"], 40);
        assert_eq!(
            broken_rules(&check(&desk, "task", file, &edited(source, middle, first))),
            ["too-many-calls"]
        );
    }
}

#[test]
fn an_assertion_in_a_unit_test_excuses_no_call_of_the_solution() {
    let head = "pub trait Search { fn has(a: &[i32], x: i32) -> bool; } pub struct Solution;";
    let halving = format!(
        "{head} impl Search for Solution {{ fn has(a: &[i32], x: i32) -> bool {{
            if a.is_empty() {{ return false; }}
            let at = a.len() / 2;
            a[at] == x || Self::has(if a[at] < x {{ &a[at + 1..] }} else {{ &a[..at] }}, x) }} }}"
    );
    let scanning = format!(
        "{head} impl Search for Solution {{
            fn has(a: &[i32], x: i32) -> bool {{ matches!(scan(a, x), true) }} }}
        fn scan(a: &[i32], x: i32) -> bool {{ !a.is_empty() && (a[0] == x || scan(&a[1..], x)) }}
        #[test] fn finds() {{ assert!(scan(&[1], 1)); }}"
    );
    let desk = made_from("a.rs", &halving, "--input a=sorted --call-budget 4");
    assert_eq!(broken_rules(&check(&desk, "task", "b.rs", &scanning)), ["too-many-calls"]);
}
