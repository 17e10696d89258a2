//! Which JDK and which Rust grade, here and on a platform's image.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::harness::{Desk, Ran, java_that, sample};

fn jdk_on_path() -> PathBuf {
    let ask = ["-J-XshowSettings:properties", "-version"];
    let settings = Ran::of(Command::new("javac").args(ask)).stderr;
    settings.lines().find_map(|line| line.trim().strip_prefix("java.home = ")).unwrap().into()
}

/// A JDK 21 or later, from the usual folder or from a variable such as `JAVA_HOME_25_X64`.
fn recent_jdk() -> Option<PathBuf> {
    let named = std::env::vars().filter(|(name, _)| name.starts_with("JAVA_HOME"));
    let installed = fs::read_dir("/usr/lib/jvm").into_iter().flatten().flatten();
    let mut homes = named.map(|(_, home)| home.into()).chain(installed.map(|entry| entry.path()));
    let found = homes.find(|home: &PathBuf| {
        let mut javac = Command::new(home.join("bin/javac"));
        javac.args(["--release", "21", "-version"]).output().is_ok_and(|ran| ran.status.success())
    });
    assert!(found.is_some() || std::env::var_os("CI").is_none(), "CI needs a JDK 21 or later");
    found
}

/// With only the desk's `bin/` on the `PATH`.
fn check(desk: &Desk, arguments: &str, java_home: &Path) -> Ran {
    let mut command = desk.command(&format!("check {arguments}"));
    Ran::of(command.env("PATH", desk.path("bin")).env("JAVA_HOME", java_home))
}

#[test]
fn a_newer_jdk_compiles_for_the_release_that_the_assignment_names() {
    let Some(jdk) = recent_jdk() else { return };
    let desk = Desk::new();
    desk.write("a.java", java_that("java.util.List.of(1).getLast();"));
    desk.run("assignment new old --from escape").exits(0);
    desk.run("assignment new new --from escape --java 21").exits(0);
    check(&desk, "a.java --assignment old", &jdk)
        .exits(1)
        .says("Score: 0/40")
        .says("This needs a newer Java, but the assignment is graded with Java 17.");
    check(&desk, "a.java --assignment new", &jdk).exits(0);
    // The built-in assignments name none.
    check(&desk, "a.java", &jdk).exits(0);
    desk.write("a.java", java_that("nonsense();"));
    assert!(!check(&desk, "a.java --assignment old", &jdk).exits(1).stdout.contains("newer"));
    desk.write("a.java", sample("right/escape_chain.java"));
    check(&desk, "a.java --assignment old", &jdk).exits(0);
}

#[test]
fn a_compiler_older_than_the_assignment_s_gives_no_score() {
    let desk = Desk::with_small_assignment_limited_to("[compilers]\njava = 99\nrust = \"1.999\"");
    for (name, advice) in
        [("escape_chain.java", "version 99 or later"), ("escape_chain.rs", "Rust 1.999 or later")]
    {
        desk.write(name, sample(&format!("right/{name}")));
        desk.run(&format!("check {name} --assignment small")).exits(3).says("too old").says(advice);
    }
    for line in
        ["java = 11", "java = \"17\"", "rust = 1.95", "rust = \"1.75\"", "rust = \"1.95.1\""]
    {
        desk.write(
            "small/gretel.toml",
            format!("format = 1\nkind = \"escape\"\n[compilers]\n{line}"),
        );
        desk.run("assignment verify small").exits(2).says("gretel.toml:4:");
    }
}

#[test]
fn the_newer_of_java_home_and_the_path_is_used() {
    let desk = Desk::new();
    desk.write("a.java", sample("right/escape_chain.java"))
        .write("old/release", "JAVA_VERSION=\"11.0.2\"\n")
        .script("old/bin/javac", "exit 1")
        .script("bin/javac", "echo ' java.home = /old'; echo ' java.version = 1.8.0_402'");
    check(&desk, "a.java", &jdk_on_path()).exits(0);
    check(&desk, "a.java", &desk.path("old")).exits(3).says("the JDK 11.0.2 in");
    desk.script("bin/javac", &format!("exec {:?} \"$@\"", jdk_on_path().join("bin/javac")));
    check(&desk, "a.java", &desk.path("old")).exits(0);
}

