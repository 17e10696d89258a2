//! Tokens, and the rules on source. They catch honest mistakes: when in doubt, they pass.

mod backtrack;
mod calls;
mod effects;
mod forbidden;
mod influence;
mod iterators;
mod lexer;
mod loops;
mod outline;
mod solver;
mod source;
mod statements;
#[cfg(test)]
mod tests;
mod tokens;
mod variables;

pub use backtrack::missing_backtrack;
pub use forbidden::forbidden_code;
pub use loops::loops;
pub use outline::Outline;
pub use solver::Solver;
pub use source::{Language, Source, SourceError};
pub use tokens::Tokens;
