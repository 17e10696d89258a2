//! The bundle for Classroom 50, run as that platform documents it.

use std::process::Command;

use serde_json::Value;

use crate::harness::{Desk, Ran, sample};

const VARIABLES: [(&str, &str); 6] = [
    ("CLASSROOM", "classroom"),
    ("ASSIGNMENT", "assignment"),
    ("SUBMISSION_TAG", "submission"),
    ("COMMIT_URL", "commit"),
    ("RELEASE_URL", "release"),
    ("REVIEW_URL", "review"),
];

fn autograder(desk: &Desk) -> Command {
    let mut command = desk.program("python3");
    command.arg(desk.path("bundle/autograder.py")).current_dir(desk.path("checkout"));
    command.envs(VARIABLES.map(|(variable, field)| (variable, format!("the \"{field}\""))));
    command
}

/// The score and the maximum, from a result that keeps the platform's contract.
fn grade(desk: &Desk, source: &str) -> [u64; 2] {
    Ran::of(&mut autograder(desk.write("checkout/src/lib.rs", source))).exits(0);
    let result = desk.json("checkout/result.json");
    assert_eq!(result["schema"], "classroom50/result/v1");
    VARIABLES.iter().for_each(|(_, field)| assert_eq!(result[field], format!("the \"{field}\"")));
    chrono::DateTime::parse_from_rfc3339(result["datetime"].as_str().unwrap()).unwrap();
    let tests = result["tests"].as_array().unwrap();
    assert!(tests.iter().all(|test| test["test-name"].is_string() && test["passed"].is_boolean()));
    ["score", "max-score"].map(|field| {
        let whole = |holder: &Value| holder[field].as_u64().unwrap();
        assert_eq!(tests.iter().map(whole).sum::<u64>(), whole(&result));
        whole(&result)
    })
}

#[test]
fn it_grades_the_visible_cases_in_whole_points() {
    let desk = Desk::with_small_assignment();
    desk.run("assignment bundle small --for classroom50 --out bundle").exits(0).says("are public");
    desk.run("init checkout --assignment small").exits(0);
    // The student's own settings and result count for nothing.
    desk.edit("checkout/gretel.toml", "no-loops = 20", "no-loops = 0");
    std::os::unix::fs::symlink("README.md", desk.path("checkout/result.json")).unwrap();
    assert_eq!(grade(&desk, &sample("right/escape_chain.rs")), [29, 29]);
    assert!(desk.read("checkout/README.md").starts_with('#'));
    assert_eq!(grade(&desk, &sample("wrong/escape_iterator.rs")), [9, 29]);
    assert!(desk.read("checkout/release-body.md").contains("The rule `no-loops` is broken"));
    assert_eq!(grade(&desk, &sample("misbehaving/syntax_error.rs")), [0, 29]);

    desk.script("tools/rust/bin/rustc", "exit 1");
    Ran::of(autograder(&desk).env("GRETEL_TOOLS", desk.path("tools"))).exits(3);
    assert!(!desk.path("checkout/result.json").exists());
}

#[test]
fn it_holds_only_what_a_student_s_project_holds() {
    let desk = Desk::with_small_assignment();
    desk.copy_example("stairs");
    for assignment in ["small", "stairs"] {
        desk.run(&format!("assignment bundle {assignment} --for classroom50 --out bundle"))
            .exits(0);
        desk.run(&format!("init {assignment}-project --assignment {assignment}")).exits(0);
        let mut tar =
            tar::Archive::new(std::fs::File::open(desk.path("bundle/gretel-job.tar")).unwrap());
        let mut compared = 0;
        for entry in tar.entries().unwrap().map(Result::unwrap) {
            let path = entry.path().unwrap().to_str().unwrap().to_owned();
            if let Some(name) = path.strip_prefix(".gretel-job/assignment/") {
                let text = std::io::read_to_string(entry).unwrap();
                assert_eq!(text, desk.read(&format!("{assignment}-project/{name}")));
                compared += 1;
            }
        }
        assert!(compared >= 5);
    }
    let [score, most] = grade(&desk, &desk.read("stairs/reference/stairs.rs"));
    assert!(score == most && most < 40);
    desk.run("assignment bundle small --for classroom50 --out .")
        .exits(2)
        .says("would publish small");
}

#[test]
fn it_grades_python() {
    let desk = Desk::new();
    desk.copy_example("hanoi")
        .run("assignment bundle hanoi --for classroom50 --out bundle")
        .exits(0)
        .says("ask for Python 3.13");
    desk.run("init checkout --assignment hanoi").exits(0);
    desk.write("checkout/hanoi.py", desk.read("hanoi/reference/hanoi.py"));
    Ran::of(&mut autograder(&desk)).exits(0);
    let result = desk.json("checkout/result.json");
    assert!(result["score"].as_u64() > Some(0) && result["score"] == result["max-score"]);
}