#[test]
fn switching_to_a_jdk_under_a_non_ascii_path_makes_a_new_kit() {
    let desk = Desk::new();
    desk.write("a.java", sample("right/escape_chain.java"));
    // Some of a JDK's links may lead nowhere, so `cp` may fail and yet copy all that matters.
    Ran::of(desk.program("cp").arg("-RL").arg(jdk_on_path()).arg("Zoë 日本"));
    let kits = || {
        let mut command = desk.command("check a.java --case handout");
        command.env("PATH", desk.path("bin")).env("JAVA_HOME", "").env("LC_ALL", "C");
        Ran::of(command.env("GRETEL_CACHE_DIR", desk.path("cache"))).exits(0);
        fs::read_dir(desk.path("cache/kits")).unwrap().count()
    };
    // A version manager's launcher stays the same file, whichever JDK it starts.
    desk.script("bin/javac", &format!("exec {:?} \"$@\"", desk.path("current/bin/javac")));
    symlink(jdk_on_path(), desk.path("current")).unwrap();
    assert_eq!([kits(), kits()], [1, 1]);
    fs::remove_file(desk.path("current")).unwrap();
    symlink("Zoë 日本", desk.path("current")).unwrap();
    assert_eq!(kits(), 2);
}

/// Runs a bundle's `setup.sh` on a mock of an image that has these compilers, and offers these JDKs.
fn set_up(settings: &str, [javac, rustc]: [&str; 2], offered: &str) -> Ran {
    let desk = Desk::with_small_assignment_limited_to(settings);
    desk.write("gretel", b"\x7fELF\x02.............\x3e\0");
    desk.run("assignment bundle small --for autolab --out bundle --binary gretel").exits(0);
    desk.script("bin/javac", &format!("echo javac {javac}"))
        .script("bin/rustc", &format!("echo rustc {rustc}"))
        .script("bin/apt-get", "echo apt-get \"$@\"")
        .script("bin/apt-cache", &format!("printf 'openjdk-%s-jdk-headless\\n' {offered}"))
        .script("bin/dpkg", "echo \"$PWD/$2/bin/javac\"")
        .script("bin/curl", "echo 'echo rustup \"$@\"'")
        .script("opt/cargo/bin/rustc", "echo \"$PWD/sysroot\"")
        .script("sysroot/bin/rustc", "echo rustc 1.95.0")
        .write("opt/rustup/settings.toml", "");
    for number in offered.split(' ') {
        desk.script(
            &format!("openjdk-{number}-jdk-headless/bin/javac"),
            &format!("echo javac {number}"),
        );
    }
    let path = format!("{}:{}", desk.path("bin").display(), std::env::var("PATH").unwrap());
    let mut shell = desk.program("sh");
    Ran::of(shell.arg("bundle/setup.sh").env("PATH", path).env("GRETEL_TOOLS", desk.path("opt")))
}

#[test]
fn setup_installs_only_what_is_too_old_on_the_image() {
    let (old, good) = (["11.0.2", "1.75.0"], ["17.0.15", "1.85.0"]);
    assert_eq!(set_up("", good, "17").exits(0).stdout, "");
    set_up("", old, "8 21 11 17").exits(0).says("openjdk-17-jdk").says("--default-toolchain 1.95");
    set_up("", ["1.8.0_402", "1.95.0"], "25 21").exits(0).says("openjdk-21-jdk");
    let named = "[compilers]\njava = 21\nrust = \"1.90\"";
    set_up(named, good, "17 21").exits(0).says("openjdk-21-jdk").says("--default-toolchain 1.90");
    set_up(named, good, "11 17").exits(1).says("offers no JDK 21 or later");
    let only_java = set_up("[submission]\nlanguages = [\"java\"]", old, "17").exits(0);
    assert!(!only_java.stdout.contains("rustup"));
}
