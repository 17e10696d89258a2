//! Each platform's download, and the archives in it.

use std::io::Write;

use super::{in_review, looping, right, rows, scores};
use crate::harness::{Desk, rust_that, zip};

const SEVEN_ZIP: &[u8] = b"7z\xbc\xaf\x27\x1c\0\x04 and so on";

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
    assert_eq!(desk.read("out/gradebook-autolab.csv"), "a_b@x.edu,-20,32,8,\nc@x.edu,0,32,8,\n");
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
fn names_with_two_numbers_are_not_taken_for_canvas_s() {
    for pattern in ["s26_01_100#_Escape.rs", "cs111_16_100#_x/a.rs"] {
        let desk = Desk::new();
        desk.write(&format!("class/{}", pattern.replace('#', "1")), right());
        desk.write(&format!("class/{}", pattern.replace('#', "2")), looping());
        desk.run("grade class --out out").exits(0).says("Layout of class: folders or files");
        assert_eq!(
            Vec::from_iter(rows(&desk).values().map(|row| row["score"].clone())),
            ["40", "20"]
        );
    }
}

#[test]
fn a_download_that_two_layouts_fit_is_refused_until_one_is_named() {
    let desk = Desk::new();
    desk.write("class/s26_11_1001_ann.rs", right()).write("class/s26_11_1002_bob.rs", looping());
    desk.run("grade class --out out")
        .exits(2)
        .says("--layout canvas gives 1 student: s26")
        .says("--layout folders gives 2 students: s26_11_1001_ann, s26_11_1002_bob");
    assert!(!desk.path("out").exists());
    desk.run("grade class --out out --layout moodle").exits(2).says("does not fit");
    desk.run("grade class --out out --layout canvas").exits(0).says("1 student:");
    desk.run("grade class --out out --layout folders").exits(0);
    assert!(!desk.path("out/students/s26").exists());
    // Alone, this name would pass for Canvas's.
    desk.write("late/s26_11_1003_cy.rs", right()).run("grade late --out out").exits(0);
    assert_eq!(
        scores(&desk),
        ["s26_11_1001_ann graded 40", "s26_11_1002_bob graded 20", "s26_11_1003_cy graded 40"]
    );
}

#[test]
fn sections_of_a_class_are_not_taken_for_canvas_s_users() {
    for names in [
        ["s_11_1_ann.rs", "s_12_2_bob.rs", "s_12_3_cy.rs"],
        ["a_11_1_x.rs", "b_12_2_x.rs", "b_12_3_x.rs"],
    ] {
        let desk = Desk::new();
        for name in names {
            desk.write(&format!("class/{name}"), right());
        }
        desk.run("grade class --out out").exits(2).says("--layout folders gives 3 students");
    }
}

#[test]
fn one_id_with_two_names_is_no_platform_s() {
    let desk = Desk::new();
    desk.write("class/ann_1_5_a.rs", right()).write("class/bob_1_6_a.rs", looping());
    desk.run("grade class --out out --layout canvas").exits(2).says("both ann and bob");
    desk.run("grade class --out out").exits(0).says("2 students");
}

#[test]
fn all_the_files_of_a_canvas_user_are_one_hand_in() {
    let desk = Desk::new();
    desk.write("class/doejane_123_900_maze.rs", right())
        .write("class/doejane_123_901_maze.pdf", "%PDF");
    desk.write("class/raybob_503_text.html", "<p>fn solve</p>")
        .write("class/leeal_4_5_a.rs", looping());
    desk.write("class/zed.rs", right());
    desk.run("grade class --out out --gradebook canvas").exits(0);
    assert_eq!(
        scores(&desk),
        ["doejane graded 40", "leeal graded 20", "raybob review ", "zed graded 40"]
    );
    assert_eq!(in_review(&desk), ["raybob", "zed"]);
    assert_eq!(
        desk.read("out/gradebook-canvas.csv"),
        "Student,ID,Section,Escape\ndoejane,123,,40\nleeal,4,,20\n"
    );
}

