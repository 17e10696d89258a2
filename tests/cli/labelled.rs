//! Solvers whose first line gives their band and their faulty line. Both are model-labelled. Run it with
//! `--nocapture` to see the figures.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::harness::{Desk, Ran, project};

struct Outcome {
    name: String,
    is_in_band: bool,
    /// `None` if the solver has no one faulty line.
    is_on_line: Option<bool>,
}

fn children(folder: &Path) -> Vec<PathBuf> {
    let mut all =
        Vec::from_iter(std::fs::read_dir(folder).unwrap().map(|each| each.unwrap().path()));
    all.sort();
    all
}

/// The band and the line.
fn labels(file: &Path) -> Option<(String, Option<u64>)> {
    let text = std::fs::read_to_string(file).unwrap();
    let (band, line) = text.lines().next()?.strip_prefix("// expect: ")?.split_once(" line=")?;
    Some((band.to_owned(), line.parse().ok()))
}

/// A folder of functions also has a reference, and the `flags` to make the assignment with.
fn grade_folder(folder: &Path) -> Vec<Outcome> {
    let (desk, name) = (Desk::new(), folder.file_name().unwrap().to_str().unwrap());
    let (solvers, others): (Vec<_>, Vec<_>) =
        children(folder).into_iter().partition(|file| labels(file).is_some());
    if let Some(reference) = others.iter().find(|file| file.extension().is_some()) {
        let flags = std::fs::read_to_string(folder.join("flags")).unwrap().replace('\'', "");
        let mut command = desk.command(&format!("assignment new {name} --seed 1 --reference"));
        Ran::of(command.arg(reference).args(flags.split_whitespace())).exits(0);
        desk.edit(&format!("{name}/gretel.toml"), "# cpu_seconds = 3 ", "cpu_seconds = 1 ");
    }
    let grade = |file: &PathBuf| {
        let grade =
            Ran::of(desk.command(&format!("check --format json --assignment {name}")).arg(file))
                .json();
        let (band, line) = labels(file).unwrap();
        let scores = match band.as_str() {
            "full" => 40.0..=40.0,
            "slip" => 26.0..=36.0,
            "wrong" => 0.0..=24.0,
            "nothing" => 0.0..=6.0,
            _ => 0.0..=39.99,
        };
        let shown = &grade["sweep"]["counterexample"]["first_difference"]["line"];
        let marked = shown.as_u64().or(grade["diagnosis"]["line"].as_u64());
        Outcome {
            name: format!("{name}/{}", file.file_name().unwrap().display()),
            is_in_band: scores.contains(&grade["score"].as_f64().unwrap()),
            is_on_line: line.map(|line| marked == Some(line)),
        }
    };
    solvers.par_iter().map(grade).collect()
}

/// The solvers that are out of their band, and those that have another line marked.
fn misses(set: &str) -> [Vec<String>; 2] {
    let root = project("tests/corpus/labelled").join(set);
    let mut folders = children(&root.join("functions"));
    folders.extend(["escape", "hansel-gretel"].map(|maze| root.join(maze)));
    let all: Vec<Outcome> = folders.par_iter().flat_map(|folder| grade_folder(folder)).collect();
    let those = |misses: fn(&Outcome) -> bool| {
        Vec::from_iter(all.iter().filter(|each| misses(each)).map(|each| each.name.clone()))
    };
    let misses = [those(|each| !each.is_in_band), those(|each| each.is_on_line == Some(false))];
    let with_line = those(|each| each.is_on_line.is_some()).len();
    println!(
        "{set}: {} of {} scores are in their band, and {} of {with_line} faulty lines are marked.",
        all.len() - misses[0].len(),
        all.len(),
        with_line - misses[1].len()
    );
    misses
}

#[test]
fn the_first_set_gets_its_bands_and_lines() {
    assert_eq!(misses("first"), [[""; 0]; 2]);
}

#[test]
fn the_second_set_gets_its_bands_and_lines() {
    let [bands, lines] = misses("second");
    // The first has a table that is not the visible cases, and the second turns out to be one edit from right.
    assert_eq!(bands, ["lucas/nothing_lists_cases.java", "reverse/wrong_swaps_ends_only.java"]);
    // A change to the line above mends it too.
    assert_eq!(lines, ["coins/slip_no_negative_test.java"]);
}
