//! The machine's faults are never a student's. Each signal goes to a process of the test's own gretel.

use std::fs;
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::harness::{Desk, GRETEL, Ran, eventually, java_that, rust_that};
use crate::stranger::as_ordinary_user;

/// A desk with right solvers that take a moment on one case, and a cache of its own with both kits.
fn warm_desk() -> Desk {
    let desk = Desk::with_small_assignment();
    let rust = "let began = std::time::Instant::now();
        if (maze.height(), row, col) == (12, 6, 1) { while began.elapsed().as_millis() < 100 { print!(\"\"); } }";
    desk.write("a.rs", rust_that(rust)).write("a.java", java_that("")).write("tmp/keep", "");
    for name in ["a.rs", "a.java"] {
        Ran::of(check(&desk, name).arg("--no-cache")).exits(0);
    }
    desk
}

/// With stored results in use, so that a second run shows what the first one stored.
fn check(desk: &Desk, name: &str) -> Command {
    let mut command = desk.program(GRETEL);
    command.args(["check", name, "--assignment", "small"]);
    command.env("GRETEL_CACHE_DIR", desk.path("cache")).env("TMPDIR", desk.path("tmp"));
    command
}

fn forget_results(desk: &Desk) {
    let _ = fs::remove_dir_all(desk.path("cache/results"));
}

/// The same command, started by a shell that runs `script` first.
fn after(script: &str, shell: &mut Command, command: &Command) -> Ran {
    shell.args(["-c", &format!("{script} && exec \"$@\""), "bash"]);
    shell.arg(command.get_program()).args(command.get_args());
    Ran::of(shell.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?)))))
}

fn descendants(pid: u32) -> Vec<u32> {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    let lists =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok());
    let children: Vec<u32> = lists
        .flat_map(|list| Vec::from_iter(list.split_whitespace().flat_map(str::parse::<u32>)))
        .collect();
    children.iter().flat_map(|&child| descendants(child)).chain(children.clone()).collect()
}

/// Signals up to `most` of the processes whose command has `word`. Gives the exit code, and how many.
fn check_under_fire(
    desk: &Desk,
    name: &str,
    word: &str,
    signal: Signal,
    most: usize,
) -> (i32, usize) {
    forget_results(desk);
    let mut grading =
        check(desk, name).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut hit: Vec<u32> = Vec::new();
    loop {
        if let Some(status) = grading.try_wait().unwrap() {
            return (status.code().unwrap(), hit.len());
        }
        for pid in descendants(grading.id()) {
            let command = fs::read(format!("/proc/{pid}/cmdline")).unwrap_or_default();
            let is_target =
                String::from_utf8_lossy(&command).split('\0').any(|part| part.ends_with(word));
            if is_target && hit.len() < most && !hit.contains(&pid) {
                hit.extend(kill_process(Pid::from_raw(pid as i32).unwrap(), signal).map(|()| pid));
            }
        }
        std::thread::sleep(std::time::Duration::from_micros(500));
    }
}

#[test]
fn a_signal_to_a_compiler_a_linker_or_a_solver_costs_nothing() {
    let desk = warm_desk();
    for (name, word, signal) in [
        ("a.rs", "/rustc", Signal::HUP),
        ("a.rs", "/rustc", Signal::SEGV),
        ("a.rs", "--entry=_start", Signal::KILL),
        ("a.rs", "/submission", Signal::INT),
        ("a.rs", "/submission", Signal::ABORT),
        ("a.java", "GretelCompiler", Signal::TERM),
        ("a.java", "GretelHarness", Signal::TERM),
        ("a.java", "GretelHarness", Signal::ABORT),
    ] {
        // A linker is gone so soon that it may take a few runs to meet one.
        let mut runs = (0..50).map(|_| check_under_fire(&desk, name, word, signal, 1));
        let code = runs.find(|&(_, hits)| hits == 1).map(|(code, _)| code);
        assert_eq!(code, Some(0), "{word} {signal:?}");
    }
}

#[test]
fn signals_without_end_are_a_grader_error_that_is_not_stored() {
    let desk = warm_desk();
    for (name, word, signal) in
        [("a.rs", "/rustc", Signal::HUP), ("a.java", "GretelHarness", Signal::TERM)]
    {
        assert_eq!(
            check_under_fire(&desk, name, word, signal, usize::MAX).0,
            3,
            "{word} {signal:?}"
        );
        Ran::of(&mut check(&desk, name)).exits(0);
    }
}

