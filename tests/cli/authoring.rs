use std::collections::HashSet;

use crate::harness::{Desk, Ran, project, sample};

const KINDS: [&str; 2] = ["hansel-gretel", "escape"];

#[test]
fn the_shipped_outs_are_what_the_reference_writes() {
    let files =
        walkdir::WalkDir::new(project("cases")).into_iter().map(|entry| entry.unwrap().into_path());
    let mazes: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|ending| ending == "txt")).collect();
    assert!(mazes.len() >= 36);
    for maze in mazes {
        let written = Ran::of(Desk::new().command("solve").arg(&maze).arg("-")).exits(0).stdout;
        assert_eq!(
            written,
            std::fs::read_to_string(maze.with_extension("out")).unwrap(),
            "{maze:?}"
        );
    }
}

#[test]
fn the_shipped_and_the_new_assignments_let_nothing_through() {
    let desk = Desk::new();
    for kind in KINDS {
        desk.run(&format!("assignment verify {kind}")).exits(0).says("40 points");
        desk.run(&format!("assignment new own-{kind} --from {kind}")).exits(0);
        desk.run(&format!("assignment verify own-{kind}")).exits(0);
        desk.run(&format!("assignment new other-{kind} --from {kind}")).exits(0);
        assert_ne!(
            desk.all_text(&format!("own-{kind}/hidden")),
            desk.all_text(&format!("other-{kind}/hidden"))
        );
        desk.run(&format!("assignment new own-{kind}")).exits(2).says("exists already");
    }
}

#[test]
fn the_visible_cases_tell_all_24_orders_apart() {
    let directions = ["right", "left", "down", "up"];
    let spellings =
        (0..256).map(|code: usize| [0, 2, 4, 6].map(|shift| directions[code >> shift & 3]));
    let orders: Vec<_> = spellings.filter(|order| HashSet::from(*order).len() == 4).collect();
    for kind in KINDS {
        let desk = Desk::new();
        desk.run(&format!("assignment new own --from {kind}")).exits(0);
        std::fs::remove_dir_all(desk.path("own/hidden")).unwrap();
        let answers = orders.iter().map(|order| {
            desk.write(
                "own/gretel.toml",
                format!("format = 1\nkind = {kind:?}\norder = {order:?}"),
            )
            .run("assignment expect own")
            .exits(0);
            desk.write("own/gretel.toml", "");
            let files = walkdir::WalkDir::new(desk.path("own"))
                .min_depth(1)
                .sort_by_file_name()
                .into_iter();
            files.map(|file| std::fs::read(file.unwrap().path()).unwrap()).collect::<Vec<_>>()
        });
        assert_eq!(answers.collect::<HashSet<_>>().len(), 24);
    }
}

