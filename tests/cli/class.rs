use std::collections::BTreeMap;
use std::fs;

use crate::harness::{Desk, GRETEL, Ran, eventually, rust_that, sample, zip};

type Row = BTreeMap<String, String>;

fn rows(desk: &Desk) -> BTreeMap<String, Row> {
    let csv = desk.read("out/grades.csv");
    assert!(csv.starts_with("student,status,score,max_score,"));
    csv::Reader::from_reader(csv.as_bytes())
        .deserialize()
        .map(|row: Result<Row, _>| row.unwrap())
        .map(|row| (row["student"].clone(), row))
        .collect()
}

fn scores(desk: &Desk) -> Vec<String> {
    rows(desk)
        .iter()
        .map(|(student, row)| format!("{student} {} {}", row["status"], row["score"]))
        .collect()
}

fn right() -> Vec<u8> {
    sample("right/escape_chain.rs").into()
}

fn looping() -> Vec<u8> {
    sample("wrong/escape_iterator.rs").into()
}

/// With stored results on, in a cache of this test's own.
fn regrade(desk: &Desk, arguments: &str) -> std::process::Command {
    let mut command = desk.program(GRETEL);
    command
        .args(["grade", "--out", "out", "--no-sandbox"])
        .args(arguments.split(' '))
        .env("GRETEL_CACHE_DIR", desk.path("cache"));
    command
}

#[test]
fn folders_files_archives_and_both_languages_make_one_class() {
    let desk = Desk::new();
    let cluttered = zip(&[
        ("hw/maze.rs", &right()),
        ("__MACOSX/hw/._maze.rs", b"\0\x05"),
        (".DS_Store", b""),
        ("target/debug/x.rs", &looping()),
    ]);
    desk.write("class/ann.zip", cluttered)
        .write("class/bob.rs", looping())
        .write("class/README.md", "")
        .write("class/dan/essay.pdf", "");
    desk.write("class/cy/Escape.java", sample("right/escape_chain.java"))
        .write("class/cy/Maze.java", "public class Maze {}");
    desk.run("init class/eve --assignment escape").exits(0);
    desk.write("class/eve/src/lib.rs", looping()).edit(
        "class/eve/gretel.toml",
        "no-loops = 20",
        "no-loops = 0",
    );
    desk.write("class/fay/a.rs", looping())
        .write("class/fay/b.rs", right())
        .write("class/gus.zip", "not a zip");

    desk.run("grade class --out out").exits(0).says("Look at fay: 2 files could be the submission");
    let expected = [
        "ann graded 40",
        "bob graded 20",
        "cy graded 40",
        "dan missing 0",
        "eve graded 20",
        "fay graded 40",
        "gus missing 0",
    ];
    assert_eq!(scores(&desk), expected);
    assert_eq!(
        (&*rows(&desk)["ann"]["file"], &*rows(&desk)["ann"]["note"]),
        ("ann.zip/hw/maze.rs", "")
    );
    for file in ["README.md", "ann.zip/target", "dan/essay.pdf", "cy/Maze.java", "gus.zip"] {
        assert!(desk.read("out/skipped.csv").contains(&format!("\n{file},")), "{file}");
    }
    assert_eq!(
        desk.json("out/students/bob/result.json")["source"]["text"].as_str().unwrap().as_bytes(),
        looping()
    );
    assert!(desk.read("out/students/ann/handout.out").contains("#.....   #"));
}

#[test]
fn a_hang_costs_one_student_and_feedback_hides_hidden_cases() {
    let desk = Desk::with_small_assignment();
    desk.write("class/a.rs", right())
        .write("class/b.rs", sample("misbehaving/spins.rs"))
        .write("class/c.rs", sample("right/escape_prints_display.rs"));
    desk.run("grade class --out out --assignment small").exits(0);
    assert_eq!(scores(&desk), ["a graded 40", "b graded 0", "c graded 40"]);
    let shows_hidden = ["report.html", "result.json", "feedback.txt", "feedback.html"]
        .map(|name| desk.read(&format!("out/students/c/{name}")).contains('Ж'));
    assert_eq!(shows_hidden, [true, true, false, false]);
}