#[test]
fn low_limits_give_full_marks_or_a_grader_error() {
    let desk = warm_desk();
    for limit in ["-f 1000", "-f 10", "-n 12", "-v 600000", "-d 300000"] {
        for name in ["a.rs", "a.java"] {
            forget_results(&desk);
            let ran =
                after(&format!("ulimit {limit}"), &mut desk.program("bash"), &check(&desk, name));
            let is_fair = ran.code == 0 || ran.code == 3 && ran.stderr.starts_with("gretel: ");
            assert!(is_fair, "{limit}: {}{}", ran.stdout, ran.stderr);
            if limit == "-f 1000" {
                ran.exits(3).says("ulimit -f");
            }
            Ran::of(&mut check(&desk, name)).exits(0);
        }
    }
}

#[test]
fn too_few_processes_give_no_student_a_zero() {
    let desk = Desk::with_small_assignment();
    for number in 0..12 {
        desk.write(&format!("class/s{number}.rs"), rust_that(&format!("// {number}")));
    }
    let mut grade = Command::new("gretel");
    grade.args("grade class --out out --assignment small --jobs 8".split(' '));
    grade.env("GRETEL_CACHE_DIR", desk.path("cache"));
    for most in [64, 24] {
        forget_results(&desk);
        let _ = fs::remove_dir_all(desk.path("out"));
        let ran = after(&format!("ulimit -u {most}"), &mut as_ordinary_user(&desk, "bash"), &grade);
        assert!(matches!(ran.code, 0 | 3), "{}", ran.stderr);
        for row in
            fs::read_to_string(desk.path("out/grades.csv")).unwrap_or_default().lines().skip(1)
        {
            assert!(row.contains(",graded,40,") || row.contains(",grader-error,,"), "{row}");
        }
        after("true", &mut as_ordinary_user(&desk, "bash"), &grade)
            .exits(0)
            .says("12 with full marks");
    }
}

#[test]
#[ignore = "it mounts a disk, which needs `unshare -rm`"]
fn a_scratch_folder_where_nothing_may_run_is_a_grader_error() {
    let desk = warm_desk();
    forget_results(&desk);
    let mut shell = desk.program("unshare");
    after("mount -t tmpfs -o noexec none tmp", shell.args(["-rm", "bash"]), &check(&desk, "a.rs"))
        .exits(3)
        .says("TMPDIR lets programs run");
    Ran::of(&mut check(&desk, "a.rs")).exits(0);
}

#[test]
fn a_library_that_vanishes_in_mid_run_is_no_compile_error() {
    let desk = warm_desk();
    let log = fs::File::create(desk.path("log")).unwrap();
    let mut watching =
        check(&desk, "a.rs").arg("--watch").stdout(log).stderr(Stdio::null()).spawn().unwrap();
    let reports = || desk.read("log").matches("Score:").count() / 2;
    eventually("it graded", || reports() == 1);
    fs::remove_dir_all(desk.path("cache/kits")).unwrap();
    desk.write("a.rs", rust_that(""));
    eventually("it graded again", || reports() == 2);
    watching.kill().and_then(|()| watching.wait()).unwrap();
    assert!(desk.read("log").contains("grader-error"), "{}", desk.read("log"));
    Ran::of(&mut check(&desk, "a.rs")).exits(0);
}

#[test]
fn java_works_whatever_the_folders_are_called() {
    let desk = Desk::with_small_assignment();
    desk.write("a.java", java_that("")).write("Zoë a:b/tmp/keep", "");
    let mut command = desk.command("check a.java --assignment small");
    command.env_remove("GRETEL_CACHE_DIR").env_remove("XDG_CACHE_HOME").env("LC_ALL", "C");
    command.env("HOME", desk.path("Zoë a:b")).env("TMPDIR", desk.path("Zoë a:b/tmp"));
    Ran::of(&mut command).exits(0);
    assert!(desk.path("Zoë a:b/.cache/gretel/kits").exists());
}

#[test]
fn a_maze_of_too_many_rows_is_refused_in_little_memory() {
    let desk = Desk::new();
    for (row, rows) in [("#\n", 30_000_000), ("#\r\n", 20_000_000), ("##########\n", 5_000_000)] {
        desk.write("tall.txt", format!("0 0\n{}", row.repeat(rows)));
        after("ulimit -d 160000", &mut desk.program("bash"), &desk.command("solve tall.txt -"))
            .exits(2)
            .says("too large");
    }
}
