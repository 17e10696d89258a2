//! What a function that goes wrong costs, and what proves that.

use serde_json::Value;

use super::{broken_rules, check, made_from};
use crate::harness::Desk;

const SUM: &str = "if n == 0 { 0 } else { n + self.sum(n - 1) }";

fn rust(body: &str) -> String {
    format!(
        "use gretel::Sums;\npub struct Solution;\nimpl Sums for Solution {{ fn sum(&self, n: u64) -> u64 {{\n{body}\n}} }}"
    )
}

fn sums(flags: &str) -> Desk {
    let declared = "pub trait Sums { fn sum(&self, n: u64) -> u64; }";
    made_from("sums.rs", &rust(SUM).replace("use gretel::Sums;", declared), flags)
}

/// Its score, and what is proved of its first function.
fn priced(grade: &Value) -> (f64, &str) {
    (
        grade["score"].as_f64().unwrap(),
        grade["functions"][0]["proof"]["id"].as_str().unwrap_or_default(),
    )
}

#[test]
fn a_slip_costs_its_price_and_its_repair_is_never_shown() {
    let desk = sums("--input n=0..40");
    let slip = rust(&SUM.replace("{ 0 }", "{ 7 }"));
    let grade = check(&desk, "task", "a.rs", &slip);
    assert_eq!(priced(&grade), (32.0, "slip"));
    assert!(
        grade["given_back"] == 32
            && grade["diagnosis"]["line"] == 4
            && grade["mistakes_explain_all"] == true
    );
    let ran =
        desk.run("check a.rs --assignment task --html page.html").says("a small change at line 4");
    assert!(![ran.stdout, desk.read("page.html"), grade.to_string()].concat().contains("{ 0 }"));

    // Prices are applied to the stored outcome, and an assignment that has none keeps its scores.
    for (from, to, score) in
        [("# slip = 8 ", "slip = 5 ", 35.0), ("slip = 5 ", "slip = \"off\" ", 0.0)]
    {
        desk.edit("task/gretel.toml", from, to);
        assert_eq!(priced(&check(&desk, "task", "a.rs", &slip)), (score, "slip"));
    }
}

#[test]
fn a_slip_in_a_constant_is_marked_where_that_is_declared() {
    let source = rust(&SUM.replace("{ 0 }", "{ EMPTY }")) + "\nconst EMPTY: u64 = 1;";
    let grade = check(&sums("--input n=0..40"), "task", "a.rs", &source);
    assert_eq!(priced(&grade), (32.0, "slip"));
    assert_eq!(grade["diagnosis"]["line"], 6);
}

#[test]
fn a_price_that_could_never_apply_is_refused() {
    let desk = sums("--input n=0..40");
    desk.edit("task/gretel.toml", "# slip = 8 ", "wrong-order = 3 ");
    desk.run("assignment verify task").exits(2).says("`mistakes.wrong-order` can have no price");
}

#[test]
fn without_the_table_the_cases_and_the_sweep_are_the_score() {
    let desk = sums("--input n=0..40");
    let bodies = [
        SUM.replace("{ 0 }", "{ 7 }"),
        "0".to_owned(),
        format!(
            "if n % 7 == 3 && n % 2 == 1 && n > 9 {{ return 2 * n + 5; }} if n == 38 {{ return 9; }} {SUM}"
        ),
    ];
    let with_table = bodies.each_ref().map(|body| check(&desk, "task", "a.rs", &rust(body)));
    desk.edit("task/gretel.toml", "[mistakes]", "");
    for (body, before) in bodies.iter().zip(with_table) {
        let grade = check(&desk, "task", "a.rs", &rust(body));
        assert_eq!(grade["score"], grade["functions"][0]["score"]);
        assert!(
            grade["given_back"] == 0
                && grade["taken_off"] == 0
                && grade["diagnosis"] == before["diagnosis"]
        );
    }
}

#[test]
fn a_wrong_idea_earns_at_most_its_cap_however_many_cases_it_passes() {
    let desk = sums("--input n=0..40");
    let body = "fn go(n: u64) -> u64 { if n == 0 { 0 } else { n + go(n - 1) } } go(n.min(38)) + n / 39 * 7";
    let grade = check(&desk, "task", "a.rs", &rust(body));
    assert!(priced(&grade) == (24.0, "") && grade["taken_off"].as_f64() > Some(0.0), "{grade}");
    desk.run("check a.rs --assignment task").says("gretel finds no single slip");
    let results = desk.run("check a.rs --assignment task --format gradescope").json();
    let parts: f64 = results["tests"]
        .as_array()
        .unwrap()
        .iter()
        .map(|test| test["score"].as_f64().unwrap())
        .sum();
    assert!((parts - 24.0).abs() < 1e-9);
}

