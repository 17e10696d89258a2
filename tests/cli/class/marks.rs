//! `[manual]`, `marks.csv` and `--marks`.

use super::{in_review, looping, right, scores, table};
use crate::harness::{Desk, Ran};

/// `ann` has 40 and `bob` 20 before their marks for style, and `cy` handed in nothing.
fn unmarked_class() -> Desk {
    let desk = Desk::with_small_assignment();
    desk.write("small/gretel.toml", desk.read("small/gretel.toml") + "[manual]\nstyle = 10\n");
    desk.write("class/ann.rs", right()).write("class/bob.rs", looping());
    desk.write("roster.csv", "student,email\nann,a@x.edu\nbob,b@x.edu\ncy,c@x.edu\n");
    desk.run("grade class --out out --assignment small --roster roster.csv --gradebook autolab")
        .exits(0);
    desk
}

fn mark(desk: &Desk, file: &str, rows: &str) -> Ran {
    desk.write(file, rows).run(&format!("grade --out out --marks {file}"))
}

#[test]
fn work_with_no_mark_is_in_no_gradebook() {
    let desk = unmarked_class();
    assert_eq!(scores(&desk), ["ann review ", "bob review ", "cy missing 0"]);
    assert_eq!(desk.read("out/gradebook-autolab.csv"), "c@x.edu,0,0,0,0,\n");
    assert_eq!(
        desk.read("out/marks.csv"),
        "student,name,version,source,style,comment\nann,,1,students/ann/source.rs,,\n\
         bob,,1,students/bob/source.rs,,\ncy,,none,,,\n"
    );
    assert!(desk.read("out/students/ann/feedback.txt").contains("There is no score yet"));

    mark(&desk, "m.csv", "email;style;comment\na@x.edu;7,5;<b>Neat</b>\n").exits(0);
    assert!(desk.read("out/gradebook-autolab.csv").starts_with("a@x.edu,0,32,7.5,8,\nc@"));
    let page = desk.read("out/students/ann/feedback.html");
    assert!(page.contains("7.5/10") && page.contains("Neat") && !page.contains("<b>Neat"));

    desk.write("d.csv", "student,score,percent\nbob,30,\nann,,-10%\n");
    desk.run("grade --out out --adjust d.csv --strict").exits(0);
    assert_eq!(scores(&desk), ["ann graded 42.75", "bob graded 30", "cy missing 0"]);
}

#[test]
fn a_class_s_first_scores_do_not_bury_one_that_moved() {
    let desk = unmarked_class();
    mark(&desk, "m.csv", "student,style\nbob,1").exits(0);
    let mut rows = "student,style\nbob,2\n".to_owned();
    for number in 10..35 {
        desk.write(&format!("class/a{number}.rs"), right());
        rows += &format!("a{number},5\n");
    }
    desk.run("grade class --out out").exits(0);
    mark(&desk, "m.csv", &rows)
        .exits(0)
        .says("26 scores changed since the last run:\n  bob: 21 -> 22\n  a10: none -> 45\n")
        .says("a29: none -> 45\n  and 5 more that had none");
}

#[test]
fn a_bad_file_of_marks_stores_nothing() {
    let desk = unmarked_class();
    let before = desk.read("out/class.json");
    for (rows, cause) in [
        ("student,style\nann,9\nbob,10.5", "m.csv:3: 10.5 is above the maximum of style"),
        ("student,style\nann,-1", "not a mark for style"),
        ("student,style\nann,8/10", "not a mark for style"),
        ("student,style\nann,9\ndee,3", "m.csv:3: there is no student `dee`"),
        ("student,style\n,3", "names no student"),
        ("student,style\nann,9\nann,8", "line 2 gives ann another mark"),
        ("student,style,style\nann,9,8", "two columns"),
        ("student,style,design\nann,9,8", "does not know the heading `design`"),
        ("student,stile\nann,9", "one for what was marked"),
        ("student,style,comment\nann,7,5", "is no comment"),
        ("student,version,style\nann,2,9", "ann has no version 2"),
    ] {
        mark(&desk, "m.csv", rows).exits(2).says(cause);
    }
    desk.run("grade --out out --marks roster.csv m.csv").exits(2).says("m.csv is not a download");
    desk.edit("small/gretel.toml", "style = 10", "");
    mark(&desk, "m.csv", "student,style\nann,9").exits(2).says("nothing for a person to mark");
    assert_eq!(desk.read("out/class.json"), before);
}

