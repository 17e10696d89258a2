//! Ordinary submissions that take more work than a plain one, and `check --watch`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Duration;

use crate::bench::{Bench, median, run, time};
use crate::submissions;

const ROUNDS: u32 = 15;

pub fn against_plain_solvers(bench: &Bench) {
    for (slow, plain) in [
        ("right/escape_keeps_a_static.rs", "right/escape_chain.rs"),
        ("right/escape_keeps_a_thread_local.rs", "right/escape_chain.rs"),
        ("wrong/escape_never_marks.java", "right/escape_chain.java"),
        ("wrong/forest_never_marks.java", "right/forest_stack.java"),
    ] {
        let check = |name: &str| {
            let path = format!("{}/tests/corpus/{name}", env!("CARGO_MANIFEST_DIR"));
            time(|| run(bench.gretel("check --no-cache").arg(path)))
        };
        let (ours, theirs): (Vec<Duration>, Vec<Duration>) =
            (0..ROUNDS).map(|_| (check(slow), check(plain))).unzip();
        let (ours, theirs) = (median(ours), median(theirs));
        let ratio = ours.div_duration_f64(theirs);
        println!("{slow}: {ours:.2?}; {plain}: {theirs:.2?}; {ratio:.2}x its time");
    }
}

/// The time runs from the save until the report has been printed.
pub fn watch(bench: &Bench) {
    let save = |number: u32| bench.write("watched.java", &submissions::java(60_000 + 5 * number));
    save(0);
    let mut command = bench.gretel("check --watch watched.java");
    // It is killed at the end, and so leaves its scratch folder.
    command.env("TMPDIR", bench.path(""));
    let mut watching = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(watching.stderr.take().unwrap()).lines();
    let mut wait = || assert!(lines.next().unwrap().unwrap().starts_with("Watching"));
    wait();
    let (warm, cold): (Vec<Duration>, Vec<Duration>) = (1..=ROUNDS)
        .map(|number| {
            let warm = time(|| {
                save(number);
                wait();
            });
            (warm, time(|| run(&mut bench.gretel("check --no-cache watched.java"))))
        })
        .unzip();
    watching.kill().and_then(|()| watching.wait()).unwrap();
    let (warm, cold) = (median(warm), median(cold));
    let ratio = warm.div_duration_f64(cold);
    println!("Java, after a save: {warm:.2?}; a cold check: {cold:.2?}; {ratio:.2}x its time");
}
