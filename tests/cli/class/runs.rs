//! Grading a class from folders and files, and what a later run does.

use std::fs;

use super::{looping, right, rows, scores};
use crate::harness::{Desk, GRETEL, Ran, eventually, rust_that, sample, zip};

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
        "gus review ",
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
        ["bomb review ", "hoarder graded 40", "honest graded 40", "linker missing 0"]
    );
    let skipped = desk.read("out/skipped.csv");
    assert_eq!(skipped.matches("holds too much").count(), 2, "{skipped}");
    assert_eq!(skipped.matches("hoarder/copies/").count(), 4);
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

#[test]
fn a_killed_regrade_still_lists_every_score_that_changed() {
    let desk = Desk::with_small_assignment();
    for number in 10..22 {
        desk.write(&format!("class/s{number}.rs"), rust_that(&format!("// {number}")));
    }
    desk.write("tmp/keep", "");
    desk.run("grade class --out out --assignment small").exits(0);
    desk.edit("small/gretel.toml", "[limits]", "[points]\ncases = 92\n[limits]");
    let mut running = regrade(&desk, "--jobs 1").env("TMPDIR", desk.path("tmp")).spawn().unwrap();
    eventually("two were regraded", || desk.json("out/students/s11/result.json")["score"] == 100);
    running.kill().and_then(|()| running.wait()).unwrap();
    Ran::of(&mut regrade(&desk, "--jobs 2"))
        .exits(0)
        .says("12 scores changed")
        .says("s10: 40 -> 100");
}

#[test]
#[cfg(target_os = "linux")]
fn a_lock_that_is_about_to_be_freed_is_waited_for() {
    let desk = Desk::with_small_assignment();
    desk.write("class/ann.rs", "").run("grade class --out out --assignment small").exits(0);
    let lock = fs::File::open(desk.path("out/.lock")).unwrap();
    lock.lock().unwrap();
    let mut running =
        desk.command("grade --out out").stdout(std::process::Stdio::null()).spawn().unwrap();
    eventually("it opened the lock", || {
        let open =
            fs::read_dir(format!("/proc/{}/fd", running.id())).into_iter().flatten().flatten();
        open.flat_map(|file| fs::read_link(file.path())).any(|path| path.ends_with(".lock"))
    });
    lock.unlock().unwrap();
    assert!(running.wait().unwrap().success());
}

#[test]
fn a_run_that_finds_the_folder_in_use_writes_nothing() {
    let desk = Desk::with_small_assignment();
    desk.write("class/ann.rs", right()).run("grade class --out out").exits(0);
    let before = desk.all_text("out");
    let lock = fs::File::open(desk.path("out/.lock")).unwrap();
    lock.lock().unwrap();
    desk.write("class/bob.rs", right())
        .run("grade class --out out --assignment small --gradebook canvas")
        .exits(2)
        .says("another gretel is writing");
    lock.unlock().unwrap();
    assert!(desk.all_text("out") == before);
}

#[test]
fn grading_one_student_afresh_leaves_nobody_out_of_date() {
    let desk = Desk::with_small_assignment();
    desk.write("class/ann.rs", right()).write("class/bob.rs", looping());
    desk.run("grade class --out out --assignment small").exits(0);
    desk.edit("small/gretel.toml", "[limits]", "[points]\ncases = 92\n[limits]");
    desk.write("late/cy.rs", right()).write("adjust.csv", "student,points\nbob,-1\n");
    desk.run("grade late --out out --adjust adjust.csv --student nobody").exits(2);
    assert_eq!(rows(&desk).len(), 2);
    desk.run("grade late --out out --adjust adjust.csv --student ann").exits(0);
    assert_eq!(scores(&desk), ["ann graded 100", "bob graded 79", "cy graded 100"]);
    assert!(rows(&desk).values().all(|row| row["max_score"] == "100"));
}

