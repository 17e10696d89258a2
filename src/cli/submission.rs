//! Finding one submission and its assignment, for `check`, `solve` and `rerun`.

use std::path::Path;

use crate::error::{Error, Result, refuse};
use crate::execute::Requirements;
use crate::exercise::BUILT_IN;
use crate::intake::{self, Item};
use crate::scan::Source;

pub struct Submission {
    /// Its name is the path that the user would type.
    pub source: Option<Source>,
    /// What there is instead, if there is no source.
    pub other_files: Vec<String>,
}

impl Submission {
    /// `path` is a file, a folder, an archive, or a file within an archive as reports name it.
    pub fn find(path: &Path, wanted: Option<Requirements<'_>>) -> Result<Self> {
        let known = wanted.map_or(BUILT_IN, |wanted| BUILT_IN.with(wanted.contract));
        let root = file_holding(path).unwrap_or(path);
        let mut items = intake::list(root, known)?;
        if root != path {
            items.retain(|item| root.join(item.shown()) == path);
            if items.is_empty() {
                refuse!("cannot read {}: there is no such file", path.display());
            }
        }
        let name = |item: &Item| {
            let is_itself = root.is_file() && item.path == [crate::files::name(root)];
            let full = if is_itself { root.to_owned() } else { root.join(item.shown()) };
            crate::text::one_line(&full.strip_prefix(".").unwrap_or(&full).to_string_lossy())
        };
        let accepted = wanted.map(|wanted| wanted.accepted.clone()).unwrap_or_default();
        match &intake::candidates(&items, wanted.map(|wanted| wanted.contract), known, &accepted)[..]
        {
            [] => Ok(Self { source: None, other_files: intake::other_files(&items) }),
            [item] => Ok(Self {
                source: item.source().map(|source| Source { name: name(item), ..source.clone() }),
                other_files: Vec::new(),
            }),
            several => {
                let names: Vec<String> = several.iter().take(5).map(|item| name(item)).collect();
                Err(Error::Input(format!(
                    "{} files could be the submission, so name one: {}",
                    several.len(),
                    names.join(", ")
                )))
            }
        }
    }

    /// Like [`find`](Self::find), but it is an error if there is no source.
    pub fn source_in(path: &Path, wanted: Option<Requirements<'_>>) -> Result<Source> {
        let Self { source, other_files } = Self::find(path, wanted)?;
        source.ok_or_else(|| {
            Error::Input(format!("{}: {}", path.display(), intake::no_solution(&other_files)))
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
        format!("{path}: {}", intake::no_solution(other_files))
    })
}
