//! `gretel grade`. Every test writes its results to `out`.

mod decisions;
mod exports;
mod layouts;
mod marks;
mod names;
mod parts;
mod people;
mod runs;
mod sheets;

use std::collections::BTreeMap;

use crate::harness::{Desk, sample};

type Row = BTreeMap<String, String>;

fn table(desk: &Desk, name: &str) -> Vec<Row> {
    let csv = desk.read(name);
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn rows(desk: &Desk) -> BTreeMap<String, Row> {
    assert!(desk.read("out/grades.csv").starts_with("student,status,score,max_score,"));
    table(desk, "out/grades.csv").into_iter().map(|row| (row["student"].clone(), row)).collect()
}

fn scores(desk: &Desk) -> Vec<String> {
    rows(desk)
        .iter()
        .map(|(student, row)| format!("{student} {} {}", row["status"], row["score"]))
        .collect()
}

/// The students of `review.csv`, each of whom must have a row in `grades.csv`, and no 0 there.
fn in_review(desk: &Desk) -> Vec<String> {
    assert!(desk.read("out/review.csv").starts_with("student,"));
    let students =
        Vec::from_iter(table(desk, "out/review.csv").iter().map(|row| row["student"].clone()));
    assert!(students.iter().all(|student| rows(desk)[student]["score"] != "0"));
    students
}

fn right() -> Vec<u8> {
    sample("right/escape_chain.rs").into()
}

/// Scores 20.
fn looping() -> Vec<u8> {
    sample("wrong/escape_iterator.rs").into()
}