#[test]
fn an_earlier_download_given_again_undoes_no_resubmission() {
    for name in ["ann.rs", "Ann Lee_7_assignsubmission_file/a.rs"] {
        let desk = Desk::new();
        desk.write("first.zip", zip(&[(name, &looping())]))
            .write("late.zip", zip(&[(name, &right())]));
        desk.run("grade first.zip --out out").exits(0);
        desk.run("grade late.zip --out out").exits(0).says("20 -> 40");
        let before = desk.all_text("out");
        desk.run("grade first.zip --out out").exits(0).says("Another download brought newer work");
        assert!(desk.all_text("out") == before);
        let listed = desk.read("out/hand-ins.csv");
        let copy = listed.lines().nth(1).unwrap().rsplit(',').next().unwrap();
        assert_eq!(desk.read(&format!("out/{copy}")).as_bytes(), looping());
    }
}

#[test]
fn another_assignment_s_download_is_refused() {
    let desk = Desk::new();
    for student in ["ann", "bob", "cy"] {
        desk.write(&format!("class/{student}.rs"), right())
            .write(&format!("forest/{student}.rs"), sample("right/forest_stack.rs"))
            .write(&format!("ladder/{student}.java"), "class Ladder {}");
    }
    desk.run("grade class --out out").exits(0);
    let before = desk.all_text("out");
    for other in ["forest", "ladder"] {
        desk.run(&format!("grade {other} --out out")).exits(2).says("of another assignment");
        assert!(desk.all_text("out") == before);
    }
    // One student's wrong file is no reason to refuse the others, nor to take their 40 away unasked.
    desk.write("class/cy.rs", sample("right/forest_stack.rs"))
        .run("grade class --out out")
        .exits(0);
    assert_eq!(scores(&desk), ["ann graded 40", "bob graded 40", "cy review "]);
}

#[test]
fn the_files_of_a_starter_are_not_reported_as_skipped() {
    let desk = Desk::new();
    desk.run("init class/ann --assignment escape").exits(0);
    desk.run("init class/bob --assignment escape --lang java").exits(0);
    desk.write("class/ann/src/lib.rs", right())
        .write("class/ann/notes.pdf", "")
        .write("class/bob/.git/HEAD", "");
    desk.run("grade class --out out").exits(0).says("Not graded: 1 file,");
    assert!(desk.read("out/skipped.csv").contains("\nann/notes.pdf,"));
}

#[test]
fn an_instructor_names_the_file_and_the_languages_that_count() {
    let desk = Desk::with_small_assignment();
    let java = sample("right/escape_chain.java");
    desk.write("class/ann/src/lib.rs", looping()).write("class/ann/spare.rs", right());
    desk.write("class/bob/a.rs", right()).write("class/bob/b.rs", looping());
    desk.write("class/cy.rs", right()).write("class/di.java", &java);
    desk.run("grade class --out out --assignment small").exits(0).says("4 with full marks");
    desk.edit(
        "small/gretel.toml",
        "[limits]",
        "[submission]\nfile = \"lib.rs\"\nlanguages = [\"rust\"]\n[limits]",
    );
    desk.run("grade --out out").exits(0).says("not just one is named lib.rs");
    assert_eq!(scores(&desk), ["ann graded 20", "bob review ", "cy graded 40", "di rejected 0"]);
    desk.run("check class/ann --assignment small").exits(1).says("Score: 20/40");
    desk.run("check class/di.java --assignment small").exits(1).says("takes only Rust");
    desk.run("init hw --assignment small --lang java").exits(2).says("takes only Rust");
    desk.run("init hw --assignment small").exits(0);
    assert!(desk.read("hw/gretel.toml").contains("file = \"lib.rs\""));
    desk.edit("small/gretel.toml", "lib.rs", "Escape.java");
    desk.run("grade --out out").exits(2).says("allows only Rust");
}

#[test]
#[cfg(target_os = "linux")]
fn a_results_folder_that_cannot_be_read_is_not_taken_for_an_empty_one() {
    let desk = Desk::with_small_assignment();
    desk.write("class/ann.rs", "");
    desk.run("grade class --out out --assignment small").exits(0);
    let grades = desk.read("out/grades.csv");
    for name in ["out/class.json", "out/store/scores.json"] {
        // Even root cannot read through a link that leads to itself.
        std::fs::rename(desk.path(name), desk.path("kept")).unwrap();
        std::os::unix::fs::symlink(desk.path(name), desk.path(name)).unwrap();
        desk.run("grade --out out").exits(2).says(&format!("cannot read {name}"));
        std::fs::rename(desk.path("kept"), desk.path(name)).unwrap();
    }
    assert_eq!(desk.read("out/grades.csv"), grades);
}
