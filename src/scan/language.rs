use std::path::Path;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use super::java::JavaSyntax;
use super::rust::RustSyntax;
use super::syntax::Syntax;
use crate::contract::Contracts;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Rust,
    Java,
}

impl Language {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::value_variants().iter().copied()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Rust => "Rust",
            Self::Java => "Java",
        }
    }

    /// The ending of its source files, without the dot.
    pub fn ending(self) -> &'static str {
        match self {
            Self::Rust => "rs",
            Self::Java => "java",
        }
    }

    pub(super) fn syntax(self) -> &'static dyn Syntax {
        match self {
            Self::Rust => &RustSyntax,
            Self::Java => &JavaSyntax,
        }
    }

    pub fn of_name(name: &str) -> Option<Self> {
        let ending = Path::new(name).extension()?;
        Self::all().find(|language| ending.eq_ignore_ascii_case(language.ending()))
    }

    /// Autolab renames whatever is handed in, so the text counts for more than the name.
    pub(super) fn of_file(name: &str, text: &str, known: Contracts) -> Self {
        let has = |sign: &str| text.contains(sign);
        let looks_like_rust = known.iter().any(|each| has(&format!("fn {}", each.rust.method)));
        let looks_like_java = known.iter().flat_map(|each| each.java.signs).any(|sign| has(sign));
        match (looks_like_rust, looks_like_java) {
            (true, false) => Self::Rust,
            (false, true) if !has("impl ") => Self::Java,
            _ => Self::of_name(name).unwrap_or(if has("fn ") { Self::Rust } else { Self::Java }),
        }
    }
}
