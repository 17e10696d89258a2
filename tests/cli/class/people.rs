//! Rosters, and whose each hand-in is.

use super::{in_review, looping, right, rows, scores};
use crate::harness::Desk;

const CANVAS_HEADINGS: &str = "Student,ID,SIS User ID,SIS Login ID,Section,Escape\n";

/// Ann's solution is right, and Bob's scores 20.
fn moodle_class(ann: &str, bob: &str) -> Desk {
    let desk = Desk::new();
    desk.write(&format!("class/{ann}_assignsubmission_file_/a.rs"), right());
    desk.write(&format!("class/{bob}_assignsubmission_file_/a.rs"), looping());
    desk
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
fn a_roster_s_ids_are_not_moodle_s() {
    let desk = moodle_class("Ann Lee_2", "Bob Ray_1");
    desk.run("grade class --out out --gradebook canvas").exits(0);
    assert_eq!(
        desk.read("out/gradebook-canvas.csv"),
        format!("{CANVAS_HEADINGS}Ann Lee,,,,,40\nBob Ray,,,,,20\n")
    );
    desk.write("roster.csv", "id,name,email\n1,Ann Lee,a@x.edu\n2,Bob Ray,b@x.edu\n");
    desk.run("grade --out out --roster roster.csv --gradebook autolab --strict").exits(0);
    assert_eq!(desk.read("out/gradebook-autolab.csv"), "a@x.edu,0,32,8,\nb@x.edu,-20,32,8,\n");
    assert_eq!(
        desk.read("out/gradebook-canvas.csv"),
        format!("{CANVAS_HEADINGS}Ann Lee,,1,a@x.edu,,40\nBob Ray,,2,b@x.edu,,20\n")
    );
}

#[test]
fn a_roster_s_ids_are_canvas_s_only_if_the_names_agree() {
    let desk = Desk::new();
    desk.write("class/leeann_2_90_a.rs", right()).write("class/raybob_1_91_a.rs", looping());
    desk.write("roster.csv", "id,name\n1,Ann Lee\n2,Bob Ray\n3,Cy Oh\n");
    desk.run("grade class --out out --roster roster.csv --gradebook canvas")
        .exits(0)
        .says("taken for the student number");
    assert_eq!(
        desk.read("out/gradebook-canvas.csv"),
        format!("{CANVAS_HEADINGS}Cy Oh,,3,,,0\nAnn Lee,2,1,,,40\nBob Ray,1,2,,,20\n")
    );
}

#[test]
fn an_id_saved_as_a_decimal_is_the_same_id() {
    let desk = Desk::new();
    desk.write("class/leeann_20_90_a.rs", right());
    desk.write("roster.csv", format!("{CANVAS_HEADINGS}Ann Lee,20.0,500.00,,,\n"));
    desk.write("sheet.csv", "student number,score\n500,\n");
    desk.run("grade class --out out --roster roster.csv --gradebook canvas --strict").exits(0);
    assert_eq!(desk.read("out/gradebook-canvas.csv"), "Student,ID,Section,Escape\nleeann,20,,40\n");
    desk.run("grade --out out --fill sheet.csv --column score").exits(0);
    assert_eq!(desk.read("out/gradebook-filled.csv"), "student number,score\n500,40\n");
}

#[test]
fn a_canvas_roster_s_ids_stay_canvas_s_beside_another_platform() {
    let desk = moodle_class("Ann Lee_2", "Amelia Duarte_1");
    desk.write("roster.csv", format!("{CANVAS_HEADINGS}\"Lee, Ann\",1,,,,\n"));
    desk.run("grade class --out out --strict").exits(0);
    desk.run("grade --out out --roster roster.csv --gradebook canvas").exits(0);
    assert_eq!(desk.read("out/gradebook-canvas.csv"), "Student,ID,Section,Escape\nAnn Lee,1,,40\n");
    desk.write("sheet.csv", "student number,score\n1,\n");
    desk.run("grade --out out --fill sheet.csv --column score")
        .exits(0)
        .says("with 0 rows filled in");
}

#[test]
fn no_other_system_s_id_is_exported_as_canvas_s() {
    let desk = Desk::new();
    desk.write("class/anon_4711_90_a.rs", right());
    desk.run("grade class --out out --gradebook canvas")
        .exits(0)
        .says("leaves out those with no ID");
    assert!(!desk.read("out/gradebook-canvas.csv").contains("4711"));

    let desk = Desk::new();
    let metadata =
        "submission_5:\n  :submitters:\n  - {':name': Ann, ':sid': 77, ':email': a@x.edu}\n";
    desk.write("class/submission_5/a.rs", right()).write("class/submission_metadata.yml", metadata);
    desk.run("grade class --out out --gradebook canvas").exits(0);
    assert_eq!(
        desk.read("out/gradebook-canvas.csv"),
        format!("{CANVAS_HEADINGS}Ann,,77,a@x.edu,,40\n")
    );
}

#[test]
fn a_student_number_that_two_students_typed_is_not_exported() {
    let desk = Desk::new();
    let entry = |number: u32| {
        format!(
            "submission_{number}:\n  :submitters:\n  - {{':sid': 77, ':email': {number}@x.edu}}\n"
        )
    };
    desk.write("class/submission_1/a.rs", right()).write("class/submission_2/a.rs", looping());
    desk.write("class/submission_metadata.yml", entry(1) + &entry(2));
    desk.run("grade class --out out --gradebook canvas").exits(0);
    assert_eq!(
        desk.read("out/gradebook-canvas.csv"),
        format!("{CANVAS_HEADINGS}1@x.edu,,,1@x.edu,,40\n2@x.edu,,,2@x.edu,,20\n")
    );
}

#[test]
fn namesakes_wait_for_the_instructor() {
    let desk = moodle_class("Ann Lee_7", "Ann Lee_8");
    desk.write("roster.csv", "name,email\nAnn Lee,a1@x.edu\nAnn Lee,a2@x.edu\nCy Oh,c@x.edu\n");
    let ran = desk.run("grade class --out out --roster roster.csv --gradebook autolab").exits(0);
    assert!(ran.stdout.starts_with("To review: 4 students"), "{}", ran.stdout);
    assert_eq!(in_review(&desk), ["Ann Lee_7", "Ann Lee_8", "a1@x.edu", "a2@x.edu"]);
    assert_eq!(desk.read("out/gradebook-autolab.csv"), "c@x.edu,0,0,0,\n");
    let page = desk.read("out/index.html");
    assert!(
        page.find("could belong to a1@x.edu or a2@x.edu").unwrap()
            < page.find("<h2>Scores").unwrap()
    );

    desk.write("adjust.csv", "student,hand_in\na2@x.edu,Ann Lee_7\na1@x.edu,Ann Lee_8\n");
    desk.run("grade --out out --adjust adjust.csv --strict").exits(0);
    assert_eq!(scores(&desk), ["a1@x.edu graded 20", "a2@x.edu graded 40", "c@x.edu missing 0"]);
    assert_eq!(rows(&desk)["a2@x.edu"]["id"], "7");
    assert!(!desk.path("out/students/Ann Lee_7").exists());
}

#[test]
fn an_address_that_is_twice_on_the_roster_gets_no_second_row() {
    let desk = Desk::new();
    desk.write("class/a@x.edu_1_a.rs", right());
    desk.write("roster.csv", "email,name,section\na@x.edu,Ann Lee,1\nA@X.edu,Ann Lee,2\n");
    desk.run("grade class --out out --roster roster.csv --gradebook autolab --strict").exits(0);
    assert_eq!(desk.read("out/gradebook-autolab.csv"), "a@x.edu,0,32,8,\n");
    desk.write("roster.csv", "email,name\na@x.edu,Ann Lee\na@x.edu,Bob Ray\n");
    desk.run("grade --out out --roster roster.csv --strict")
        .exits(1)
        .says("to more than one student");
    assert_eq!(desk.read("out/gradebook-autolab.csv"), "");
}

#[test]
fn names_match_whatever_their_case_and_unicode_form() {
    let desk = moodle_class("ZOE\u{308} NG_7", "bob ray_8");
    desk.write("roster.csv", "name,email\n\"Ng, Zoë\",z@x.edu\nBob Ray,b@x.edu\n");
    desk.run("grade class --out out --roster roster.csv --gradebook autolab --strict").exits(0);
    assert_eq!(desk.read("out/gradebook-autolab.csv"), "b@x.edu,-20,32,8,\nz@x.edu,0,32,8,\n");
}

#[test]
fn a_canvas_group_waits_until_its_members_are_known() {
    for settling in ["student,hand_in\nbray,redpandas\n", "student,partner\nalee,bray\n"] {
        let desk = Desk::new();
        desk.write("class/redpandas_1_90_a.rs", right()).write("class/ohcy_3_91_a.rs", looping());
        let students = "    Points Possible,,,,,40\n\"Lee, Ann\",1,,alee,A,\n\"Ray, Bob\",2,,bray,A,\n\"Oh, Cy\",3,,coh,A,\n";
        desk.write("roster.csv", format!("{CANVAS_HEADINGS}{students}"));
        desk.run("grade class --out out --roster roster.csv --gradebook canvas").exits(0);
        assert_eq!(in_review(&desk), ["Lee, Ann", "Ray, Bob"]);
        assert_eq!(
            desk.read("out/gradebook-canvas.csv"),
            "Student,ID,Section,Escape\nohcy,3,,20\n"
        );
        desk.write("adjust.csv", settling)
            .run("grade --out out --adjust adjust.csv --strict")
            .exits(0);
        assert_eq!(scores(&desk), ["Lee, Ann graded 40", "Ray, Bob graded 40", "ohcy graded 20"]);
    }
}

#[test]
fn a_moodle_team_is_no_student() {
    let desk = moodle_class("Team A_1", "Owls_2");
    desk.run("grade class --out out").exits(0).says("`Team A` seems to be a group's");
    let rows =
        "Participant 1,Cy Oh,Owls\nParticipant 2,Ann Lee,Team A\nParticipant 3,Bob Ray,Team A\n";
    desk.write("roster.csv", format!("Identifier,Full name,Group\n{rows}"));
    desk.run("grade --out out --roster roster.csv --strict").exits(0);
    assert_eq!(scores(&desk), ["Ann Lee graded 40", "Bob Ray graded 40", "Cy Oh graded 20"]);
}

#[test]
fn a_pair_s_folder_gives_neither_of_them_a_zero() {
    let desk = Desk::new();
    desk.write("class/ann_bob.rs", right()).write("roster.csv", "student\nann\nbob\ncy\n");
    desk.run("grade class --out out --roster roster.csv").exits(0);
    assert_eq!(in_review(&desk), ["ann_bob", "ann", "bob", "cy"]);
    desk.write(
        "adjust.csv",
        "student,hand_in,points\nann,ann_bob,\nbob,ann_bob.rs,\nann_bob,,-1\n",
    );
    desk.run("grade --out out --adjust adjust.csv --strict").exits(0);
    assert_eq!(scores(&desk), ["ann graded 39", "bob graded 39", "cy missing 0"]);
}

#[test]
fn a_stranger_can_be_kept_as_a_student_of_their_own() {
    let desk = Desk::new();
    desk.write("class/zed.rs", right()).write("roster.csv", "student\nann\n");
    desk.run("grade class --out out --roster roster.csv --strict")
        .exits(1)
        .says("matches nobody on the roster");
    desk.write("adjust.csv", "student,hand_in\nzed,zed\n")
        .run("grade --out out --adjust adjust.csv --strict")
        .exits(0);
    assert_eq!(scores(&desk), ["ann missing 0", "zed graded 40"]);
}

#[test]
fn each_platform_s_roster_works_as_it_is_exported() {
    let desk = Desk::new();
    desk.write("class/hw5-amy-lee/a.rs", right()).write("class/hw5-lee/a.rs", looping());
    let github =
        "identifier,github_username,github_id,name\ns1,Amy-Lee,101,Amy\ns2,lee,102,\ns3,,,\n";
    desk.write("roster.csv", github)
        .run("grade class --out out --roster roster.csv --strict")
        .exits(0);
    assert_eq!(scores(&desk), ["hw5-amy-lee graded 40", "hw5-lee graded 20", "s3 missing 0"]);

    let desk = moodle_class("Ann Lee_7", "Bob Ray_8");
    for (roster, absent) in [
        (
            "S26,a@x.edu,Lee,Ann,SCS,CS,1,,15-122,1,A\nS26,b@x.edu,Ray,Bob,,,,,,1,A\nS26,c@x.edu,Oh,Cy\n",
            "c@x.edu",
        ),
        (
            "First name,Last name,ID number,Email address\nAnn,Lee,1,a@x.edu\nBob,Ray,2,b@x.edu\nCy,Oh,,c@x.edu\n",
            "c@x.edu",
        ),
        (
            "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n#1,#al,Lee,Ann,#\n#2,#br,Ray,Bob,#\n#3,#co,Oh,Cy,#\n",
            "co",
        ),
        (
            "Last Name\tFirst Name\tUsername\tStudent ID\nLee\tAnn\tal\t\nRay\tBob\tbr\t\nOh\tCy\tco\t\n",
            "co",
        ),
        ("name,id,section\nAnn Lee,1,A\nBob Ray,,A\nchris,,B\n", "chris"),
    ] {
        desk.write("roster.csv", roster)
            .run("grade class --out out --roster roster.csv --strict")
            .exits(0);
        assert_eq!(
            scores(&desk),
            ["Ann Lee graded 40", "Bob Ray graded 20", &format!("{absent} missing 0")]
        );
    }
}

#[test]
fn a_roster_that_would_need_a_guess_is_refused() {
    let desk = moodle_class("Ann Lee_7", "Bob Ray_8");
    for (roster, words) in [
        ("Vorname;Nachname\nAnn;Lee\n", "roster.csv:1: gretel knows none of these headings"),
        ("Matrikelnummer\n1\n2\n", "roster.csv:1: gretel knows none of these headings"),
        (
            "Vorname;Nachname;E-Mail\nAnn;Lee;a@x.edu\n",
            "roster.csv:2: `Ann` names a student who handed in",
        ),
        ("name,email\r\n\r\nLee, Ann,a@x.edu\r\n", "roster.csv:3: this row has 3 cells"),
        ("1,Ann Lee\n2,Bob Ray\n", "roster.csv:1: `Ann Lee` names a student who handed in"),
        ("student id,sid\n1,2\n", "mean the same"),
    ] {
        desk.write("roster.csv", roster)
            .run("grade class --out out --roster roster.csv")
            .exits(2)
            .says(words)
            .says("The headings that name a student are");
        assert!(!desk.path("out").exists());
    }
}

#[test]
fn a_corrected_roster_corrects_the_rows() {
    let desk = moodle_class("Ann Lee_7", "Bob Ray_8");
    desk.write("roster.csv", "name,email\nAnn Lee,b@x.edu\nBob Ray,a@x.edu\nGhost,g@x.edu\n");
    desk.write("adjust.csv", "student,points\nAnn Lee,-1\ng@x.edu,3\n");
    desk.run("grade class --out out --roster roster.csv --adjust adjust.csv --gradebook autolab")
        .exits(0);
    desk.write("a.csv", "name,email\nAnn Lee,a@x.edu\n")
        .write("b.csv", "name,email\nBob Ray,b@x.edu\n");
    desk.run("grade --out out --roster a.csv --roster b.csv")
        .exits(0)
        .says("there is no student `g@x.edu`");
    assert_eq!(desk.read("out/gradebook-autolab.csv"), "a@x.edu,-1,32,8,\nb@x.edu,-20,32,8,\n");
    desk.edit("adjust.csv", "g@x.edu,3\n", "");
    desk.run("grade --out out --adjust adjust.csv --strict").exits(0);
    assert_eq!(scores(&desk), ["Ann Lee graded 39", "Bob Ray graded 20"]);
    assert!(!desk.path("out/students/g@x.edu").exists());
}

#[test]
fn work_that_came_by_email_joins_the_platform_s_student() {
    let desk = Desk::new();
    desk.write("class/leeal_13_70_a.rs", looping()).write("class/leeal_14_71_a.rs", looping());
    desk.write("mailed/leeal_14.rs", right());
    desk.run("grade class --out out --gradebook canvas").exits(0);
    desk.run("grade mailed --out out --strict").exits(0).says("leeal_14: 20 -> 40");
    assert!(desk.read("out/gradebook-canvas.csv").ends_with("leeal_13,13,,20\nleeal_14,14,,40\n"));
}
