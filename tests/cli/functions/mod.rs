//! Assignments that are made from an instructor's own reference.

mod authoring;
#[cfg(target_os = "linux")]
mod examples;
mod feedback;
mod grading;
mod inputs;
mod prices;
mod renewing;
mod styles;
mod task;
mod verdicts;

use serde_json::Value;

use crate::harness::Desk;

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
