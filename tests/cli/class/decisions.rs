//! The `--adjust` file.

use super::{in_review, looping, right, rows, scores};
use crate::harness::{Desk, Ran, sample};

/// Ann has 40, Bob has 20, and Cy is missing.
fn graded_class() -> Desk {
    let desk = Desk::new();
    desk.write("class/ann@x.edu_1_a.rs", right()).write("class/bob@x.edu_1_a.rs", looping());
    desk.write(
        "roster.csv",
        "\u{feff}Login;Email\r\nann;ANN@x.edu\r\nbob;bob@x.edu\r\ncy;cy@x.edu\r\n",
    );
    desk.run("grade class --out out --roster roster.csv --gradebook autolab").exits(0);
    desk
}

fn adjust(desk: &Desk, decisions: &str) -> Ran {
    desk.write("adjust.csv", decisions).run("grade --out out --adjust adjust.csv")
}

fn points(desk: &Desk) -> String {
    Vec::from_iter(rows(desk).values().map(|row| row["score"].clone())).join("|")
}

#[test]
fn each_kind_of_decision_gives_its_score() {
    let desk = graded_class();
    for (decisions, expected) in [
        (
            "student,points,waive,reason,by\nbob,,no-loops,\"asked, in class\",me\nann,\"-2,5\",,late\n",
            "37.5|40|0",
        ),
        ("student,percent,points\nann,-10%,\nbob,-25,1\n", "36|16|0"),
        ("student,score,points\nann,12,\nann,,5\ncy,7.5,\n*,,2\n", "12|22|7.5"),
        ("student,excused\ncy,yes\nbob,no\n", "40|20|"),
        ("email,section,decision\nbob@x.edu,12,waive no-loops\ncy@x.edu,3,excused\n", "40|40|"),
        ("student,partner\ncy,bob\n", "40|20|20"),
        ("student,hand_in\nann,bob@x.edu\nbob,ann@x.edu\n", "20|40|0"),
        ("ann,-1,email\nbob,no-loops,name\ncy,5,student\n", "39|40|5"),
        ("", "40|20|0"),
    ] {
        adjust(&desk, decisions).exits(0);
        assert_eq!(points(&desk), expected, "{decisions}");
    }
}

#[test]
fn a_decision_that_would_need_a_guess_is_refused() {
    let desk = graded_class();
    let before = desk.all_text("out");
    for (decisions, words) in [
        ("student,points,reason\nann,-2,5,late\n", "adjust.csv:2: this row has 4 cells"),
        ("student,points,reason\nann,-2,5\n", "`5` is no reason"),
        ("ann,-2,5,late\n", "adjust.csv:1: `5` is not a rule"),
        (
            "student,lab,waive\nann,12,no-loops\n",
            "does not know the heading `lab`. The known headings",
        ),
        ("student,points,exempt\nann,-3,no-loops\n", "does not know the heading `exempt`"),
        ("student,percent\nann,90%\n", "not a percentage with a sign"),
        ("student,points\nann,\"1,000\"\n", "not a number of points"),
        ("student,points\nnobody,1\n", "adjust.csv:2: there is no student `nobody`"),
        ("student,version\nann,7\n", "has no version 7; they have 1"),
        ("student,score\nann,7\nann,8\n", "adjust.csv:3: another row sets the score"),
        ("student,points,reason\nann,,late\n", "adjust.csv:2: this row decides nothing"),
        ("student,hand_in\nann,nothing\n", "there is no hand-in `nothing`"),
        ("student,partner\n*,ann\n", "cannot be for everyone"),
        (
            "student,points,reason\nann,1,\"late\nbob,2,ill\n",
            "adjust.csv:2: a quotation mark is never closed",
        ),
    ] {
        adjust(&desk, decisions).exits(2).says(words);
        assert!(desk.all_text("out") == before, "{decisions}");
    }
}

#[test]
fn a_student_sees_the_reason_and_never_the_note() {
    let desk = graded_class();
    adjust(
        &desk,
        "student,percent,excused,reason,note\nann,-10%,,a day late,SECRET\ncy,,yes,ill,SECRET\n",
    )
    .exits(0);
    let feedback = desk.read("out/students/ann@x.edu/feedback.txt");
    assert!(
        feedback.contains("-10% of what you earned, which is -4 points: a day late"),
        "{feedback}"
    );
    assert!(desk.read("out/students/cy/feedback.txt").contains("excused: ill"));
    assert!(!desk.all_text("out/students").contains("SECRET"));
    assert_eq!(rows(&desk)["cy"]["status"], "excused");
    assert!(rows(&desk)["cy"]["note"].contains("SECRET"));
    assert_eq!(
        desk.read("out/gradebook-autolab.csv"),
        "ANN@x.edu,-4,32,8,\nbob@x.edu,-20,32,8,\ncy@x.edu,,,,excused\n"
    );
}

#[test]
fn a_decision_for_an_earlier_file_waits_for_the_instructor() {
    let desk = graded_class();
    desk.write("second/bob@x.edu_2_a.rs", sample("right/escape_chain.rs") + "typo");
    desk.run("grade second --out out").exits(0).says("20 -> 0");
    adjust(&desk, "student,points,reason\nbob,36,a typo\ncy,-4,will be late\n")
        .exits(0)
        .says("0 -> 36");
    desk.write("third/bob@x.edu_3_a.rs", right()).write("third/cy@x.edu_1_a.rs", right());
    desk.run("grade third --out out").exits(0).says("cy@x.edu: 0 -> 36");
    // Neither the same file again nor a new wording settles it.
    adjust(&desk, "student,points,reason\nbob@x.edu,36,one typo\n").exits(0);
    assert_eq!(in_review(&desk), ["bob@x.edu"]);
    assert!(!desk.read("out/gradebook-autolab.csv").contains("bob"));
    assert!(desk.json("out/students/bob@x.edu/result.json")["score"].is_null());

    adjust(&desk, "student,points,version\nbob,36,\nbob,,2\n").exits(0);
    assert_eq!(points(&desk), "40|36|40");
    assert!(desk.read("out/students/bob@x.edu/feedback.txt").contains("chose to grade version 2"));
    adjust(&desk, "student,points,for_version\nbob,36,3\n").exits(0);
    assert_eq!(points(&desk), "40|76|40");
    adjust(&desk, "student,points\n").exits(0).says("76 -> 40");
}

