//! What a report says about a submission that is not what was asked for, and its `rerun` command.

use std::path::Path;

use serde_json::Value;

use crate::harness::{Desk, GRETEL, Ran, java_that, rust_that, sample, zip};

fn forest_with(from: &str, to: &str) -> String {
    let source = sample("right/forest_stack.java");
    assert!(source.contains(from));
    source.replace(from, to)
}

#[test]
fn a_solver_inside_class_maze_is_found_with_no_flags() {
    let desk = Desk::new();
    desk.write("class/ann/Maze.java", sample("right/escape_inside_a_full_maze.java"))
        .write("class/bob/Maze.java", sample("right/escape_inside_a_bare_maze.java"))
        .write("class/cy.java", sample("right/escape_chain.java").replace("solve", "escapeMaze"));
    desk.run("check class/ann/Maze.java").exits(0).says("Score: 40/40");
    desk.run("grade class --out out").exits(0).says("3 with full marks");
}

#[test]
fn a_mistake_inside_class_maze_is_reported_on_its_own_line() {
    let desk = Desk::new();
    let check = |from: &str, to: &str| {
        let source = sample("right/escape_inside_a_full_maze.java");
        desk.write("Maze.java", source.replace(from, to)).run("check Maze.java").exits(1)
    };
    check("maze.mark(", "maze.mrak(").says("Maze.java:66").says("method mrak(int,int)");
    check("row - 1, col) || escapeMaze(maze, row + 1", "row + 1, col) || escapeMaze(maze, row - 1")
        .says("went down, but up was open and comes first (case four-exits, line 64)");
}

#[test]
fn the_solver_may_use_this_for_its_maze() {
    let source = sample("right/escape_inside_a_full_maze.java")
        .replace("escapeMaze(Maze maze, ", "solve(")
        .replace("escapeMaze(maze, ", "solve(")
        .replace("maze.mark", "mark")
        .replace("maze.isWall", "isWall")
        .replace("maze.explored", "explored")
        .replace("maze.setExplored(row, col, true)", "explored[row][col] = true");
    Desk::new().write("Maze.java", source).run("check").exits(0);
}

#[test]
fn the_report_names_the_solver_that_ran() {
    Desk::new()
        .write("a.java", sample("right/escape_draft_above.java"))
        .run("check")
        .exits(0)
        .says("graded `Escape.solve` (line 3), and not `Draft.solve` (line 1)");
}

#[test]
fn a_search_in_a_copy_is_judged_by_its_own_moves() {
    let right = "if (col + 1 < n && maze[row][col + 1] &&";
    let down_first = "if (row + 1 < n && maze[row + 1][col] && !breadcrumbs[row + 1][col]) { breadcrumbs[row + 1][col] = true; return step(maze, breadcrumbs, row + 1, col); }";
    let source = sample("right/forest_searches_a_copy.java")
        .replace(right, &format!("{down_first} {right}"));
    Desk::new()
        .write("a.java", source)
        .run("check")
        .exits(1)
        .says("You try down, right, left, up.");
}

#[test]
fn no_rule_is_charged_on_moves_that_did_not_make_the_output() {
    // The crumbs are only scratch here: they fill up in reading order, and the trail is kept elsewhere.
    let source = sample("wrong/forest_answer_without_moves.java").replace("|| !maze[row][col]) return finish;", "|| row == 0) return finish;").replace(
        "aside(maze, visited, 0, 0);",
        "boolean[][] scratch = new boolean[maze.length][maze.length];
        boolean[][] walls = new boolean[maze.length][maze.length];
        takeStep(walls, scratch, 0, 0);
        for (int at = 0; at < maze.length * maze.length; at++) scratch[at / maze.length][at % maze.length] = true;
        aside(maze, visited, 0, 0);",
    );
    let ran = Desk::new().write("a.java", source).run("check").exits(1);
    let report = ran.says("the search could not be followed").stdout;
    assert!(!report.contains("broken") && !report.contains("likely mistake"), "{report}");
}

#[test]
fn a_wrong_output_file_is_described() {
    let desk = Desk::new();
    for (from, to, words) in [
        ("crumb + \" \"", "(crumb ? 1 : 0) + \" \"", "You wrote `1` on that line."),
        (
            "visited, args[1]",
            "visited, \"output.out\"",
            "wrote to \"output.out\", but it must write to",
        ),
        ("StdOut.setFile(file);", "", "printed rows on the console"),
    ] {
        let ran =
            desk.write("a.java", forest_with(from, to)).run("check --case single-cell").exits(1);
        assert!(!ran.says(words).stdout.contains("expected   yours"));
    }
}

#[test]
fn a_class_from_a_second_file_is_explained() {
    let desk = Desk::new();
    desk.write("Escape.java", java_that("Util.log(row);"))
        .write("Util.java", "class Util { static void log(int row) {} }");
    desk.run("check")
        .exits(1)
        .says("Only one file is graded, Escape.java. If `Util` is in another");
    desk.write("Escape.java", java_that("maze.isWall(row, col);"));
    desk.run("check").exits(1).says("It gets gretel's own `Maze`");
    desk.write("Escape.java", java_that("row = rwo;"));
    assert!(!desk.run("check").exits(1).says("rwo").stdout.contains("Only one file"));
}

