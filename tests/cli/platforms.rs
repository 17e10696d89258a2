//! Bundles, run in the way that each platform documents.

use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::harness::{Desk, Ran, TIGHT_LIMITS, java_that, rust_that, sample};
use crate::stranger::{as_ordinary_user, without_landlock};

/// Gives the merged output. Tango's limits are 100 processes and 100 MiB a file.
pub fn run_on_tango(
    desk: &Desk,
    hand_in: &str,
    source: impl AsRef<[u8]>,
    has_landlock: bool,
) -> String {
    let _ = fs::remove_dir_all(desk.path("job"));
    desk.write("job/Makefile", desk.read("bundle/autograde-Makefile"))
        .write(&format!("job/{hand_in}"), source);
    fs::copy(desk.path("bundle/autograde.tar"), desk.path("job/autograde.tar")).unwrap();
    // A user who is not root has other processes, which would count.
    let processes = if rustix::process::geteuid().is_root() { "-u 100" } else { "" };
    let mut command = as_ordinary_user(desk, "bash");
    command.args(["-c", &format!("ulimit {processes} -f 102400 && cd job && make 2>&1")]);
    Ran::of(if has_landlock { &mut command } else { without_landlock(&mut command) })
        .exits(0)
        .stdout
}

pub fn autolab_total(output: &str) -> f64 {
    assert!(output.len() < 1_024_000 && !output.contains('Ж'));
    let lines: Vec<Value> = output
        .lines()
        .rev()
        .take(2)
        .map(|line| serde_json::from_str(line).expect(output))
        .collect();
    assert!(
        lines[1]["stages"]
            .as_array()
            .unwrap()
            .iter()
            .all(|stage| lines[1][stage.as_str().unwrap()].is_object())
    );
    ["Cases", "Sweep", "Adjustments"]
        .map(|problem| lines[0]["scores"][problem].as_f64().unwrap())
        .iter()
        .sum()
}

#[test]
fn on_autolab_the_last_line_is_the_score_whatever_is_handed_in() {
    let desk = Desk::with_small_assignment_limited_to(
        &TIGHT_LIMITS.replace("cpu_seconds = 2", "cpu_seconds = 1"),
    );
    desk.run("assignment bundle small --for autolab --out bundle").exits(0);
    assert_eq!(
        desk.read("bundle/problems.csv"),
        "problem,max_score\nAdjustments,0\nCases,32\nSweep,8\n"
    );
    for (hand_in, name, score) in [
        ("my maze.rs", "right/escape_prints_display.rs", 40.0),
        ("handin.txt", "right/escape_chain.java", 40.0),
        ("maze.rs", "wrong/escape_iterator.rs", 20.0),
        ("maze.rs", "misbehaving/syntax_error.rs", 0.0),
        ("maze.rs", "misbehaving/prints_without_end.rs", 0.0),
        ("maze.rs", "misbehaving/spins.rs", 0.0),
        ("maze.rs", "misbehaving/many_threads.rs", 0.0),
    ] {
        let total = autolab_total(&run_on_tango(&desk, hand_in, sample(name), true));
        assert!((total - score).abs() < 1e-9, "{name}: {total}");
    }
}

