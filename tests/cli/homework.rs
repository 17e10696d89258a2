//! A homework of several parts, for its author and for one student.

use serde_json::Value;

use crate::harness::{Desk, Ran, sample, stairs, zip};

fn maze() -> String {
    sample("right/escape_chain.rs")
}

/// Each part's name, status and score.
fn parts(result: &Value) -> Vec<String> {
    let parts = result["parts"].as_array().unwrap().iter();
    let shown = |part: &Value| format!("{} {} {}", part["part"], part["status"], part["score"]);
    parts.map(|part| shown(part).replace('"', "")).collect()
}

fn check(desk: &Desk, path: &str) -> Ran {
    desk.run(&format!("check {path} --assignment hw --format json"))
}

const BOTH_RIGHT: [&str; 2] = ["stairs graded 40", "small graded 40"];

#[test]
fn a_file_goes_to_the_part_that_it_solves_whatever_its_name() {
    let desk = Desk::with_homework();
    desk.write("work/Escape.java", stairs("Stairs.java")).write("work/stairs.rs", maze());
    desk.write("work/scratch.rs", "fn main() {}");
    let result = check(&desk, "work").exits(0).json();
    assert_eq!(parts(&result), BOTH_RIGHT);
    assert_eq!([&result["score"], &result["max_score"]], [80, 90]);
    assert!(result["marks"][0]["item"] == "style" && result["marks"][0]["score"].is_null());
    desk.run("check work --assignment hw --out outs")
        .exits(0)
        .says("These points are marked by a person")
        .says("Part small: 40/40");
    assert!(desk.path("outs/small/left.out").exists() && !desk.all_text("outs").contains('Ж'));
}

#[test]
fn a_part_that_is_missing_or_broken_costs_only_its_own_points() {
    let desk = Desk::with_homework();
    desk.write("one.zip", zip(&[("a.rs", maze().as_bytes())]));
    let result =
        check(&desk, "one.zip").exits(1).says("none defines `count_ways` or `countWays`").json();
    assert_eq!(parts(&result), ["stairs missing 0", "small graded 40"]);

    let broken = stairs("stairs.rs").replace("return ways;", "return ways");
    let broken = broken.replace("let ways =", "let ways = {");
    desk.write("two.zip", zip(&[("a.rs", maze().as_bytes()), ("b.rs", broken.as_bytes())]));
    let result = check(&desk, "two.zip").exits(1).json();
    assert_eq!(parts(&result), ["stairs compile-error 0", "small graded 40"]);
    assert!(result["status"] == "graded" && result["score"] == 40);
}

#[test]
fn one_file_may_hold_both_parts() {
    let desk = Desk::with_homework();
    let rust = "impl gretel::Stairs for Solution {
        fn count_ways(&mut self, steps: u32) -> u64 { from(steps, [1, 1, 2]) }
    }
    fn from(steps: u32, [a, b, c]: [u64; 3]) -> u64 {
        if steps == 0 { a } else { from(steps - 1, [b, c, a + b + c]) }
    }";
    desk.write("all.rs", maze() + rust);
    assert_eq!(parts(&check(&desk, "all.rs").exits(0).json()), BOTH_RIGHT);

    let methods = sample("right/escape_chain.java");
    let java = stairs("Stairs.java").replacen("{\n", &format!("{{\n{methods}\n"), 1);
    desk.write("All.java", java);
    assert_eq!(parts(&check(&desk, "All.java").exits(0).json()), BOTH_RIGHT);
}

#[test]
fn init_gives_one_project_that_holds_nothing_hidden() {
    let desk = Desk::with_homework();
    desk.run("init project --assignment hw --lang rust").exits(0);
    let text = desk.all_text("project");
    assert!(!text.contains('Ж') && !text.contains("self.known.insert"));
    assert!(desk.read("project/README.md").contains("worth 90 points"));
    desk.run("check project").exits(1).says("Part stairs: 0/");
    desk.write("project/small/src/lib.rs", maze());
    desk.run("check project/small").exits(0);
    desk.write("project/stairs/src/lib.rs", stairs("stairs.rs"));
    desk.run("check project").exits(0).says("marked by a person");
    desk.run("check project --case left").exits(0);
    let mut cargo = desk.program("cargo");
    cargo.args(["check", "--offline", "--manifest-path", "project/Cargo.toml"]);
    Ran::of(cargo.env_remove("CARGO_TARGET_DIR")).exits(0);
    assert_eq!(parts(&check(&desk, "project").exits(0).json()), BOTH_RIGHT);
}

