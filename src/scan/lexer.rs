//! What the languages' lexers share. They split any text into words, literals and punctuation.

use std::ops::Range;

use logos::{Lexer, Logos};
use unicode_ident::{is_xid_continue, is_xid_start};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Token {
    /// Empty for a literal, a lifetime or a label, so that no rule can match one.
    pub text: String,
    /// Where it is in the source.
    pub span: Range<usize>,
}

/// Whatever is neither a word nor a literal is punctuation, with one token for each character.
/// `origin` turns an offset in `text` into one in the source.
pub fn collect<'a, T>(text: &'a str, literal: &T, origin: impl Fn(usize) -> usize) -> Vec<Token>
where
    T: Logos<'a, Source = str, Extras = ()> + PartialEq,
{
    let mut tokens = Vec::new();
    for (kind, span) in T::lexer(text).spanned() {
        let mut push = |text: &str, span: Range<usize>| {
            tokens
                .push(Token { text: text.to_owned(), span: origin(span.start)..origin(span.end) });
        };
        match kind {
            Ok(kind) if kind == *literal => push("", span),
            Ok(_) => push(&text[span.clone()], span),
            Err(_) => {
                for (at, ch) in text[span.clone()].char_indices() {
                    push(
                        ch.encode_utf8(&mut [0; 4]),
                        span.start + at..span.start + at + ch.len_utf8(),
                    );
                }
            }
        }
    }
    tokens
}

/// Moves the lexer to the end of a word, if the character that it has just read can begin one. `signs`
/// count as letters. A pattern could say this too, but Unicode's classes take minutes to compile.
pub fn finish_word<'a, T: Logos<'a, Source = str>>(lexer: &mut Lexer<'a, T>, signs: &str) -> bool {
    let is_word = lexer.slice().ends_with(|ch| is_xid_start(ch) || signs.contains(ch));
    if is_word {
        let rest = lexer.remainder();
        let end = rest.find(|ch| !is_xid_continue(ch) && !signs.contains(ch));
        lexer.bump(end.unwrap_or(rest.len()));
    }
    is_word
}

/// Moves the lexer past the `closing` quote, stepping over escaped characters.
pub fn skip_quoted<'a, T: Logos<'a, Source = str>>(lexer: &mut Lexer<'a, T>, closing: &str) {
    let rest = lexer.remainder().as_bytes();
    let mut at = 0;
    while at < rest.len() && !rest[at..].starts_with(closing.as_bytes()) {
        at += if rest[at] == b'\\' { 2 } else { 1 };
    }
    lexer.bump((at + closing.len()).min(rest.len()));
}
