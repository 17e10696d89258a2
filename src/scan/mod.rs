//! Reads a source as tokens, and checks the rules on it.
//!
//! The rules are meant to catch honest mistakes, so a source that is in doubt passes. All that
//! differs between the languages is behind [`syntax::Syntax`], in `rust/` and `java/`.

mod calls;
mod effects;
mod forbidden;
mod forbidden_words;
mod influence;
mod java;
mod language;
mod lexer;
mod loops;
mod outline;
mod required_call;
mod rust;
mod solver;
mod source;
mod statements;
mod syntax;
#[cfg(test)]
mod tests;
mod tokens;
mod variables;

pub use calls::{leading_to, reached_from, recursive_among};
pub use forbidden::forbidden_code;
pub use forbidden_words::forbidden_words;
pub use language::Language;
pub use loops::{loops, loops_from};
pub use outline::{Function, Outline, parameters};
pub use required_call::missing_call;
pub use solver::Solver;
pub use source::{Source, SourceError};
pub use tokens::Tokens;
