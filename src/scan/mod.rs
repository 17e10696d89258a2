//! Reads a source as tokens, and checks the rules on it.
//!
//! The rules are meant to catch honest mistakes, so a source that is in doubt passes. All that
//! differs between the languages is behind [`Syntax`], which each folder of `lang/` implements.

mod calls;
mod effects;
mod forbidden;
mod forbidden_words;
mod influence;
pub mod lexer;
mod loops;
mod operators;
mod outline;
mod required_call;
mod sites;
mod solver;
mod source;
mod statements;
mod syntax;
#[cfg(test)]
mod tests;
mod tokens;
mod variables;

pub use calls::{Calls, may_keep_state, part_of, reached_from, recursive_among};
pub use forbidden::{ONE_FILE, SAFE_CODE, forbidden_code};
pub use forbidden_words::forbidden_words;
pub use loops::{loops, loops_from};
pub use operators::Operator;
pub use outline::{Container, Function, Outline, body_after, innermost, parameters};
pub use required_call::missing_call;
pub use sites::{Role, Site};
pub use solver::{Merits, Solver};
pub use source::{Source, SourceError};
pub use statements::{Shape, after_labels, follows_arrow};
pub use syntax::Syntax;
pub use tokens::Tokens;
pub use variables::{Variable, Variables};
