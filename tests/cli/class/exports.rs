//! The way back to a platform: `--fill` and `--hand-back`.

use std::io::Read;

use super::{looping, right};
use crate::harness::{Desk, Ran, sample};

pub fn fill(desk: &Desk, sheet: impl AsRef<[u8]>, column: &str) -> Ran {
    let mut command =
        desk.write("sheet.csv", sheet).command("grade class --out out --fill sheet.csv");
    Ran::of(command.args(["--column", column]))
}

/// The name and the text of each file in `hand-back.zip`.
pub fn handed_back(desk: &Desk) -> Vec<(String, String)> {
    let mut zip =
        zip::ZipArchive::new(std::fs::File::open(desk.path("out/hand-back.zip")).unwrap()).unwrap();
    let count = zip.len();
    let read = |index| {
        let (mut file, mut text) = (zip.by_index(index).unwrap(), String::new());
        file.read_to_string(&mut text).unwrap();
        (String::from_utf8(file.name_raw().into()).unwrap(), text)
    };
    (0..count).map(read).collect()
}

pub fn names(files: &[(String, String)]) -> Vec<&str> {
    files.iter().map(|(name, _)| name.as_str()).collect()
}

#[test]
fn a_moodle_worksheet_is_filled_in_any_language() {
    let desk = Desk::new();
    desk.write("class/Ann Lee_7_assignsubmission_file/a.rs", right())
        .write("class/Ann Lee_8_assignsubmission_file/a.rs", looping())
        .write("class/Owls_9_assignsubmission_file/a.rs", right());
    let sheet = |first: &str, second: &str| {
        format!(
            "\u{feff}ID,\"Vollständiger Name\",Bewertung,\"Bewertung kann geändert werden\"\r\n\
             \"Teilnehmer/in 8\",\"Ann Lee\",{first},Ja\r\n\"Teilnehmer/in 7\",\"Ann Lee\",\"{second}\",\"=a\nb\"\r\n\
             \"Teilnehmer/in 9\",\"Cy Oh\",3,Ja"
        )
    };
    fill(&desk, sheet("", "-"), "bewertung")
        .exits(0)
        .says("with 2 rows filled in")
        .says("line 5, Teilnehmer/in 9: matches nobody")
        .says("Owls has a score, but no row");
    assert_eq!(desk.read("out/gradebook-filled.csv"), sheet("20", "40"));
}

#[test]
fn a_canvas_sheet_keeps_its_own_rows_and_stays_up_to_date() {
    let desk = Desk::new();
    desk.write("class/leeann_1_90_a.rs", right()).write("class/raybob_2_91_a.rs", looping());
    desk.write("class/ohcy_3_92_a.7z", b"7z\xbc\xaf");
    let sheet = |ann: &str, bob: &str| {
        format!(
            "Student,ID,SIS User ID,SIS Login ID,Section,Lab 5 (77),Lab 50 (78)\n,,,,,Manual Posting,\n    \
             Points Possible,,,,,40.00,9.00\n\"Ray, Bob\",2,1,br,A,{bob},8\n\"Lee, Ann\",1,2,al,A,{ann},007\n\"Oh, Cy\",3,3,co,A,,\n"
        )
    };
    fill(&desk, sheet("", ""), "Lab").exits(2).says("could be several columns");
    fill(&desk, sheet("", ""), "Lab 6").exits(2).says("has no column `Lab 6`; it has: Student, ID");
    fill(&desk, sheet("", ""), "ID").exits(2).says("describes the students");
    assert!(!desk.path("out").exists());
    fill(&desk, sheet("", ""), "Lab 5").exits(0).says("line 6, Oh, Cy: has no score yet");
    assert_eq!(desk.read("out/gradebook-filled.csv"), sheet("40", "20"));
    desk.write("adjust.csv", "student,points,excused\nleeann,-0.5,\nraybob,,yes\n");
    desk.run("grade --out out --adjust adjust.csv --gradebook canvas").exits(0);
    assert_eq!(desk.read("out/gradebook-filled.csv"), sheet("39.5", "EX"));
    assert!(desk.read("out/gradebook-canvas.csv").ends_with("\nleeann,1,,39.5\nraybob,2,,EX\n"));
}

