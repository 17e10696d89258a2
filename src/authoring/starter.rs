//! `init`: a student's project. It holds no reference code and no hidden case.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::{File, case_files, ensure_sound, fill};
use crate::assignment::{Assignment, Handout, Points, Rule, SETTINGS_FILE};
use crate::error::{Blame, Error, Result};
use crate::grade::VERSION;
use crate::maze::Kind;
use crate::reference::Backtrack;
use crate::scan::Language;
use crate::toolchain::{JAVA_RUNTIME, SLOT, embedded_files};

/// Cargo would leave `Cargo.toml` and dotfiles out of a package, so they go by other names here.
static TEMPLATE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/student_template");

/// The files, of which the first is the one to work on.
pub fn starter(
    assignment: &Assignment,
    language: Option<Language>,
    install_from: Option<&str>,
) -> Result<Vec<File>> {
    ensure_sound(assignment)?;
    let accepted = &assignment.settings.submission;
    let language = language
        .or(accepted.file.as_deref().and_then(Language::of_name))
        .unwrap_or(if accepted.allows(Language::Rust) { Language::Rust } else { Language::Java });
    if !accepted.allows(language) {
        return Err(Error::Input(format!(
            "this assignment takes only {}; see submission.languages in its gretel.toml",
            accepted.language_names()
        )));
    }
    let name = assignment.kind().spec().name;
    let (source, template, supplied): (&str, String, &[&str]) = match (language, assignment.kind())
    {
        (Language::Rust, _) => ("src/lib.rs", format!("rust/{name}.rs"), &[]),
        (Language::Java, Kind::Escape) => {
            ("Escape.java", "java/Escape.java".to_owned(), &["Maze.java"])
        }
        (Language::Java, Kind::HanselGretel) => (
            "HanselAndGretel.java",
            "java/HanselAndGretel.java".to_owned(),
            &["StdIn.java", "StdOut.java"],
        ),
    };
    if let Some(file) = accepted.file.as_ref().filter(|_| !accepted.names(source)) {
        return Err(Error::Input(format!(
            "the starter's solution goes in {source}, but submission.file in gretel.toml is {file}"
        )));
    }
    let values = values(assignment, language, source, install_from);
    let filled = |path: &str, template: &str| {
        (PathBuf::from(path), fill(text_of(&TEMPLATE, template), &values))
    };
    let mut files = vec![
        filled(source, &template),
        filled("README.md", &format!("{name}.md")),
        filled(".gitignore", "gitignore"),
        filled(".github/workflows/gretel.yml", "check.yml"),
        (SETTINGS_FILE.into(), settings(assignment)?),
    ];
    files.extend(
        supplied.iter().map(|class| (class.into(), text_of(&JAVA_RUNTIME, class).to_owned())),
    );
    if language == Language::Rust {
        files.extend([
            filled("Cargo.toml", "rust/manifest.toml"),
            filled(".gretel/Cargo.toml", "rust/slot-manifest.toml"),
        ]);
        files.extend(
            embedded_files(&SLOT)
                .into_iter()
                .map(|(path, text)| (Path::new(".gretel").join(path), text.to_owned())),
        );
    }
    for case in assignment.cases.iter().filter(|case| !case.hidden) {
        files.extend(case_files(Path::new("cases"), &case.name, false, &case.solved));
    }
    Ok(files)
}

fn text_of<'a>(folder: &Dir<'a>, path: &str) -> &'a str {
    folder.get_file(path).and_then(|file| file.contents_utf8()).unwrap_or_default()
}

fn values(
    assignment: &Assignment,
    language: Language,
    source: &str,
    install_from: Option<&str>,
) -> Vec<(&'static str, String)> {
    let settings = &assignment.settings;
    let by_language =
        |rust: &str, java: &str| if language == Language::Rust { rust } else { java }.to_owned();
    let is_forest = settings.kind == Kind::HanselGretel;
    let way_back = match settings.backtrack {
        Backtrack::Stack => "the cell it came from",
        Backtrack::Neighbour => "the first neighbour that has a crumb, in the same order",
        Backtrack::Either => {
            "the cell it came from. Stepping to the first neighbour that has a\ncrumb, in the same order, is accepted too"
        }
    };
    let penalty = |rule: Rule| {
        format!("| `{rule}`: {} | {} |", meaning(rule), settings.penalty(rule).unwrap_or_default())
    };
    let install_from = install_from.map_or("${{ vars.GRETEL_GIT }}".to_owned(), |url| {
        serde_json::Value::from(url).to_string()
    });
    vec![
        // These two come first, since they have placeholders of their own.
        ("rules", text_of(&TEMPLATE, "rules.md").trim_end().to_owned()),
        ("penalties", settings.rules().map(penalty).collect::<Vec<_>>().join("\n")),
        ("name", settings.kind.spec().name.to_owned()),
        ("title", settings.title().to_owned()),
        ("order", settings.order().to_string()),
        ("way_back", way_back.to_owned()),
        ("max_score", assignment.max_score().to_string()),
        ("source", source.to_owned()),
        ("version", VERSION.to_owned()),
        ("install_from", install_from),
        ("take_step", by_language("take_step", "takeStep")),
        ("back_track", by_language("back_track", "backtrack")),
        (
            "also_loops",
            by_language(
                "",
                if is_forest { ", and in `readMaze`,\n`writeVisitedMaze` and `main`" } else { "" },
            ),
        ),
        ("language_note", by_language(" Keep to safe Rust and `std`.", "")),
    ]
}

fn meaning(rule: Rule) -> &'static str {
    match rule {
        Rule::NoLoops => "use no loops, and no iterator or stream that does a loop's work",
        Rule::CallsBacktrack => "`{{take_step}}` must call `{{back_track}}`",
        Rule::LegalMoves => "step only to an open cell next to the trail",
        Rule::ExploreOnce => "explore each cell at most once",
        Rule::Order => "keep to the order, and stop once you are out",
        Rule::DotsLast => "place no dot until a way out is found",
    }
}

/// The instructor's settings, with each visible case worth exactly what it is worth there.
fn settings(assignment: &Assignment) -> Result<String> {
    let mut settings = assignment.settings.clone();
    let mut handout = settings
        .handout
        .unwrap_or(Handout { built_in: assignment.folder.is_none(), ..Handout::default() });
    if !handout.built_in {
        let (hidden, visible): (Vec<_>, Vec<_>) =
            assignment.cases.iter().partition(|case| case.hidden);
        handout.hidden_cases += hidden.len();
        handout.hidden_points =
            handout.hidden_points + hidden.iter().map(|case| case.points).sum::<Points>();
        settings.points.cases = visible.iter().map(|case| case.points).sum();
        settings.points.total = None;
        settings.weights =
            visible.iter().map(|case| (case.name.clone(), case.points.into())).collect();
    }
    settings.handout = Some(handout);
    let toml = toml::to_string(&settings).or_grader("cannot write the settings")?;
    Ok(format!(
        "# How `gretel check` grades this project. Your instructor grades with their own copy.\n{toml}"
    ))
}
