use std::fs;

use super::{check, made_from, with_example};
use crate::harness::Desk;

const SUM: &str = "pub trait Sum {
    /// Adds up 1 to n.
    fn sum_to(&self, n: u32) -> u32;
}
pub struct Solution;
impl Sum for Solution {
    fn sum_to(&self, n: u32) -> u32 {
        assert!(n != 4);
        if n < 5 { n * (n + 1) / 2 } else if n == 5 { 15 } else { n + self.sum_to(n - 1) }
    }
}
";

#[test]
fn a_reference_that_cannot_be_used_is_refused_with_the_cause() {
    let desk = Desk::new();
    let java = |methods: &str| format!("import java.util.*;\npublic class A {{\n{methods}\n}}");
    let one = java("public static int f(int n) { return n; }");
    for (file, source, flags, cause) in [
        (
            "A.java",
            java("public int f(List<BitSet> all) { return 0; }"),
            "",
            "A.java:3: gretel cannot grade `f`, because of the type in `List<BitSet> all`.\n\
             gretel cannot make or compare `BitSet`. The nearest that works is `Set`.",
        ),
        ("A.java", java("public Node f() { return null; } class Node {}"), "", "with --given"),
        ("A.java", java("static int f(int n) { return n; }"), "", "nothing to grade"),
        (
            "A.java",
            java("public int f(int n) { return n; } public int f(int n, int m) { return n; }"),
            "",
            "several public methods named `f`",
        ),
        ("A.java", java("public int f(int n) { return m; }"), "", "cannot find symbol"),
        ("A.java", java("public void f(int n) { n++; }"), "", "nothing to grade"),
        (
            "A.java",
            java("public int f(int n) { assert n > 12; return n; }"),
            "",
            "no answer to 13 of the 13 inputs",
        ),
        ("A.java", one.clone(), " --function g", "no function `g` to grade; expected `f`"),
        ("A.java", one.clone(), " --input m=1..2", "no such parameter in f(n)"),
        ("A.java", one.clone(), " --reference A.java", "second reference in Java"),
        ("a.c", one, "", "expected a .rs, .java or .py file"),
        (
            "a.rs",
            SUM.replace("-> u32;", "-> [u32; 2];"),
            "",
            "a.rs:3: gretel cannot grade `sum_to`",
        ),
        ("a.rs", SUM.replace("pub trait", "trait"), "", "one `pub trait`"),
        ("a.rs", SUM.to_owned(), " --input n=-1..3", "from 0 to 4294967295"),
        (
            "a.rs",
            SUM.replace("assert!(n != 4);", "include_str!(\"/etc/hostname\");"),
            "",
            "is not allowed",
        ),
    ] {
        desk.write(file, source)
            .run(&format!("assignment new task --reference {file}{flags}"))
            .exits(2)
            .says(cause);
        assert!(!desk.path("task").exists());
    }
}

#[test]
fn an_assertion_an_overflow_and_a_runaway_each_drop_their_inputs() {
    let desk = Desk::new();
    let reference = "public class A { public static int f(int n) {
        assert n != 1;
        return n == 2 ? f(n) : n == 3 ? n * 1000000000 : n; } }";
    let made = desk
        .write("A.java", reference)
        .run("assignment new task --reference A.java --input n=0..9")
        .exits(0);
    made.says("`f`: 7 inputs").says("Dropped 3 inputs").says("AssertionError");
    assert_eq!(
        check(&desk, "task", "B.java", "class B { int f(int n) { return n; } }")["score"],
        40
    );
}

#[test]
fn a_case_is_added_by_writing_its_arguments_however_the_file_is_saved() {
    let desk = made_from("sum.rs", SUM, "");
    let utf16: Vec<u8> = "\u{feff}n = 21\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    desk.write("task/a.txt", "20")
        .write("task/b.txt", utf16)
        .write("task/hidden/c.txt", "# big\nsumTo(22);\n");
    desk.run("check sum.rs --assignment task").exits(2).says("gretel assignment expect task");
    desk.run("assignment expect task").exits(0).says("3 .out files written");
    assert_eq!(
        ["a", "b", "hidden/c"].map(|name| desk.read(&format!("task/{name}.out"))),
        ["returns 210\n", "returns 231\n", "returns 253\n"]
    );
    desk.run("check sum.rs --assignment task").exits(0);

    for (text, cause) in [
        ("4", "no answer to it, as it fails on line 8"),
        ("-1", "for `n`, expected a whole number"),
        ("“1”", "straight quotes"),
        ("1, 2", "takes 1 argument"),
        ("", "`n` is missing"),
        ("product(1)", "`product` is not graded"),
    ] {
        desk.write("task/d.txt", text)
            .run("assignment expect task")
            .exits(2)
            .says("d.txt")
            .says(cause);
    }
}

