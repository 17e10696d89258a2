//! A source's operators. The lexers give a token for each of their characters.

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
    /// Its first token.
    pub at: usize,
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
        let &(text, precedence) = OPERATORS.iter().find(|(text, _)| rest.starts_with(text))?;
        (!tokens.is(at, "")).then_some(Self { at, text, precedence })
    }

    /// The index of the token after it.
    pub fn end(self) -> usize {
        self.at + self.text.len()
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
            "return" | "if" | "else" | "in" | "while" | "match" | "case" => false,
            _ => self.is_word(at - 1),
        }
    }
}
