//! What `expect` does to the cases that gretel chose, and to the instructor's.

use std::fs;

use super::{check, made_from, with_example};

fn factorial(base: u32) -> String {
    format!(
        "public class A {{ public static long fact(int n) {{ return n == {base} ? 1 : n * fact(n - 1); }} }}"
    )
}

#[test]
fn a_generated_case_never_lies_outside_the_ranges() {
    for has_list in [true, false] {
        let desk = made_from("A.java", &factorial(0), "--input n=0..15");
        if !has_list {
            fs::remove_file(desk.path("task/generated.toml")).unwrap();
        }
        desk.write("task/mine.txt", "7").write("task/fact-02.txt", "fact(17)\n");
        desk.edit("task/gretel.toml", "n=0..15", "n=1..15");
        desk.run("assignment expect task")
            .exits(0)
            .says("The generated case fact-01 no longer fits")
            .says("fact-02.txt lies outside the ranges")
            .says("kept 2 cases of your own");
        assert_eq!(
            [desk.read("task/mine.txt"), desk.read("task/fact-02.txt")],
            ["7", "fact(17)\n"]
        );
        assert_eq!(check(&desk, "task", "A.java", &factorial(1))["score"], 40);
        desk.run("assignment verify task").exits(0);
    }
}

#[test]
fn only_regenerate_replaces_cases_that_still_fit() {
    let desk = made_from("A.java", &factorial(0), "--input n=0..8");
    let hidden = desk.all_text("task/hidden");
    desk.edit("task/gretel.toml", "n=0..8", "n=0..20");
    desk.edit("task/gretel.toml", "[weights]", "[weights]\nfact-03 = 2");
    let weighted = desk.read("task/fact-03.txt");
    desk.run("assignment expect task").exits(0).says("0 .out files written");
    assert_eq!(desk.all_text("task/hidden"), hidden);
    desk.run("assignment expect task --regenerate").exits(0).says("Replaced");
    assert!(
        desk.all_text("task/hidden").contains("fact(20)")
            && desk.read("task/fact-03.txt") == weighted
    );
    desk.run("assignment verify task").exits(0);

    desk.write(
        "task/reference/A.java",
        factorial(0)
            .replace("int n", "int n, int by")
            .replace("? 1", "? by")
            .replace("- 1)", "- 1, by)"),
    );
    desk.edit("task/gretel.toml", "fact-03 = 2", "");
    desk.run("assignment expect task").exits(0).says("chosen anew");
    desk.run("check task/reference/A.java --assignment task").exits(0);
}

#[test]
fn a_budget_needs_a_table_with_counts_and_a_maze_has_nothing_to_regenerate() {
    let desk = with_example("stairs");
    let table = desk.read("stairs/expected.jsonl");
    let (header, rows) = table.split_once('\n').unwrap();
    let mut header: serde_json::Value = serde_json::from_str(header).unwrap();
    header.as_object_mut().unwrap().remove("most_calls");
    desk.write("stairs/expected.jsonl", format!("{header}\n{rows}"));
    desk.edit("stairs/gretel.toml", "must_recurse", "call_budget = 4\nmust_recurse");
    let checking = "check stairs/reference/stairs.rs --assignment stairs";
    desk.run(checking).exits(2).says("no counts of calls");
    desk.run("assignment expect stairs").exits(0);
    desk.run(checking).exits(0).says("too-many-calls");

    desk.run("assignment new maze").exits(0);
    desk.run("assignment expect maze --regenerate").exits(2).says("assignment generate");
}
