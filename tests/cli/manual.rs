//! The commands of the manual run as they are written.

use std::path::Path;

use crate::harness::{Desk, GRETEL, Ran, project, sample, zip};

/// Runs the page's `sh` blocks in order, in one shell. A line is expected to exit 0, unless it
/// ends in `# exits 1`. Lines that end in `# until Ctrl-C` are left to their own test. A `csv` block
/// is written to the file that the text before it names last.
fn follow(page: &str, desk: &Desk) {
    let text = std::fs::read_to_string(project(page)).unwrap();
    let step = |line: &str| {
        format!(
            "{line}\n[ $? = {} ] || {{ echo failed: {:?}; exit 1; }}\n",
            u8::from(line.ends_with("# exits 1")),
            line.replace('`', "")
        )
    };
    let mut script = String::new();
    for pair in Vec::from_iter(text.split("```")).chunks_exact(2) {
        match pair[1].split_once('\n').unwrap() {
            ("sh", lines) => script
                .extend(lines.lines().filter(|line| !line.ends_with("# until Ctrl-C")).map(step)),
            ("csv", rows) => {
                let name = pair[0].rsplit('`').find(|word| word.ends_with(".csv")).unwrap();
                script += &format!("cat >{name} <<'END'\n{rows}END\n");
            }
            _ => {}
        }
    }
    assert!(script.contains("gretel"));
    let path = format!(
        "{}:{}",
        Path::new(GRETEL).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    Ran::of(desk.program("sh").args(["-c", &script]).env("PATH", path)).exits(0);
}

/// The solution that the manual shows.
fn ladder() -> String {
    let page = std::fs::read_to_string(project("docs/own-assignment.md")).unwrap();
    page.split_once("```java\n").unwrap().1.split_once("```").unwrap().0.to_owned()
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
    let ladder = ladder();
    desk.write("Ladder.java", &ladder).write("unpacked/student2/Ladder.java", &ladder);
    desk.write(
        "submissions.zip",
        zip(&[
            ("student1_11_88_Ladder.java", ladder.as_bytes()),
            ("owls_13_89_Ladder.java", ladder.as_bytes()),
            ("student1_11_90_maze.rs", right.as_bytes()),
            ("student2_12_91_hw.7z", b"7z\xbc\xaf\x27\x1c"),
            ("owls_13_92_maze.rs", right.as_bytes()),
        ]),
    );
    desk.write("unpacked/student2/HanselAndGretel.java", wrong);
    desk.write("late.zip", zip(&[("student5_LATE_15_93_maze.rs", right.as_bytes())]));
    follow("docs/instructors.md", &desk);
    let sheet = desk.read("results/gradebook-filled.csv");
    let scores = Vec::from_iter(sheet.lines().skip(2).map(|row| row.rsplit(',').next().unwrap()));
    assert_eq!(scores, ["89", "87.5", "90", "90", "40.5"]);
    assert!(
        desk.path("results/students/student1/maze/source.rs").exists()
            && desk.path("hw6-handout/maze/HanselAndGretel.java").exists()
    );
    follow("docs/platforms.md", &desk);
}

#[test]
fn an_instructor_can_go_from_a_solution_to_a_graded_class() {
    let desk = Desk::new();
    let right = ladder();
    let wrong = right.replace("n == 0", "n <= 1");
    let files = [
        ("student1_11_90_Ladder.java", right.as_bytes()),
        ("student2_12_91_Ladder.java", wrong.as_bytes()),
    ];
    desk.write("Ladder.java", &right).write("submissions.zip", zip(&files));
    follow("docs/own-assignment.md", &desk);
    let score = |student: &str| {
        desk.json(&format!("results/students/{student}/result.json"))["score"].clone()
    };
    assert_eq!([score("student1"), score("student2")], [40, 32]);
}

#[test]
fn an_instructor_can_follow_the_page_on_python() {
    let page = std::fs::read_to_string(project("docs/python.md")).unwrap();
    let (reference, _) = page.split_once("```python\n").unwrap().1.split_once("```").unwrap();
    follow("docs/python.md", Desk::new().write("ladder.py", reference));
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