#[test]
#[cfg(target_os = "linux")]
fn eight_jobs_on_one_core_give_equal_scores() {
    let desk = Desk::with_small_assignment();
    desk.edit("small/gretel.toml", "cpu_seconds = 2", "cpu_seconds = 1");
    let busy = "if (maze.height(), row, col) == (12, 6, 1) && !maze.is_explored(6, 1) { std::hint::black_box(burn(24)); }";
    for number in 0..30 {
        let burn = format!(
            "fn burn(depth: u32) -> u64 {{ if depth == 0 {{ {number} }} else {{ burn(depth - 1) ^ burn(depth - 1) }} }}"
        );
        desk.write(&format!("class/s{number}.rs"), rust_that(busy) + &burn);
    }
    let mut command = desk.program("taskset");
    let core = rustix::thread::sched_getcpu().to_string();
    Ran::of(command.args([
        "-c",
        &core,
        GRETEL,
        "grade",
        "class",
        "--out",
        "out",
        "--assignment",
        "small",
        "--jobs",
        "8",
        "--no-cache",
    ]))
    .exits(0)
    .says("30 with full marks");
}

#[test]
fn a_canvas_download_keeps_names_lateness_and_ids() {
    let desk = Desk::new();
    let files: [(&str, &[u8]); 4] = [
        ("doejane_12_98_maze.rs", &looping()),
        ("doejane_LATE_12_99_maze-2.rs", &right()),
        ("leeal_13_70_maze.rs", &looping()),
        ("leeal_14_71_hw.zip", &zip(&[("src/lib.rs", &right())])),
    ];
    desk.write("all.zip", zip(&files)).run("grade all.zip --out out --gradebook canvas").exits(0);
    assert_eq!(
        (&*rows(&desk)["doejane"]["late"], &*rows(&desk)["doejane"]["version"]),
        ("late", "99")
    );
    assert_eq!(
        desk.read("out/gradebook-canvas.csv"),
        "Student,ID,Section,Escape\ndoejane,12,,40\nleeal_13,13,,20\nleeal_14,14,,40\n"
    );
    desk.run("grade all.zip --out out").exits(0).says("3 students");
}

#[test]
fn an_autolab_download_counts_the_latest_version() {
    let desk = Desk::new();
    let files: [(&str, &[u8]); 3] = [
        ("a_b@x.edu_9_maze.rs", &right()),
        ("a_b@x.edu_10_maze.rs", &looping()),
        ("c@x.edu_1_maze.rs", &right()),
    ];
    desk.write("all.zip", zip(&files)).run("grade all.zip --out out --gradebook autolab").exits(0);
    assert_eq!(
        desk.read("out/gradebook-autolab.csv"),
        "a_b@x.edu,32,8,-20,normal\nc@x.edu,32,8,0,normal\n"
    );
    assert!(desk.read("out/skipped.csv").contains("a_b@x.edu_9_maze.rs,a later version"));
}

#[test]
fn moodle_and_gradescope_downloads_name_their_students() {
    let desk = Desk::new();
    let moodle: [(&str, &[u8]); 2] = [
        ("Zoë Ng_7_assignsubmission_file_/maze.rs", &right()),
        ("Al Bo_8_assignsubmission_file_maze.rs", &looping()),
    ];
    desk.write("moodle.zip", zip(&moodle)).run("grade moodle.zip --out out").exits(0);
    assert_eq!(scores(&desk), ["Al Bo graded 20", "Zoë Ng graded 40"]);

    let desk = Desk::new();
    let metadata = "submission_5:\n  :submitters:\n  - :name: A\n    :sid: '007'\n    :email: a@x.edu\n  - :name: B\n    :sid:\n    :email: b@x.edu\n  :created_at: 2026-01-01 10:00:00.000000000 Z\n";
    let export: [(&str, &[u8]); 2] = [
        ("export/submission_5/maze.rs", &right()),
        ("export/submission_metadata.yml", metadata.as_bytes()),
    ];
    desk.write("export.zip", zip(&export)).run("grade export.zip --out out").exits(0);
    assert_eq!(scores(&desk), ["a@x.edu graded 40", "b@x.edu graded 40"]);
    assert_eq!(rows(&desk)["a@x.edu"]["id"], "007");
}

