//! Each sample submission gets what `tests/corpus/expected.toml` files it under.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use serde::Deserialize;
use serde_json::Value;

use crate::harness::{Desk, TIGHT_LIMITS, project, sample};

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Expected {
    status: Option<String>,
    score: Option<f64>,
    java_score: Option<f64>,
    #[serde(default)]
    hangs: bool,
    rules: Option<BTreeSet<String>>,
    verdicts: Option<BTreeSet<String>>,
    diagnosis: Option<String>,
    says: Option<String>,
    points_at: Option<String>,
}

/// Grades each file of the group in one language, and fails with all that is amiss.
fn judge_all(group: &str, ending: &str) {
    let all: BTreeMap<String, BTreeMap<String, Expected>> =
        toml::from_str(&sample("expected.toml")).unwrap();
    let right = Expected { score: Some(40.0), rules: Some(BTreeSet::new()), ..Expected::default() };
    let folder = std::fs::read_dir(project("tests/corpus").join(group)).unwrap();
    let names: Vec<String> = folder
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .filter(|name| name.ends_with(ending))
        .collect();
    assert!(names.len() >= 10);
    let amiss = names.par_iter().flat_map_iter(|name| {
        let expected =
            if group == "right" { &right } else { &all[group][name.trim_end_matches(ending)] };
        judge(group, name, expected).into_iter().map(move |fault| format!("{name}: {fault}"))
    });
    let amiss: Vec<String> = amiss.collect();
    assert!(amiss.is_empty(), "{}", amiss.join("\n"));
}

fn judge(group: &str, name: &str, expected: &Expected) -> Vec<String> {
    let desk = match group {
        "misbehaving" if expected.hangs => {
            Desk::with_small_assignment_limited_to(&short_limits(name))
        }
        "misbehaving" => Desk::with_small_assignment(),
        _ => Desk::new(),
    };
    desk.write(name, sample(&format!("{group}/{name}")));
    let assignment = if group == "misbehaving" { " --assignment small" } else { "" };
    let ran = desk.run(&format!("check {name} --format json=grade.json{assignment}"));
    let grade = desk.json("grade.json");
    let words = |list: &str, field: &str, keep: fn(&Value) -> bool| -> BTreeSet<String> {
        grade[list]
            .as_array()
            .unwrap()
            .iter()
            .filter(|each| keep(each))
            .map(|each| each[field].as_str().unwrap().to_owned())
            .collect()
    };
    let broken = words("rules", "id", |rule| rule["passed"] == false);
    let verdicts = words("cases", "verdict", |case| case["verdict"] != "pass");
    let smallest = &grade["sweep"]["counterexample"];
    let score = expected.java_score.filter(|_| name.ends_with(".java")).or(expected.score);
    let has_full_marks = score == Some(40.0);
    let fails_by_size = expected.diagnosis.as_deref() == Some("fails-on-large-mazes");
    let searches_wrongly = group == "wrong"
        && !["no-loops", "calls-backtrack", "must-recurse"]
            .iter()
            .any(|rule| broken.contains(*rule));
    let line = smallest["first_difference"]["line"].as_u64().unwrap_or(0) as usize;
    let code = desk.read(name).lines().nth(line.wrapping_sub(1)).map(str::to_owned);
    let points_at = expected.points_at.as_deref().or(searches_wrongly.then_some(""));
    let checks = [
        ("status", grade["status"] == expected.status.as_deref().unwrap_or("graded")),
        ("exit code", ran.code == i32::from(!has_full_marks)),
        ("score", score.map_or(group != "wrong", |score| grade["score"].as_f64() == Some(score))),
        ("rules", expected.rules.as_ref().is_none_or(|rules| *rules == broken)),
        ("verdicts", expected.verdicts.as_ref().is_none_or(|expected| *expected == verdicts)),
        ("diagnosis", grade["diagnosis"]["id"].as_str() == expected.diagnosis.as_deref()),
        ("words", expected.says.as_ref().is_none_or(|words| ran.stdout.contains(words))),
        ("line", points_at.is_none_or(|words| code.is_some_and(|code| code.contains(words)))),
        ("length of the report", ran.stdout.len() + desk.read("grade.json").len() < 1 << 20),
        (
            "counterexample",
            if fails_by_size {
                smallest["is_large"] == true
            } else if searches_wrongly {
                is_small_and_fails(&desk, name, smallest)
            } else {
                !has_full_marks || smallest.is_null()
            },
        ),
    ];
    checks
        .into_iter()
        .filter(|(_, holds)| !holds)
        .map(|(what, _)| format!("wrong {what}\n{}{}", ran.stdout, ran.stderr))
        .collect()
}

/// A sample that hangs uses up any time limit, so it is given a short one. `javac` needs all its time.
fn short_limits(name: &str) -> String {
    let limits = TIGHT_LIMITS.replace("cpu_seconds = 2", "cpu_seconds = 0.5");
    if name.ends_with(".rs") {
        limits.replace("compile_seconds = 5", "compile_seconds = 2")
    } else {
        limits
    }
}

fn is_small_and_fails(desk: &Desk, name: &str, smallest: &Value) -> bool {
    let Some(rows) = smallest["view"]["expected"].as_array() else { return false };
    let cells: usize = rows.iter().map(|row| row.as_str().unwrap().chars().count()).sum();
    desk.write("smallest.txt", smallest["maze"].as_str().unwrap());
    let complains = !desk.run(&format!("solve smallest.txt - --with {name}")).stderr.is_empty();
    cells <= if name.starts_with("escape") { 25 } else { 16 }
        && complains
        && desk.run("solve smallest.txt -").code == 0
}

#[test]
fn right_rust_gets_full_marks_and_no_finding() {
    judge_all("right", ".rs");
}

#[test]
fn right_java_gets_full_marks_and_no_finding() {
    judge_all("right", ".java");
}

#[test]
fn wrong_rust_gets_its_diagnosis_and_a_small_maze() {
    judge_all("wrong", ".rs");
}

#[test]
fn wrong_java_gets_its_diagnosis_and_a_small_maze() {
    judge_all("wrong", ".java");
}

// Without confinement, memory, files and processes are not limited.

#[test]
#[cfg(target_os = "linux")]
fn misbehaving_rust_gets_its_verdict() {
    judge_all("misbehaving", ".rs");
}

#[test]
#[cfg(target_os = "linux")]
fn misbehaving_java_gets_its_verdict() {
    judge_all("misbehaving", ".java");
}
