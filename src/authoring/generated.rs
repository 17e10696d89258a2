//! `generated.toml`: which of a folder's cases gretel chose. Only those are ever replaced.

use std::collections::BTreeMap;
use std::path::Path;

use super::File;
use crate::assignment::{Assignment, CaseFiles, Folder};
use crate::error::{Context, Result};
use crate::exercise::NewCase;
use crate::exercise::function::{TABLE_FILE, generated_from};
use crate::files;

pub const GENERATED_FILE: &str = "generated.toml";
const HEADING: &str = "\
# The cases that gretel chose, each with a digest of its input. `gretel assignment expect` may replace them.
# A case that you edit, or take off this list, is your own, and stays.
";

/// Each case's name and digest.
#[derive(Default)]
pub struct GeneratedCases(BTreeMap<String, String>);

fn digest(input: &str) -> String {
    let lines = Vec::from_iter(crate::text::trimmed_lines(input));
    crate::cache::key(&lines).to_hex()[..16].to_owned()
}

impl GeneratedCases {
    /// Those among the folder's `cases`.
    pub fn read(folder: &Path, cases: &[CaseFiles]) -> Result<Self> {
        let (path, cases) = (
            folder.join(GENERATED_FILE),
            cases.iter().map(|case| (case.name.as_str(), case.input.as_str())),
        );
        let own: Vec<(&str, &str)> = if path.exists() {
            let listed: BTreeMap<String, String> =
                toml::from_str(&files::read_text(&path)?).or_input(path.display())?;
            cases.filter(|(name, input)| listed.get(*name) == Some(&digest(input))).collect()
        } else {
            let is_generated = files::read_text(&folder.join(TABLE_FILE))
                .ok()
                .and_then(|table| generated_from(&table));
            cases
                .filter(|(name, input)| is_generated.as_ref().is_some_and(|is| is(name, input)))
                .collect()
        };
        Ok(Self(own.into_iter().map(|(name, input)| (name.to_owned(), digest(input))).collect()))
    }

    pub fn has(&self, case: &CaseFiles) -> bool {
        self.0.contains_key(&case.name)
    }

    pub fn add<'a>(&mut self, cases: impl IntoIterator<Item = &'a NewCase>) {
        self.0.extend(cases.into_iter().map(|case| (case.name.clone(), digest(&case.input))));
    }

    pub fn remove(&mut self, name: &str) {
        self.0.remove(name);
    }

    pub fn to_file(&self) -> File {
        (GENERATED_FILE.into(), HEADING.to_owned() + &toml::to_string(&self.0).unwrap_or_default())
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        let (path, text) = self.to_file();
        files::write(&folder.join(path), text)
    }
}

/// Lists cases that are about to be added. A maze's cases are never replaced, so it has no list.
pub fn record_generated(assignment: &Assignment, folder: &Path, new: &[NewCase]) -> Result<()> {
    if assignment.exercise.references().is_empty() {
        return Ok(());
    }
    let cases = Folder::open(folder)?.cases;
    let mut generated = GeneratedCases::read(folder, &cases)?;
    generated.add(new);
    generated.write(folder)
}
