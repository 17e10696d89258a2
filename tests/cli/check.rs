use std::fs::{self, File};

use crate::harness::{Desk, Ran, eventually, java_that, project, rust_that, sample};

#[test]
fn each_reference_gets_full_marks_as_it_stands() {
    for name in ["hansel_gretel.rs", "hansel_gretel_neighbour.rs", "escape.rs"] {
        let desk = Desk::new();
        desk.write(name, fs::read(project("reference").join(name)).unwrap());
        let report = desk.run("check").exits(0).stdout;
        assert!(
            report.starts_with("Score: 40/40") && report.ends_with("Score: 40/40\n"),
            "{report}"
        );
    }
}

#[test]
fn a_failing_report_reads_as_it_should() {
    let desk = Desk::new();
    desk.write("maze.rs", sample("wrong/forest_right_down_left_up.rs"));
    let report = desk.run("check").exits(1).stdout;
    insta::assert_snapshot!(report);
}

#[test]
fn an_untouched_starter_scores_nothing_and_is_told_what_to_write() {
    for (arguments, method) in [
        ("", "take_step"),
        (" --assignment escape", "solve"),
        (" --lang java", "takeStep"),
        (" --lang java --assignment escape", "solve"),
    ] {
        let desk = Desk::new();
        desk.run(&format!("init hw{arguments}")).exits(0);
        desk.run("check hw").exits(1).says("Score: 0/40").says(&format!("write `{method}`"));
        assert!(
            !desk.all_text("hw").contains("rejoining-paths")
                && !desk.read("hw/README.md").contains("{{")
        );
        assert!(!desk.path("hw/cases/hidden").exists());
        desk.run("init hw").exits(2).says("exists already");
    }
}

#[test]
fn a_starter_builds_offline_and_takes_a_solution() {
    let desk = Desk::new();
    desk.run("init hw").exits(0);
    let built = Ran::of(
        desk.program("cargo")
            .args(["check", "--offline", "--manifest-path", "hw/Cargo.toml"])
            .env_remove("CARGO_TARGET_DIR"),
    )
    .exits(0);
    assert!(!built.stderr.contains("warning"), "{}", built.stderr);
    desk.write("hw/src/lib.rs", sample("right/forest_stack.rs"));
    desk.run("check hw --out outs").exits(0).says("Score: 40/40");
    assert_eq!(desk.read("outs/cycles.out"), desk.read("hw/cases/cycles.out"));
    assert!(!desk.path("outs/many-branches.out").exists());
}

