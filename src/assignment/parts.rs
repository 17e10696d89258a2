//! The `gretel.toml` of a homework that has parts. The fields of these types are its keys, so their
//! names are a promise.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::manual::Manual;
use super::settings::{Handout, from_toml, is_default, known_format};
use super::{Folder, SETTINGS_FILE};
use crate::error::{Result, ensure, refuse};
use crate::files;
use crate::text::plain;

/// The columns of `grades.csv`. Each part adds one under its own name.
pub const GRADES_COLUMNS: [&str; 11] = [
    "student",
    "status",
    "score",
    "max_score",
    "file",
    "version",
    "late",
    "name",
    "id",
    "email",
    "note",
];

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HomeworkSettings {
    #[serde(deserialize_with = "known_format")]
    format: u32,
    pub name: Option<String>,
    pub title: Option<String>,
    pub parts: Vec<PartSettings>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub manual: Manual,
    pub handout: Option<Handout>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PartSettings {
    /// An assignment's folder, from the homework's.
    pub path: String,
}

impl PartSettings {
    /// A part goes by the name of its folder.
    pub fn name(&self) -> String {
        files::name(self.path.as_ref())
    }
}

impl HomeworkSettings {
    /// The folder and the settings, if `name` means an assignment that has parts.
    pub fn open(name: &Path) -> Result<Option<(PathBuf, Self)>> {
        let root = Folder::root_of(name);
        let file = root.join(SETTINGS_FILE);
        if Folder::built_in_named(name).is_some() || !file.is_file() {
            return Ok(None);
        }
        let text = files::read_text(&file)?;
        if !from_toml::<toml::Table>(&text, &file)?.contains_key("parts") {
            return Ok(None);
        }
        Ok(Some((root, Self::parse(&text, &file)?)))
    }

    pub fn parse(text: &str, path: &Path) -> Result<Self> {
        let (settings, file) = (from_toml::<Self>(text, path)?, path.display());
        let names = settings.parts.iter().map(PartSettings::name).collect_vec();
        ensure!(!names.is_empty(), "{file}: `parts` is empty");
        if let Some(name) = names.iter().duplicates_by(|name| plain(name)).next() {
            refuse!("{file}: two parts are named `{name}`; rename the folder of one");
        }
        for name in &names {
            ensure!(
                name.starts_with(char::is_alphanumeric) && name.chars().all(may_be_in_part_name),
                "{file}: the part `{name}` needs a folder whose name has only letters, digits, - and _"
            );
            ensure!(
                GRADES_COLUMNS.iter().all(|column| plain(column) != plain(name)),
                "{file}: grades.csv has a column `{name}` already, so rename the folder of that part"
            );
        }
        Ok(settings)
    }
}

pub fn may_be_in_part_name(ch: char) -> bool {
    ch.is_alphanumeric() || "-_".contains(ch)
}
