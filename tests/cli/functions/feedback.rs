use super::{check, made_from, stairs_that, with_example};
use crate::harness::Ran;

#[test]
fn the_wrong_call_is_found_below_the_smallest_input() {
    let reference = "public class A { public static int fact(int n) {\nif (n == 0) return 1;\nreturn n * fact(n - 1); } }";
    let desk = made_from("A.java", reference, "--input n=2..10");
    let grade = check(&desk, "task", "B.java", &reference.replace("return 1;", "return 0;"));
    let found = &grade["sweep"]["counterexample"];
    assert!(found["call"] == "fact(2)" && found["first_difference"]["line"] == 2, "{found}");
    assert!(
        found["message"]
            .as_str()
            .unwrap()
            .contains("It goes wrong in the call `fact(0)`, which returns 0, but should return 1.")
    );
    assert_eq!(
        Vec::from_iter(found["tree"]["calls"].as_array().unwrap().iter().map(|call| &call["mark"])),
        ["wrong", "wrong", "cause"]
    );

    // The reference never makes the call `fact(-1)`, so that call is not blamed.
    let other_base = check(
        &desk,
        "task",
        "B.java",
        "class B { int fact(int n) { return n < 0 ? 5 : n == 0 ? fact(-1) : 7 + n * fact(n - 1); } }",
    );
    assert!(
        other_base["sweep"]["counterexample"]["message"]
            .as_str()
            .unwrap()
            .contains("cannot check `fact(-1)`")
    );
}

#[test]
fn a_large_failure_is_shrunk_and_its_command_runs() {
    let desk = with_example("run-length");
    let wrong = desk
        .read("run-length/reference/RunLength.java")
        .replace("\"\" + length", "\"\" + length % 11");
    let grade = check(&desk, "run-length", "A.java", &wrong);
    let found = &grade["sweep"]["counterexample"];
    let (call, sides) = (found["call"].as_str().unwrap(), &found["sides"][0]);
    assert!(
        call.len() == "encode(\"\")".len() + 11
            && sides["expected"][0].as_str().unwrap().starts_with("\"11"),
        "{found}"
    );
    assert_eq!(found["command"], format!("gretel rerun A.java '{call}' --assignment run-length"));
    Ran::of(desk.command("rerun A.java --assignment run-length").arg(call))
        .exits(1)
        .says("expected")
        .says("≠");

    // A student's copy lacks that input, and can only show what their solver does.
    desk.run("init handout --assignment run-length").exits(0);
    desk.write("handout/RunLength.java", wrong);
    Ran::of(desk.command("rerun handout").arg("encode(\"aaaaaaaaaaaaa\")"))
        .exits(0)
        .says("no expected answer")
        .says("returns \"2a\"");
    assert_eq!(desk.run("solve handout/cases/encode-02.txt -").exits(0).stdout, "returns \"1a\"\n");
    assert_eq!(
        desk.run("solve handout/cases/encode-02.txt - --with handout").exits(0).stdout,
        "returns \"1a\"\n"
    );
}

