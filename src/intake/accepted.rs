//! The `[submission]` table of `gretel.toml`.

use itertools::Itertools;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

use crate::lang::Language;

/// What the instructor accepts as a submission. By default, any file in a language that has the mazes.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Accepted {
    /// The name of the one file that counts, perhaps with the folders above it.
    #[serde(deserialize_with = "source_name")]
    pub file: Option<String>,
    #[serde(deserialize_with = "not_empty")]
    pub languages: Option<Vec<Language>>,
}

impl Accepted {
    pub fn is_anything(&self) -> bool {
        *self == Self::default()
    }

    pub fn allows(&self, language: Language) -> bool {
        self.languages.as_ref().map_or(language.has_mazes(), |allowed| allowed.contains(&language))
    }

    /// Whether this is the file that the instructor named, whatever its letter case.
    pub fn names(&self, path: &str) -> bool {
        self.file.as_ref().is_some_and(|file| {
            format!("/{path}").to_lowercase().ends_with(&format!("/{file}").to_lowercase())
        })
    }

    pub fn allowed(&self) -> impl Iterator<Item = Language> {
        Language::all().filter(|&language| self.allows(language))
    }

    /// "Java", or "Rust and Java".
    pub fn language_names(&self) -> String {
        self.allowed().join(" and ")
    }
}

fn source_name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let name = String::deserialize(deserializer)?.replace('\\', "/");
    match Language::of_name(&name) {
        Some(_) => Ok(Some(name.trim_start_matches("./").to_owned())),
        None => Err(D::Error::custom(format!(
            "expected the name of {}",
            Language::a_file_of(Language::all())
        ))),
    }
}

fn not_empty<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<Vec<Language>>, D::Error> {
    let languages = Vec::deserialize(deserializer)?;
    if languages.is_empty() {
        let keys = Language::all().map(|language| format!("{:?}", language.key())).join(", ");
        return Err(D::Error::custom(format!("expected one or more of {keys}")));
    }
    Ok(Some(languages))
}
