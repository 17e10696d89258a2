//! What earlier releases wrote opens whole, and keeps its scores. See `tests/released/README.md`.

use serde_json::Value;

use crate::harness::{Desk, Ran, project};

const STUDENTS: [&str; 6] =
    ["student1", "student2", "student3", "student4", "student5", "student6"];
/// These keep their type, but their wording may improve and the sweep may grow.
const MAY_CHANGE: [&str; 8] =
    ["message", "shown", "breach", "hint", "command", "mazes", "gretel", "protections"];
/// The line of a step was that of its mark, and is now that of the call which chose it.
const CORRECTED: [&str; 2] = ["line", "code"];

fn released() -> Desk {
    let (desk, root) = (Desk::new(), project("tests/released"));
    let here = desk.path("").canonicalize().unwrap().display().to_string().replace('\\', r"\\");
    for file in walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap) {
        if file.file_type().is_file() {
            let text = std::fs::read_to_string(file.path()).unwrap();
            let name = file.path().strip_prefix(&root).unwrap().to_str().unwrap();
            desk.write(name, text.replace("\"/course", &format!("\"{here}")));
        }
    }
    desk
}

/// Later releases may add fields, but must keep each one that there was.
#[track_caller]
fn assert_keeps(old: &Value, new: &Value, path: &str) {
    match old {
        _ if MAY_CHANGE
            .iter()
            .chain(&CORRECTED)
            .any(|field| path.ends_with(&format!(".{field}"))) =>
        {
            assert_eq!(std::mem::discriminant(old), std::mem::discriminant(new), "{path}");
        }
        // A mistake that had no name may have gained one.
        _ if path.contains(".diagnosis") && old.is_null() => {}
        Value::Array(none) if path.ends_with(".mistakes") && none.is_empty() => {}
        Value::Bool(false) if path.ends_with(".mistakes_explain_all") => {}
        Value::Object(fields) => {
            for (name, value) in fields {
                let kept = new.get(name).unwrap_or_else(|| panic!("{path}.{name} is gone"));
                assert_keeps(value, kept, &format!("{path}.{name}"));
            }
        }
        Value::Array(items) => {
            // `must-recurse` comes after the rules that the first release had.
            let lacks_it = items.iter().all(|rule| rule["id"] != "must-recurse");
            let added = usize::from(path.ends_with(".rules") && !items.is_empty() && lacks_it);
            assert_eq!(Some(items.len() + added), new.as_array().map(Vec::len), "{path}");
            for (at, item) in items.iter().enumerate() {
                assert_keeps(item, &new[at], &format!("{path}[{at}]"));
            }
        }
        _ => assert_eq!(old, new, "{path}"),
    }
}

#[test]
fn an_assignment_keeps_its_cases_and_its_settings() {
    let desk = released();
    desk.run("assignment expect assignment").exits(0).says("12 cases; 0 .out files written");
    desk.run("check download/student2_12_91_HanselAndGretel.java --assignment assignment")
        .exits(1)
        .says("Score: 25/40  (Lab 5: the forest");
}

#[test]
fn a_student_s_project_still_builds_and_gets_its_score() {
    let desk = released();
    desk.run("check rust-project").exits(0).says("Score: 34.07/34.07").says("5.93 more points");
    desk.run("check java-project").exits(0).says("Score: 40/40");
    let mut cargo = desk.program("cargo");
    cargo.args(["check", "--offline", "--manifest-path", "rust-project/Cargo.toml"]);
    Ran::of(cargo.env_remove("CARGO_TARGET_DIR")).exits(0);
}