#[test]
fn blackboard_s_latest_attempt_counts() {
    let desk = Desk::new();
    for (login, name, day, source) in [
        ("20261234", "Ann Lee", "09", looping()),
        ("20261234", "Ann Lee", "10", right()),
        ("b_ray", "Bob Ray", "09", looping()),
    ] {
        let start = format!("class/Lab_3_{login}_attempt_2026-01-{day}-21-05-00");
        desk.write(
            &format!("{start}.txt"),
            format!("Name: {name} ({login})\r\nAssignment: Lab_3\r\n"),
        );
        desk.write(&format!("{start}_my_maze.rs"), source);
    }
    desk.run("grade class --out out --strict").exits(0).says("Blackboard, with 3 hand-ins");
    assert_eq!(scores(&desk), ["20261234 graded 40", "b_ray graded 20"]);
    assert_eq!(rows(&desk)["b_ray"]["name"], "Bob Ray");
}

#[test]
fn brightspace_s_times_are_not_sorted_as_text() {
    let desk = Desk::new();
    desk.write("class/7-90 - Ann Lee - Jan 5, 2026 905 PM - a.rs", looping())
        .write("class/7-90 - Ann Lee - Jan 5, 2026 1005 PM - a.rs", right())
        .write("class/8-90 - Bob Ray - Feb 1, 2026 1205 AM/a.rs", looping())
        .write("class/8-90 - Bob Ray - Jan 9, 2026 100 PM/a.rs", right())
        .write("class/index.html", "");
    desk.run("grade class --out out --strict").exits(0).says("Brightspace, with 4 hand-ins");
    assert_eq!(scores(&desk), ["Ann Lee graded 40", "Bob Ray graded 20"]);
}

#[test]
fn autolab_s_hand_in_name_is_told_from_the_address() {
    let desk = Desk::new();
    desk.write("class/1_hw_a_b@x.edu_3_maze.rs", looping())
        .write("class/2_hw_a_b@x.edu_3_maze.rs", right());
    desk.run("grade class --out out")
        .exits(0)
        .says("may begin with part of Autolab's hand-in name");
    desk.write("late/1_hw_c@x.edu_3_maze.rs", looping())
        .run("grade late --out out --strict")
        .exits(0);
    assert_eq!(scores(&desk), ["a_b@x.edu graded 40", "c@x.edu graded 20"]);

    let desk = Desk::new();
    desk.write("class/1_a@x.edu_5_maze.rs", looping()).write("class/2_a@x.edu_5_maze.rs", right());
    desk.run("grade class --out out --strict").exits(0);
    assert_eq!(scores(&desk), ["a@x.edu graded 40"]);

    // The addresses themselves begin alike, which only a roster can show.
    let desk = Desk::new();
    desk.write("class/1_st_a@x.edu_my_maze.rs", looping())
        .write("class/1_st_b@x.edu_my_maze.rs", right());
    desk.run("grade class --out out").exits(0);
    desk.write("roster.csv", "email\nst_a@x.edu\nst_b@x.edu\n");
    desk.run("grade --out out --roster roster.csv --strict").exits(0);
    assert_eq!(scores(&desk), ["st_a@x.edu graded 20", "st_b@x.edu graded 40"]);
}

fn gradescope_entry(number: u32, email: &str, day: u32, history: &str) -> String {
    format!(
        "submission_{number}:\n  :submitters:\n  - :name: A\n    :email: {email}\n  \
         :created_at: 2026-01-0{day} 10:00:00.000000000 Z\n  :history:\n{history}"
    )
}

#[test]
fn gradescope_s_active_submission_counts_though_it_is_the_older() {
    let newer = "  - :created_at: 2026-01-02 10:00:00.000000000 Z\n";
    let export = |number: u32, day: u32, history: &str, source: &[u8]| {
        let metadata = gradescope_entry(number, "a@x.edu", day, history);
        zip(&[
            (&format!("e/submission_{number}/a.rs"), source),
            ("e/submission_metadata.yml", metadata.as_bytes()),
        ])
    };
    for order in [["first", "second"], ["second", "first"]] {
        let desk = Desk::new();
        desk.write("first", export(9, 2, "", &looping()))
            .write("second", export(5, 1, newer, &right()));
        order.iter().for_each(|name| drop(desk.run(&format!("grade {name} --out out")).exits(0)));
        assert_eq!(scores(&desk), ["a@x.edu graded 40"]);
    }
}

