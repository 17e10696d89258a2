//! A class's homework of several parts.

use std::io::Read;

use super::{in_review, looping, right, rows, scores, table};
use crate::harness::{Desk, stairs, zip};

/// A homework with nothing for a person to mark.
fn without_marks() -> Desk {
    let desk = Desk::with_homework();
    desk.edit("hw/gretel.toml", "style = 10", "");
    desk
}

fn by_part(desk: &Desk) -> Vec<String> {
    let shown = |(student, row): (String, super::Row)| {
        format!("{student} {} = {} + {}", row["score"], row["stairs"], row["small"])
    };
    rows(desk).into_iter().map(shown).collect()
}

#[test]
fn a_canvas_download_and_two_markers_files_become_one_column_and_one_zip() {
    let desk = Desk::with_homework();
    let (java, rust) = (stairs("Stairs.java"), stairs("stairs.rs"));
    let broken = java.replace("return known", "retur known");
    let first = zip(&[
        ("leeann_11_100_Stairs.java", java.as_bytes()),
        ("leeann_11_101_maze.rs", &right()),
        ("raybob_12_102_lib.rs", rust.as_bytes()),
        ("ngzoe_13_103_Stairs.java", broken.as_bytes()),
        ("ngzoe_13_104_maze.rs", &looping()),
    ]);
    let sheet = "Student,ID,SIS User ID,SIS Login ID,Section,hw (7)\n    Points Possible,,,,,90\n\
                 \"Lee, Ann\",11,,a,A,\n\"Ray, Bob\",12,,b,A,\n\"Ng, Zoe\",13,,z,A,\n";
    desk.write("first.zip", first).write("canvas.csv", sheet);
    desk.run("grade first.zip --out out --assignment hw --roster canvas.csv --strict").exits(1);
    assert_eq!(in_review(&desk), ["leeann", "ngzoe", "raybob"]);
    assert!(desk.read("out/grades.csv").lines().next().unwrap().ends_with(",note,stairs,small"));
    assert_eq!(by_part(&desk), ["leeann  = 40 + 40", "ngzoe  = 0 + 20", "raybob  = 40 + 0"]);
    assert!(rows(&desk)["raybob"]["note"].contains("small: missing"));
    let sources = table(&desk, "out/marks.csv").remove(0).remove("source").unwrap();
    let texts = Vec::from_iter(sources.split("; ").map(|path| desk.read(&format!("out/{path}"))));
    assert_eq!(texts, [java.clone(), String::from_utf8(right()).unwrap()]);

    desk.write("one.csv", "student,style,comment\nleeann,9,Clear names.\nngzoe,3,\n");
    desk.write("two.csv", "student,style\nraybob,7.5\n");
    desk.run("grade --out out --marks one.csv --marks two.csv --strict").exits(0);

    desk.write("again.zip", zip(&[("ngzoe_13_110_Stairs-1.java", java.as_bytes())]));
    desk.run("grade again.zip --out out --strict").exits(1).says("for another version");
    desk.write("three.csv", "student,version,style\nngzoe,110,6\n");
    desk.run(
        "grade --out out --marks three.csv --fill canvas.csv --column hw --hand-back --strict",
    )
    .exits(0);
    let filled =
        sheet.replace("a,A,", "a,A,89").replace("b,A,", "b,A,47.5").replace("z,A,", "z,A,66");
    assert_eq!(desk.read("out/gradebook-filled.csv"), filled);

    let file = std::fs::File::open(desk.path("out/hand-back.zip")).unwrap();
    let mut hand_back = zip::ZipArchive::new(file).unwrap();
    assert_eq!(hand_back.len(), 3);
    for (name, passages) in [
        ("leeann_11_101", ["Score: 89/90", "9/10", "Clear names."]),
        ("raybob_12_102", ["Score: 47.5/90", "7.5/10", "missing"]),
        ("ngzoe_13_110", ["Score: 66/90", "6/10", "the one that you handed in before"]),
    ] {
        let mut text = String::new();
        hand_back
            .by_name(&format!("{name}_feedback.txt"))
            .unwrap()
            .read_to_string(&mut text)
            .unwrap();
        assert!(passages.iter().all(|words| text.contains(words)) && !text.contains('Ж'), "{text}");
    }
}

#[test]
fn a_file_for_each_part_is_no_sign_of_two_students() {
    let desk = without_marks();
    let (rust, maze) = (stairs("stairs.rs"), right());
    let write_both = |download: &str, starts: [&str; 2]| {
        for (start, number) in starts.into_iter().zip([100, 200]) {
            desk.write(&format!("{download}/{start}_{number}_stairs.rs"), &rust);
            desk.write(&format!("{download}/{start}_{}_maze.rs", number + 1), &maze);
        }
    };
    write_both("canvas", ["leeann_11", "raybob_12"]);
    desk.run("grade canvas --out out --assignment hw --strict").exits(0);
    assert_eq!(scores(&desk), ["leeann graded 80", "raybob graded 80"]);

    write_both("numbered", ["hw_6", "hw_6"]);
    desk.run("grade numbered --out other --assignment hw").exits(2).says("more than one way");
}