#[test]
fn a_chosen_version_is_questioned_when_a_newer_one_comes() {
    let desk = graded_class();
    desk.write("second/ann@x.edu_2_a.rs", looping()).run("grade second --out out").exits(0);
    adjust(&desk, "student,version\nann,1\n").exits(0).says("20 -> 40");
    desk.write("third/ann@x.edu_3_a.rs", looping()).run("grade third --out out --strict").exits(1);
    adjust(&desk, "student,version,for_version\nann,1,any\n").exits(0).says("none -> 40");
}

#[test]
fn partners_who_each_handed_in_must_choose() {
    let desk = graded_class();
    adjust(&desk, "student,partner\nann,bob;cy\n")
        .exits(0)
        .says("nothing says which of them counts");
    assert_eq!(points(&desk), "||");
    let listed = desk.read("out/hand-ins.csv");
    assert!(listed.contains("\ncy,1,,,,ann@x.edu_1_a.rs,"), "{listed}");
    adjust(&desk, "student,partner,version\nann,bob;cy,1\n").exits(0);
    assert_eq!(points(&desk), "40|40|40");
    adjust(&desk, "student,partner,version,reason\nann,bob;cy,1,you were ill\n").exits(0);
    let is_told = |student: &str| {
        desk.read(&format!("out/students/{student}/feedback.txt")).contains("you were ill")
    };
    assert_eq!(["ann@x.edu", "bob@x.edu", "cy"].map(is_told), [true, false, false]);
}

#[test]
fn another_file_replaces_only_what_it_is_about() {
    let desk = graded_class();
    adjust(&desk, "student,points,partner\nann,-1,\nbob,-1,\ncy,,ann\n").exits(0);
    desk.write("ta/adjust.csv", "student,points\nbob,-2\ncy,-3\n");
    desk.run("grade --out out --adjust ta/adjust.csv --overwrite")
        .exits(0)
        .says("No longer in force:\n  adjust.csv:3: bob, -1 points\n")
        .says("Still in force: 2 decisions from");
    assert_eq!(points(&desk), "39|18|37");
}

#[test]
fn another_file_drops_a_decision_only_on_request() {
    let desk = graded_class();
    adjust(&desk, "student,points,reason\nann,8,style\n*,1,curve\n").exits(0);
    let before = desk.all_text("out");
    let second = |rows: &str| {
        desk.write("late.csv", format!("student,points,reason\n{rows}"))
            .run("grade --out out --adjust late.csv")
    };
    for (rows, dropped) in [
        ("ann@x.edu,-10%,late\n", "adjust.csv:2: ann, +8 points (style)"),
        ("ann,8,extra credit\n", "adjust.csv:2: ann, +8 points (style)"),
        ("*,2,outage\n", "adjust.csv:3: *, +1 points (curve)"),
    ] {
        second(rows).exits(2).says(dropped).says("--overwrite");
        assert!(desk.all_text("out") == before, "{rows}");
    }
    second("ann,8,style\nann,-10%,late\n").exits(0);
    assert_eq!(points(&desk), "45|21|1");
    second("ann,-10%,late\n").exits(0).says("No longer in force:\n  late.csv:2: ann, +8 points");
}

#[test]
fn a_second_file_is_not_taken_for_a_deleted_one_of_its_name() {
    let desk = graded_class();
    adjust(&desk, "student,points,reason\nann,8,style\n").exits(0);
    std::fs::remove_file(desk.path("adjust.csv")).unwrap();
    for rows in ["bob,-2,late", "ann,8,extra credit"] {
        desk.write("ta/adjust.csv", rows)
            .run("grade --out out --adjust ta/adjust.csv")
            .exits(2)
            .says("ann, +8 points (style)");
    }
}

#[test]
fn the_course_or_the_results_folder_can_be_moved() {
    let desk = Desk::with_small_assignment();
    let rename = |from: &str, to: &str| std::fs::rename(desk.path(from), desk.path(to)).unwrap();
    desk.write("class/ann.rs", right()).write("class/bob.rs", looping());
    desk.write("course/adjust.csv", "student,points\nann,-1\nbob,-1\n");
    rename("small", "course/small");
    desk.run("grade class --out course/out --assignment course/small --adjust course/adjust.csv")
        .exits(0);
    rename("course", "moved");
    desk.edit("moved/adjust.csv", "ann,-1\n", "");
    desk.run("grade --out moved/out --adjust moved/adjust.csv").exits(0).says("ann: 39 -> 40");
    rename("moved/out", "out");
    rename("moved/adjust.csv", "class/adjust.csv");
    desk.edit("class/adjust.csv", "bob,-1\n", "");
    desk.run("grade --out out --adjust class/adjust.csv").exits(0);
    assert_eq!(scores(&desk), ["ann graded 40", "bob graded 20"]);
    rename("moved/small", "elsewhere");
    desk.run("grade --out out").exits(2).says("say where it is with --assignment");
    desk.run("grade --out new").exits(2).says("holds no results yet");
}