#[test]
fn a_results_folder_keeps_everyone_and_every_decision() {
    let (before, desk) = (released(), released());
    // Only one student is handed in again, so the others must come from what the folder stored.
    desk.write("again/student1_11_90_maze.rs", desk.read("download/student1_11_90_maze.rs"));
    let summary = desk.run("grade again --out results").exits(0).says("6 students").stdout;
    assert!(!summary.contains("changed since"), "{summary}");
    for name in ["grades.csv", "gradebook-canvas.csv"] {
        let name = format!("results/{name}");
        assert_eq!(desk.read(&name), before.read(&name));
    }
    // Its columns were in an order that Autolab does not use.
    assert!(
        desk.read("results/gradebook-autolab.csv").contains("student3@example.edu,-8,23.12,0,\n")
    );
    for student in STUDENTS {
        let name = format!("results/students/{student}/result.json");
        assert_keeps(&before.json(&name), &desk.json(&name), student);
    }
}

#[test]
fn a_stored_decision_can_still_be_withdrawn() {
    let desk = released();
    desk.edit("decisions.csv", "student3,-4,,two days late\n", "");
    desk.run("grade download --out results --adjust decisions.csv")
        .exits(0)
        .says("1 score changed")
        .says("student3: 15.12 -> 19.12");
}

#[test]
fn a_results_folder_opens_with_no_download_and_then_takes_its_own_again() {
    let (before, desk) = (released(), released());
    for arguments in ["", " download --adjust decisions.csv", " download --roster roster.csv"] {
        let summary = desk.run(&format!("grade --out results --strict{arguments}")).exits(0).stdout;
        assert!(!summary.contains("changed since"), "{summary}");
        assert_eq!(desk.read("results/grades.csv"), before.read("results/grades.csv"));
        assert_eq!(desk.read("results/hand-ins.csv").lines().count(), 6);
    }
    assert_eq!(desk.json("results/class.json")["format"], 2);
}

#[test]
fn a_download_that_was_misread_is_read_afresh() {
    let desk = released();
    // The first release took the whole of such a class for one student of Canvas.
    let record = "results/students/student1/submission.json";
    desk.edit(record, "student1_11_90_maze.rs", "s26_01_1002_maze.rs");
    desk.edit(
        record,
        r#""student":"student1","name":"","id":"11","email":"student1@example.edu""#,
        r#""student":"s26","name":"","id":"01","email":"""#,
    );
    for name in ["s26_01_1001_maze.rs", "s26_01_1002_maze.rs"] {
        desk.write(&format!("class/{name}"), desk.read("download/student1_11_90_maze.rs"));
    }
    desk.run("grade class --out results").exits(0).says("folders or files");
    let listed = desk.read("results/hand-ins.csv");
    assert!(
        listed.contains("\ns26_01_1001_maze,") && listed.contains("\ns26_01_1002_maze,"),
        "{listed}"
    );
    assert!(!listed.contains("\ns26,"), "{listed}");
}

#[test]
fn a_stored_decision_is_bound_to_the_stored_hand_in() {
    let desk = released();
    desk.write("late/student3_LATE_13_99_maze.rs", desk.read("download/student1_11_90_maze.rs"));
    desk.run("grade late --out results --adjust decisions.csv")
        .exits(0)
        .says("student3: the decision \"-4 points\" was made for other work than version 99");
}

#[test]
fn a_results_folder_keeps_its_scores_if_the_grader_fails_on_the_first_run() {
    let (before, desk) = (released(), released());
    Ran::of(desk.command("grade --out results").env("PATH", "").env("JAVA_HOME", "")).exits(3);
    let name = "results/gradebook-canvas.csv";
    assert_eq!(desk.read(name), before.read(name));
    assert!(
        desk.read("results/gradebook-autolab.csv").contains("student3@example.edu,-8,23.12,0,\n")
    );
}

#[test]
fn a_results_folder_of_format_2_gives_the_same_tables() {
    let (before, desk) = (released(), released());
    let tables = ["grades", "hand-ins", "gradebook-canvas", "gradebook-filled"];
    let names = tables.map(|table| format!("format-2/results/{table}.csv"));
    names.iter().for_each(|name| std::fs::remove_file(desk.path(name)).unwrap());
    desk.run("grade --out format-2/results").exits(0).says("To review: 1 student");
    names.iter().for_each(|name| assert_eq!(desk.read(name), before.read(name)));
}

