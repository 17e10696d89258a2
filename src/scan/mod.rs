//! Tokens, and the rules on source. They catch honest mistakes: when in doubt, they pass.

mod backtrack;
mod calls;
mod effects;
mod entry;
mod forbidden;
mod influence;
mod iterators;
mod lexer;
mod loops;
mod outline;
mod source;
mod statements;
#[cfg(test)]
mod tests;
mod tokens;
mod variables;

pub use backtrack::missing_backtrack;
pub use entry::Entry;
pub use forbidden::forbidden_code;
pub use loops::loops;
pub use outline::Outline;
pub use source::{Complaint, Language, Source};
pub use tokens::Tokens;
