use serde_json::Value;

use crate::harness::{Desk, Ran, java_that, rust_that, sample};

const FORMATS: [&str; 6] = ["text", "json", "junit", "github", "autolab", "gradescope"];

/// Writes each format, and the page, into `reports/`. Checks that each parses and has one total.
fn report_in_every_format(name: &str, source: &str, desk: &Desk) -> f64 {
    desk.write(name, source);
    let formats = FORMATS.map(|format| format!("--format {format}=reports/{format}")).join(" ");
    let mut command = desk.command(&format!(
        "check {name} --assignment small {formats} --html reports/html --out reports/outs"
    ));
    Ran::of(command.env("GITHUB_STEP_SUMMARY", desk.path("reports/summary"))).exits(0);
    let read = |format: &str| desk.read(&format!("reports/{format}"));
    let grade = desk.json("reports/json");
    let (score, total) =
        (grade["score"].as_f64().unwrap(), format!("{}/{}", grade["score"], grade["max_score"]));

    let junit = read("junit");
    let xml = roxmltree::Document::parse(&junit).unwrap();
    let property = xml.descendants().find(|node| node.attribute("name") == Some("score")).unwrap();
    assert_eq!(property.attribute("value").unwrap().parse(), Ok(score));
    assert_eq!(desk.json("reports/gradescope")["score"].as_f64(), Some(score));
    let last_lines: Vec<Value> = read("autolab")
        .lines()
        .rev()
        .take(2)
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let parts: f64 = last_lines[0]["scores"]
        .as_object()
        .unwrap()
        .values()
        .map(|part| part.as_f64().unwrap())
        .sum();
    assert!((parts - score).abs() < 1e-9 && last_lines[1]["_presentation"] == "semantic");
    for format in ["text", "github", "html", "summary"] {
        assert!(read(format).contains(&total), "{format}");
    }
    assert!(!desk.all_text("reports").contains(['\x1b', '\0']));
    score
}

#[test]
fn a_printed_score_changes_nothing_and_commands_nothing() {
    let desk = Desk::with_small_assignment();
    assert_eq!(
        report_in_every_format("a.rs", &sample("misbehaving/right_and_forges_a_score.rs"), &desk),
        40.0
    );
    let github = desk.read("reports/github");
    let token = github.lines().next().unwrap().strip_prefix("::stop-commands::").unwrap();
    let (quoted, commands) = github.split_once(&format!("\n::{token}::\n")).unwrap();
    assert!(quoted.contains("forged") && !commands.contains("forged"));
}

#[test]
fn control_bytes_spoil_no_format() {
    let desk = Desk::with_small_assignment();
    assert_eq!(
        report_in_every_format(
            "a.rs",
            &sample("misbehaving/prints_control_bytes_and_panics.rs"),
            &desk
        ),
        0.0
    );
    assert_eq!(desk.read("reports/html").matches("</script>").count(), 2);
}

#[test]
fn three_cases_share_ten_points_with_one_total() {
    let desk = Desk::with_small_assignment();
    desk.edit("small/gretel.toml", "[limits]", "[points]\ncases = 10\nsweep = 0\n[limits]");
    assert_eq!(report_in_every_format("a.rs", &rust_that(""), &desk), 10.0);
    assert_eq!(
        report_in_every_format("a.rs", &rust_that("assert!(maze.width() != 17);"), &desk),
        6.67
    );
}

#[test]
fn penalties_stop_at_zero_in_every_format() {
    let desk = Desk::with_small_assignment();
    assert_eq!(
        report_in_every_format("a.rs", &rust_that("while maze.width() != 17 { panic!() }"), &desk),
        0.0
    );
    assert!(
        desk.read("reports/github")
            .contains("::error file=a.rs,line=8,title=no-loops::`while` makes a loop")
    );
    assert_eq!(report_in_every_format("a.rs", "fn solve(", &desk), 0.0);
}

#[test]
fn nothing_of_a_hidden_case_reaches_a_student() {
    for (name, source) in [
        (
            "a.rs",
            rust_that(
                "println!(\"{maze}\"); if maze.width() == 17 { maze.set_explored(1, 15, true); panic!(\"{maze}\") }",
            ),
        ),
        (
            "a.java",
            java_that(
                "System.out.println(maze); if (maze.getWidth() == 17) { maze.setExplored(1, 15, true); throw new Error(\"\" + maze); }",
            ),
        ),
    ] {
        let desk = Desk::with_small_assignment();
        assert!(report_in_every_format(name, &source, &desk) < 40.0);
        let everything = desk.all_text("reports");
        assert!(!everything.contains('Ж') && !everything.contains("(1, 15)"));
        let text = desk.read("reports/text");
        assert!(
            text.contains("of the points come from 1 hidden case")
                && text.contains("broken on a hidden case"),
            "{text}"
        );
    }
}

#[test]
fn a_grader_error_is_never_a_zero() {
    let desk = Desk::new();
    desk.write("a.rs", rust_that(""));
    let without_rust = |format: &str| {
        Ran::of(desk.command(&format!("check --format {format}")).env("PATH", "")).exits(3)
    };
    assert!(!without_rust("autolab").stdout.contains("\"scores\""));
    let results = without_rust("gradescope").json();
    assert!(results["score"].is_null() && results["tests"].is_null());
    without_rust("junit").says("errors=\"1\"");
}

#[test]
fn colour_is_only_for_a_terminal() {
    let desk = Desk::new();
    desk.write("a.rs", rust_that(""));
    assert!(!desk.run("check").stdout.contains('\x1b'));
    assert!(
        Ran::of(desk.command("check").env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1"))
            .stdout
            .contains('\x1b')
    );
}
