//! How well gretel explains wrong solvers in beginners' styles. Run it with `--nocapture` to see the figures.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Deserialize;
use serde_json::Value;

use crate::harness::{Desk, sample};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Wrong {
    what: String,
    edits: Vec<(String, String)>,
    #[serde(rename = "true")]
    true_names: Vec<String>,
}

fn grade(name: &str, edits: &[(String, String)]) -> Value {
    let desk = Desk::new();
    desk.write(name, sample(&format!("beginners/{name}")));
    edits.iter().for_each(|(from, to)| desk.edit(name, from, to));
    desk.run("check --format json").json()
}

#[test]
fn most_wrong_solvers_get_a_line_and_a_name_and_none_a_false_one() {
    let all: BTreeMap<String, Vec<Wrong>> =
        toml::from_str(&sample("beginners/wrong.toml")).unwrap();
    all.par_iter().for_each(|(name, _)| assert_eq!(grade(name, &[])["score"], 40, "{name}"));
    let wrong = Vec::from_iter(
        all.iter().flat_map(|(name, each)| each.iter().map(move |wrong| (name, wrong))),
    );
    let results = wrong.par_iter().map(|(name, wrong)| {
        let (grade, label) = (grade(name, &wrong.edits), format!("{name}, {}", wrong.what));
        assert!(grade["status"] == "graded" && grade["score"] != 40, "{label}");
        let names = grade["mistakes"].as_array().unwrap();
        for found in names {
            // A slip is true of any solver that one edit makes right.
            let mut true_names = wrong.true_names.iter().map(String::as_str).chain(["slip"]);
            assert!(true_names.any(|name| found["id"] == name), "{label}: {found}");
        }
        let visible =
            grade["cases"].as_array().unwrap().iter().filter(|case| case["hidden"] == false);
        let mut failures = visible
            .filter(|case| case["verdict"] != "pass")
            .chain([&grade["sweep"]["counterexample"]]);
        (failures.all(|failure| failure["first_difference"]["line"].is_u64()), !names.is_empty())
    });
    let results: Vec<(bool, bool)> = results.collect();
    let lines = results.iter().filter(|(has_line, _)| *has_line).count();
    let names = results.iter().filter(|(_, has_name)| *has_name).count();
    println!("Of {} wrong solvers, {lines} get a line and {names} a name.", results.len());
    assert!(100 * lines >= 90 * results.len() && 100 * names >= 55 * results.len());
}
