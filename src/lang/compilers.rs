//! The `[compilers]` table of `gretel.toml`: which version of each language an assignment is for.

use clap::builder::TypedValueParser;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Language;
use super::java::JavaRelease;
use super::python::PythonVersion;
use super::rust::RustVersion;

// Where a language has no version, any compiler that gretel can use will do. These are also flags of
// `assignment new`, and a doc comment here would replace that command's description in `--help`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields)]
pub struct Compilers {
    /// The Java release that submissions are compiled for
    #[arg(long, value_name = "N", default_value = "17", value_parser = clap::value_parser!(u32).try_map(JavaRelease::try_from))]
    pub(super) java: Option<JavaRelease>,
    /// `rustc` cannot compile for an older version, so this is only the oldest that may grade.
    #[arg(skip)]
    pub(super) rust: Option<RustVersion>,
    /// The same goes for Python.
    #[arg(skip)]
    pub(super) python: Option<PythonVersion>,
}

impl Compilers {
    /// A template of `gretel.toml`, with each version that is set in place of its commented example.
    pub fn write_into(self, template: &str) -> String {
        let versions = toml::Table::try_from(self).unwrap_or_default();
        let settled = |line: &str| {
            let (key, _) = line.strip_prefix("# ")?.split_once(" = ")?;
            Some(format!("{key} = {}", versions.get(key)?))
        };
        template.lines().map(|line| settled(line).unwrap_or(line.to_owned()) + "\n").join("")
    }

    /// The versions that can compile for both.
    pub fn newer(self, other: Self) -> Self {
        Self {
            java: self.java.max(other.java),
            rust: self.rust.max(other.rust),
            python: self.python.max(other.python),
        }
    }

    /// What to tell an instructor who bundles an assignment that takes this language.
    pub fn note_for_bundle(self, language: Language) -> Option<&'static str> {
        (language == Language::Java && self.java.is_none()).then_some(
            "note: gretel.toml names no Java release, so what compiles for a student may not on the \
             platform. Add `java = 17`, or a later one, under [compilers].",
        )
    }
}
