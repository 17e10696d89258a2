//! `init`: a student's project. It holds no reference code and no hidden case.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::{File, copy_of, costs, fill, workflow};
use crate::assignment::{Assignment, Handout, SETTINGS_FILE};
use crate::error::{Blame, Error, Result};
use crate::exercise::Audience;
use crate::files;
use crate::points::Points;
use crate::scan::Language;
use crate::shell;
use crate::toolchain::{SLOT, embedded_files, supplied_source};

/// Cargo would leave `Cargo.toml` and dotfiles out of a package, so they go by other names here.
static TEMPLATE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/student_template");

pub struct Starter {
    /// The first is the one that the student works on.
    pub files: Vec<File>,
    /// The instructor's own files that took the place of ours.
    pub own: Vec<PathBuf>,
}

pub fn starter(
    assignment: &Assignment,
    language: Option<Language>,
    install_from: Option<&str>,
) -> Result<Starter> {
    assignment.ensure_sound()?;
    let accepted = &assignment.settings.submission;
    let language = language
        .or(accepted.file.as_deref().and_then(Language::of_name))
        .or(assignment
            .references
            .first()
            .map(|source| source.language)
            .filter(|&first| accepted.allows(first)))
        .unwrap_or(if accepted.allows(Language::Rust) { Language::Rust } else { Language::Java });
    if !accepted.allows(language) {
        return Err(Error::Input(format!(
            "this assignment takes only {}; see {} in its gretel.toml",
            accepted.language_names(),
            if assignment.references.is_empty() { "submission.languages" } else { "`reference`" }
        )));
    }
    let contract = assignment.contract();
    let (name, class) = (template_name(assignment), contract.java.class_name);
    let (source, template) = match language {
        Language::Rust => ("src/lib.rs".to_owned(), format!("rust/{name}.rs")),
        Language::Java => (
            format!("{class}.java"),
            match assignment.settings.kind.maze() {
                Some(_) => format!("java/{class}.java"),
                None => "java/function.java".to_owned(),
            },
        ),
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
    ];
    let own = use_own_files(assignment, language, &mut files)?;
    files.extend(students_copy(assignment)?);
    match language {
        Language::Rust => {
            files.push(filled("Cargo.toml", "rust/manifest.toml"));
            files.push(filled(".gretel/Cargo.toml", "rust/slot-manifest.toml"));
            match assignment.settings.kind.maze() {
                Some(_) => files.extend(
                    embedded_files(&SLOT)
                        .into_iter()
                        .map(|(path, text)| (Path::new(".gretel").join(path), text.to_owned())),
                ),
                None => files.push(filled(".gretel/mod.rs", "rust/function-slot.rs")),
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
    Ok(Starter { files, own })
}

/// All of the assignment that a student may see.
pub(super) fn students_copy(assignment: &Assignment) -> Result<Vec<File>> {
    let mut files = vec![(SETTINGS_FILE.into(), settings(assignment)?)];
    files.extend(assignment.exercise.own_files(&assignment.cases, Audience::Student));
    let visible = assignment.cases.iter().filter(|case| !case.hidden);
    files.extend(visible.flat_map(|case| copy_of(case, Path::new("cases"))));
    Ok(files)
}

/// Puts the folder's `starter.rs` or `starter.java`, and its `README.md`, in place of the first two files.
fn use_own_files(
    assignment: &Assignment,
    language: Language,
    files: &mut [File],
) -> Result<Vec<PathBuf>> {
    let folder = assignment.folder.iter().filter(|_| assignment.settings.handout.is_none());
    let present = Vec::from_iter(
        folder.flat_map(std::fs::read_dir).flatten().flatten().map(|entry| entry.path()),
    );
    let mut used = Vec::new();
    for (name, (_, text)) in
        [format!("starter.{}", language.ending()), "README.md".to_owned()].iter().zip(files)
    {
        let Some(path) = present.iter().find(|path| files::name(path).eq_ignore_ascii_case(name))
        else {
            continue;
        };
        *text = files::read_text(path)?;
        if assignment.references.iter().any(|reference| text.contains(reference.text.trim())) {
            return Err(Error::Input(format!(
                "{} holds the reference, so nothing was handed out",
                path.display()
            )));
        }
        used.push(path.clone());
    }
    Ok(used)
}

/// What its files in `student_template/` are named for.
fn template_name(assignment: &Assignment) -> &'static str {
    assignment.settings.kind.maze().map_or("function", |kind| kind.contract().name)
}

/// Cargo takes only some names.
fn package_name(name: &str) -> String {
    let is_plain = name.starts_with(|ch: char| ch.is_ascii_alphabetic())
        && name.chars().all(|ch| ch.is_ascii_alphanumeric() || "-_".contains(ch));
    if is_plain && name != "gretel" { name.to_lowercase() } else { "solution".to_owned() }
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
    let name = template_name(assignment);
    let in_language = |file: &str| {
        template_text(&format!("{}/{file}", language.name().to_lowercase())).trim_end().to_owned()
    };
    let first_case = assignment.cases.iter().find(|case| !case.hidden && case.expected.size > 9);
    let case = first_case.or(assignment.cases.iter().find(|case| !case.hidden));
    let case = format!("cases/{}.txt", case.map_or("NAME", |case| &case.name));
    let language_note = match language {
        Language::Rust => " Keep to safe Rust and `std`.",
        Language::Java => "",
    };
    let mut values = vec![
        // These three come first, since they have placeholders of their own.
        ("rules", template_text("rules.md").trim_end().to_owned()),
        ("debugging", in_language(&format!("{name}.md"))),
        ("install_compiler", in_language("install.yml")),
        ("penalties", costs::penalties(assignment)),
        ("paid_once", costs::paid_once(assignment)),
        ("prices", costs::prices(assignment, template_text("prices.md"))),
        ("case_points", (assignment.max_score() - settings.points.sweep).to_string()),
        ("sweep_points", settings.points.sweep.to_string()),
        ("case", shell::path(&case)),
        ("name", package_name(assignment.contract().name)),
        ("title", assignment.title().to_owned()),
        ("max_score", assignment.max_score().to_string()),
        ("source", source.to_owned()),
        ("java", settings.compilers.oldest_java().to_string()),
        ("rust", settings.compilers.rust_to_install().to_string()),
        ("language_note", language_note.to_owned()),
    ];
    values.extend(workflow::values(install_from));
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
    // The seed would give away the inputs of the hidden cases.
    (settings.reference, settings.seed) = (Vec::new(), None);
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