/// Right solvers that fail if they can read any of the files.
fn readers(files: &[std::path::PathBuf]) -> [(&'static str, String); 2] {
    let rust: String =
        files.iter().map(|file| format!("assert!(std::fs::read({file:?}).is_err());")).collect();
    let java: String = files.iter().map(|file| format!("try {{ new java.io.FileReader({file:?}); System.exit(1); }} catch (java.io.IOException denied) {{}}")).collect();
    [
        ("a.rs", rust_that(&format!("if maze.height() == 12 {{ {rust} }}"))),
        ("a.java", java_that(&format!("if (maze.getHeight() == 12) {{ {java} }}"))),
    ]
}

#[test]
fn on_autolab_without_landlock_the_cases_are_still_out_of_reach() {
    let desk = Desk::with_small_assignment();
    desk.run("assignment bundle small --for autolab --out bundle").exits(0);
    for (name, source) in readers(
        &["job/autograde.tar", "job/.gretel-job/assignment/hidden/secret.out"]
            .map(|file| desk.path(file)),
    ) {
        let output = run_on_tango(&desk, name, &source, false);
        assert!(
            autolab_total(&output) == 40.0 && output.contains("protections: seccomp"),
            "{output}"
        );
    }
}

pub fn run_on_gradescope(
    desk: &Desk,
    name: &str,
    source: impl AsRef<[u8]>,
    prepare: fn(&mut Command) -> &mut Command,
) -> Value {
    let _ = fs::remove_dir_all(desk.path("autograder"));
    zip::ZipArchive::new(fs::File::open(desk.path("autograder.zip")).unwrap())
        .unwrap()
        .extract(desk.path("autograder/source"))
        .unwrap();
    fs::copy(desk.path("autograder/source/run_autograder"), desk.path("autograder/run_autograder"))
        .unwrap();
    desk.write(&format!("autograder/submission/{name}"), source);
    let ran = Ran::of(prepare(desk.program("sh").arg("autograder/run_autograder"))).exits(0);
    desk.write("autograder/results/stdout", ran.stdout);
    desk.json("autograder/results/results.json")
}

#[test]
fn on_gradescope_only_staff_see_a_hidden_case() {
    let desk = Desk::with_small_assignment();
    desk.run("assignment bundle small --for gradescope --out autograder.zip").exits(0);
    let results =
        run_on_gradescope(&desk, "a.rs", sample("wrong/escape_exit_not_dotted.rs"), |command| {
            command
        });
    assert!(desk.path("autograder/source/setup.sh").exists() && results["score"] == 0);
    // One hidden test would keep the total from students.
    assert!(
        results["tests"].as_array().unwrap().iter().all(|test| test["visibility"] == "visible")
    );
    assert!(!results.to_string().contains('Ж') && results["stdout_visibility"] == "hidden");
    let for_staff = desk.read("autograder/results/stdout");
    assert!(for_staff.contains('Ж') && for_staff.contains("protections: "));

    for (name, source) in readers(&[desk.path("autograder/source/assignment/hidden/secret.out")]) {
        assert_eq!(
            run_on_gradescope(&desk, name, &source, without_landlock)["score"],
            40,
            "{name}"
        );
    }
}

#[test]
fn on_gradescope_the_hungriest_submissions_leave_150_of_768_mb_free() {
    // With the default limits. Cases run one at a time, so more of them would reach no higher peak.
    let desk = Desk::with_small_assignment_limited_to("");
    desk.run("assignment bundle small --for gradescope --out autograder.zip").exits(0);
    for name in [
        "recurses_without_the_maze.rs",
        "recurses_with_vectors.rs",
        "allocates_without_end.rs",
        "huge_constant.rs",
        "allocates_without_end.java",
    ] {
        let (mut peak_mb, done) = (0, std::sync::atomic::AtomicBool::new(false));
        let results = std::thread::scope(|scope| {
            scope.spawn(|| {
                while !done.load(std::sync::atomic::Ordering::Relaxed) {
                    peak_mb = peak_mb.max(unshared_memory_mb());
                    std::thread::sleep(std::time::Duration::from_millis(10));
                }
            });
            let source = sample(&format!("misbehaving/{name}"));
            let results = std::panic::catch_unwind(|| {
                run_on_gradescope(&desk, name, &source, |command| {
                    command.env("GRETEL_TEST_JOB", "measured")
                })
            });
            done.store(true, std::sync::atomic::Ordering::Relaxed);
            results.unwrap()
        });
        assert!(results["score"] == 0 && (100..=618).contains(&peak_mb), "{name}: {peak_mb} MB");
    }
}

/// Of the marked job and its children together. Mapped files are left out: the kernel can drop them.
fn unshared_memory_mb() -> u64 {
    let field = |status: &str, name: &str| {
        status.lines().find_map(|line| {
            line.strip_prefix(name)?.split_whitespace().next()?.parse::<u64>().ok()
        })
    };
    let is_job = |pid: u64| {
        fs::read(format!("/proc/{pid}/environ"))
            .is_ok_and(|all| String::from_utf8_lossy(&all).contains("GRETEL_TEST_JOB=measured"))
    };
    let statuses = fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .filter_map(|process| fs::read_to_string(process.path().join("status")).ok());
    let of_job = statuses.filter(|status| {
        field(status, "RssAnon:").is_some()
            && ["Pid:", "PPid:"].iter().any(|name| field(status, name).is_some_and(is_job))
    });
    of_job.filter_map(|status| field(&status, "RssAnon:")).sum::<u64>() >> 10
}

#[test]
fn a_binary_for_another_system_is_refused_with_the_way_out() {
    let desk = Desk::new();
    desk.write("mac-gretel", b"\xcf\xfa\xed\xfe");
    desk.run("assignment bundle escape --for autolab --out bundle --binary mac-gretel")
        .exits(2)
        .says("x86_64-unknown-linux-musl");
    assert!(!desk.path("bundle").exists());
}
