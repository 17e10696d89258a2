//! No command replaces a file of the user's, or takes another in its place.

use crate::harness::{Desk, rust_that, zip};

/// Each command must exit 2 with the words, and leave every file as it was.
#[track_caller]
fn assert_refused(desk: &Desk, commands: &[(&str, &str)]) {
    let before = desk.all_text("");
    for (command, words) in commands {
        desk.run(command).exits(2).says(words);
        assert!(desk.all_text("") == before, "{command}");
    }
}

#[test]
fn no_report_replaces_what_check_or_solve_reads() {
    let desk = Desk::with_small_assignment();
    desk.run("init hw --assignment escape").exits(0);
    desk.write("hw/src/lib.rs", rust_that(""))
        .write("handin", rust_that(""))
        .write("hw.zip", zip(&[("a.rs", rust_that("").as_bytes())]));
    assert_refused(
        &desk,
        &[
            ("check hw --html hw/src/lib.rs", "a file that this command reads"),
            ("check hw --html hw/new/../src/lib.rs", "a file that this command reads"),
            ("check handin --format json=handin", "a file that this command reads"),
            ("check hw.zip --html hw.zip", "a file that this command reads"),
            ("check hw --html hw/gretel.toml", "a file that this command reads"),
            ("check handin --html hw/src/lib.rs", "a source file"),
            ("check hw --html hw/Cargo.toml", "a file of settings"),
            ("check hw --out hw/cases", "the expected output of a case"),
            ("check handin --assignment small --out small", "a file that this command reads"),
            ("check handin --format text=small/report.txt", "a case's maze"),
            ("check hw --html report --format json=./report", "two outputs"),
            ("solve small/left.txt handin --with handin", "a file that this command reads"),
            ("solve small/left.txt small/left.out --with handin", "the expected output of a case"),
            ("solve small/left.txt small/handout.out", "the expected output of a case"),
            ("solve small/left.txt small/gretel.toml", "a file of settings"),
        ],
    );
    desk.run("solve small/left.txt small/left.out").exits(0);
    for _ in 0..2 {
        desk.run("check hw --html hw/report.html --format text=hw/report.txt --out hw/outs")
            .exits(0);
    }
}

#[test]
#[cfg(unix)]
fn a_link_to_an_input_is_no_way_round() {
    let desk = Desk::new();
    desk.write("a.rs", rust_that(""));
    std::os::unix::fs::symlink("a.rs", desk.path("report.html")).unwrap();
    assert_refused(&desk, &[("check a.rs --html report.html", "a file that this command reads")]);
    desk.run("check a.rs --html /dev/null --format json=/dev/null").exits(0);
}

#[test]
fn no_results_folder_replaces_the_instructor_s_files() {
    let desk = Desk::new();
    desk.write("course/students/ann/source.rs", rust_that(""))
        .write("course/students/bob/a.rs", rust_that("\n"))
        .write("own/grades.csv", "student\nann\n");
    desk.run("grade course/students --out results").exits(0);
    assert_refused(
        &desk,
        &[
            ("grade course/students --out course", "would overwrite course/students"),
            ("grade course/students --out course/students/bob", "is among the submissions"),
            ("grade course/students --out own", "is not a results folder"),
            ("grade course/students --out results --roster results/grades.csv", "would overwrite"),
        ],
    );
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn a_bundle_replaces_only_an_earlier_bundle() {
    let desk = Desk::with_small_assignment();
    desk.write("own/Dockerfile", "FROM scratch\n");
    assert_refused(&desk, &[("assignment bundle small --for autolab --out own", "exists already")]);
    for _ in 0..2 {
        desk.run("assignment bundle small --for autolab --out bundle").exits(0);
    }
}

#[test]
fn a_folder_with_a_built_in_s_name_must_be_named_plainly() {
    let desk = Desk::new();
    desk.write("a.rs", rust_that(""));
    let advice = desk.run("assignment new escape --from escape").exits(0).stdout;
    let command = advice.split('`').nth(1).unwrap().strip_prefix("gretel ").unwrap();
    desk.edit("escape/gretel.toml", "title = \"Escape\"", "title = \"Mine\"");
    desk.run(command).exits(0);
    let both = "Write ./escape for the folder, or built-in:escape for the built-in one";
    assert_refused(
        &desk,
        &[
            ("check a.rs --assignment escape", both),
            ("init hw --assignment escape", both),
            ("assignment verify escape", both),
            ("assignment bundle escape --for gradescope --out b.zip", both),
            ("solve escape/handout.txt - --assignment escape", both),
        ],
    );
    desk.run("check a.rs --assignment ./escape").exits(0).says("(Mine,");
    desk.run("check a.rs --assignment built-in:escape").exits(0).says("(Escape,");
}

#[test]
fn a_student_s_project_may_have_a_built_in_s_name() {
    let desk = Desk::new();
    desk.run("init escape --assignment escape").exits(0);
    desk.write("escape/src/lib.rs", rust_that("")).run("check escape --assignment escape").exits(0);
}
