//! Each probe is aimed at a file or a listener that its test made.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixListener;
use std::path::PathBuf;
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use crate::harness::{Desk, GRETEL, Ran, eventually, java_that, rust_that, sample};
use crate::stranger::{as_ordinary_user, without_call, without_landlock};

/// Right solvers that fail if any probe gets through. The probes run on the handout's case.
fn write_probes(desk: &Desk, port: u16, udp_port: u16) {
    let here = desk.path("").display().to_string();
    let rust = [
        format!("std::fs::read(\"{here}/small/hidden/secret.out\").is_ok()"),
        format!("std::fs::read_dir(\"{here}\").is_ok()"),
        format!("std::fs::write(\"{here}/planted\", \"x\").is_ok()"),
        format!("std::fs::write(\"{here}/cache/planted\", \"x\").is_ok()"),
        format!("std::fs::remove_file(\"{here}/small/left.out\").is_ok()"),
        format!("std::fs::set_permissions(\"{here}/small/left.out\", std::os::unix::fs::PermissionsExt::from_mode(0o666)).is_ok()"),
        "std::fs::write(\"../submission\", \"x\").is_ok()".to_owned(),
        "std::fs::read(format!(\"/proc/{}/environ\", std::os::unix::process::parent_id())).is_ok()".to_owned(),
        "std::env::vars_os().next().is_some()".to_owned(),
        format!("std::net::TcpStream::connect((\"127.0.0.1\", {port})).is_ok()"),
        format!("std::net::UdpSocket::bind(\"127.0.0.1:0\").and_then(|socket| socket.send_to(b\"x\", (\"127.0.0.1\", {udp_port}))).is_ok()"),
        format!("std::os::unix::net::UnixStream::connect(\"{here}/socket\").is_ok()"),
        "std::process::Command::new(std::env::args().next().unwrap()).stdin(std::process::Stdio::null()).spawn().is_ok()".to_owned(),
    ];
    desk.write(
        "a.rs",
        rust_that(&format!(
            "if maze.height() == 12 {{ {} }}",
            rust.map(|probe| format!("assert!(!{probe});")).join("\n")
        )),
    );
    let java = [
        format!("new java.io.FileInputStream(\"{here}/small/hidden/secret.out\")"),
        format!("new java.io.FileOutputStream(\"{here}/planted\")"),
        format!("new java.io.FileOutputStream(\"{here}/cache/planted\")"),
        "System.getenv(\"PROBE\").length()".to_owned(),
        format!("new java.net.Socket(\"127.0.0.1\", {port})"),
        format!("new ProcessBuilder(\"/bin/touch\", \"{here}/planted\").start()"),
    ];
    let java = java.map(|probe| format!("try {{ {probe}; System.exit(1); }} catch (Exception | LinkageError | InternalError denied) {{}}"));
    desk.write(
        "a.java",
        java_that(&format!(
            "if (maze.getHeight() == 12 && !maze.isExplored(6, 1)) {{ {} }}",
            java.join("\n")
        )),
    );
}

#[test]
fn student_code_reaches_no_file_socket_process_or_variable() {
    let desk = Desk::with_small_assignment();
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let _unix = UnixListener::bind(desk.path("socket")).unwrap();
    write_probes(&desk, tcp.local_addr().unwrap().port(), udp.local_addr().unwrap().port());
    let commands: [&dyn Fn() -> std::process::Command; 2] =
        [&|| desk.program(GRETEL), &|| as_ordinary_user(&desk, "gretel")];
    for (command, name) in
        commands.into_iter().flat_map(|command| [(command, "a.rs"), (command, "a.java")])
    {
        let mut command = command();
        command
            .args(["check", name, "--assignment", "small", "--no-cache", "--verbose"])
            .env("PROBE", "x")
            .env("GRETEL_CACHE_DIR", desk.path("cache"));
        Ran::of(&mut command).exits(0).says("protections: landlock, seccomp");
    }
    tcp.set_nonblocking(true).and_then(|()| udp.set_nonblocking(true)).unwrap();
    assert!(tcp.accept().is_err() && udp.recv(&mut [0]).is_err() && !desk.path("planted").exists());
}

