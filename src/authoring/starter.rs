//! One assignment's files in a student's project.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::{File, copy_of, costs, fill};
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

/// `part` is the assignment's name in a homework.
pub fn starter(assignment: &Assignment, language: Language, part: Option<&str>) -> Result<Starter> {
    let accepted = &assignment.settings.submission;
    let Project { templates, copies, values: own_values } =
        language.project(assignment.contract(), part);
    let (source, solution) = &templates[0];
    if let Some(file) = accepted.file.as_ref().filter(|_| !accepted.names(source)) {
        refuse!(
            "the starter's solution goes in {source}, but submission.file in gretel.toml is {file}"
        );
    }
    // The instructor's own words come last, so that no placeholder is looked for in them.
    let values = [
        values(assignment, language, source, part),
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
    let folder = assignment.folder.as_deref().filter(|_| assignment.settings.handout.is_none());
    let mut used = Vec::new();
    for (name, (_, text)) in
        [format!("starter.{}", language.ending()), "README.md".to_owned()].iter().zip(files)
    {
        if let Some((path, own)) = own_file(folder, name, [assignment].into_iter())? {
            *text = own;
            used.push(path);
        }
    }
    Ok(used)
}

/// The instructor's file of this name, if the folder has one. It must hold no reference of these assignments.
pub(super) fn own_file<'a>(
    folder: Option<&Path>,
    name: &str,
    assignments: impl Iterator<Item = &'a Assignment>,
) -> Result<Option<File>> {
    let mut present = folder
        .into_iter()
        .flat_map(std::fs::read_dir)
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let Some(path) = present.find(|path| files::name(path).eq_ignore_ascii_case(name)) else {
        return Ok(None);
    };
    let text = files::read_text(&path)?;
    let mut references = assignments.flat_map(|each| each.exercise.references());
    let leaks = references.any(|own| text.contains(own.text.trim()));
    ensure!(!leaks, "{} holds the reference, so nothing was handed out", path.display());
    Ok(Some((path, text)))
}

pub(super) fn template_text(path: &str) -> &'static str {
    TEMPLATE.get_file(path).and_then(|file| file.contents_utf8()).unwrap_or_default()
}

fn values(
    assignment: &Assignment,
    language: Language,
    source: &str,
    part: Option<&str>,
) -> Vec<(&'static str, String)> {
    let settings = &assignment.settings;
    let (name, terms) = (assignment.contract().template(), language.terms(assignment.contract()));
    let first_case = assignment.cases.iter().find(|case| !case.hidden && case.expected.size > 9);
    let case = first_case.or(assignment.cases.iter().find(|case| !case.hidden));
    let case = format!("cases/{}.txt", case.map_or("NAME", |case| &case.name));
    let first = |names: &[&str]| names.first().copied().unwrap_or_default().to_owned();
    vec![
        // These two come first, since they have placeholders of their own.
        ("rules", template_text("rules.md").trim_end().to_owned()),
        (
            "debugging",
            template_text(&format!("{}/{name}.md", language.key())).trim_end().to_owned(),
        ),
        ("for_part", part.map(|_| " for this part").unwrap_or_default().to_owned()),
        ("manual", costs::manual(&settings.manual.0)),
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
        ("max_score", assignment.max_score_with_marks().to_string()),
        ("source", source.to_owned()),
        ("owner", terms.owner.to_owned()),
        ("solver", first(&terms.solvers)),
        ("required_call", first(terms.required_call)),
    ]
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