#[test]
fn crlf_a_bom_and_utf16_change_nothing() {
    let saves: [fn(&str) -> Vec<u8>; 3] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| {
            format!("\u{feff}{}", text.replace('\n', "\r\n"))
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        |text| format!("\u{feff}{text}\n\n").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for save in saves {
        let desk = Desk::with_small_assignment();
        desk.write("a.rs", sample("right/escape_chain.rs"))
            .write("a.java", sample("right/escape_chain.java"));
        for name in [
            "a.rs",
            "a.java",
            "small/gretel.toml",
            "small/handout.txt",
            "small/handout.out",
            "small/hidden/secret.txt",
        ] {
            desk.write(name, save(&desk.read(name)));
        }
        desk.run("check a.rs --assignment small").exits(0);
        desk.run("check a.java --assignment small").exits(0);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn bytes_that_are_not_utf8_in_a_comment_or_a_file_name_are_graded() {
    use std::os::unix::ffi::OsStrExt;
    for (name, source) in [
        (&b"Zo\xeb.rs"[..], "right/escape_chain.rs"),
        (b"Zo\xeb-1.java", "right/escape_chain.java"),
    ] {
        let desk = Desk::new();
        fs::write(
            desk.path("").join(std::ffi::OsStr::from_bytes(name)),
            [b"// Zo\xeb \x93x\x94\n", sample(source).as_bytes()].concat(),
        )
        .unwrap();
        desk.run("check").exits(0);
    }
}

#[test]
fn a_stale_right_out_earns_nothing() {
    let desk = Desk::with_small_assignment();
    desk.write("outs/handout.out", desk.read("small/handout.out"))
        .write("a.rs", rust_that("std::process::exit(0);"));
    desk.run("check a.rs --assignment small --out outs").exits(1).says("Score: 0/40");
    assert_ne!(desk.read("outs/handout.out"), desk.read("small/handout.out"));
}

#[test]
fn a_crash_costs_only_its_case() {
    for (name, source) in [
        ("a.rs", rust_that("if maze.height() == 12 { std::process::abort() }")),
        ("a.java", java_that("if (maze.getHeight() == 12) System.exit(0);")),
    ] {
        let desk = Desk::new();
        desk.write(name, source).run("check").exits(1).says("Score: 38/40");
    }
}

#[test]
fn prints_are_shown_with_their_own_case() {
    for (name, source) in [
        ("a.rs", rust_that("if maze.width() == 5 { println!(\"mine\") }")),
        ("a.java", java_that("if (maze.getWidth() == 5) System.out.println(\"mine\");")),
    ] {
        let desk = Desk::with_small_assignment();
        let grade = desk
            .write(name, source)
            .run(&format!("check {name} --assignment small --format json"))
            .exits(0)
            .json();
        let printing: Vec<_> = grade["cases"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|case| !case["printed"].is_null())
            .map(|case| &case["name"])
            .collect();
        assert_eq!(printing, ["left"]);
    }
}

#[test]
fn a_wide_maze_is_drawn_around_the_wrong_cell() {
    let desk = Desk::new();
    desk.write("wide/gretel.toml", "format = 1\nkind = \"escape\"")
        .write("wide/hall.txt", format!("1 1\n{0}\n#\n{0}\n", "#".repeat(300)));
    desk.run("assignment expect wide").exits(0);
    desk.write(
        "a.rs",
        sample("right/escape_chain.rs").replace("if escaped {", "if escaped && col != 280 {"),
    );
    desk.run("check a.rs --assignment wide --case hall")
        .exits(1)
        .says("(1, 280) is on the trail")
        .says("columns 268 to 292")
        .says("●○●");
}

#[test]
fn a_corridor_of_100_000_cells_passes_in_each_style() {
    let desk = Desk::new();
    let side = 449;
    let cell = |row: usize, col: usize| {
        if row.is_multiple_of(2) || col == if row % 4 == 1 { side - 1 } else { 0 } {
            "1 "
        } else {
            "0 "
        }
    };
    let maze: String = (0..side * side).map(|at| cell(at / side, at % side)).collect();
    assert!(maze.matches('1').count() > 100_000);
    desk.write("long/gretel.toml", "format = 1\nkind = \"hansel-gretel\"")
        .write("long/corridor.txt", format!("{side}\n{maze}"));
    desk.run("assignment expect long").exits(0);
    for name in [
        "forest_macro_and_innocent_words.rs",
        "forest_neighbour.rs",
        "forest_prints_display.rs",
        "forest_stack.java",
    ] {
        desk.write(name, sample(&format!("right/{name}")))
            .run(&format!("check {name} --assignment long"))
            .exits(0);
    }
}

#[test]
fn the_maze_s_text_outlasts_the_prints_that_are_kept() {
    let desk = Desk::new();
    desk.write(
        "a.rs",
        rust_that("println!(\"{}\", maze.to_string().lines().next().unwrap().repeat(9));"),
    )
    .write("a.java", java_that("System.out.println(maze.toString().substring(1).repeat(9));"));
    for name in ["a.rs", "a.java"] {
        desk.run(&format!("check {name} --case long-corridor")).exits(0).says("the output was cut");
    }
}

#[test]
fn on_an_unfair_maze_either_reading_passes_unless_one_is_chosen() {
    let desk = Desk::new();
    desk.write("own/room.txt", "5\n1 1 1 0 0\n0 1 1 0 0\n1 1 1 1 0\n1 1 1 0 0\n0 1 1 1 1\n")
        .write("own/astray.txt", "5\n1 1 0 0 1\n1 1 1 0 1\n1 1 1 1 1\n1 1 0 1 1\n1 1 1 1 0\n");
    desk.write("own/gretel.toml", "format = 1\nkind = \"hansel-gretel\"\n")
        .run("assignment expect own")
        .exits(0);
    desk.run("assignment verify own")
        .exits(1)
        .says("is unfair: the two readings of backtracking part at (");
    desk.write("stack.rs", sample("right/forest_stack.rs"))
        .write("neighbour.rs", fs::read(project("reference/hansel_gretel_neighbour.rs")).unwrap());
    desk.run("check stack.rs --assignment own").exits(0);
    desk.run("check neighbour.rs --assignment own").exits(0);
    desk.edit("own/gretel.toml", "\nkind", "\nbacktrack = \"stack\"\nkind");
    desk.run("check neighbour.rs --assignment own").exits(1);
}

#[test]
fn a_rule_that_is_off_is_neither_shown_nor_charged() {
    let desk = Desk::with_small_assignment();
    desk.edit(
        "small/gretel.toml",
        "[limits]",
        "[penalties]\nno-loops = \"off\"\ndots-last = \"off\"\n[limits]",
    );
    for name in ["escape_iterator.rs", "escape_dots_on_the_way_in.rs"] {
        let ran = desk
            .write(name, sample(&format!("wrong/{name}")))
            .run(&format!("check {name} --assignment small"))
            .exits(0);
        assert!(!ran.stdout.contains("no-loops"));
    }
}

#[test]
fn one_case_can_be_run_in_full() {
    let desk = Desk::new();
    desk.write("a.rs", sample("wrong/escape_never_left.rs"));
    desk.run("check --case must-go-left").exits(1).says("- ....#");
    desk.run("check --case must-go-right").exits(0).says("Score: 2/2");
    desk.run("check --case many-branches").exits(2).says("no visible case");
}

#[test]
fn a_wrong_call_or_input_exits_2_with_its_cause() {
    let desk = Desk::with_small_assignment();
    desk.write("two/a.rs", sample("right/escape_chain.rs"))
        .write("two/b.rs", sample("wrong/escape_iterator.rs"));
    desk.run("check two").exits(2).says("2 files could be the submission");
    desk.run("check nowhere").exits(2).says("cannot read nowhere");
    desk.run("check two/a.rs --assignment maze").exits(2).says("is not an assignment");
    desk.edit("small/left.out", ".#", ".\u{200b}#");
    desk.run("check two/a.rs --assignment small")
        .exits(2)
        .says("line 2, column 5: expected '#', found a zero-width space");
    desk.edit("small/gretel.toml", "memory_mb", "memory");
    desk.run("check two/a.rs --assignment small")
        .exits(2)
        .says("gretel.toml:5: unknown field `memory`");
}

#[test]
fn no_source_is_missing_and_too_much_is_rejected() {
    let desk = Desk::new();
    desk.write("notes.md", "").run("check --assignment escape").exits(1).says("missing");
    desk.write("a.rs", rust_that(&"// padding\n".repeat(30_000)))
        .run("check")
        .exits(1)
        .says("rejected")
        .says("too large");
}

#[test]
fn a_missing_compiler_is_the_grader_s_fault() {
    for (name, advice) in [("escape_chain.rs", "rustup.rs"), ("escape_chain.java", "install a JDK")]
    {
        let desk = Desk::new();
        desk.write(name, sample(&format!("right/{name}")));
        let grade =
            Ran::of(desk.command("check --format json").env("PATH", "").env_remove("JAVA_HOME"))
                .exits(3)
                .says(advice)
                .json();
        assert!(grade["status"] == "grader-error" && grade["score"].is_null());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_old_compiler_or_a_missing_linker_is_the_grader_s_fault() {
    let desk = Desk::new();
    desk.write("a.rs", sample("right/escape_chain.rs")).script("old/rustc", "echo rustc 1.70.0");
    let with_path = |path| {
        Ran::of(
            desk.command("check a.rs")
                .env("PATH", path)
                .env("GRETEL_CACHE_DIR", desk.path("cache")),
        )
    };
    with_path(desk.path("old")).exits(3).says("rustc 1.70.0 is too old");
    with_path(crate::stranger::sysroot().join("bin")).exits(3).says("Rust needs a linker");
}

#[test]
fn a_damaged_cache_is_rebuilt() {
    let desk = Desk::new();
    desk.write("a.rs", sample("right/escape_chain.rs"));
    let check = || {
        Ran::of(
            desk.program(crate::harness::GRETEL)
                .args(["check", "a.rs"])
                .env("GRETEL_CACHE_DIR", desk.path("cache")),
        )
    };
    check().exits(0);
    let files = walkdir::WalkDir::new(desk.path("cache"))
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file());
    for file in files.filter(|file| file.file_name() != "manifest.json") {
        let mut bytes = fs::read(file.path()).unwrap();
        bytes.iter_mut().skip(40).step_by(7).for_each(|byte| *byte ^= 1);
        fs::write(file.path(), bytes).unwrap();
    }
    check().exits(0);
}

#[test]
fn watching_grades_again_on_each_save() {
    let desk = Desk::new();
    desk.write("hw/notes.md", "");
    let mut command = desk.command("check hw --watch --assignment escape");
    let log = File::create(desk.path("log")).unwrap();
    let mut watching = command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap();
    let waits_after =
        |score: &str| desk.read("log").contains(&format!("Score: {score}/40\nWatching"));
    eventually("it found nothing", || waits_after("0"));
    desk.write("hw/src/a.rs", sample("wrong/escape_iterator.rs"));
    eventually("it graded the new file", || waits_after("20"));
    desk.write("hw/src/a.rs", sample("right/escape_chain.rs"));
    eventually("it graded again", || waits_after("40"));
    watching.kill().and_then(|()| watching.wait()).unwrap();
}
