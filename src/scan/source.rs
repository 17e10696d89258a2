use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use serde::{Deserialize, Serialize};

use super::Tokens;
use crate::contract::{Contract, Contracts};
use crate::lang::Language;
use crate::text;

/// One submitted file.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Source {
    /// The name that reports show.
    pub name: String,
    pub language: Language,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub text: String,
}

/// An error in a source, from a compiler or from a rule.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SourceError {
    pub message: String,
    pub line: Option<u32>,
    /// Further lines that it points at, such as the one that moved a value.
    pub other_lines: Vec<u32>,
    /// The message over an excerpt of the source, as a compiler would print it.
    pub shown: String,
}

impl SourceError {
    pub fn advise(&mut self, advice: &str) {
        self.message += &format!(". {advice}");
        self.shown += &format!("\n  {advice}");
    }

    pub fn without_place(message: impl Into<String>) -> Self {
        let message = message.into();
        Self { shown: format!("error: {message}"), message, line: None, other_lines: Vec::new() }
    }
}

impl Source {
    /// No assignment accepts a larger file, so no more is ever read.
    pub const MOST_BYTES: u64 = 4 << 20;

    pub fn new(name: &str, bytes: &[u8], known: Contracts) -> Self {
        let text = text::decode(bytes);
        Self { name: text::one_line(name), language: Language::of_file(name, &text, known), text }
    }

    /// The contract that it plainly is a solution to.
    pub fn contract(&self, known: Contracts) -> Option<&'static Contract> {
        let tokens = Tokens::of(self);
        known.iter().find(|contract| self.language.is_solution(&tokens, contract))
    }

    /// Like [`contract`](Self::contract), but a mere mention is enough. That way a broken file is
    /// still compiled, and its student sees the errors.
    pub fn likely_contract(&self, known: Contracts) -> Option<&'static Contract> {
        let all = format!("{} {}", self.name, self.text).to_lowercase();
        let is_mentioned =
            |contract: &&Contract| contract.hints.iter().any(|hint| all.contains(hint));
        self.contract(known).or_else(|| known.iter().find(is_mentioned))
    }

    /// A copy with each span replaced by its text. They must not overlap. Those that begin at one
    /// place keep their order.
    pub fn edited(&self, mut edits: Vec<(Range<usize>, String)>) -> Self {
        edits.sort_by_key(|(span, _)| (span.start, span.end));
        let mut copy = self.clone();
        edits.into_iter().rev().for_each(|(span, text)| copy.text.replace_range(span, &text));
        copy
    }

    /// Spaces to put in place of a span, so that every line keeps its number.
    pub fn blanks(&self, span: Range<usize>) -> String {
        self.text[span].chars().map(|ch| if ch == '\n' { ch } else { ' ' }).collect()
    }

    pub fn line_at(&self, offset: usize) -> u32 {
        1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count() as u32
    }

    /// The span of a line without its indentation, if there is such a line.
    pub fn span_of_line(&self, line: u32) -> Option<Range<usize>> {
        let before = (line as usize).checked_sub(1)?;
        let text = self.text.lines().nth(before)?;
        let start: usize = self.text.split_inclusive('\n').take(before).map(str::len).sum();
        Some(start + text.len() - text.trim_start().len()..start + text.len())
    }

    /// An error that quotes the source, with `label` under `span`. The span must lie on character
    /// boundaries.
    pub fn error_at(&self, span: Range<usize>, message: &str, label: &str) -> SourceError {
        let annotation = AnnotationKind::Primary.span(span.clone());
        let snippet = Snippet::source(self.text.as_str())
            .path(self.name.as_str())
            .annotation(annotation.label((!label.is_empty()).then_some(label)));
        let shown =
            Renderer::plain().render(&[Level::ERROR.primary_title(message).element(snippet)]);
        SourceError {
            line: Some(self.line_at(span.start)),
            shown,
            ..SourceError::without_place(message)
        }
    }
}
