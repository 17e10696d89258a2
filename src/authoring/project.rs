//! `init`: a student's project, with a starter for each part. It holds no reference code and no hidden case.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::starter::{Starter, own_file, starter, template_text};
use super::{File, copy_of_parts, costs, fill, with_versions, workflow};
use crate::assignment::{Assignment, Homework, HomeworkSettings};
use crate::error::{Result, refuse};
use crate::exercise::Audience;
use crate::lang::Language;

#[derive(Default)]
pub struct Project {
    pub files: Vec<File>,
    /// The files that the student works on: one for each part.
    pub sources: Vec<PathBuf>,
    /// The instructor's own files that took the place of ours.
    pub own: Vec<PathBuf>,
}

pub fn project(
    homework: &Homework,
    asked: Option<Language>,
    install_from: Option<&str>,
) -> Result<Project> {
    homework.ensure_sound()?;
    let suits_all = |language: &Language| {
        homework.assignments().all(|each| {
            let accepted = &each.settings.submission;
            accepted.allows(*language)
                && named_language(each).is_none_or(|named| named == *language)
        })
    };
    let referenced = homework.assignments().flat_map(|each| each.exercise.references());
    let common = referenced.map(|source| source.language).chain(Language::all()).find(suits_all);

    let (mut project, mut languages) = (Project::default(), Vec::new());
    project.files = copy_of_parts(homework, Audience::Student, |assignment, part| {
        let language = language_of(assignment, part, asked.or(common))?;
        let Starter { files, own } = starter(assignment, language, part)?;
        project.sources.push(Path::new(part.unwrap_or_default()).join(&files[0].0));
        project.own.extend(own);
        languages.push(language);
        Ok(files)
    })?;
    let workflow = workflow_text(homework, &languages, install_from);
    project.files.push((".github/workflows/gretel.yml".into(), workflow));
    if let Some(settings) = &homework.settings {
        project.join_parts(homework, settings, &languages)?;
    }
    Ok(project)
}

fn named_language(assignment: &Assignment) -> Option<Language> {
    assignment.settings.submission.file.as_deref().and_then(Language::of_name)
}

fn language_of(
    assignment: &Assignment,
    part: Option<&str>,
    wanted: Option<Language>,
) -> Result<Language> {
    let accepted = &assignment.settings.submission;
    let language = wanted.or(named_language(assignment)).or(accepted.allowed().next());
    let Some(language) = language.filter(|&language| accepted.allows(language)) else {
        let subject =
            part.map_or("this assignment".to_owned(), |part| format!("the part `{part}`"));
        let key = if assignment.exercise.references().is_empty() {
            "submission.languages"
        } else {
            "`reference`"
        };
        refuse!("{subject} takes only {}; see {key} in its gretel.toml", accepted.language_names())
    };
    Ok(language)
}

/// `languages` has one for each part.
fn workflow_text(
    homework: &Homework,
    languages: &[Language],
    install_from: Option<&str>,
) -> String {
    let needed = homework
        .assignments()
        .zip(languages)
        .flat_map(|(each, &own)| each.languages_for([own].into_iter()));
    let install = |language: Language| {
        let steps = template_text(&format!("{}/install.yml", language.key())).trim_end();
        with_versions(steps, language, homework.compilers())
    };
    let mut values = vec![("install_compiler", needed.unique().map(install).join("\n"))];
    values.extend(workflow::values(install_from));
    fill(template_text("check.yml"), &values)
}

impl Project {
    /// Adds the files at the top of a project that has parts.
    fn join_parts(
        &mut self,
        homework: &Homework,
        settings: &HomeworkSettings,
        languages: &[Language],
    ) -> Result<()> {
        let names = homework.part_names();
        for language in languages.iter().unique() {
            let own = names.iter().zip(languages).filter(|(_, own)| *own == language);
            self.files.extend(language.joining_files(&own.map(|(name, _)| *name).collect_vec()));
        }
        let folder = homework.folder.as_deref().filter(|_| settings.handout.is_none());
        let readme = match own_file(folder, "README.md", homework.assignments())? {
            Some((path, text)) => {
                self.own.push(path);
                text
            }
            None => self.readme(homework, settings),
        };
        self.files.push(("README.md".into(), readme));
        self.files.push((".gitignore".into(), template_text("gitignore").to_owned()));
        Ok(())
    }

    fn readme(&self, homework: &Homework, settings: &HomeworkSettings) -> String {
        let names = homework.part_names();
        let mut rows = names.iter().zip(&self.sources).zip(homework.assignments()).map(
            |((name, source), each)| {
                let (source, points) = (
                    source.iter().map(|word| word.display()).join("/"),
                    each.max_score_with_marks(),
                );
                format!("| [{name}]({name}/README.md) | `{source}` | {points} |")
            },
        );
        let values = [
            ("max_score", homework.max_score().to_string()),
            ("parts", rows.join("\n")),
            ("first_part", format!("{:18}   ", names[0])),
            ("manual", costs::manual(&settings.manual.0)),
            ("title", homework.title.clone()),
        ];
        fill(template_text("homework.md"), &values)
    }
}
