//! Tokens, and the rules on source. They catch honest mistakes: when in doubt, they pass.

mod forbidden;
mod iterators;
mod lexer;
mod loops;
mod outline;
mod source;
#[cfg(test)]
mod tests;
mod tokens;

pub use forbidden::forbidden_code;
pub use loops::loops;
pub use outline::Outline;
pub use source::{Complaint, Language, Source};
pub use tokens::Tokens;
