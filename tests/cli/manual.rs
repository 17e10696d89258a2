//! The commands of the manual run as they are written.

use std::path::Path;

use crate::harness::{Desk, GRETEL, Ran, project, sample, zip};

/// Runs the page's `sh` blocks in order, in one shell. A line is expected to exit 0, unless it
/// ends in `# exits 1`. Lines that end in `# until Ctrl-C` are left to their own test.
fn follow(page: &str, desk: &Desk) {
    let text = std::fs::read_to_string(project(page)).unwrap();
    let blocks = text.split("```sh\n").skip(1).map(|block| block.split_once("```").unwrap().0);
    let lines: Vec<&str> =
        blocks.flat_map(str::lines).filter(|line| !line.ends_with("# until Ctrl-C")).collect();
    assert!(!lines.is_empty());
    let step = |line: &&str| {
        format!(
            "{line}\n[ $? = {} ] || {{ echo failed: {:?}; exit 1; }}\n",
            u8::from(line.ends_with("# exits 1")),
            line.replace('`', "")
        )
    };
    let path = format!(
        "{}:{}",
        Path::new(GRETEL).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    Ran::of(
        desk.program("sh")
            .args(["-c", &lines.iter().map(step).collect::<String>()])
            .env("PATH", path),
    )
    .exits(0);
}

#[test]
fn a_student_can_follow_the_manual() {
    follow("docs/students.md", &Desk::new());
}

#[test]
fn an_instructor_can_follow_the_manual() {
    let desk = Desk::new();
    let (right, wrong) =
        (sample("right/forest_stack.rs"), sample("wrong/forest_loop_over_directions.java"));
    desk.write(
        "submissions.zip",
        zip(&[
            ("student1_11_90_maze.rs", right.as_bytes()),
            ("student2_12_91_HanselAndGretel-1.java", wrong.as_bytes()),
        ]),
    );
    desk.write("late.zip", zip(&[("student3_LATE_13_92_maze.rs", right.as_bytes())]));
    let page = std::fs::read_to_string(project("docs/instructors.md")).unwrap();
    for (name, block) in
        ["roster.csv", "decisions.csv"].into_iter().zip(page.split("```csv\n").skip(1))
    {
        desk.write(name, block.split_once("```").unwrap().0);
    }
    follow("docs/instructors.md", &desk);
    follow("docs/platforms.md", &desk);
}

#[test]
fn the_readme_shows_a_real_report() {
    let desk = Desk::new();
    let name = "tests/corpus/wrong/forest_right_down_left_up.rs";
    let report = desk
        .write(name, sample("wrong/forest_right_down_left_up.rs"))
        .run(&format!("check {name}"))
        .stdout;
    let readme = std::fs::read_to_string(project("README.md")).unwrap();
    let shown = readme.split_once("```text\n").unwrap().1.split_once("```").unwrap().0;
    assert!(readme.contains(&format!("cargo run --release -- check {name}")));
    for line in shown.lines().filter(|line| line.trim() != "…") {
        assert!(report.lines().any(|real| real == line), "{line}");
    }
}