#[test]
fn odd_names_stay_text() {
    let desk = Desk::new();
    let names =
        ["O'Neil, Zoë/my maze (1).rs", "=1+1/a.rs", "<b>/a.rs", "\x1b[2J/a.rs", "../up/a.rs"];
    let right = right();
    let ran = desk
        .write("in/all.zip", zip(&names.map(|name| (name, &right[..]))))
        .run("grade in/all.zip --out out")
        .exits(0);
    assert_eq!(
        scores(&desk),
        ["'=1+1 graded 40", "<b> graded 40", "O'Neil, Zoë graded 40", "\\u{1b}[2J graded 40"]
    );
    assert!(!desk.all_text("out").contains('\x1b') && !ran.stdout.contains('\x1b'));
    assert!(!desk.read("out/index.html").contains("<b>") && !desk.path("up").exists());
    assert!(desk.read("out/skipped.csv").contains("leads out of the archive"));
}

#[test]
#[cfg(unix)]
fn links_and_bombs_cost_only_their_owners() {
    let desk = Desk::new();
    let zeros = vec![b' '; 5 << 20];
    let names: Vec<String> = (0..12).map(|number| format!("{number}.rs")).collect();
    desk.write(
        "class/bomb.zip",
        zip(&names.iter().map(|name| (name.as_str(), &zeros[..])).collect::<Vec<_>>()),
    );
    desk.write("class/honest/a.rs", right()).write("class/linker/notes.md", "");
    std::os::unix::fs::symlink("../honest/a.rs", desk.path("class/linker/a.rs")).unwrap();
    desk.write("class/hoarder/src/lib.rs", right());
    for name in &names {
        desk.write(&format!("class/hoarder/copies/{name}"), &zeros);
    }
    desk.run("grade class --out out").exits(0);
    assert_eq!(
        scores(&desk),
        ["bomb rejected 0", "hoarder graded 40", "honest graded 40", "linker missing 0"]
    );
    let skipped = desk.read("out/skipped.csv");
    assert_eq!(skipped.matches("holds too much").count(), 2, "{skipped}");
    assert_eq!(skipped.matches("hoarder/copies/").count(), 4);
}

#[test]
fn a_roster_pasted_as_markdown_adds_only_its_students() {
    let desk = Desk::new();
    desk.write("class/ann.rs", right()).write(
        "roster.csv",
        "```text\n| student | id |\n|---|:-:|\n| ann | 1 |\n| bob | 2 |\n```\n",
    );
    desk.run("grade class --out out --roster roster.csv").exits(0);
    assert_eq!(scores(&desk), ["ann graded 40", "bob missing 0"]);
}

#[test]
fn later_downloads_a_roster_and_decisions_all_last() {
    let desk = Desk::new();
    desk.write("first/ann@x.edu_2_maze.rs", looping())
        .write("first/bob@x.edu_1_maze.rs", looping());
    desk.write("roster.csv", "\u{feff}Name;Email\r\n\"Doe, Ann\";ANN@x.edu\r\nBob;bob@x.edu\r\nCy;cy@x.edu\r\nDi;di@x.edu\r\n");
    desk.write("adjust.csv", "student,points,waive,reason,by\nann@x.edu,,no-loops,\"asked first, in class\",me\nbob@x.edu,-2.5,,late\n");
    desk.run("grade first --out out --roster roster.csv --adjust adjust.csv").exits(0);
    assert_eq!(
        scores(&desk),
        [
            "ann@x.edu graded 40",
            "bob@x.edu graded 17.5",
            "cy@x.edu missing 0",
            "di@x.edu missing 0"
        ]
    );

    desk.write("second/ann@x.edu_1_maze.rs", "")
        .write("second/bob@x.edu_2_maze.rs", right())
        .write("second/cy@x.edu_1_maze.rs", right());
    desk.run("grade second --out out --student cy@x.edu")
        .exits(0)
        .says("1 score changed")
        .says("cy@x.edu: 0 -> 40");
    desk.run("grade second --out out").exits(0).says("bob@x.edu: 17.5 -> 37.5");
    assert_eq!(
        scores(&desk),
        [
            "ann@x.edu graded 40",
            "bob@x.edu graded 37.5",
            "cy@x.edu graded 40",
            "di@x.edu missing 0"
        ]
    );
    assert!(
        desk.read("out/students/ann@x.edu/feedback.txt")
            .contains("no-loops waived: asked first, in class")
    );

    desk.write("adjust.csv", "nobody,1,typo\n")
        .run("grade second --out out --adjust adjust.csv")
        .exits(2)
        .says("adjust.csv:1: there is no student `nobody`");
    desk.write("adjust.csv", "di@x.edu,5,ill\n")
        .run("grade second --out out --adjust adjust.csv")
        .exits(0);
    assert_eq!(
        scores(&desk),
        ["ann@x.edu graded 20", "bob@x.edu graded 40", "cy@x.edu graded 40", "di@x.edu missing 5"]
    );
}