#[test]
fn no_file_erases_another_s_marks() {
    let desk = unmarked_class();
    mark(&desk, "one.csv", "student,style,comment\nann,9,Neat\nbob,,\n").exits(0);
    mark(&desk, "two.csv", "student,style\nann,\nbob,4\n").exits(0);
    mark(&desk, "merged.csv", "student,style\nann,9\nbob,4\n").exits(0);
    assert_eq!(scores(&desk), ["ann graded 49", "bob graded 24", "cy missing 0"]);
    assert!(desk.read("out/students/ann/feedback.txt").contains("Neat"));

    mark(&desk, "two.csv", "student,style\nann,5\n").exits(2).says("ann has 9 for style from");
    mark(&desk, "two.csv", "student,style\nann,none\n").exits(2);
    mark(&desk, "two.csv", "student,style,comment\nann,9,Untidy\n")
        .exits(2)
        .says("another comment");
    mark(&desk, "one.csv", "student,style\nann,8\n").exits(0).says("ann: 49 -> 48");
    desk.write("two.csv", "student,style\nann,5\n");
    desk.run("grade --out out --marks two.csv --overwrite")
        .exits(0)
        .says("earlier marks for bob are kept");
    mark(&desk, "two.csv", "student,style\nann,5\nbob,none\n").exits(0);
    assert_eq!(scores(&desk), ["ann graded 45", "bob review ", "cy missing 0"]);
}

#[test]
fn a_mark_is_for_the_work_that_its_marker_saw() {
    let desk = unmarked_class();
    mark(&desk, "early.csv", "student,style\nann,9\n").exits(0);
    desk.write("late/ann.rs", looping()).write("late/bob.rs", right()).write("late/cy.rs", right());
    desk.run("grade late --out out").exits(0);
    // These were all marked before the new work came.
    desk.run("grade --out out --marks early.csv").exits(0);
    mark(&desk, "slow.csv", "student,version,style\nbob,1,2\ncy,none,0\n").exits(0);
    assert_eq!(in_review(&desk), ["ann", "bob", "cy"]);

    mark(&desk, "new.csv", "student,version,style\nann,2,9\nbob,,6\ncy,,1\n")
        .exits(0)
        .says("which version of bob");
    desk.run("grade --out out --marks slow.csv --strict").exits(0);
    assert_eq!(scores(&desk), ["ann graded 29", "bob graded 46", "cy graded 41"]);

    desk.write("d.csv", "student,version\nbob,1\n")
        .run("grade --out out --adjust d.csv --strict")
        .exits(0)
        .says("bob: 46 -> 22");
    desk.edit("small/gretel.toml", "style = 10", "style = 5");
    desk.run("grade --out out").exits(0).says("ann: the mark of 9 for style is above its maximum");
}

#[test]
fn a_new_version_with_a_document_needs_a_new_mark() {
    let desk = unmarked_class();
    for (folder, number) in [("first", 1), ("second", 2)] {
        desk.write(&format!("{folder}/a@x.edu_{number}_hw/maze.rs"), right());
        desk.write(&format!("{folder}/a@x.edu_{number}_hw/answers.pdf"), folder);
        desk.write(&format!("{folder}/b@x.edu_{number}_hw/maze.rs"), right());
    }
    desk.write("m.csv", "email,style\na@x.edu,1\nb@x.edu,1\n");
    desk.run("grade first --out out --marks m.csv --strict").exits(0);
    desk.run("grade second --out out").exits(0);
    assert!(in_review(&desk).len() == 1 && in_review(&desk)[0].starts_with('a'));
}

#[test]
fn what_is_typed_into_marks_csv_itself_is_never_lost() {
    let desk = unmarked_class();
    desk.edit("out/marks.csv", "ann/source.rs,,", "ann/source.rs,9,=Neat");
    let typed = desk.read("out/marks.csv");
    desk.write("late/cy.rs", right())
        .run("grade late --out out")
        .exits(0)
        .says("was not brought up to date");
    assert_eq!(desk.read("out/marks.csv"), typed);

    desk.run("grade --out out --marks out/marks.csv").exits(0).says("ann: none -> 49");
    let rows = table(&desk, "out/marks.csv");
    assert_eq!([&rows[0]["style"], &rows[0]["comment"], &rows[2]["version"]], ["9", "'=Neat", "1"]);

    desk.edit("out/marks.csv", "bob/source.rs,,", "bob/source.rs,,Ask about the loop");
    desk.run("grade --out out --marks out/marks.csv")
        .exits(0)
        .says("the comment with no mark for bob");
    assert!(desk.read("out/marks.csv").contains("Ask about the loop"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_grader_error_exports_no_score_that_lacks_its_mark() {
    let desk = unmarked_class();
    desk.write("m.csv", "student,style\nann,9\n");
    Ran::of(desk.command("grade --out out --marks m.csv").env("PATH", "")).exits(3);
    assert_eq!(scores(&desk)[0], "ann grader-error ");
    desk.run("grade --out out").exits(0);
    assert_eq!(scores(&desk)[0], "ann graded 49");
}
