//! `init`: a student's project. It holds no reference code and no hidden case.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::{File, copy_of, costs, fill};
use crate::VERSION;
use crate::assignment::{Assignment, Handout, SETTINGS_FILE};
use crate::error::{Blame, Error, Result};

use crate::points::Points;

use crate::scan::Language;
use crate::shell;
use crate::toolchain::{SLOT, embedded_files, supplied_source};

/// Cargo would leave `Cargo.toml` and dotfiles out of a package, so they go by other names here.
static TEMPLATE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/student_template");

/// The project's files. The first is the one that the student works on.
pub fn starter(
    assignment: &Assignment,
    language: Option<Language>,
    install_from: Option<&str>,
) -> Result<Vec<File>> {
    assignment.ensure_sound()?;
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
    let contract = assignment.contract();
    let (name, class) = (contract.name, contract.java.class_name);
    let (source, template) = match language {
        Language::Rust => ("src/lib.rs".to_owned(), format!("rust/{name}.rs")),
        Language::Java => (format!("{class}.java"), format!("java/{class}.java")),
    };
    let source = source.as_str();
    if let Some(file) = accepted.file.as_ref().filter(|_| !accepted.names(source)) {
        return Err(Error::Input(format!(
            "the starter's solution goes in {source}, but submission.file in gretel.toml is {file}"
        )));
    }
    let values = values(assignment, language, source, install_from);
    let filled =
        |path: &str, template: &str| (PathBuf::from(path), fill(template_text(template), &values));
    let mut files = vec![
        filled(source, &template),
        filled("README.md", &format!("{name}.md")),
        filled(".gitignore", "gitignore"),
        filled(".github/workflows/gretel.yml", "check.yml"),
        (SETTINGS_FILE.into(), settings(assignment)?),
    ];
    match language {
        Language::Rust => {
            files.push(filled("Cargo.toml", "rust/manifest.toml"));
            files.push(filled(".gretel/Cargo.toml", "rust/slot-manifest.toml"));
            for (path, text) in embedded_files(&SLOT) {
                files.push((Path::new(".gretel").join(path), text.to_owned()));
            }
        }
        Language::Java => {
            for class in contract.java.supplied_classes {
                let file = format!("{class}.java");
                let text = supplied_source(contract, &file).unwrap_or_default();
                files.push((file.into(), text.to_owned()));
            }
        }
    }
    for case in assignment.cases.iter().filter(|case| !case.hidden) {
        files.extend(copy_of(case, Path::new("cases")));
    }
    Ok(files)
}

fn template_text(path: &str) -> &'static str {
    TEMPLATE.get_file(path).and_then(|file| file.contents_utf8()).unwrap_or_default()
}

fn values(
    assignment: &Assignment,
    language: Language,
    source: &str,
    install_from: Option<&str>,
) -> Vec<(&'static str, String)> {
    let settings = &assignment.settings;
    let name = assignment.contract().name;
    let debugging = template_text(&format!("{}/{name}.md", language.name().to_lowercase()));
    let first_case = assignment.cases.iter().find(|case| !case.hidden && case.expected.size > 9);
    let case = first_case.or(assignment.cases.iter().find(|case| !case.hidden));
    let case = format!("cases/{}.txt", case.map_or("NAME", |case| &case.name));
    let language_note = match language {
        Language::Rust => " Keep to safe Rust and `std`.",
        Language::Java => "",
    };
    let install_from = install_from.map_or("${{ vars.GRETEL_GIT }}".to_owned(), |url| {
        serde_json::Value::from(url).to_string()
    });
    let mut values = vec![
        // These two come first, since they have placeholders of their own.
        ("rules", template_text("rules.md").trim_end().to_owned()),
        ("debugging", debugging.trim_end().to_owned()),
        ("penalties", costs::penalties(assignment)),
        ("paid_once", costs::paid_once(assignment)),
        ("prices", costs::prices(assignment, template_text("prices.md"))),
        ("case_points", (assignment.max_score() - settings.points.sweep).to_string()),
        ("sweep_points", settings.points.sweep.to_string()),
        ("case", shell::path(&case)),
        ("name", name.to_owned()),
        ("title", settings.title().to_owned()),
        ("max_score", assignment.max_score().to_string()),
        ("source", source.to_owned()),
        ("version", VERSION.to_owned()),
        ("install_from", install_from),
        ("language_note", language_note.to_owned()),
    ];
    values.extend(assignment.exercise.starter_values(language));
    values
}

/// The instructor's settings, with each visible case worth exactly what it is worth there.
fn settings(assignment: &Assignment) -> Result<String> {
    let mut settings = assignment.settings.clone();
    let mut handout = settings
        .handout
        .unwrap_or(Handout { built_in: assignment.folder.is_none(), ..Handout::default() });
    settings.fix_costs();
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
