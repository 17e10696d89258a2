//! Refuses, before anything is written, an output that would replace a file of the user's.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::submission::file_holding;
use crate::assignment::{Folder, HIDDEN, Homework, SETTINGS_FILE};
use crate::authoring::{CLASSROOM50_SCRIPT, GENERATED_FILE};
use crate::error::{Result, refuse};
use crate::exercise::function::TABLE_FILE;
use crate::files;
use crate::lang::Language;
use crate::scan::Source;

/// The files that a command reads.
#[derive(Default)]
pub struct FilesRead(Vec<PathBuf>);

impl FilesRead {
    pub fn file(mut self, path: Option<&Path>) -> Self {
        self.0.extend(path.map(Path::to_owned));
        self
    }

    pub fn sources<'a>(self, sources: impl IntoIterator<Item = &'a Source>) -> Self {
        sources.into_iter().fold(self, |read, source| read.file(file_holding(source.name.as_ref())))
    }

    pub fn homework(mut self, homework: &Homework) -> Self {
        for assignment in homework.assignments() {
            let Some(folder) = &assignment.folder else { continue };
            let cases = assignment.cases.iter().map(|case| &case.path);
            self.0.extend(cases.flat_map(|case| [case.clone(), case.with_extension("out")]));
            self.0.extend([SETTINGS_FILE, TABLE_FILE].map(|name| folder.join(name)));
        }
        self
    }

    /// No output may be an input, another output, or the sort of file that gretel reads.
    pub fn refuse_as_outputs<P: AsRef<Path>>(
        &self,
        outputs: impl IntoIterator<Item = P>,
    ) -> Result<()> {
        // Most runs have no output file, and need not look at the inputs at all.
        let read: LazyCell<HashSet<PathBuf>, _> =
            LazyCell::new(|| self.0.iter().flat_map(|input| input.canonicalize()).collect());
        let mut written: HashSet<PathBuf> = HashSet::new();
        for output in outputs {
            let (shown, real) = (output.as_ref().display(), files::real_path(output.as_ref()));
            let what = if real.exists() && !real.is_file() {
                // A device, such as /dev/null, loses nothing.
                continue;
            } else if read.contains(&real) {
                "a file that this command reads"
            } else if let Some(what) = sort_of_input(&real) {
                what
            } else if !written.insert(real) {
                "given for two outputs"
            } else {
                continue;
            };
            refuse!(
                "{shown} is {what}, so nothing was written; choose another place for the output"
            );
        }
        Ok(())
    }
}

/// What sort of gretel's inputs a file at this path would be, if any. Even a new file there would
/// change what a later command reads.
fn sort_of_input(path: &Path) -> Option<&'static str> {
    let name = files::name(path);
    let is_among_cases = || path.parent().is_some_and(holds_cases);
    match path.extension().map(|ending| ending.to_ascii_lowercase()) {
        _ if name == CLASSROOM50_SCRIPT => None,
        _ if Language::of_name(&name).is_some() => Some("the name of a source file"),
        _ if [SETTINGS_FILE, GENERATED_FILE, "Cargo.toml"].contains(&name.as_str()) => {
            Some("a file of settings")
        }
        Some(ending) if ending == "txt" && is_among_cases() => {
            Some("the place of a case's maze or call")
        }
        Some(ending)
            if ending == "out" && path.with_extension("txt").is_file() && is_among_cases() =>
        {
            Some("the expected output of a case")
        }
        _ => None,
    }
}

/// An assignment keeps its cases beside its settings, and a student's project in `cases/`.
fn holds_cases(folder: &Path) -> bool {
    let is_within = folder.ends_with("cases") || folder.ends_with(HIDDEN);
    Folder::is_assignment(folder) || is_within && folder.with_file_name(SETTINGS_FILE).is_file()
}