#[test]
fn what_the_calls_prove_is_named() {
    let desk = with_example("stairs");
    desk.edit("stairs/gretel.toml", "# cpu_seconds = 3 ", "stack_mb = 32\ncpu_seconds = 0.5 ");
    let base = "if n < 3 { return n.max(1).into(); }\n";
    for (body, id, words, line) in [
        (
            format!("{base}self.count_ways(n) + 1"),
            "argument-does-not-shrink",
            "`count_ways(3)` calls itself with the same arguments",
            6,
        ),
        (
            format!("{base}self.count_ways(n + 1) + 1"),
            "argument-does-not-shrink",
            "`count_ways(3)`, `count_ways(4)`",
            6,
        ),
        (
            "self.count_ways(n - 1)".to_owned(),
            "base-case-never-reached",
            "No base case stops `count_ways(0)`",
            5,
        ),
        (
            "fn go(n: i64) -> u64 { if n == 0 { 1 } else {\ngo(n - 2) } } go(n.into())".to_owned(),
            "base-case-never-reached",
            "`go(1)`, `go(-1)`",
            6,
        ),
        (
            format!(
                "{base}self.count_ways(n - 1) + self.count_ways(n - 2) + self.count_ways(n - 3)"
            ),
            "repeated-calls",
            "`count_ways(3)` is worked out",
            6,
        ),
    ] {
        let grade = check(&desk, "stairs", "a.rs", &stairs_that(&body));
        let (diagnosis, found) = (&grade["diagnosis"], &grade["sweep"]["counterexample"]);
        assert!(
            diagnosis["id"] == id && diagnosis["message"].as_str().unwrap().contains(words),
            "{diagnosis}"
        );
        assert_eq!(found["first_difference"]["line"], line, "{body}");
    }
}

#[test]
fn a_failure_on_a_hidden_input_costs_points_and_is_not_shown() {
    let desk = with_example("stairs");
    let hidden = desk.read("stairs/hidden/count_ways-hidden-04.txt");
    assert_eq!(hidden, "count_ways(60)\n");
    let wrong = desk
        .read("stairs/reference/stairs.rs")
        .replace("if steps < 3 {", "if steps == 60 { return 0; } if steps < 3 {");
    let grade = check(&desk, "stairs", "a.rs", &wrong);
    assert!(
        grade["sweep"]["passed"] == false && grade["functions"][0]["score"].as_f64() < Some(32.0)
    );
    assert!(!grade.to_string().contains("count_ways(60)"));
    desk.run("check a.rs --assignment stairs").says("the input of a hidden case");
}

#[test]
fn no_report_speaks_of_mazes() {
    let desk = with_example("subsets");
    desk.write("a.rs", desk.read("subsets/reference/subsets.rs").replace("chosen.pop();", ""));
    let formats = ["junit", "github", "autolab", "gradescope"]
        .map(|format| format!("--format {format}=out/{format}"));
    let text = desk
        .run(&format!("check a.rs --assignment subsets --verbose {}", formats.join(" ")))
        .stdout;
    for report in [text, desk.all_text("out")] {
        assert!(
            report.contains("prints `[1, 1, 1]`, but should not") && !report.contains("maze"),
            "{report}"
        );
    }
}

#[test]
fn a_wrong_print_is_placed_on_its_line() {
    let reference = "public class A { public static void down(int n) {\nif (n == 0) return;\nSystem.out.println(n);\ndown(n - 1); } }";
    let desk = made_from("A.java", reference, "");
    for (code, mistake, call, line) in [
        ("println(n)", "println(n - 1)", "down(1)", 3),
        ("n == 0", "n <= 1", "down(1)", 2),
        ("n - 1", "0", "down(2)", 1),
    ] {
        let grade = check(&desk, "task", "B.java", &reference.replace(code, mistake));
        let found = &grade["sweep"]["counterexample"];
        assert!(found["call"] == call && found["first_difference"]["line"] == line, "{found}");
    }
}

#[test]
fn a_deep_recursion_is_not_called_endless() {
    let source =
        |body: &str| format!("public class A {{ public static int rest(int n) {{\n{body} }} }}");
    let desk = made_from(
        "A.java",
        &source("return n < 9 ? n : rest(n / 10 + n % 10 - (n == 9 ? 9 : 0));"),
        "--input n=0..2000000000",
    );
    let grade = check(&desk, "task", "B.java", &source("return n < 9 ? n : rest(n - 4 - 5);"));
    let report = desk.run("check B.java --assignment task").stdout;
    assert!(
        grade["diagnosis"]["id"] == "too-deep"
            && grade["sweep"]["counterexample"]["is_smallest"] == false,
        "{grade}"
    );
    assert!(
        ["without end", "never", "smallest"].iter().all(|words| !report.contains(words)),
        "{report}"
    );
}