#[test]
fn a_changed_order_fails_last_term_s_solution() {
    let desk = Desk::new();
    desk.write("old.rs", sample("right/forest_neighbour.rs"))
        .write("new.rs", sample("wrong/forest_right_down_left_up.rs"));
    desk.run("assignment new own").exits(0);
    desk.edit("own/gretel.toml", r#""left", "down""#, r#""down", "left""#);
    desk.run("assignment verify own").exits(1).says("is stale");
    desk.run("check new.rs --assignment own").exits(2).says("gretel assignment expect");
    desk.run("assignment expect own").exits(0);
    desk.run("check new.rs --assignment own").exits(0);
    desk.run("check old.rs --assignment own")
        .exits(1)
        .says("The order must be right, down, left, up.");
}

#[test]
fn verify_names_each_fault() {
    let desk = Desk::new();
    desk.write("own/gretel.toml", "format = 1\nkind = \"hansel-gretel\"\n[points]\ncases = 30\ntotal = 40\n[weights]\ngone = 2");
    desk.write("own/easy.txt", "2\n1 1\n0 1").write("own/stray.out", "");
    let ran = desk
        .run("assignment verify own")
        .exits(1)
        .says("easy.out is missing")
        .says("make 38, not 40")
        .says("`gone`");
    ran.says("stray.out has no maze")
        .says("a solver that tries right, down, left, up. This maze would catch it:\n    ");
}

#[test]
fn an_order_that_breaks_the_rule_but_passes_every_case_is_let_through() {
    let desk = Desk::new();
    desk.write("own/gretel.toml", "format = 1\nkind = \"hansel-gretel\"");
    desk.write("own/fork.txt", "3\n1 1 1\n1 0 0\n1 1 1").run("assignment expect own").exits(0);
    let report = desk.run("assignment verify own").exits(1).stdout;
    assert_eq!(report.matches("let through a solver that tries").count(), 23, "{report}");
}

#[test]
fn generated_mazes_follow_their_seed_and_never_overwrite() {
    let desk = Desk::new();
    for folder in ["one", "two"] {
        desk.run(&format!("assignment new {folder} --seed 1")).exits(0);
        for style in ["perfect", "cycles", "open", "no-way-out", "open"] {
            desk.run(&format!("assignment generate {folder} --count 2 --size 9x14 --style {style} --seed 7 --hidden")).exits(0);
        }
    }
    assert_eq!(desk.read("one/hidden/open-9x14-4.txt"), desk.read("two/hidden/open-9x14-4.txt"));
    desk.run("assignment verify one").exits(0).says("32 cases");
}

#[test]
fn a_handout_has_the_visible_cases_only_and_says_what_is_hidden() {
    let desk = Desk::with_small_assignment();
    desk.edit(
        "small/gretel.toml",
        "[limits]",
        "order = [\"left\", \"up\", \"down\", \"right\"]\n[weights]\nsecret = 2\n[limits]",
    );
    desk.run("assignment expect small").exits(0);
    desk.run("init hw --assignment small").exits(0);
    assert!(!desk.all_text("hw").contains('Ж') && !desk.all_text("hw").contains("secret"));
    assert!(desk.read("hw/README.md").contains("left, up, down, right"));
    let reference = std::fs::read_to_string(project("reference/escape.rs")).unwrap();
    desk.write(
        "hw/src/lib.rs",
        reference.replace("(-1, 0), (1, 0), (0, -1)", "(0, -1), (-1, 0), (1, 0)"),
    );
    desk.run("check hw").exits(0).says("Score: 24/24").says("16 more points are hidden");
}

#[test]
fn fix_adds_the_mazes_that_are_missing() {
    let desk = Desk::with_small_assignment();
    desk.run("assignment verify small").exits(1).says("let through").says("With --fix");
    desk.run("assignment verify small --fix").exits(0).says("added-1.txt");
    desk.run("assignment verify small").exits(0);
}

#[test]
fn a_maze_assignment_may_forbid_words_and_have_its_own_starter() {
    let desk = Desk::with_small_assignment();
    desk.edit(
        "small/gretel.toml",
        "[limits]",
        "forbid = [\"VecDeque\"]\n[penalties]\nforbidden-words = 3\n[limits]",
    );
    desk.write("clean.rs", crate::harness::rust_that("// no VecDeque here"));
    desk.write(
        "uses.rs",
        crate::harness::rust_that("let _ = std::collections::VecDeque::<u8>::new();"),
    );
    desk.run("check clean.rs --assignment small").exits(0);
    desk.run("check uses.rs --assignment small")
        .exits(1)
        .says("Score: 37/40")
        .says("`VecDeque` is forbidden");

    desk.run("init ours --assignment small").exits(0);
    assert!(desk.read("ours/README.md").contains("(`VecDeque`) | 3 |"));
    desk.write("small/README.md", "Our {{title}}\n")
        .write("small/Starter.java", "class Escape {}\n");
    desk.run("init theirs --assignment small --lang java").exits(0).says("Used your");
    assert_eq!(
        [desk.read("theirs/README.md"), desk.read("theirs/Escape.java")],
        ["Our {{title}}\n", "class Escape {}\n"]
    );
}
