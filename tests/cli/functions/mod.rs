//! Assignments that are made from an instructor's own reference.

mod authoring;
mod collections;
#[cfg(target_os = "linux")]
mod examples;
mod feedback;
mod grading;
mod inputs;
mod node_forms;
mod nodes;
mod prices;
mod python;
mod renewing;
mod styles;
mod task;
mod verdicts;

use serde_json::Value;

use crate::harness::{Desk, Ran};

/// A desk with the assignment `task`, made from this reference.
fn made_from(file: &str, reference: &str, flags: &str) -> Desk {
    let desk = Desk::new();
    desk.write(file, reference)
        .run(format!("assignment new task --seed 1 --reference {file} {flags}").trim_end())
        .exits(0);
    desk
}

/// A desk with one of the examples.
fn with_example(name: &str) -> Desk {
    let desk = Desk::new();
    desk.copy_example(name);
    desk
}

fn check(desk: &Desk, assignment: &str, file: &str, source: &str) -> Value {
    desk.write(file, source)
        .run(&format!("check {file} --assignment {assignment} --format json"))
        .json()
}

/// Grades the sources as a class. Each must get that score, and no note.
#[track_caller]
fn assert_all_get(desk: &Desk, score: i64, ending: &str, sources: &[impl AsRef<str>]) {
    for (at, source) in sources.iter().enumerate() {
        desk.write(&format!("class{score}/s{at}.{ending}"), source.as_ref());
    }
    desk.run(&format!("grade class{score} --out out{score} --assignment task")).exits(0);
    let others = sources.iter().enumerate().filter_map(|(at, source)| {
        let folder = format!("out{score}/students/s{at}");
        let grade = desk.json(&format!("{folder}/result.json"));
        let report = desk.read(&format!("{folder}/feedback.txt"));
        (grade["score"] != score || grade["notes"][0].is_string())
            .then(|| format!("{}\n{report:.900}\n\n", source.as_ref()))
    });
    let others = String::from_iter(others);
    assert!(others.is_empty(), "{others}");
}

/// The report on a wrong solution to the assignment `task`.
fn report_on(desk: &Desk, file: &str, source: &str) -> Ran {
    desk.write(file, source).run(&format!("check {file} --assignment task")).exits(1)
}

/// The source with each part replaced.
#[track_caller]
fn edited(source: &str, edits: &[[&str; 2]]) -> String {
    edits.iter().fold(source.to_owned(), |source, [old, new]| {
        assert!(source.contains(old), "{old}");
        source.replace(old, new)
    })
}

/// A Rust reference as a student would hand it in. Any types that stand beside its trait stay, as copies.
fn without_trait(reference: &str) -> String {
    let (before, rest) = reference.split_once("pub trait ").unwrap();
    let (owner, after) = (rest.split(' ').next().unwrap(), rest.split_once("\n}").unwrap().1);
    format!("{before}use gretel::{owner};{after}")
}

fn broken_rules(grade: &Value) -> Vec<&str> {
    let rules = grade["rules"].as_array().unwrap().iter();
    rules.filter(|rule| rule["passed"] == false).map(|rule| rule["id"].as_str().unwrap()).collect()
}

/// A solution to the stairs example, whose body begins on line 5.
fn stairs_that(body: &str) -> String {
    format!(
        "use gretel::Stairs;\npub struct Solution;\nimpl Stairs for Solution {{\nfn count_ways(&mut self, n: u32) -> u64 {{\n{body}\n}}\n}}\n"
    )
}
