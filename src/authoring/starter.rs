//! `init`: a student's project. It holds no reference code and no hidden case.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use itertools::Itertools;

use super::{File, copy_of, costs, fill, with_versions, workflow};
use crate::assignment::{Assignment, Handout, SETTINGS_FILE};
use crate::error::{Context, Result, ensure, refuse};
use crate::exercise::Audience;
use crate::lang::{Language, Project};
use crate::points::Points;
use crate::{files, shell};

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
    let (accepted, references) =
        (&assignment.settings.submission, assignment.exercise.references());
    let mut usual =
        references.first().map(|first| first.language).into_iter().chain(Language::all());
    let language = language
        .or(accepted.file.as_deref().and_then(Language::of_name))
        .or(usual.find(|&usual| accepted.allows(usual)));
    let Some(language) = language.filter(|&language| accepted.allows(language)) else {
        let key = if references.is_empty() { "submission.languages" } else { "`reference`" };
        refuse!(
            "this assignment takes only {}; see {key} in its gretel.toml",
            accepted.language_names()
        )
    };
    let Project { templates, copies, values: own_values } = language.project(assignment.contract());
    let (source, solution) = &templates[0];
    if let Some(file) = accepted.file.as_ref().filter(|_| !accepted.names(source)) {
        refuse!(
            "the starter's solution goes in {source}, but submission.file in gretel.toml is {file}"
        );
    }
    // The instructor's own words come last, so that no placeholder is looked for in them.
    let values = [
        values(assignment, language, source, install_from),
        own_values,
        assignment.exercise.starter_values(language),
    ]
    .concat();
    let filled =
        |path: &str, template: &str| (PathBuf::from(path), fill(template_text(template), &values));
    let mut files = vec![
        filled(source, solution),
        filled("README.md", &format!("{}.md", assignment.contract().template())),
        filled(".gitignore", "gitignore"),
        filled(".github/workflows/gretel.yml", "check.yml"),
    ];
    let own = use_own_files(assignment, language, &mut files)?;
    files.extend(students_copy(assignment)?);
    files
        .extend(templates[1..].iter().map(|(path, template)| filled(path, template)).chain(copies));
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

/// Puts the folder's starter in this language, such as `starter.rs`, and its `README.md`, in place of the first two files.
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
        let leaks =
            assignment.exercise.references().iter().any(|own| text.contains(own.text.trim()));
        ensure!(!leaks, "{} holds the reference, so nothing was handed out", path.display());
        used.push(path.clone());
    }
    Ok(used)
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
    let (name, terms) = (assignment.contract().template(), language.terms(assignment.contract()));
    let in_language = |language: Language, file: &str| {
        template_text(&format!("{}/{file}", language.key())).trim_end().to_owned()
    };
    let install = |language: Language| {
        with_versions(&in_language(language, "install.yml"), language, settings.compilers)
    };
    let first_case = assignment.cases.iter().find(|case| !case.hidden && case.expected.size > 9);
    let case = first_case.or(assignment.cases.iter().find(|case| !case.hidden));
    let case = format!("cases/{}.txt", case.map_or("NAME", |case| &case.name));
    let first = |names: &[&str]| names.first().copied().unwrap_or_default().to_owned();
    let mut values = vec![
        // These three come first, since they have placeholders of their own.
        ("rules", template_text("rules.md").trim_end().to_owned()),
        ("debugging", in_language(language, &format!("{name}.md"))),
        (
            "install_compiler",
            assignment.languages_for([language].into_iter()).into_iter().map(install).join("\n"),
        ),
        ("penalties", costs::penalties(assignment)),
        ("paid_once", costs::paid_once(assignment)),
        (
            "prices",
            costs::prices(
                assignment,
                template_text(if assignment.contract().takes_values() {
                    "function-prices.md"
                } else {
                    "prices.md"
                }),
            ),
        ),
        ("case_points", (assignment.max_score() - settings.points.sweep).to_string()),
        ("sweep_points", settings.points.sweep.to_string()),
        ("case", shell::path(&case)),
        ("title", assignment.title().to_owned()),
        ("max_score", assignment.max_score().to_string()),
        ("source", source.to_owned()),
        ("owner", terms.owner.to_owned()),
        ("solver", first(&terms.solvers)),
        ("required_call", first(terms.required_call)),
    ];
    values.extend(workflow::values(install_from));
    values
}

/// The instructor's settings, with each visible case worth exactly what it is worth there.
fn settings(assignment: &Assignment) -> Result<String> {
    let mut settings = assignment.settings.clone();
    let mut handout = settings
        .handout
        .unwrap_or(Handout { built_in: assignment.folder.is_none(), ..Handout::default() });
    settings.fix_costs();
    settings.drop_sources();
    // The seed would give away the inputs of the hidden cases.
    settings.seed = None;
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
