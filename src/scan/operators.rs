//! A source's operators. One may be several tokens.

use unicode_ident::is_xid_continue;

use super::{Outline, Tokens};

/// Each operator with its precedence, which is higher if it binds more tightly. One that begins with
/// another comes before it. Those with 0 only stand between expressions.
const OPERATORS: [(&str, u8); 33] = [
    ("->", 0),
    ("=>", 0),
    ("..=", 2),
    ("..", 2),
    ("<<", 8),
    (">>", 8),
    ("<=", 5),
    (">=", 5),
    ("==", 5),
    ("!=", 5),
    ("&&", 4),
    ("||", 3),
    ("++", 11),
    ("--", 11),
    ("+=", 1),
    ("-=", 1),
    ("*=", 1),
    ("/=", 1),
    ("%=", 1),
    ("|=", 1),
    ("&=", 1),
    ("<", 5),
    (">", 5),
    ("+", 9),
    ("-", 9),
    ("*", 10),
    ("/", 10),
    ("%", 10),
    ("|", 6),
    ("^", 6),
    ("&", 7),
    ("!", 11),
    ("=", 1),
];

#[derive(Clone, Copy)]
pub struct Operator {
    /// Its first token, and the one after its last.
    pub at: usize,
    pub end: usize,
    pub text: &'static str,
    pub precedence: u8,
}

impl Operator {
    /// The precedence of those that have one operand.
    pub const UNARY: u8 = 11;

    /// The one that begins at this token. It may also be the bracket of a type such as `List<T>`.
    pub fn at(outline: &Outline<'_>, at: usize) -> Option<Self> {
        let tokens = &outline.tokens;
        let rest = &outline.source.text[tokens.span(at, at).start..];
        let is_here = |text: &str| {
            let ends_within_word = |after: &str| {
                text.ends_with(char::is_alphabetic) && after.starts_with(is_xid_continue)
            };
            rest.strip_prefix(text).is_some_and(|after| !ends_within_word(after))
        };
        let mut all = outline.syntax().own_operators().iter().chain(&OPERATORS);
        let &(text, precedence) = all.find(|(text, _)| !tokens.is(at, "") && is_here(text))?;
        let after = tokens.span(at, at).start + text.len();
        let end = (at + 1..tokens.len()).find(|&next| tokens.span(next, next).start >= after);
        Some(Self { at, end: end.unwrap_or(tokens.len()), text, precedence })
    }
}

impl Tokens {
    pub fn opens_generics(&self, at: usize) -> bool {
        let before = self.before(at, 1);
        self.is(at, "<")
            && (self.ends_a_path(at)
                || before.starts_with(char::is_uppercase) && before.contains(char::is_lowercase))
    }

    pub fn follows_value(&self, at: usize) -> bool {
        match self.before(at, 1) {
            ")" | "]" | "" => true,
            "return" | "if" | "else" | "in" | "while" | "match" | "case" | "and" | "or" | "not" => {
                false
            }
            _ => self.is_word(at - 1),
        }
    }
}