#[test]
fn gradescope_s_metadata_is_read_to_its_end_or_refused() {
    let desk = Desk::new();
    let history = format!("  - :output: {}\n", "x".repeat(100_000)).repeat(700);
    let metadata =
        gradescope_entry(1, "a@x.edu", 1, &history) + &gradescope_entry(2, "b@x.edu", 1, "");
    assert!(metadata.len() > 64 << 20);
    desk.write("e/submission_1/a.rs", right()).write("e/submission_2/a.rs", looping());
    desk.write("e/submission_3/a.rs", right()).write("e/submission_metadata.yml", metadata);
    desk.run("grade e --out out").exits(0);
    assert_eq!(scores(&desk), ["a@x.edu graded 40", "b@x.edu graded 20", "submission_3 graded 40"]);
    assert_eq!(in_review(&desk), ["submission_3"]);
    desk.write("e/submission_metadata.yml", "submission_1: [")
        .run("grade e --out out")
        .exits(2)
        .says("submission_metadata.yml");
}

#[test]
fn an_archive_or_a_source_is_known_by_its_content() {
    let desk = Desk::new();
    let packed = zip(&[("a.rs", &right())]);
    desk.write("class/ann/handin.zip", right()).write("class/bob/Escape.java", &packed);
    desk.write("class/cy/handin", &packed).write("class/di/handin", right());
    desk.write("class/eve.py", "def solve():\n    pass\n").write("class/marks.xlsx", &packed);
    desk.run("grade class --out out").exits(0);
    let expected =
        ["ann graded 40", "bob graded 40", "cy graded 40", "di graded 40", "eve missing 0"];
    assert_eq!(scores(&desk), expected);
}

#[test]
fn a_hand_in_that_cannot_be_opened_waits_for_the_instructor() {
    let desk = Desk::new();
    desk.write("class/ann.7z", SEVEN_ZIP).write("class/bob/a.rar", b"Rar!\x1a\x07\0");
    desk.write("class/cy.tar.xz", b"\xfd7zXZ\0")
        .write("class/di/a.rs", right())
        .write("class/di/b.7z", SEVEN_ZIP);
    desk.run("grade class --out out --strict").exits(1).says("in 7z format");
    assert_eq!(scores(&desk), ["ann review ", "bob review ", "cy review ", "di graded 40"]);
    assert!(desk.read("out/students/ann/feedback.txt").starts_with("Score: no score"));
    // These are the three ways that review.csv gives.
    desk.write("unpacked/ann/a.rs", looping())
        .write("adjust.csv", "student,score,version\nbob,30,\ncy,,1\n");
    desk.run("grade unpacked --out out --adjust adjust.csv --strict").exits(0);
    assert_eq!(scores(&desk), ["ann graded 20", "bob missing 30", "cy missing 0", "di graded 40"]);
}

/// A zip of two students, with one field of each entry's two headers replaced.
fn class_zip_with(local_offset: usize, value: u8) -> Vec<u8> {
    let mut bytes = zip(&[("ann.rs", rust_that("").as_bytes()), ("bob.rs", &looping())]);
    for at in 0..bytes.len() - 4 {
        match &bytes[at..at + 4] {
            b"PK\x03\x04" => bytes[at + local_offset] = value,
            b"PK\x01\x02" => bytes[at + local_offset + 2] = value,
            _ => {}
        }
    }
    bytes
}

#[test]
fn a_class_archive_is_read_whole_or_refused() {
    let desk = Desk::new();
    let (flags, method) = (6, 8);
    let mut gzipped = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzipped.write_all(&right()).unwrap();
    let whole = class_zip_with(method, 8);
    for unreadable in [
        class_zip_with(flags, 1),
        class_zip_with(method, 14),
        SEVEN_ZIP.into(),
        gzipped.finish().unwrap(),
        whole[..300].into(),
    ] {
        desk.write("class.zip", unreadable)
            .run("grade class.zip --out out --assignment escape")
            .exits(2)
            .says("cannot read class.zip");
        assert!(!desk.path("out").exists());
    }
    // Short texts are packed alike by Deflate and by Deflate64.
    desk.write("class.zip", class_zip_with(method, 9)).run("grade class.zip --out out").exits(0);
    assert_eq!(scores(&desk), ["ann graded 40", "bob graded 20"]);
}
