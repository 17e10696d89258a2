//! Finding one submission and its assignment, for `check`, `solve` and `rerun`.

use std::path::Path;

use crate::assignment::Homework;
use crate::check::Work;
use crate::contract::Contracts;
use crate::error::{Error, Result, refuse};
use crate::execute::Requirements;
use crate::exercise::BUILT_IN;
use crate::intake::{self, Item};
use crate::scan::Source;

/// What is at a path: a file, a folder, an archive, or a file within an archive as reports name it.
pub struct Submission<'a> {
    root: &'a Path,
    items: Vec<Item>,
    known: Contracts,
}

impl<'a> Submission<'a> {
    pub fn at(path: &'a Path, known: Contracts) -> Result<Self> {
        let root = file_holding(path).unwrap_or(path);
        let mut items = intake::list(root, known)?;
        if root != path {
            items.retain(|item| root.join(item.shown()) == path);
            if items.is_empty() {
                refuse!("cannot read {}: there is no such file", path.display());
            }
        }
        Ok(Self { root, items, known })
    }

    /// The path that the user would type.
    fn name(&self, item: &Item) -> String {
        let is_itself = self.root.is_file() && item.path == [crate::files::name(self.root)];
        let full = if is_itself { self.root.to_owned() } else { self.root.join(item.shown()) };
        crate::text::one_line(&full.strip_prefix(".").unwrap_or(&full).to_string_lossy())
    }

    /// The user can name one file of an ordinary assignment, but not one for each part.
    pub fn work(&self, homework: &Homework) -> Result<Work> {
        match homework.only() {
            Some(only) => self.only_source(Some(only.requirements())).map(|source| Work {
                other_files: self.other_files(),
                sources: vec![Vec::from_iter(source)],
                ..Work::default()
            }),
            None => Ok(Work::of(homework, &self.items, |item| self.name(item))),
        }
    }

    /// It is an error if several files could be the submission.
    pub fn only_source(&self, wanted: Option<Requirements<'_>>) -> Result<Option<Source>> {
        let accepted = wanted.map(|wanted| wanted.accepted.clone()).unwrap_or_default();
        let contract = wanted.map(|wanted| wanted.contract);
        match &intake::candidates(&self.items, contract, self.known, &accepted)[..] {
            [] => Ok(None),
            [item] => {
                Ok(item.source().map(|source| Source { name: self.name(item), ..source.clone() }))
            }
            several => {
                let names: Vec<String> =
                    several.iter().take(5).map(|item| self.name(item)).collect();
                refuse!(
                    "{} files could be the submission, so name one: {}",
                    several.len(),
                    names.join(", ")
                )
            }
        }
    }

    pub fn other_files(&self) -> Vec<String> {
        intake::other_files(&self.items)
    }

    /// The one source at that path. It is an error if there is none.
    pub fn source_in(
        path: &'a Path,
        wanted: Option<Requirements<'_>>,
        known: Contracts,
    ) -> Result<Source> {
        let found = Self::at(path, wanted.map_or(known, |wanted| known.with(wanted.contract)))?;
        found.only_source(wanted)?.ok_or_else(|| {
            Error::Input(format!(
                "{}: {}",
                path.display(),
                intake::no_solution(&found.other_files(), found.known.languages())
            ))
        })
    }
}

/// The path itself if it is a file, or else the archive that it leads into.
pub fn file_holding(path: &Path) -> Option<&Path> {
    path.ancestors().find(|path| path.is_file())
}

pub fn unknown_assignment(path: &Path, other_files: &[String]) -> Error {
    let path = path.display();
    Error::Input(if other_files.is_empty() {
        let flags =
            Vec::from_iter(BUILT_IN.iter().map(|each| format!("--assignment {}", each.name)));
        format!(
            "found no solution in {path} that says which assignment it is for; give {}, or --assignment and its folder",
            flags.join(" or ")
        )
    } else {
        let none = intake::no_solution(other_files, BUILT_IN.languages());
        format!(
            "{path}: {none}. For an instructor's own assignment, give --assignment and its folder"
        )
    })
}
