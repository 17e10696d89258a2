use std::ops::Range;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use serde::{Deserialize, Serialize};

use super::Tokens;
use super::lexer::lex;
use super::solver::JAVA_ESCAPE_METHODS;
use crate::maze::Kind;
use crate::text;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Rust,
    Java,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::Rust, Self::Java];

    pub fn name(self) -> &'static str {
        match self {
            Self::Rust => "Rust",
            Self::Java => "Java",
        }
    }

    /// Of its source files, without the dot.
    pub fn ending(self) -> &'static str {
        match self {
            Self::Rust => "rs",
            Self::Java => "java",
        }
    }

    pub fn of_name(name: &str) -> Option<Self> {
        let ending = Path::new(name).extension()?;
        Self::ALL.into_iter().find(|language| ending.eq_ignore_ascii_case(language.ending()))
    }
}

/// One submitted file.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Source {
    /// As reports show it.
    pub name: String,
    pub language: Language,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub text: String,
}

/// Something wrong at a place in the source.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SourceError {
    pub message: String,
    pub line: Option<u32>,
    /// The message over an excerpt of the source, as a compiler would print it.
    pub shown: String,
}

impl SourceError {
    pub fn without_place(message: impl Into<String>) -> Self {
        let message = message.into();
        Self { shown: format!("error: {message}"), message, line: None }
    }
}

impl Source {
    /// No assignment accepts a larger file, so no more is ever read.
    pub const MOST_BYTES: u64 = 4 << 20;

    /// Autolab renames whatever is handed in, so the content outranks the name.
    pub fn new(name: &str, bytes: &[u8]) -> Self {
        let text = text::decode(bytes);
        let has = |signs: &[&str]| signs.iter().any(|sign| text.contains(sign));
        let language = match (
            has(&["fn take_step", "fn solve"]),
            has(&["takeStep", "getSquare", "escapeMaze"]),
        ) {
            (true, false) => Language::Rust,
            (false, true) if !has(&["impl "]) => Language::Java,
            _ => Language::of_name(name).unwrap_or(if has(&["fn "]) {
                Language::Rust
            } else {
                Language::Java
            }),
        };
        Self { name: text::one_line(name), language, text }
    }

    /// The assignment that it plainly is a solution of.
    pub fn kind(&self) -> Option<Kind> {
        let tokens = Tokens::of(self);
        let has = |run: &[&str]| (0..tokens.len()).any(|at| tokens.matches(at, run));
        let declares = |name: &str| {
            (1..tokens.len()).any(|at| tokens.matches(at, &[name, "("]) && !tokens.is(at - 1, "."))
        };
        let (forest, escape) = match self.language {
            Language::Rust => (
                has(&["HanselAndGretel", "for"]) || has(&["fn", "take_step"]),
                has(&["Escape", "for"]) || has(&["fn", "solve"]) && has(&["Maze"]),
            ),
            Language::Java => (
                declares("takeStep"),
                JAVA_ESCAPE_METHODS.into_iter().any(declares) && has(&["Maze"]),
            ),
        };
        if forest { Some(Kind::HanselGretel) } else { escape.then_some(Kind::Escape) }
    }

    /// Like [`kind`](Self::kind), but settles for a mention, so that a broken file gets its errors.
    pub fn likely_kind(&self) -> Option<Kind> {
        let all = format!("{} {}", self.name, self.text).to_lowercase();
        let mentioned = |word: &str, kind: Kind| all.contains(word).then_some(kind);
        self.kind()
            .or(mentioned("hansel", Kind::HanselGretel))
            .or(mentioned("escape", Kind::Escape))
            .or(mentioned("setsquare", Kind::Escape))
    }

    /// Whether any of the words is in the code, test code included.
    pub fn has_word(&self, words: &[&str]) -> bool {
        lex(&self.text, self.language)
            .iter()
            .any(|token| words.contains(&token.text.trim_start_matches("r#")))
    }

    pub(super) fn line_at(&self, offset: usize) -> u32 {
        1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count() as u32
    }

    /// The span of a line without its indentation, if there is such a line.
    pub fn span_of_line(&self, line: u32) -> Option<Range<usize>> {
        let before = (line as usize).checked_sub(1)?;
        let text = self.text.lines().nth(before)?;
        let start: usize = self.text.split_inclusive('\n').take(before).map(str::len).sum();
        Some(start + text.len() - text.trim_start().len()..start + text.len())
    }

    /// `span` must lie on character boundaries.
    pub fn error_at(&self, span: Range<usize>, message: &str, label: &str) -> SourceError {
        let annotation = AnnotationKind::Primary.span(span.clone());
        let snippet = Snippet::source(self.text.as_str())
            .path(self.name.as_str())
            .annotation(annotation.label((!label.is_empty()).then_some(label)));
        let shown =
            Renderer::plain().render(&[Level::ERROR.primary_title(message).element(snippet)]);
        SourceError { message: message.to_owned(), line: Some(self.line_at(span.start)), shown }
    }
}
