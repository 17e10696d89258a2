//! What the recorded calls add to a report: the rules on them, the first difference, and the prices.

use std::path::Path;

use serde_json::Value;

use crate::harness::{Desk, GRETEL, Ran, rust_that, sample};

fn edited(name: &str, from: &str, to: &str) -> String {
    let source = sample(name);
    assert!(source.contains(from), "no {from:?} in {name}");
    source.replace(from, to)
}

fn grade(name: &str, source: String) -> Value {
    Desk::new().write(name, source).run("check --format json").json()
}

fn broken(grade: &Value) -> Vec<&str> {
    let rules = grade["rules"].as_array().unwrap().iter().filter(|rule| rule["passed"] == false);
    rules.map(|rule| rule["id"].as_str().unwrap()).collect()
}

/// Whether the replay that a right solver is shown has its calls.
fn has_calls(grade: &Value) -> bool {
    grade["cases"].as_array().unwrap().iter().any(|case| case["replay"]["calls"][0].is_object())
}

#[test]
fn every_format_has_the_same_first_difference() {
    let desk = Desk::new();
    let formats = ["text", "junit", "github", "autolab", "gradescope", "json"];
    let flags: String =
        formats.iter().map(|format| format!(" --format {format}={format}")).collect();
    desk.write("a.rs", sample("wrong/forest_right_down_left_up.rs"))
        .run(&format!("check a.rs --html page{flags}"));
    let grade = desk.json("json");
    let failures =
        grade["cases"].as_array().unwrap().iter().filter(|case| case["verdict"] != "pass");
    let failures = Vec::from_iter(failures.chain([&grade["sweep"]["counterexample"]]));
    assert_eq!(failures.len(), 6);
    for failure in failures {
        assert_eq!(failure["first_difference"]["line"], 24);
        let message = failure["first_difference"]["message"].as_str().unwrap();
        for file in formats.iter().chain(&["page"]) {
            assert!(desk.read(file).contains(message), "{file}: {message}");
        }
    }
    assert!(desk.read("github").contains("::error file=a.rs,line=24,"));
    assert!(
        !desk.read("text").contains("protections") && !desk.read("page").contains("protections")
    );
}

#[test]
fn passed_cases_are_folded_unless_it_is_verbose() {
    let desk = Desk::new();
    desk.write("a.rs", sample("right/escape_chain.rs"));
    assert!(!desk.run("check").says("18 cases passed").stdout.contains("must-go-up"));
    desk.run("check --verbose").says("ok    must-go-up").says("protections:");
}

#[test]
fn backtracking_must_run_at_a_dead_end() {
    let inline = "if (row + col > 0) { crumbs[row][col] = false; maze[row][col] = false; }
        if (false) backtrack(maze, crumbs, row, col);
        return null;";
    let source =
        edited("right/forest_stack.java", "return backtrack(maze, crumbs, row, col);", inline);
    let grade = grade("a.java", source);
    assert_eq!((broken(&grade), &grade["score"]), (vec!["calls-backtrack"], &36.into()));
}

#[test]
fn backtracking_may_leave_the_erasing_to_its_caller_if_it_finds_the_way_back() {
    let source = edited(
        "right/forest_neighbour.rs",
        "        f.block(r, c);\n        f.set_crumb(r, c, false);\n",
        "",
    )
    .replace(
        "self.back_track(f, r, c)",
        "if r + c > 0 { f.block(r, c); f.set_crumb(r, c, false); }\nself.back_track(f, r, c)",
    );
    assert_eq!(grade("a.rs", source)["score"], 40);
}

#[test]
fn a_stub_that_returns_start_is_no_backtracking() {
    let source = sample("wrong/forest_backtrack_is_empty.java")
        .replace("col) {\n        return null;", "col) {\n        return new int[] {0, 0};");
    assert!(source.contains("{0, 0}"));
    assert_eq!(broken(&grade("a.java", source)), ["calls-backtrack"]);
}