#[test]
fn a_change_makes_the_expected_files_stale() {
    let desk = made_from("sum.rs", SUM, "");
    desk.write("task/reference/sum.rs", format!("\u{feff}{}\r\n", SUM.replace('\n', " \r\n")));
    desk.run("check sum.rs --assignment task").exits(0);

    desk.edit("task/reference/sum.rs", "{ 15 }", "{ 16 }");
    desk.write("broken.rs", SUM.replace("{ 15 }", "{ fifteen }"));
    for command in [
        "check sum.rs --assignment task",
        "check broken.rs --assignment task",
        "init handout --assignment task",
        "assignment bundle task --for gradescope --out a.zip",
    ] {
        desk.run(command)
            .exits(2)
            .says("the reference has changed, so the expected files are stale");
    }
    desk.run("assignment verify task").exits(1).says("stale");
    desk.run("assignment expect task").exits(0);
    desk.run("check sum.rs --assignment task").exits(1).says("returns 15, but should return 16");

    desk.edit("task/gretel.toml", "n=0..12", "n=0..13");
    desk.run("check sum.rs --assignment task")
        .exits(2)
        .says("ranges or seed in gretel.toml have changed");
    desk.run("assignment expect task").exits(0);
    desk.write("task/sum_to-01.out", "returns 7\n")
        .run("check sum.rs --assignment task")
        .exits(2)
        .says("sum_to-01.out is stale");
    desk.edit("task/expected.jsonl", "\"returns\":\"6\"", "\"returns\":\"7\"");
    desk.run("check sum.rs --assignment task").exits(2).says("has been edited");
    desk.write("task/expected.jsonl", "<<<<<<< ours\n")
        .run("check sum.rs --assignment task")
        .exits(2)
        .says("damaged on line 1");
    desk.run("assignment expect task").exits(0);
    desk.run("assignment verify task").exits(0);
}

#[test]
fn verify_lists_what_the_cases_let_through_and_fix_adds_it() {
    let desk = made_from("sum.rs", SUM, "");
    desk.run("assignment verify task").exits(0);
    fs::remove_dir_all(desk.path("task/hidden")).unwrap();
    for file in fs::read_dir(desk.path("task")).unwrap().flatten() {
        let name = file.file_name().into_string().unwrap();
        if name.starts_with("sum_to-") && !name.starts_with("sum_to-01") {
            fs::remove_file(file.path()).unwrap();
        }
    }
    let found = desk.run("assignment verify task").exits(1);
    found
        .says("has `16` for `15` on line 9")
        .says("This input would catch it: sum_to(5)")
        .says("recurses on none of its cases");
    desk.run("assignment verify task --fix").says("Wrote task");
    desk.run("assignment verify task").exits(0);
}

#[test]
fn two_references_must_agree() {
    let desk = with_example("stairs");
    desk.run("init java --assignment stairs --lang java").exits(0);
    assert!(desk.read("java/Stairs.java").contains("public static long countWays(int steps)"));
    desk.edit("stairs/reference/Stairs.java", "steps == 0 ? 1 : 0", "1");
    desk.run("assignment verify stairs")
        .exits(1)
        .says("the references do not agree on `count_ways(1)`");
    desk.run("assignment expect stairs").says("do not agree");
    desk.run("check stairs/reference/stairs.rs --assignment stairs").exits(2).says("do not agree");
}

#[test]
fn the_rules_and_the_language_follow_the_reference() {
    let reference = "public class A {
        public static int twice(int n) { int sum = 0; for (int i = 0; i < 2; i++) sum += n; return sum; }
        public static Object unused() { return null; } }";
    let desk = made_from("A.java", reference, "--function twice");
    assert_eq!(check(&desk, "task", "A.java", reference)["rules"].as_array().unwrap().len(), 0);
    assert_eq!(check(&desk, "task", "a.rs", SUM)["status"], "rejected");
    desk.run("init rust --assignment task --lang rust").exits(2).says("takes only Java");
    desk.run("assignment generate task").exits(2).says("only mazes");

    desk.edit("task/gretel.toml", "loops = true", "loops = false");
    desk.edit("task/gretel.toml", "forbid = []", "forbid = [\"for\"]");
    desk.run("assignment verify task")
        .exits(1)
        .says("breaks no-loops: on line 2")
        .says("breaks forbidden-words");
    desk.write("task/starter.java", reference)
        .run("init handout --assignment task")
        .exits(2)
        .says("holds the reference");
}

#[test]
fn a_student_s_copy_has_no_answer_to_a_hidden_case() {
    for name in ["stairs", "run-length"] {
        let desk = with_example(name);
        desk.run(&format!("init handout --assignment {name}")).exits(0);
        let hidden = fs::read_dir(desk.path(&format!("{name}/hidden")))
            .unwrap()
            .flatten()
            .map(|file| file.path());
        let calls = Vec::from_iter(
            hidden
                .filter(|path| path.extension().unwrap() == "txt")
                .map(|path| fs::read_to_string(path).unwrap()),
        );
        let (theirs, ours) =
            (desk.all_text("handout"), desk.read(&format!("{name}/expected.jsonl")));
        let stored = |call: &String| call.trim().replace('"', "\\\"");
        assert!(
            calls.len() == 4
                && calls
                    .iter()
                    .map(stored)
                    .all(|call| ours.contains(&call) && !theirs.contains(&call))
        );
        assert!(!desk.read("handout/gretel.toml").contains("seed"));
    }
}
