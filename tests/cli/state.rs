//! Inputs share a process where they can, and nothing that one leaves behind reaches the next.

use crate::harness::{Desk, java_that, rust_that};

const ATOMICS: &str = "use std::sync::atomic::{AtomicU32, Ordering::Relaxed};";

/// A right solver that fails if it has run before. `count` adds one, and gives the count until then.
fn counting(statics: &str, count: &str) -> String {
    let code = format!("if !self.0 {{ self.0 = true; assert!({count} == 0); }}");
    rust_that(&code).replace("struct Solution;", "struct Solution(bool);") + ATOMICS + statics
}

#[test]
#[cfg(target_os = "linux")]
fn every_kind_of_static_starts_afresh() {
    let desk = Desk::with_small_assignment();
    let plain = "static N: AtomicU32 = AtomicU32::new(0);";
    for (statics, count) in [
        ("static N: AtomicU32 = AtomicU32::new(7);", "N.fetch_add(1, Relaxed) - 7"),
        ("", &format!("{{ {plain} println!(\"begun\"); N.fetch_add(1, Relaxed) }}")),
        (
            "use std::sync::*; static N: LazyLock<Mutex<Vec<u8>>> = LazyLock::new(Mutex::default);",
            "{ let mut n = N.lock().unwrap(); n.push(1); n.len() - 1 }",
        ),
        (
            "thread_local!(static N: std::cell::RefCell<Vec<u8>> = vec![].into());",
            "N.with_borrow_mut(|n| { n.push(1); n.len() - 1 })",
        ),
        (plain, "std::thread::spawn(|| N.fetch_add(1, Relaxed)).join().unwrap()"),
        // What each input leaves on the heap adds up to many times the memory limit.
        (
            "static N: std::sync::Mutex<Vec<u8>> = std::sync::Mutex::new(Vec::new());",
            "std::mem::replace(&mut *N.lock().unwrap(), vec![0; 200_000]).len()",
        ),
    ] {
        desk.write("a.rs", counting(statics, count));
        let grade = desk.run("check a.rs --assignment small --format json").exits(0).json();
        assert!(grade["sweep"]["mazes"].as_u64().unwrap() > 6000, "{statics}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn statics_are_reset_with_landlock_and_without() {
    let desk = Desk::new();
    desk.write("a.rs", crate::harness::sample("right/escape_keeps_a_static.rs"));
    let mut command = desk.command("check a.rs");
    command.env("GRETEL_CACHE_DIR", desk.path("cache"));
    crate::harness::Ran::of(&mut command).exits(0);
    crate::harness::Ran::of(crate::stranger::without_landlock(&mut command)).exits(0);
    // Each kit has found that its way of linking allows it.
    assert_eq!(desk.all_text("cache/kits").matches("\"resets_statics\":true").count(), 2);
}

#[test]
fn statics_that_cannot_be_reset_get_a_process_for_each_case() {
    let desk = Desk::with_small_assignment();
    // Only the first case changes them, so that the sweep stays quick.
    desk.edit("small/left.txt", "#", "Q");
    desk.edit("small/left.out", "#", "Q");
    let lingering = "{ let n = N.load(Relaxed); if maze.square(0, 0) == 'Q' { std::thread::spawn(|| for _ in 0..100_000_000 { N.store(1, Relaxed) }); } n }";
    let huge = "static N: [AtomicU32; 2_000_000] = [const { AtomicU32::new(0) }; 2_000_000];";
    for (statics, count) in [
        ("static N: AtomicU32 = AtomicU32::new(0);", lingering),
        (huge, "N[5].fetch_add((maze.square(0, 0) == 'Q').into(), Relaxed)"),
    ] {
        desk.write("a.rs", counting(statics, count));
        desk.run("check a.rs --assignment small").exits(0);
    }
}

#[test]
fn a_java_runaway_spoils_no_later_case() {
    let desk = Desk::with_small_assignment();
    let spin = "class S { void spin() { spin(); } }";
    for runaway in [
        format!("{spin} new S().spin();"),
        "while (maze.getSquare(row, col) != 0) {}".to_owned(),
        "while (row >= 0) try { maze.getSquare(row, col); } catch (Throwable ignored) {}".to_owned(),
        // It uses a class of Java's for the first time where there is no stack left to set it up.
        "class S { void spin() { try { spin(); } catch (StackOverflowError full) { new java.math.BigDecimal(1); throw full; } } } new S().spin();".to_owned(),
    ] {
        let code = format!("if (maze.getWidth() == 5) {{ {runaway} }} new java.math.BigDecimal(1);");
        desk.write("a.java", java_that(&code));
        let grade = desk.run("check a.java --assignment small --format json").exits(1).json();
        let cases = grade["cases"].as_array().unwrap();
        let passes = Vec::from_iter(cases.iter().map(|case| case["verdict"] == "pass"));
        assert!(cases[0]["name"] == "left" && passes == [false, true, true], "{runaway}");
    }
}