#[test]
fn a_search_with_a_loop_and_no_recursion_pays_once() {
    let desk = Desk::with_small_assignment();
    desk.write("a.rs", sample("wrong/escape_own_stack.rs"));
    let check = || desk.run("check a.rs --assignment small --format json").json();
    let grade = check();
    assert_eq!((broken(&grade), &grade["score"]), (vec!["no-loops", "must-recurse"], &20.into()));
    desk.edit("small/gretel.toml", "[limits]", "[penalties]\nno-loops = \"off\"\n[limits]");
    assert_eq!(check()["score"], 40);
    desk.edit("small/gretel.toml", "[limits]", "must-recurse = 5\n[limits]");
    assert_eq!(check()["score"], 35);
}

#[test]
fn unusual_code_still_has_its_calls_recorded() {
    for name in [
        "escape_recurses_in_a_closure.rs",
        "escape_recurses_in_a_lambda.java",
        "forest_macro_and_innocent_words.rs",
        "escape_inside_a_full_maze.java",
    ] {
        assert!(has_calls(&grade(name, sample(&format!("right/{name}")))), "{name}");
    }
}

#[test]
fn a_file_that_cannot_be_instrumented_is_graded_as_it_stands() {
    // In the first, a macro defines a function that may recurse. In the second, `String` is not what it seems to be.
    for extra in [
        "macro_rules! define { ($name:ident) => { fn $name() { $name() } } }\ndefine!(unused);",
        "struct String;\nfn unused(text: String) {}",
    ] {
        let grade = grade("a.rs", rust_that("") + extra);
        assert!(grade["score"] == 40 && !has_calls(&grade), "{extra}");
    }
}

#[test]
fn the_student_sees_only_their_own_text() {
    let desk = Desk::new();
    let check = |source: String| {
        let ran = desk.write("a.rs", source).run("check").exits(1);
        assert!(
            !ran.stdout.contains("harness") && !ran.stdout.contains("_gretel"),
            "{}",
            ran.stdout
        );
        ran
    };
    check(edited("right/escape_chain.rs", "maze, row - 1, col", "maze, row - 1"))
        .says("a.rs:14:21");
    check(format!("#![deny(warnings)]\n{}fn unused(row: i32) {{}}", rust_that("")))
        .says("unused variable");
    check(rust_that("fn no(row: i32) -> bool { row < 0 }\nassert!(no(row));"))
        .says("on line 9, in the call `solve(0, 0)`: assertion failed: no(row).");
    assert!(
        !check(sample("misbehaving/recurses_without_the_maze.rs")).stdout.contains("It printed")
    );
}

#[test]
fn a_crumb_on_no_finish_and_a_wrong_file_name_cost_a_slip_each() {
    let source = edited("right/forest_stack.java", "visited, args[1]", "visited, \"output.out\"");
    assert_eq!(grade("a.java", source.clone())["score"], 34);
    let both = source
        .replace("crumbs[row][col] = true;", "crumbs[row][col] = row + col < 2 * maze.length - 2;");
    let grade = grade("a.java", both);
    assert_eq!((&grade["score"], grade["mistakes"].as_array().unwrap().len()), (&28.into(), 2));
}

#[test]
fn a_mistake_has_no_price_if_a_hidden_case_fails_for_another_reason() {
    let source = sample("wrong/escape_exit_not_dotted.rs");
    let desk = Desk::with_small_assignment();
    let score = || desk.run("check a.rs --assignment small --format json").json()["score"].clone();
    desk.write("a.rs", &source);
    assert_eq!(score(), 0, "a folder with no [mistakes] has no prices");
    desk.edit("small/gretel.toml", "[limits]", "[mistakes]\nfinish-not-marked = 3\n[limits]");
    assert_eq!(score(), 37);
    desk.write(
        "a.rs",
        source.replacen(
            "        if maze.square",
            "assert!(maze.width() != 17);\nif maze.square",
            1,
        ),
    );
    assert_eq!(score(), 0);
    desk.edit("small/gretel.toml", "finish-not", "finnish-not");
    desk.run("check a.rs --assignment small").exits(2).says("unknown variant `finnish-not-marked`");
}

