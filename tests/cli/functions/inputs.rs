//! The inputs and the cases that `new` chooses.

use std::fs;

use itertools::Itertools;

use super::{check, made_from};
use crate::harness::Desk;

fn class(methods: &str) -> String {
    format!("public class A {{\n{methods}\n}}")
}

fn failed_cases(desk: &Desk, source: &str) -> usize {
    let grade = check(desk, "task", "B.java", source);
    grade["cases"].as_array().unwrap().iter().filter(|case| case["verdict"] != "pass").count()
}

#[test]
fn near_misses_of_a_rare_answer_catch_a_solver_that_only_counts() {
    let reference = class(
        r#"public static boolean balanced(String s) { return check(s, ""); }
        private static boolean check(String s, String open) {
            if (s.isEmpty()) return open.isEmpty();
            char c = s.charAt(0);
            if (c == '(' || c == '[') return check(s.substring(1), c + open);
            return !open.isEmpty() && open.charAt(0) == (c == ')' ? '(' : '[') && check(s.substring(1), open.substring(1)); }"#,
    );
    let counting = class(
        r#"public static boolean balanced(String s) { return !s.contains("(]") && !s.contains("[)") && count(s, 0, 0); }
        static boolean count(String s, int round, int square) {
            if (round < 0 || square < 0 || s.isEmpty()) return round == 0 && square == 0;
            int at = "()[]".indexOf(s.charAt(0));
            return count(s.substring(1), round + new int[] {1, -1, 0, 0}[at], square + new int[] {0, 0, 1, -1}[at]); }"#,
    );
    let desk = made_from("A.java", &reference, "");
    assert_eq!(check(&desk, "task", "A.java", &counting)["sweep"]["passed"], false);
}

#[test]
fn the_cases_have_near_misses_and_no_answer_passes_most() {
    let palindrome = |end: &str| {
        class(&format!(
            "public static boolean same(String s) {{ return same(s, 0); }}
            private static boolean same(String s, int at) {{
                return {end} || s.charAt(at) == s.charAt(s.length() - 1 - at) && same(s, at + 1); }}"
        ))
    };
    let desk = made_from(
        "A.java",
        &palindrome("2 * at >= s.length()"),
        "--input s=[a-g] --input s.len=0..12",
    );
    assert!(failed_cases(&desk, &palindrome("at == 3 || 2 * at >= s.length()")) > 0);
    let files = ["task", "task/hidden"]
        .into_iter()
        .flat_map(|folder| fs::read_dir(desk.path(folder)).unwrap().flatten());
    let outs = files
        .map(|file| file.path())
        .filter(|path| path.extension().is_some_and(|ending| ending == "out"));
    let counts = outs.map(|path| fs::read_to_string(path).unwrap()).counts();
    assert_eq!(counts["returns true\n"], counts["returns false\n"]);
}

#[test]
fn the_reference_s_constants_are_among_the_inputs_and_an_index_stays_in_its_list() {
    let counting = |test: &str, end: &str| {
        class(&format!(
            "public static int elevens(int[] a, int index) {{
                if (index {end} a.length) return 0;
                if (a.length > 500) return -1;
                return (a[index] {test} ? 1 : 0) + elevens(a, index + 1); }}"
        ))
    };
    let desk = Desk::new();
    desk.write("A.java", counting("== 11", ">="));
    desk.run("assignment new task --seed 1 --reference A.java")
        .exits(0)
        .says("from a=0..12 a.len=0..7 index=0..a.len.")
        .says("`index` is taken to be a place in `a`.")
        .says("No input reaches line 4, `return -1;`.");
    assert_eq!(check(&desk, "task", "B.java", &counting("== 11", "=="))["score"], 40);
    assert!(failed_cases(&desk, &counting(">= 11", "==")) > 0);

    desk.run("assignment new past --reference A.java --input index=0..8")
        .says("Did you mean index=0..a.len?");
    desk.run("assignment new same --reference A.java --input a=0..9")
        .exits(2)
        .says("`elevens` returns 0 on every one of its");
    assert!(!desk.path("same").exists());
}

#[test]
fn two_long_lists_are_nearly_equal() {
    let same = |end: &str| {
        class(&format!(
            "public static boolean same(int[] a, int[] b) {{ return a.length == b.length && from(a, b, 0); }}
            private static boolean from(int[] a, int[] b, int at) {{ return {end} || a[at] == b[at] && from(a, b, at + 1); }}"
        ))
    };
    let desk = made_from("A.java", &same("at == a.length"), "");
    assert!(failed_cases(&desk, &same("at == a.length || at == 5")) > 0);
}
