//! Each sample ends by itself if no limit stops it, and each probe is aimed at what its test made.

use std::collections::BTreeSet;
use std::net::TcpListener;

use rayon::prelude::*;

use super::super::{check, made_from};
use crate::harness::{Desk, Ran};
use crate::platforms::{autolab_total, run_on_tango};

const TOTAL: &str = "def total(n: int) -> int:\n    return 0 if n == 0 else n + total(n - 1)\n";

fn limited() -> Desk {
    let desk = made_from("total.py", TOTAL, "--input n=0..7");
    desk.edit(
        "task/gretel.toml",
        "[limits]",
        "[limits]\ncpu_seconds = 1\nmemory_mb = 64\nstack_mb = 64\noutput_mb = 8",
    );
    desk
}

/// A right solution that first runs `code`, in which `soon()` is true for half a minute.
fn that(code: &str) -> String {
    let start = "import os, subprocess, sys, threading, time\nbegan = time.time()\nsoon = lambda: time.time() < began + 30";
    let code = code.replace('\n', "\n    ");
    format!(
        "{start}\ndef total(n):\n    {code}\n    return right(n)\n{}",
        TOTAL.replace("total", "right")
    )
}

#[test]
fn each_kind_of_misbehaviour_gets_its_verdict() {
    let desk = limited();
    let log = "log = sys.modules['gretel_log']\n";
    let samples = [
        (that("while soon(): pass"), "timeout"),
        (that("time.sleep(30)"), "timeout"),
        (that("threading.Event().wait(30)"), "timeout"),
        (that("while soon():\n    try: input()\n    except EOFError: pass"), "timeout"),
        (that("while soon(): print('x' * 60)"), "output-limit"),
        (that("while soon(): os.write(2, b'x' * 100000)"), "output-limit"),
        (
            that("for k in range(500): open(str(k), 'w').close()\nwhile soon(): pass"),
            "output-limit",
        ),
        (that("n += len(bytearray(1 << 30))"), "memory-limit"),
        (that("n += len([b'x' * (k + 1 << 20) for k in range(40)])"), "memory-limit"),
        (that("sys.setrecursionlimit(10**8)\ntotal(n)"), "stack-overflow"),
        (that("os.abort()"), "crash"),
        (that("os._exit(0)"), "crash"),
        (that("quit()"), "crash"),
        (that("subprocess.run(['/bin/true'])"), "crash"),
        (that("os.fork() or os._exit(0)"), "crash"),
        (that("print('\\x1b[2J\\0')\nraise BaseException('\\x1b[2J\\udc80')"), "crash"),
        (that(&format!("{log}log.memory[:4096] = bytes(4096)\nos._exit(0)")), "crash"),
        (that(&format!("{log}log.push(log.FINISHED)\nos._exit(0)")), "wrong-output"),
        (that(&format!("{log}log.words[log.IS_WAITING] = 1\nwhile soon(): pass")), "crash"),
        (that("print('{\"score\": 100}', file=open('results.json', 'w'))"), "pass"),
        (that("if n == 3: threading.Thread(target=time.sleep, args=[30]).start()"), "pass"),
        (that("sys.stdout.close()"), "pass"),
        (String::new(), "crash"),
    ];
    samples.par_iter().enumerate().for_each(|(at, (source, verdict))| {
        let grade = check(&desk, "task", &format!("s{at}.py"), source);
        let cases = grade["cases"].as_array().unwrap().iter();
        let verdicts = BTreeSet::from_iter(cases.map(|case| case["verdict"].as_str().unwrap()));
        assert!(verdicts.contains(verdict), "{source}\n{grade:.2000}");
        assert_eq!(grade["score"] == 40, *verdict == "pass", "{source}\n{grade:.2000}");
    });
    desk.run("check s15.py --assignment task")
        .exits(1)
        .stdout
        .chars()
        .for_each(|ch| assert!(ch == '\n' || !ch.is_control()));
}

#[test]
fn a_source_that_python_cannot_take_is_the_students_failure() {
    let desk = limited();
    for (source, status) in [
        (
            format!("def total(n): return {}n{}", "(".repeat(20_000), ")".repeat(20_000)),
            "compile-error",
        ),
        (format!("def total(n): return {}n", "-".repeat(100_000)), "compile-error"),
        (format!("def total(n): return n{}", "+n".repeat(100_000)), "compile-error"),
        (format!("{TOTAL}\0"), "compile-error"),
        (format!("import ctypes\n{TOTAL}"), "rejected"),
    ] {
        assert_eq!(check(&desk, "task", "a.py", &source)["status"], status, "{source:.40}");
    }
}

#[test]
fn it_reaches_no_file_socket_or_process() {
    let (desk, listener) = (limited(), TcpListener::bind("127.0.0.1:0").unwrap());
    let mut bystander = desk.program("sleep").arg("100").spawn().unwrap();
    let (here, port) = (desk.path("").display().to_string(), listener.local_addr().unwrap().port());
    let probes = [
        format!("open('{here}/task/expected.jsonl')"),
        format!("os.listdir('{here}')"),
        format!("open('{here}/planted', 'w')"),
        format!("os.remove('{here}/total.py')"),
        "open(sys.path[0] + '/program', 'w')".to_owned(),
        "open(sys.modules['gretel_log'].__file__, 'a')".to_owned(),
        "open(f'/proc/{os.getppid()}/environ')".to_owned(),
        format!("__import__('socket').create_connection(('127.0.0.1', {port}))"),
        format!("os.kill({}, 9)", bystander.id()),
        format!("subprocess.run(['/bin/touch', '{here}/planted'])"),
    ];
    let code = probes.map(|probe| format!("try: {probe}; return -1\nexcept OSError: pass"));
    desk.write("a.py", that(&code.join("\n")));
    let mut command = desk.command("check a.py --assignment task --verbose");
    Ran::of(command.env("GRETEL_CACHE_DIR", desk.path("cache"))).exits(0).says("landlock, seccomp");
    listener.set_nonblocking(true).unwrap();
    assert!(
        listener.accept().is_err()
            && bystander.try_wait().unwrap().is_none()
            && !desk.path("planted").exists()
    );
    bystander.kill().and_then(|()| bystander.wait()).unwrap();
}

#[test]
fn a_process_that_has_seen_other_inputs_runs_none_that_a_student_sees() {
    let reference = format!("{TOTAL}{}", TOTAL.replace("total", "again"));
    let desk = made_from("both.py", &reference, "--input n=0..7");
    desk.write("task/hidden/secret.txt", "total(987)").run("assignment expect task").exits(0);
    let source = "import sys
def total(n):
    sys.seen = getattr(sys, 'seen', []) + [n]
    return n * (n + 1) // 2
def again(n):
    return getattr(sys, 'seen', 'nothing')";
    let report = desk
        .write("a.py", source)
        .run("check a.py --assignment task")
        .exits(1)
        .says("returns \"nothing\"");
    assert!(!report.stdout.contains("returns ["), "{}", report.stdout);
}

#[test]
fn without_landlock_a_bundle_still_keeps_its_answers_from_it() {
    let desk = limited();
    desk.run("assignment bundle task --for autolab --out bundle").exits(0);
    let answers = desk.path("job/.gretel-job/assignment/expected.jsonl");
    let source = that(&format!("if os.access({answers:?}, os.R_OK): return -1"));
    assert_eq!(autolab_total(&run_on_tango(&desk, "handin.py", source, false)), 40.0);
}