#[test]
fn a_decision_may_name_a_part_and_outlives_new_work_on_another() {
    let desk = without_marks();
    for student in ["ann", "bob", "cy"] {
        desk.write(&format!("class/{student}/a.rs"), stairs("stairs.rs"));
        desk.write(&format!("class/{student}/b.rs"), looping());
    }
    let rows = "student,part,points,percent,score,waive\nann,small,,,,no-loops\nann,Stairs,,-50%,,\n\
                bob,small,,,35,\nbob,small,-5,,,\nbob,,2,,,\ncy,stairs,-100,,,\n";
    desk.write("d.csv", rows)
        .run("grade class --out out --assignment hw --adjust d.csv --strict")
        .exits(0);
    assert_eq!(by_part(&desk), ["ann 60 = 20 + 40", "bob 77 = 40 + 35", "cy 20 = 0 + 20"]);

    desk.write("late/ann/b.rs", right()).write("late/cy/b.rs", right());
    desk.run("grade late --out out").exits(0);
    assert_eq!(scores(&desk), ["ann review ", "bob graded 77", "cy graded 40"]);

    for (row, cause) in [
        ("student,part,points\nann,maze,1", "there is no part `maze`; expected stairs or small"),
        ("student,part,excused\nann,small,yes", "for the whole homework"),
        ("student,part\nann,small", "decides nothing"),
    ] {
        desk.write("bad.csv", row).run("grade --out out --adjust bad.csv").exits(2).says(cause);
    }
}

#[test]
fn each_part_may_come_from_another_version() {
    let desk = without_marks();
    desk.write("first/ann/a.rs", stairs("stairs.rs")).write("first/ann/b.rs", right());
    desk.run("grade first --out out --assignment hw").exits(0);
    desk.write("second.zip", zip(&[("ann/b.rs", &looping())]));
    desk.run("grade second.zip --out out --strict")
        .exits(0)
        .says("version 2 has no file for stairs");
    assert_eq!(by_part(&desk), ["ann 60 = 40 + 20"]);
    let counts = table(&desk, "out/hand-ins.csv").into_iter().map(|row| row["counts"].clone());
    assert_eq!(Vec::from_iter(counts), ["stairs", "small"]);

    desk.write("d.csv", "student,part,version\nann,small,1\nann,stairs,2\n");
    desk.run("grade --out out --adjust d.csv --strict").exits(0);
    assert_eq!(by_part(&desk), ["ann 40 = 0 + 40"]);
    assert!(!desk.path("out/students/ann/stairs").exists());
}

#[test]
fn one_student_s_project_is_not_taken_for_a_class() {
    let desk = without_marks();
    desk.run("init late/ann --assignment hw --lang java").exits(0);
    desk.write("late/ann/stairs/Stairs.java", stairs("Stairs.java"));
    desk.write("late/ann/small/Escape.java", crate::harness::sample("right/escape_chain.java"));
    desk.run("grade late --out out --assignment hw").exits(0);
    assert_eq!(scores(&desk), ["ann graded 80"]);
    assert!(table(&desk, "out/skipped.csv").is_empty());

    let files = [("class/bob/a.rs", &right()[..]), ("class/cy/a.rs", &looping())];
    desk.write("wrapped.zip", zip(&files)).run("grade wrapped.zip --out out").exits(0);
    assert_eq!(scores(&desk), ["ann graded 80", "bob graded 40", "cy graded 20"]);
}

#[test]
fn loose_files_that_may_be_one_student_s_parts_are_a_doubt() {
    let desk = without_marks();
    desk.write("class/ann_stairs.rs", stairs("stairs.rs")).write("class/ann_maze.rs", right());
    desk.write("class/bob_maze.rs", right());
    desk.run("grade class --out out --assignment hw").exits(0);
    assert_eq!(in_review(&desk), ["ann_maze", "ann_stairs"]);
}

#[test]
fn a_part_that_is_added_later_finds_the_files_that_are_stored() {
    let desk = without_marks();
    let whole = desk.read("hw/gretel.toml");
    desk.edit("hw/gretel.toml", "[[parts]]\npath = \"stairs\"\n", "");
    desk.write("class/ann/a.rs", stairs("stairs.rs")).write("class/ann/b.rs", right());
    desk.run("grade class --out out --assignment hw").exits(0);
    assert_eq!(
        table(&desk, "out/skipped.csv")[0]["reason"],
        "it defines nothing that this homework grades"
    );
    desk.write("hw/gretel.toml", whole).run("grade --out out").exits(0).says("ann: 40 -> 80");
}

#[test]
fn a_part_s_own_item_is_due_and_stands_with_that_part() {
    let desk = Desk::with_homework();
    desk.write("hw/small/gretel.toml", desk.read("hw/small/gretel.toml") + "[manual]\nstyle = 5\n");
    desk.write("class/ann/a.rs", stairs("stairs.rs")).write("class/ann/b.rs", right());
    desk.write("class/bob/a.rs", stairs("stairs.rs"));
    desk.write("m.csv", "student,small/style,style\nann,4,10\nbob,,8\n");
    desk.run("grade class --out out --assignment hw --marks m.csv --strict").exits(0);
    assert_eq!(by_part(&desk), ["ann 94 = 40 + 44", "bob 48 = 40 + 0"]);

    desk.write("late/ann/a.rs", stairs("stairs.rs") + "// Tidied.\n");
    desk.run("grade late --out out").exits(0);
    let doubts = table(&desk, "out/review.csv");
    assert!(doubts.len() == 1 && doubts[0]["doubt"].starts_with("the mark of 10 for style"));
}