#[test]
fn the_json_keeps_every_field_and_every_score_but_for_the_prices() {
    let desk = released();
    for name in [
        "escape_chain.rs",
        "escape_dots_on_the_way_in.java",
        "forest_loop_over_directions.java",
        "forest_no_left_bound.rs",
        "type_error.java",
        "unsafe_block.rs",
    ] {
        let mut check = desk.command(&format!("check {name} --format json"));
        let mut today = Ran::of(check.current_dir(desk.path("json"))).json();
        let hundredths = |field: &str| (100.0 * today[field].as_f64().unwrap()).round();
        let unpriced = (hundredths("score") - hundredths("given_back")) / 100.0;
        today["score"] = unpriced.to_string().parse().unwrap();
        assert_keeps(&desk.json(&format!("json/{name}.json")), &today, name);
    }
}

#[test]
fn a_function_assignment_and_its_project_grade_with_their_stored_answers() {
    let desk = released();
    desk.run("check functions/download/student2_12_91_lib.rs --assignment functions/warmup")
        .exits(1)
        .says("Score: 27.75/40");
    desk.run("check functions/project").exits(0).says("Score: 27.59/27.59");
    let mut cargo = desk.program("cargo");
    cargo.args(["check", "--offline", "--manifest-path", "functions/project/Cargo.toml"]);
    Ran::of(cargo.env_remove("CARGO_TARGET_DIR")).exits(0);
}

#[test]
fn a_results_folder_of_functions_gives_the_same_results() {
    let (before, desk) = (released(), released());
    let summary = desk.run("grade --out functions/results --strict").exits(0).stdout;
    assert!(!summary.contains("changed since"), "{summary}");
    for table in ["grades", "hand-ins", "gradebook-canvas", "gradebook-filled"] {
        let name = format!("functions/results/{table}.csv");
        assert_eq!(desk.read(&name), before.read(&name));
    }
    for student in &STUDENTS[..4] {
        let name = format!("functions/results/students/{student}/result.json");
        assert_keeps(&before.json(&name), &desk.json(&name), student);
    }
}

#[test]
fn a_mark_that_an_earlier_release_exported_is_known_as_gretel_s() {
    let desk = released();
    let uploaded = desk.read("functions/results/gradebook-filled.csv");
    desk.write("sheet.csv", uploaded.replace("A,30", "A,33"));
    desk.write("late/student2_12_99_lib.rs", desk.read("functions/project/src/lib.rs"));
    desk.run("grade late --out functions/results --fill sheet.csv --column Warmup")
        .exits(0)
        .says("To review: 1 student")
        .says("student3: the sheet has `33`, but gretel gives 30");
    let expected = desk.read("sheet.csv").replace("27.75", "40");
    assert_eq!(desk.read("functions/results/gradebook-filled.csv"), expected);
}

#[test]
fn a_stored_sheet_with_another_maximum_is_filled_only_when_scaled() {
    let desk = released();
    desk.edit("functions/results/store/sheet.csv", "40.00", "100");
    desk.run("grade --out functions/results").exits(0).says("is out of 100").says("--scale");
    assert!(!desk.path("functions/results/gradebook-filled.csv").exists());
    desk.run("grade --out functions/results --scale").exits(0);
    assert!(desk.read("functions/results/gradebook-filled.csv").contains("s3,A,75\n"));
}

#[test]
fn answers_that_were_stored_rounded_grade_nobody_until_they_are_made_again() {
    let desk = released();
    let check = "check functions/ones/reference/ones.rs --assignment functions/ones";
    desk.run(check).exits(2).says("rounded the largest answers").says("assignment expect");
    desk.run("assignment expect functions/ones").exits(0);
    desk.run(check).exits(0);
}