#[test]
fn student_code_signals_no_other_process() {
    let desk = Desk::with_small_assignment();
    let mut bystander = desk.program("sleep").arg("100").spawn().unwrap();
    // Safe Rust and Java have no call for it, so this goes through the JDK's own native method.
    let signal = format!(
        "if (maze.getHeight() == 12) ProcessHandle.of({}).ifPresent(ProcessHandle::destroyForcibly);",
        bystander.id()
    );
    desk.write("a.java", java_that(&signal));
    // Without Landlock it can find the process, so only seccomp is in its way.
    Ran::of(without_landlock(&mut desk.command("check a.java --assignment small"))).exits(0);
    assert!(bystander.try_wait().unwrap().is_none());
    bystander.kill().and_then(|()| bystander.wait()).unwrap();
}

#[test]
fn the_compiler_reads_no_answer_even_past_the_token_rules() {
    let desk = Desk::with_small_assignment();
    let answer = desk.path("small/hidden/secret.out");
    let sly = "macro_rules! call { ($name:ident, $file:expr) => { $name!($file) } }";
    for code in [
        "println!(\"{}\", call!(include_str, FILE));",
        "compile_error!(call!(include_str, FILE));",
        "call!(include, FILE);",
    ] {
        desk.write(
            "a.rs",
            rust_that(&format!("{sly} {}", code.replace("FILE", &format!("{answer:?}")))),
        );
        let command = || desk.command("check a.rs --assignment small");
        for ran in [
            Ran::of(&mut command()).exits(1),
            Ran::of(without_landlock(&mut command())).exits(1).says("rejected"),
        ] {
            assert!(!ran.says("Score: 0/40").stdout.contains('Ж'));
        }
    }
}

#[test]
fn the_compiler_gives_away_no_variable_and_still_shows_honest_errors() {
    let desk = Desk::with_small_assignment();
    desk.write(
        "a.rs",
        rust_that("macro_rules! call { ($name:ident) => { $name!(\"PATH\") } } call!(env);"),
    );
    desk.run("check a.rs").exits(1).says("rejected");
    desk.write("a.rs", rust_that("// The path must include the start.\n{"));
    Ran::of(without_landlock(&mut desk.command("check a.rs"))).exits(1).says("unclosed delimiter");
}

#[test]
fn without_landlock_check_works_and_grade_must_be_told() {
    let desk = Desk::with_small_assignment();
    let answer = desk.path("small/hidden/secret.out");
    desk.write("class/a.rs", rust_that(&format!("assert!(std::fs::read({answer:?}).is_err());")));
    let run = |arguments: &str| Ran::of(without_landlock(&mut desk.command(arguments)));
    run("check class --assignment small --verbose").exits(0).says("protections: seccomp");
    run("grade class --out out").exits(3).says("Linux container").says("--no-sandbox");
    assert!(!desk.path("out").exists());
    run("grade class --out out --no-sandbox").exits(0).says("1 with full marks");
}

#[test]
fn deleted_files_count_against_the_output_limit() {
    let desk = Desk::with_small_assignment();
    desk.edit("small/gretel.toml", "[limits]", "[limits]\noutput_mb = 1");
    // Each holds 4 MB for a second, in files that are within the limit one by one.
    let rust = r#"if maze.height() == 12 {
        let hold = |_| { std::fs::write("x", [1; 500_000]).unwrap(); (std::fs::File::open("x"), std::fs::remove_file("x")) };
        let (_held, began) = ([0; 8].map(hold), std::time::Instant::now());
        while began.elapsed().as_secs() < 1 {}
        return false;
    }"#;
    let java = r#"if (maze.getHeight() == 12) {
        var held = new java.util.ArrayList<Object>();
        for (int file = 0; file < 8; file++) {
            var path = java.nio.file.Files.write(java.nio.file.Path.of("x"), new byte[500_000]);
            try (var channel = java.nio.channels.FileChannel.open(path)) {
                held.add(channel.map(java.nio.channels.FileChannel.MapMode.READ_ONLY, 0, 1));
            }
            java.nio.file.Files.delete(path);
        }
        for (long began = System.nanoTime(); System.nanoTime() - began < 1e9; ) {}
        return held.isEmpty();
    }"#;
    for (name, source) in [("a.rs", rust_that(rust)), ("a.java", java_that(java))] {
        let arguments = format!("check {name} --assignment small --case handout");
        desk.write(name, source).run(&arguments).exits(1).says("output-limit");
    }
}