#[test]
fn with_no_repair_a_crash_is_traced_to_the_call_that_was_given_the_index() {
    let source = |start: &str, base: &str| {
        format!(
            "public class A {{ public static int sum(int[] a) {{\nreturn from(a, {start}); }}\nprivate static int from(int[] a, int i) {{\nif ({base}) return 0;\nreturn a[i] + from(a, i - 1); }} }}"
        )
    };
    let desk = made_from("A.java", &source("a.length - 1", "i < 0"), "");
    for (start, base, words, line) in [
        ("a.length", "i < 0", "`from([], 0)` is the first with 0 as an argument. Line 2", 2),
        (
            "a.length - 1",
            "i < -1",
            "`from([0], -1)` is the first with -1 as an argument. Line 5",
            4,
        ),
    ] {
        // A second mistake keeps any one edit from mending it.
        let wrong = source(start, base)
            .replace("a[i] +", "a[i] * a[i] * 3 +")
            .replace("return from", "return a.length == 0 && i() ? 0 : from");
        let guard =
            format!("static boolean i() {{ return {}; }} private static int from", line == 4);
        let grade =
            check(&desk, "task", "B.java", &wrong.replace("private static int from", &guard));
        let first = &grade["sweep"]["counterexample"]["first_difference"];
        assert!(
            first["message"].as_str().unwrap().contains(words) && first["line"] == line,
            "{first}"
        );
    }
}

#[test]
fn a_crash_on_a_hidden_input_gives_its_type_and_line_and_the_student_s_spelling() {
    let desk = with_example("stairs");
    let source = "class A { long[] memo = new long[60];\nlong countWays(int n) { if (n < 3) return Math.max(n, 1);\nif (memo[n] == 0) memo[n] = countWays(n - 1) + countWays(n - 2) + countWays(n - 3);\nreturn memo[n]; } }";
    let grade = check(&desk, "stairs", "A.java", source);
    assert!(grade["score"] == 32 && grade["diagnosis"]["line"] == 1, "{grade}");
    let ran = desk
        .run("check A.java --assignment stairs")
        .says("throws `ArrayIndexOutOfBoundsException` on line 3");
    assert!(
        !ran.stdout.contains("`count_ways`") && !ran.stdout.contains("Index 60"),
        "{}",
        ran.stdout
    );
}

#[test]
fn a_deep_tree_is_folded_around_the_wrong_call() {
    let reference = "public class A { public static int sum(int n) {\nif (n == 0) return 0;\nreturn n + sum(n - 1); } }";
    let desk = made_from("A.java", reference, "--input n=25..60");
    let grade = check(&desk, "task", "B.java", &reference.replace("return 0;", "return 1;"));
    let calls = grade["sweep"]["counterexample"]["tree"]["calls"].as_array().unwrap();
    let texts = Vec::from_iter(calls.iter().map(|call| call["text"].as_str().unwrap()));
    assert_eq!(texts, ["sum(25)", "sum(24)", "sum(2)", "sum(1)", "sum(0)"]);
    assert!(
        calls[2]["folded"] == 21 && calls[4]["mark"] == "cause" && calls[4]["return_line"] == 2
    );
}

#[test]
fn a_solver_that_is_right_until_the_input_is_large_is_told_so() {
    let source =
        |body: &str| format!("public class A {{ public static int sum(int n) {{\n{body} }} }}");
    let desk =
        made_from("A.java", &source("return n == 0 ? 0 : n + sum(n - 1);"), "--input n=0..90");
    let grade = check(
        &desk,
        "task",
        "B.java",
        &source("return n == 0 ? 0 : (byte) (n * 2) / 2 + sum(Math.min(n - 1, 70));"),
    );
    assert_eq!(grade["diagnosis"]["id"], "fails-on-large-inputs", "{grade}");
}