#[test]
fn a_blackboard_sheet_keeps_its_encoding() {
    let desk = Desk::new();
    desk.write("class/Lab_zng_attempt_2026-01-05-21-05-00_a.rs", right());
    let sheet = |score: &str| {
        let text = format!(
            "\u{feff}\"First Name\"\t\"Username\"\t\"Lab [Total Pts: 40 Score] |12\"\r\n\"Zoë\"\t\"ZNG\"{score}\r\n"
        );
        Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes))
    };
    fill(&desk, sheet(""), "Lab").exits(0);
    assert_eq!(std::fs::read(desk.path("out/gradebook-filled.csv")).unwrap(), sheet("\t40"));
}

#[test]
fn a_brightspace_sheet_is_matched_by_name_unless_two_have_it() {
    let desk = Desk::new();
    desk.write("class/7-90 - Ann Lee - Jan 5, 2026 905 PM - a.rs", right())
        .write("class/8-90 - Bob Ray - Jan 5, 2026 905 PM - a.rs", looping());
    let sheet = |ann: &str| {
        format!(
            "OrgDefinedId,Last Name,First Name,Lab Points Grade <Numeric MaxPoints:40>,End-of-Line Indicator\n\
             #8,Lee,Ann,{ann},#\n#7,Ray,Bob,,#\n#6,Ray,Bob,,#\n"
        )
    };
    fill(&desk, sheet(""), "Lab").exits(0).says("Bob Ray could be on line 3 or 4");
    assert_eq!(desk.read("out/gradebook-filled.csv"), sheet("40"));
}

#[test]
fn canvas_gets_feedback_under_a_user_and_an_attachment() {
    let desk = Desk::with_small_assignment();
    desk.write("class/leeann_LATE_1_90_a.rs", sample("right/escape_prints_display.rs"));
    desk.write("class/raybob_2_91_a.7z", b"7z\xbc\xaf");
    desk.run("grade class --out out --assignment small --hand-back")
        .exits(0)
        .says("as an upload for Canvas");
    let files = handed_back(&desk);
    assert_eq!(names(&files), ["leeann_1_90_feedback.txt"]);
    assert!(files[0].1.starts_with("Score: 40/40") && !files[0].1.contains('Ж'));
}

#[test]
fn moodle_gets_feedback_under_a_participant_and_never_a_team() {
    let desk = Desk::new();
    desk.write("class/Owls_1_assignsubmission_file/a.rs", right());
    desk.write(
        "roster.csv",
        "Identifier,Full name,Group\nParticipant 1,Cy Oh,\nParticipant 2,Ann Lee,Owls\n",
    );
    desk.run("grade class --out out --roster roster.csv --hand-back").exits(0);
    let files = handed_back(&desk);
    assert_eq!(
        names(&files)[..3],
        [
            "Ann Lee_2_assignsubmission_file/feedback.txt",
            "Ann Lee_2_assignsubmission_file/feedback.html",
            "Cy Oh_1_assignsubmission_file/feedback.txt"
        ]
    );
    assert!(files[0].1.starts_with("Score: 40/40") && files[2].1.starts_with("Score: 0/40"));
}

#[test]
fn other_layouts_get_a_folder_for_each_student() {
    let desk = Desk::new();
    desk.write("class/ann.rs", right()).run("grade class --out out --hand-back").exits(0);
    desk.write("late/bob.rs", looping()).run("grade late --out out").exits(0);
    let expected =
        ["ann/feedback.txt", "ann/feedback.html", "bob/feedback.txt", "bob/feedback.html"];
    assert_eq!(names(&handed_back(&desk)), expected);
}
