//! `--fill` on a sheet that has marks in it already, or a maximum of its own.

use super::exports::{fill, handed_back, names};
use super::{in_review, looping, right};
use crate::harness::{Desk, Ran, zip};

const FILL: &str = "grade --out out --fill sheet.csv --column Lab";

/// The cells are those of Ann, Bob, Cy and Di.
fn sheet(maximum: &str, [ann, bob, cy, di]: [&str; 4]) -> String {
    format!(
        "Student,ID,SIS User ID,SIS Login ID,Section,Lab (77),Quiz (78)\n    Points Possible,,,,,{maximum},5\n\
         \"Lee, Ann\",1,,al,A,{ann},4\n\"Ray, Bob\",2,,br,A,{bob},EX\n\"Oh, Cy\",3,,co,A,{cy},\n\"Wu, Di\",4,,dw,A,{di},3\n"
    )
}

/// Ann has 40, Bob's file does not compile, Cy is missing, and Di has 20.
fn class() -> Desk {
    let desk = Desk::new();
    let broken = [right(), b"typo".into()].concat();
    let files: [(&str, &[u8]); 3] = [
        ("leeann_1_90_a.rs", &right()),
        ("raybob_2_91_a.rs", &broken),
        ("wudi_4_92_a.rs", &looping()),
    ];
    desk.write("class.zip", zip(&files)).write("roster.csv", sheet("40", [""; 4]));
    desk.run("grade class.zip --out out --roster roster.csv").exits(0);
    desk
}

fn give(desk: &Desk, maximum: &str, cells: [&str; 4], flags: &str) -> Ran {
    desk.write("sheet.csv", sheet(maximum, cells)).run(format!("{FILL} {flags}").trim_end())
}

#[track_caller]
fn assert_filled(desk: &Desk, maximum: &str, cells: [&str; 4]) {
    assert_eq!(desk.read("out/gradebook-filled.csv"), sheet(maximum, cells));
}

#[test]
fn every_mark_that_a_person_entered_stays() {
    let desk = class();
    give(&desk, "40.00", ["", "28", "EX", "20.00"], "--hand-back --gradebook canvas")
        .exits(0)
        .says("raybob: the sheet has `28`, but gretel gives 0")
        .says("Oh, Cy: the sheet has `EX`, but gretel gives 0");
    assert_filled(&desk, "40.00", ["40", "28", "EX", "20.00"]);
    assert_eq!(in_review(&desk), ["Oh, Cy", "raybob"]);
    assert_eq!(names(&handed_back(&desk)), ["leeann_1_90_feedback.txt", "wudi_4_92_feedback.txt"]);
    assert!(!desk.read("out/gradebook-canvas.csv").contains(",0\n"));
    desk.run("grade --out out --strict").exits(1);

    // These are the rows that review.csv gives.
    desk.write("adjust.csv", "student,score,excused\nraybob,28,\n\"Oh, Cy\",,yes\n");
    desk.run("grade --out out --adjust adjust.csv --strict").exits(0);
    assert_filled(&desk, "40.00", ["40", "28", "EX", "20.00"]);

    // Di's mark was a person's, though gretel agreed with it.
    desk.write("late/wudi_4_99_a.rs", right()).run("grade late --out out").exits(0);
    assert_filled(&desk, "40.00", ["40", "28", "EX", "20.00"]);
    assert_eq!(in_review(&desk), ["wudi"]);
}

#[test]
fn overwrite_replaces_them_in_the_sheet_that_it_is_given_with() {
    let (desk, cells) = (class(), ["A-", "28", "EX", ""]);
    give(&desk, "40", cells, "--overwrite --strict").exits(0).says("`28` is replaced by 0");
    desk.run("grade --out out --strict").exits(0);
    assert_filled(&desk, "40", ["40", "0", "0", "20"]);

    give(&desk, "40", cells, "--strict").exits(1);
    desk.write("adjust.csv", "wudi,1")
        .run("grade --out out --adjust adjust.csv --overwrite")
        .exits(0);
    assert_filled(&desk, "40", ["A-", "28", "EX", "21"]);
    desk.run("grade --out out --overwrite --strict").exits(0);
    assert_filled(&desk, "40", ["40", "0", "0", "21"]);
}

#[test]
fn gretel_s_own_marks_follow_later_work() {
    for export in [FILL, "grade --out out --gradebook canvas"] {
        let desk = class();
        desk.write("sheet.csv", sheet("40", [""; 4])).run(export).exits(0);
        desk.write("late/ohcy_LATE_3_98_a.rs", looping()).write("late/raybob_2_99_a.rs", right());
        desk.run("grade late --out out").exits(0);
        give(&desk, "40", ["40.00", "0.00", "0.00", "20.00"], "--strict").exits(0);
        assert_filled(&desk, "40", ["40", "40", "20", "20"]);

        // Once the sheet has shown Bob's 40, a 0 in his cell can only be a person's.
        give(&desk, "40", ["40", "40", "20", "20"], "--strict").exits(0);
        give(&desk, "40", ["40", "0", "20", "20"], "--strict").exits(1);
        assert_filled(&desk, "40", ["40", "0", "20", "20"]);
    }
}

#[test]
fn another_maximum_is_refused_until_the_scores_are_scaled() {
    let desk = class();
    let before = desk.all_text("out");
    give(&desk, "100.00", [""; 4], "").exits(2).says("is out of 100").says("--scale");
    give(&desk, "0", [""; 4], "--scale").exits(2).says("is out of 0");
    give(&desk, "", [""; 4], "--scale").exits(2).says("states no maximum");
    desk.run("grade --out out --scale").exits(2).says("needs --fill");
    assert!(desk.all_text("out") == before);

    give(&desk, "100.00", ["", "77.77", "", ""], "--scale").exits(0);
    assert!(desk.read("out/review.csv").contains("score `31.11`"));
    desk.write("adjust.csv", "student,score\nraybob,31.11\n");
    desk.run("grade --out out --adjust adjust.csv --strict").exits(0);
    assert_filled(&desk, "100.00", ["100", "77.77", "0", "50"]);
}

#[test]
fn each_platform_s_maximum_is_found() {
    let desk = Desk::new();
    desk.write("class/Ann Lee_7_assignsubmission_file/a.rs", looping());
    for sheet in [
        "Identifier,Full name,Lab,Maximum Grade\nParticipant 7,Ann Lee,#,10.00\n",
        "ID;Name;Lab;Bestwertung\nTeilnehmer/in7;Ann Lee;#;10,00\n",
        "Name,Lab [Total Pts: up to 10 Score] |123\nAnn Lee,#\n",
        "Name,Lab Points Grade <Numeric MaxPoints:10 Weight:40>\nAnn Lee,#\n",
        "Name,Lab,Lab - Max Points\nAnn Lee,#,10.0\n",
        "Student,ID,Section,Lab (7)\n,,,Manual Posting\n  Puntos posibles,,,10\nAnn Lee,3,A,#\n",
    ] {
        fill(&desk, sheet.replace('#', ""), "Lab").exits(2).says("is out of 10,");
        desk.run("grade class --out out --fill sheet.csv --column Lab --scale").exits(0);
        assert_eq!(desk.read("out/gradebook-filled.csv"), sheet.replace('#', "5"));
    }
}