#[test]
fn verify_and_expect_cover_every_part() {
    let desk = Desk::with_homework();
    desk.write("hw/small/right.txt", "1 1\n#####\n#    \n#####\n");
    desk.run("assignment verify hw").exits(1).says("right.out");
    desk.write("a.rs", stairs("stairs.rs")).run("check a.rs --assignment hw").exits(2);
    desk.run("assignment expect hw").exits(0);
    assert_eq!(desk.read("hw/small/right.out"), "#####\n#....\n#####\n");
    desk.run("assignment verify hw --fix");
    desk.run("assignment verify hw").exits(0);
    assert!(!desk.path("small/right.txt").exists());
}

#[test]
fn a_homework_that_cannot_be_graded_fairly_is_refused() {
    let desk = Desk::with_homework();
    desk.run("assignment new twins --part ./small --part escape").exits(2).says("could not tell");
    desk.run("assignment new nested --part ./hw --part escape").exits(2).says("has parts");
    assert!(!desk.path("twins").exists() && !desk.path("nested").exists());
    let settings = desk.read("hw/gretel.toml");
    for (from, to, cause) in [
        ("style = 10", "style = -1", "must be worth more than 0"),
        ("style = 10", "comment = 1", "would share its column"),
        ("\"small\"", "\"stairs\"", "two parts are named"),
        ("\"small\"", "\"gone\"", "is not an assignment"),
    ] {
        desk.write("hw/gretel.toml", settings.replace(from, to));
        desk.run("assignment verify hw").exits(2).says(cause);
    }
}

#[test]
fn manual_points_are_in_an_ordinary_assignment_s_maximum() {
    let desk = Desk::with_small_assignment();
    desk.write("small/gretel.toml", desk.read("small/gretel.toml") + "[manual]\nstyle = 10\n");
    desk.write("a.rs", maze()).run("check a.rs --assignment small").exits(0).says("Score: 40/50");
    desk.write("b.rs", sample("wrong/escape_iterator.rs"));
    desk.run("check b.rs --assignment small").exits(1).says("Score: 20/50");
    desk.run("init project --assignment small").exits(0);
    assert!(desk.read("project/README.md").contains("style (10 points)"));
}

#[cfg(target_os = "linux")]
#[test]
fn every_bundle_grades_the_whole() {
    use crate::platforms::{autolab_total, run_on_gradescope, run_on_tango};

    let desk = Desk::with_homework();
    let (looping, java) = (sample("wrong/escape_iterator.rs"), stairs("Stairs.java"));
    let both = zip(&[("a.rs", looping.as_bytes()), ("B.java", java.as_bytes())]);

    desk.run("assignment bundle hw --for autolab --out bundle").exits(0);
    let problems = "problem,max_score\nAdjustments,0\nCases,64\nMarks,10\nSweep,16\n";
    assert_eq!(desk.read("bundle/problems.csv"), problems);
    assert!((autolab_total(&run_on_tango(&desk, "hw.zip", &both, true)) - 60.0).abs() < 1e-9);

    desk.run("assignment bundle hw --for gradescope --out autograder.zip").exits(0);
    assert_eq!(run_on_gradescope(&desk, "hw.zip", &both, |command| command)["score"], 60);
    let results = run_on_gradescope(&desk, "a.rs", maze(), |command| command);
    assert!(results["score"] == 40 && results["tests"][0]["name"] == "stairs/missing");

    desk.run("assignment bundle hw --for classroom50 --out public").exits(0);
    desk.run("init checkout --assignment hw --lang rust").exits(0);
    desk.write("checkout/small/src/lib.rs", maze());
    desk.write("checkout/stairs/src/lib.rs", stairs("stairs.rs"));
    let script = desk.path("public/autograder.py");
    Ran::of(desk.program("python3").arg(script).current_dir(desk.path("checkout"))).exits(0);
    let tests = &desk.json("checkout/result.json")["tests"];
    assert!(tests.as_array().unwrap().iter().all(|test| test["passed"] == true), "{tests}");
}