#[test]
fn a_decision_under_an_unknown_heading_is_not_lost() {
    for header in ["student,bonus,waive,reason", "student,points,exempt,reason"] {
        let desk = Desk::new();
        desk.write("class/ann.rs", looping());
        desk.write("adjust.csv", format!("{header}\nann,-3,no-loops,agreed\n"));
        desk.run("grade class --out out --adjust adjust.csv").exits(0);
        assert_eq!(scores(&desk), ["ann graded 37"], "{header}");
    }
}

#[test]
fn a_changed_weight_recompiles_nothing() {
    let desk = Desk::with_small_assignment();
    desk.write("class/a.rs", rust_that("assert!(maze.width() != 17);"));
    Ran::of(&mut regrade(&desk, "class --assignment small")).exits(0);
    // Nothing can be compiled without a scratch folder.
    let without_scratch = || {
        Ran::of(
            regrade(&desk, "class").env("TMPDIR", desk.path("none")).env("TMP", desk.path("none")),
        )
    };
    desk.edit("small/gretel.toml", "[limits]", "[weights]\nsecret = 2\n[limits]");
    without_scratch().exits(0).says("-> 24");
    desk.edit("small/gretel.toml", "memory_mb = 64", "memory_mb = 65");
    without_scratch().exits(3);
}

#[test]
fn with_the_compiler_gone_earlier_results_stand() {
    let desk = Desk::new();
    desk.write("class/ann.rs", right()).run("grade class --out out").exits(0);
    let earlier = desk.read("out/students/ann/result.json");
    desk.write("class/ann.rs", looping()).write("class/bob.rs", right());
    Ran::of(desk.command("grade class --out out").env("PATH", ""))
        .exits(3)
        .says("grader-error for 2 students");
    assert_eq!(scores(&desk), ["ann graded 40", "bob grader-error "]);
    assert!(
        rows(&desk)["ann"]["note"].contains("earlier result stands")
            && desk.read("out/students/ann/result.json") == earlier
    );
    desk.run("grade class --out out").exits(0);
    assert_eq!(scores(&desk), ["ann graded 20", "bob graded 40"]);
}

#[test]
fn a_killed_run_goes_on_from_where_it_was() {
    let desk = Desk::new();
    for number in 10..22 {
        desk.write(&format!("class/s{number}.rs"), rust_that(&format!("// {number}")));
    }
    desk.write("tmp/keep", "");
    let mut running =
        regrade(&desk, "class --jobs 1").env("TMPDIR", desk.path("tmp")).spawn().unwrap();
    eventually("two were graded", || desk.path("out/students/s11/result.json").exists());
    running.kill().and_then(|()| running.wait()).unwrap();
    let written =
        || fs::metadata(desk.path("out/students/s10/result.json")).unwrap().modified().unwrap();
    let before = written();
    Ran::of(&mut regrade(&desk, "class")).exits(0).says("12 with full marks");
    assert_eq!(written(), before);
}