#[test]
fn listing_the_visible_cases_earns_nothing() {
    for range in ["--input n=1..15", "--input n=0..300"] {
        let desk = sums(range);
        let cases = std::fs::read_dir(desk.path("task")).unwrap().map(|file| file.unwrap().path());
        let arms = cases.filter(|path| path.extension().is_some_and(|ending| ending == "txt")).map(
            |path| {
                let n: u64 = std::fs::read_to_string(path).unwrap().trim()[4..]
                    .trim_end_matches(')')
                    .parse()
                    .unwrap();
                format!("{n} => {},", n * (n + 1) / 2)
            },
        );
        // It recurses for show, so that it breaks no rule.
        let body = format!(
            "fn go(k: bool) {{ if k {{ go(false) }} }} go(true); match n {{ {} _ => 1 }}",
            String::from_iter(arms)
        );
        let grade = check(&desk, "task", "a.rs", &rust(&body));
        assert!(
            priced(&grade) == (0.0, "no-attempt") && broken_rules(&grade).is_empty(),
            "{grade}"
        );
    }
}

#[test]
fn right_answers_for_the_base_cases_prove_only_a_right_step() {
    let desk = sums("--input n=0..40");
    let step = "match n { 0 => 5, 1 => 8, 2 => 9, _ => n + self.sum(n - 1) }";
    assert_eq!(priced(&check(&desk, "task", "a.rs", &rust(step))), (32.0, "wrong-base-case"));
    for wrong in
        [step.replace("n + self", "2 * self"), step.replace("n + self.sum(n - 1)", "self.sum(n)")]
    {
        assert_eq!(priced(&check(&desk, "task", "a.rs", &rust(&wrong))), (0.0, ""), "{wrong}");
    }
}

#[test]
fn a_slip_is_no_way_around_a_rule() {
    let desk = sums("--input n=0..40");
    assert_eq!(check(&desk, "task", "a.rs", &rust("n * (n + 1) / 2"))["score"], 20);
    let grade = check(&desk, "task", "a.rs", &rust("n * (n + 2) / 2"));
    assert!(grade["score"].as_f64() < Some(20.0) && grade["given_back"] == 0, "{grade}");
}

#[test]
fn each_function_pays_its_share_of_its_own_price() {
    let source = |[power, digits]: [&str; 2]| {
        format!(
            "public class A {{ public static long power(int n) {{\n{power} }}\npublic static int digits(int n) {{ {digits} }} }}"
        )
    };
    let power =
        "if (n < 0) throw new IllegalArgumentException(); return n == 0 ? 1 : 2 * power(n - 1);";
    let digits = "return n < 10 ? 1 : 1 + digits(n / 10);";
    let flags = "--throws IllegalArgumentException --input power.n=-2..50 --input digits.n=0..2000";
    let desk = made_from("A.java", &source([power, digits]), flags);
    let grade = check(
        &desk,
        "task",
        "B.java",
        &source(["return n <= 0 ? 1 : 2 * power(n - 1);", "return 3;"]),
    );
    assert!(
        priced(&grade) == (16.0, "missing-throw")
            && grade["functions"][1]["priced_as"] == "no-attempt",
        "{grade}"
    );

    let narrow = "if (n < 0) throw new IllegalArgumentException(); return twice(n); }\nstatic int twice(int n) { return n == 0 ? 1 : 2 * twice(n - 1);";
    let grade = check(&desk, "task", "B.java", &source([narrow, digits]));
    assert!(
        priced(&grade) == (36.0, "integer-overflow") && grade["diagnosis"]["line"] == 3,
        "{grade}"
    );
}

#[test]
fn a_student_s_own_check_says_that_the_score_is_not_final() {
    let desk = sums("--input n=0..40");
    desk.run("init handout --assignment task").exits(0);
    assert!(desk.read("handout/README.md").contains("| At least 40 | no attempt |"));
    desk.write("handout/src/lib.rs", rust(&SUM.replace("n + ", "n * ")));
    desk.run("check handout").says("it costs only 8").says("your final score may differ");
    assert!(!desk.run("check handout/src/lib.rs --assignment task").stdout.contains("may differ"));
}