#[test]
fn the_other_assignment_s_solution_is_called_that() {
    let desk = Desk::new();
    for name in ["escape_chain.rs", "escape_chain.java"] {
        desk.write(name, sample(&format!("right/{name}")))
            .run(&format!("check {name} --assignment hansel-gretel"))
            .exits(1)
            .says("is a solution to Escape, but this assignment is Hansel and Gretel");
    }
}

#[test]
fn files_that_are_no_source_are_named() {
    let desk = Desk::new();
    let (class, python) =
        (b"\xca\xfe\xba\xbe\0\0\0\x3d", "def solve(maze, row, col):\n    pass # Maze\n");
    desk.write("class/ann/Escape.class", class)
        .write("class/ann/escape.py", python)
        .write("class/ann/notes.txt", "Sorry!")
        .write("class/bob/a.rs", rust_that(""));
    let listed = "Escape.class (a compiled Java class, not a .rs or .java file), \
        escape.py (Python, not a .rs or .java file), notes.txt (not a .rs or .java file)";
    desk.run("check class/ann --assignment escape").exits(1).says("missing").says(listed);
    desk.run("check class/ann").exits(2).says(listed);
    desk.run("grade class --out out").exits(0);
    assert!(desk.read("out/students/ann/feedback.txt").contains(listed));
    // Autolab gives any file the name that the instructor chose.
    for (content, words) in [(&class[..], "a compiled Java class"), (python.as_bytes(), "Python")] {
        desk.write("Escape.java", content)
            .run("check Escape.java --assignment escape")
            .exits(1)
            .says(words);
    }
}

#[test]
fn a_solver_that_draws_too_much_for_the_large_mazes_is_told_and_not_charged() {
    let desk = Desk::with_small_assignment();
    desk.edit("small/gretel.toml", "[limits]", "[limits]\nsteps = 1000000");
    desk.write("a.rs", sample("right/escape_prints_cell_by_cell.rs"))
        .run("check a.rs --assignment small")
        .exits(0)
        .says("The sweep left out 5 large mazes");
    desk.run("rerun a.rs large-49x49 --assignment small").exits(0).says("costs no points");
}

#[test]
fn a_solver_that_circles_only_on_a_large_maze_is_not_taken_for_one_that_draws() {
    let desk = Desk::with_small_assignment();
    desk.edit("small/gretel.toml", "[limits]", "[limits]\nsteps = 200000");
    let source =
        rust_that("").replace("set_explored(row, col, true)", "set_explored(row, col, col < 32)");
    desk.write("a.rs", source)
        .run("check a.rs --assignment small")
        .exits(1)
        .says("Size is what breaks");
}

/// Runs the report's command in each shell that there is, and expects the report's own words.
#[track_caller]
fn assert_reruns(desk: &Desk, grade: &Value) {
    let failure = &grade["sweep"]["counterexample"];
    let command = failure["command"].as_str().unwrap();
    let words = failure["message"].as_str().or(failure["breach"].as_str()).unwrap();
    let paths = std::env::var_os("PATH").unwrap();
    let paths =
        [Path::new(GRETEL).with_file_name("")].into_iter().chain(std::env::split_paths(&paths));
    let path = std::env::join_paths(paths).unwrap();
    let shells: [&[&str]; 2] = [&["sh", "-c"], &["pwsh", "-NoProfile", "-Command"]];
    for shell in shells {
        if which::which(shell[0]).is_err() {
            eprintln!("skipped in {}, which is not installed", shell[0]);
            continue;
        }
        let mut run = desk.program(shell[0]);
        run.args(&shell[1..]).arg(command).env("PATH", &path);
        run.env("POWERSHELL_TELEMETRY_OPTOUT", "1").env("POWERSHELL_UPDATECHECK", "Off");
        Ran::of(&mut run).exits(1).says(words.lines().next().unwrap());
    }
}

#[test]
fn the_command_under_a_failure_reproduces_it() {
    for (name, source) in [
        ("it's mine.rs", "wrong/forest_right_down_left_up.rs"),
        ("$HOME (2).rs", "wrong/escape_only_hash_is_wall.rs"),
        ("-a.rs", "wrong/escape_array_of_32.rs"),
        ("a.java", "wrong/forest_stepped_by_main.java"),
    ] {
        let desk = Desk::new();
        assert_reruns(&desk, &desk.write(name, sample(source)).run("check --format json").json());
    }
}

#[test]
fn the_command_carries_the_assignment_s_settings() {
    for settings in
        ["order = [\"left\", \"right\", \"up\", \"down\"]\n[limits]", "[limits]\nsteps = 60"]
    {
        let desk = Desk::with_small_assignment();
        desk.edit("small/gretel.toml", "[limits]", settings);
        desk.run("assignment expect small").exits(0);
        desk.write("hw.zip", zip(&[("hw/src/lib.rs", rust_that("").as_bytes())]));
        let grade = desk.run("check hw.zip --assignment small --format json").json();
        std::fs::rename(desk.path("small"), desk.path("escape")).unwrap();
        assert_reruns(&desk, &grade);
    }
}

#[test]
fn rerun_passes_a_right_solver_and_refuses_a_bad_call() {
    let desk = Desk::new();
    let rerun = |rest: &str| desk.run(&format!("rerun a.rs --assignment escape {rest}"));
    desk.write("a.rs", rust_that(""));
    rerun("1_1/%27%2F%5F/#__/###").exits(0).says("right on this maze");
    rerun("large-145x145").exits(0);
    rerun("large-7x7").exits(2).says("MAZE:1");
    rerun("1_1/###/#__/### --limit step=1").exits(2).says("unknown field `step`");
}
