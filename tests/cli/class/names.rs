//! The platforms' names in other locales, and names that are only nearly a platform's.

use super::exports::fill;
use super::{in_review, looping, right, rows, scores};
use crate::harness::Desk;

#[test]
fn brightspace_s_later_version_counts_in_any_locale() {
    let desk = Desk::new();
    for (student, earlier, later) in [
        ("7-90 - Ann Lee", "02 November, 2026 930 AM", "03 November, 2026 900 AM"),
        ("8-90 - Bob Ray", "30 novembre 2026 2130", "1 déc. 2026 0800"),
    ] {
        desk.write(&format!("class/{student} - {earlier} - lib.rs"), looping());
        desk.write(&format!("class/{student} - {later} - lib.rs"), right());
    }
    desk.run("grade class --out out --strict").exits(0).says("Brightspace, with 4 hand-ins");
    assert_eq!(scores(&desk), ["Ann Lee graded 40", "Bob Ray graded 40"]);
}

#[test]
fn a_time_that_cannot_be_read_leaves_the_version_to_the_instructor() {
    let desk = Desk::new();
    desk.write("class/7-90 - Ann Lee - 05-11-2026 930 - a.rs", right())
        .write("class/7-90 - Ann Lee - 30-10-2026 930 - a.rs", looping())
        .write("class/8-90 - Bob Ray - 05-11-2026 930 - a.rs", looping());
    desk.run("grade class --out out").exits(0).says("nothing says which of them counts");
    assert_eq!(scores(&desk), ["Ann Lee review ", "Bob Ray graded 20"]);
}

#[test]
fn brightspace_s_student_number_tells_namesakes_apart() {
    let desk = Desk::new();
    desk.write("class/7-90 - 5012345 Ann Lee - Nov 2, 2026 930 AM - lib.rs", right())
        .write("class/8-90 - 5012346 Ann Lee - Nov 2, 2026 930 AM - lib.rs", looping());
    let sheet = |first: &str, second: &str| {
        format!(
            "OrgDefinedId,Last Name,First Name,Lab\n#5012346,Lee,Ann,{first}\n#5012345,Lee,Ann,{second}\n"
        )
    };
    desk.write("roster.csv", sheet("", ""))
        .run("grade class --out out --roster roster.csv --fill roster.csv --column Lab --strict")
        .exits(0);
    assert_eq!(desk.read("out/gradebook-filled.csv"), sheet("20", "40"));
}

#[test]
fn a_worksheet_with_no_space_before_the_id_is_a_sheet_and_a_roster() {
    let desk = Desk::new();
    desk.write("class/Ann Lee_2_assignsubmission_file/a.rs", right())
        .write("class/Ann Lee_3_assignsubmission_file/a.rs", looping());
    let sheet = |[first, second, third]: [&str; 3]| {
        format!(
            "Pengenal,Nama lengkap,Nilai\nPeserta3,Ann Lee,{first}\nPeserta2,Ann Lee,{second}\nPeserta4,Cy Oh,{third}\n"
        )
    };
    fill(&desk, sheet([""; 3]), "Nilai").exits(0);
    assert_eq!(desk.read("out/gradebook-filled.csv"), sheet(["20", "40", ""]));
    desk.run("grade --out out --roster sheet.csv --strict").exits(0);
    assert_eq!(desk.read("out/gradebook-filled.csv"), sheet(["20", "40", "0"]));
    assert_eq!(rows(&desk)["Cy Oh"]["status"], "missing");
}

#[test]
fn one_person_in_several_names_of_an_unknown_pattern_is_a_doubt() {
    let desk = Desk::new();
    desk.write("class/Ann Lee_2026-11-02_lib.rs", looping())
        .write("class/Bob Ray_2026-11-02_lib.rs", right());
    desk.run("grade class --out out --strict").exits(0);
    desk.write("late/Ann Lee_2026-11-03_lib.rs", right())
        .run("grade late --out out --strict")
        .exits(1)
        .says("may be the same student as `Ann Lee_2026-11-03_lib`");
    assert_eq!(in_review(&desk), ["Ann Lee_2026-11-02_lib", "Ann Lee_2026-11-03_lib"]);

    // These are the two ways that review.csv gives.
    let ann = "Ann Lee_2026-11-02_lib";
    desk.write(
        "adjust.csv",
        format!("student,hand_in\n{ann},{ann}\n{ann},Ann Lee_2026-11-03_lib\n"),
    );
    desk.run("grade --out out --adjust adjust.csv --strict").exits(0);
    assert_eq!(
        scores(&desk),
        [format!("{ann} graded 40"), "Bob Ray_2026-11-02_lib graded 40".into()]
    );
    desk.write("adjust.csv", "")
        .run("grade class --out out --adjust adjust.csv --layout folders")
        .exits(0);
    desk.run("grade late --out out --layout folders --strict").exits(0).says("3 students");
}

#[test]
fn a_platform_s_name_among_plain_ones_is_a_doubt() {
    let desk = Desk::new();
    desk.write("class/leeann_1_90_a.rs", looping()).run("grade class --out out").exits(0);
    for name in ["bob.rs", "cy.rs", "di.rs", "leeann_1_95_a.rs", "Ed_7_assignsubmission_file/a.rs"]
    {
        desk.write(&format!("late/{name}"), right());
    }
    desk.run("grade late --out out").exits(0).says("one of Canvas's").says("one of Moodle's");
    assert_eq!(in_review(&desk), ["Ed_7_assignsubmission_file", "leeann_1_95_a"]);
}

#[test]
fn classroom_50_s_repositories_go_to_its_students_and_staff_get_no_row() {
    let desk = Desk::new();
    for (username, source) in
        [("annlee", right()), ("bob-r", looping()), ("r", right()), ("tom-ta", right())]
    {
        desk.write(&format!("class/cs-111-hw-5-{username}/src/lib.rs"), source);
    }
    desk.write(
        "roster.csv",
        "username,first_name,last_name,email,section,github_id,role\n\
         AnnLee,Ann,Lee,a@x.edu,A,1,student\nbob-r,Bob,Ray,,A,2,student\nr,,,,,3,\ncy,Cy,Oh,,A,4,Ｓtudent\n\
         tom-ta,Tom,Aid,,,5,ta\nprof,Pat,Lee,,,6,teacher\n",
    );
    desk.run("grade class --out out --roster roster.csv --strict")
        .exits(0)
        .says("who get no row: tom-ta and prof");
    let expected = [
        "cs-111-hw-5-annlee graded 40",
        "cs-111-hw-5-bob-r graded 20",
        "cs-111-hw-5-r graded 40",
        "cy missing 0",
    ];
    assert_eq!(scores(&desk), expected);
    assert_eq!(rows(&desk)["cs-111-hw-5-bob-r"]["name"], "Bob Ray");
    assert!(
        desk.read("out/skipped.csv")
            .contains("tom-ta/src/lib.rs,the roster has its owner as staff")
    );

    desk.write("adjust.csv", "student,note\ntom-ta,takes the course\n");
    desk.run("grade --out out --adjust adjust.csv --strict").exits(0);
    assert_eq!(rows(&desk)["cs-111-hw-5-tom-ta"]["score"], "40");
}