#[test]
fn default_penalties_and_prices_follow_the_total() {
    let desk = Desk::new();
    desk.run("assignment new own").exits(0);
    for (from, to) in
        [("cases = 32", "cases = 8"), ("sweep = 8", "sweep = 2"), ("total = 40", "total = 10")]
    {
        desk.edit("own/gretel.toml", from, to);
    }
    desk.write("loop.rs", sample("wrong/forest_loop_over_directions.rs"))
        .write("slip.rs", sample("wrong/forest_finish_not_marked.rs"));
    desk.run("check loop.rs --assignment own").says("Score: 5/10");
    desk.run("check slip.rs --assignment own").says("Score: 8.5/10");
    desk.run("assignment verify own").exits(0);

    // A student's copy lacks the hidden points, and must still charge the same.
    desk.run("init hw --assignment own").exits(0);
    let readme = desk.read("hw/README.md");
    assert!(
        readme.contains("work | 5 |")
            && readme.contains("| 1, the sweep's 2, and")
            && readme.contains("| 1.5 | "),
        "{readme}"
    );
    desk.write("hw/src/lib.rs", desk.read("loop.rs")).run("check hw").says("Score: 3.8/8.8");

    desk.edit("own/gretel.toml", "# no-loops = 20", "no-loops = 20");
    desk.run("assignment verify own")
        .exits(1)
        .says("the penalty for no-loops is 20, which is more than the total of 10");
}

/// Runs the indented commands of the starter's README that begin with one of the words.
fn follow_readme(desk: &Desk, words: &[&str]) -> Ran {
    let readme = desk.read("hw/README.md");
    let lines = readme.lines().filter_map(|line| line.strip_prefix("    "));
    let script =
        Vec::from_iter(lines.filter(|line| words.iter().any(|word| line.starts_with(word))));
    assert!(script.len() >= words.len());
    let paths = std::env::var_os("PATH").unwrap();
    let paths =
        [Path::new(GRETEL).with_file_name("")].into_iter().chain(std::env::split_paths(&paths));
    let mut shell = desk.program("sh");
    shell
        .current_dir(desk.path("hw"))
        .env("PATH", std::env::join_paths(paths).unwrap())
        .env_remove("CARGO_TARGET_DIR");
    Ran::of(shell.args(["-c", &script.join(" && ")]))
}

#[test]
fn a_rust_starter_s_own_test_fails_until_it_is_solved() {
    for (kind, solution) in [("hansel-gretel", "forest_stack.rs"), ("escape", "escape_chain.rs")] {
        let desk = Desk::new();
        desk.run(&format!("init hw --assignment {kind}")).exits(0);
        follow_readme(&desk, &["cargo test"]).exits(101).says("not yet implemented");
        let starter = desk.read("hw/src/lib.rs");
        let test = &starter[starter.find("#[cfg(test)]").unwrap()..];
        desk.write("hw/src/lib.rs", sample(&format!("right/{solution}")) + test);
        follow_readme(&desk, &["cargo test", "gretel solve"]).exits(0).says("1 passed");
        desk.run("check hw").exits(0);
    }
}

#[test]
fn a_java_starter_runs_on_a_case_with_plain_java() {
    for (kind, class, solution) in [
        ("hansel-gretel", "HanselAndGretel", "right/forest_stack.java"),
        ("escape", "Escape", "beginners/escape_four_ifs.java"),
    ] {
        let desk = Desk::new();
        desk.run(&format!("init hw --assignment {kind} --lang java")).exits(0);
        follow_readme(&desk, &["javac", "java "]).exits(1).says("not yet implemented");
        // The solution's methods go between the starter's imports and its `main`.
        let (file, solution) = (format!("hw/{class}.java"), sample(solution));
        let starter = desk.read(&file);
        let methods =
            &solution[..solution.find("public static void main").or(solution.rfind('}')).unwrap()];
        let (imports, main) = (
            starter.find("public class").unwrap(),
            starter.find("public static void main").unwrap(),
        );
        desk.write(&file, [&starter[..imports], methods, &starter[main..]].concat());
        let printed = follow_readme(&desk, &["javac", "java "]).exits(0).stdout;
        let answer = if printed.is_empty() { desk.read("hw/answer.out") } else { printed };
        assert_eq!(follow_readme(&desk, &["gretel solve"]).exits(0).stdout, answer.repeat(2));
        desk.run("check hw").exits(0);
    }
}