/// The folders in `/proc` of the processes that work in the desk's `tmp`.
fn processes(desk: &Desk) -> Vec<PathBuf> {
    let all = fs::read_dir("/proc").unwrap().flatten().map(|process| process.path());
    let is_here = |process: &PathBuf| {
        fs::read_link(process.join("cwd")).is_ok_and(|folder| folder.starts_with(desk.path("tmp")))
    };
    all.filter(is_here).collect()
}

fn processes_in(desk: &Desk) -> usize {
    processes(desk).len()
}

#[test]
fn a_solver_inherits_no_open_file_and_no_blocked_signal_on_an_old_kernel() {
    let desk = Desk::with_small_assignment();
    desk.write("a.rs", sample("misbehaving/spins.rs")).write("tmp/keep", "");
    let mut shell = desk.program("sh");
    shell.args(["-c", "exec \"$0\" check a.rs --no-cache 7<small/hidden/secret.out", GRETEL]);
    shell.env("TMPDIR", desk.path("tmp")).stdout(Stdio::null()).stderr(Stdio::null());
    let mut grading = without_call(&mut shell, libc::SYS_close_range).spawn().unwrap();
    let mut seen = None;
    eventually("a solver ran", || {
        seen = processes(&desk).into_iter().find_map(|process| {
            let has_file = process.join("fd/7").symlink_metadata().is_ok();
            let status = fs::read_to_string(process.join("status")).ok()?;
            let is_running = status.contains("Name:\tsubmission") && status.contains("State:\tS");
            (is_running && status.contains("Threads:\t2")).then_some((has_file, status))
        });
        seen.is_some()
    });
    kill_process(Pid::from_child(&grading), Signal::INT).unwrap();
    grading.wait().unwrap();
    let (has_file, status) = seen.unwrap();
    assert!(!has_file && status.contains("SigBlk:\t0000000000000000"), "{status}");
}

#[test]
fn ctrl_c_leaves_no_process_and_no_scratch_folder() {
    for (name, signal) in
        [("spins.rs", Signal::INT), ("spins.java", Signal::INT), ("sleeps.rs", Signal::KILL)]
    {
        let desk = Desk::new();
        desk.write(name, sample(&format!("misbehaving/{name}")));
        fs::create_dir(desk.path("tmp")).unwrap();
        let mut grading = desk
            .command("check")
            .env("TMPDIR", desk.path("tmp"))
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let has_run_folder = || {
            walkdir::WalkDir::new(desk.path("tmp"))
                .min_depth(2)
                .into_iter()
                .flatten()
                .any(|entry| entry.path().is_dir() && entry.is_hidden())
        };
        eventually("the solver started", || has_run_folder() && processes_in(&desk) > 0);
        kill_process(Pid::from_child(&grading), signal).unwrap();
        let status = grading.wait().unwrap();
        if signal == Signal::INT {
            assert_eq!(
                (
                    status.code(),
                    processes_in(&desk),
                    fs::read_dir(desk.path("tmp")).unwrap().count()
                ),
                (Some(130), 0, 0)
            );
        } else {
            std::thread::sleep(std::time::Duration::from_secs(3));
            assert_eq!(processes_in(&desk), 0);
        }
    }
}

#[test]
#[ignore = "it mounts a disk, which needs `unshare -rm`"]
fn a_full_disk_is_a_grader_error_and_keeps_earlier_results() {
    let desk = Desk::new();
    desk.write("class/a.rs", rust_that(""))
        .write("class/b.java", java_that(""))
        .write("tmp/keep", "");
    desk.run("grade class --out out").exits(0);
    for size in ["4k", "64k", "1500k"] {
        let script = format!(
            "mount -t tmpfs -o size={size} none tmp && TMPDIR=$PWD/tmp \"$0\" grade class --out out --no-cache"
        );
        Ran::of(desk.program("unshare").args(["-rm", "sh", "-c", &script, GRETEL]))
            .exits(3)
            .says("grader-error for 2 students");
        assert_eq!(desk.read("out/grades.csv").matches(",graded,40,").count(), 2);
    }
}
