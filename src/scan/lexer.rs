//! Splits source into words, literals and punctuation. It accepts any text.

use std::ops::Range;

use logos::{FilterResult, Lexer, Logos};

use super::Language;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Token {
    /// Empty for a literal, a lifetime or a label, so that no rule can match one.
    pub text: String,
    /// Where it is in the source.
    pub span: Range<usize>,
}

#[derive(Logos, PartialEq)]
#[logos(skip r"\s+", skip(r"//[^\n]*", allow_greedy = true))]
enum Rust {
    #[regex(r"(r#)?[_\p{XID_Start}]\p{XID_Continue}*")]
    Word,
    #[token("/*", nested_comment)]
    #[regex(r#"[bc]?r#*""#, raw_string)]
    #[regex(r#"[bc]?""#, |lexer| skip_quoted(lexer, "\""))]
    #[regex(r"b?'([^'\\\n]|\\[^\n][0-9a-fA-F{}_]*)'")]
    #[regex(r"'(r#)?[_\p{XID_Start}]\p{XID_Continue}*")]
    #[regex(r"[0-9][0-9a-zA-Z_]*")]
    Literal,
}

#[derive(Logos, PartialEq)]
#[logos(skip r"\s+", skip(r"//[^\n]*", allow_greedy = true))]
enum Java {
    #[regex(r"[_$\p{XID_Start}][$\p{XID_Continue}]*")]
    Word,
    #[token("/*", flat_comment)]
    #[token("\"\"\"", |lexer| skip_quoted(lexer, "\"\"\""))]
    #[token("\"", |lexer| skip_quoted(lexer, "\""))]
    #[regex(r"'([^'\\\n]|\\[^\n][0-7]*)'")]
    #[regex(r"[0-9][0-9a-zA-Z_]*")]
    Literal,
}

pub fn lex(text: &str, language: Language) -> Vec<Token> {
    match language {
        Language::Rust => collect(text, &Rust::Literal, |offset| offset),
        Language::Java if !text.contains("\\u") => collect(text, &Java::Literal, |offset| offset),
        Language::Java => {
            let (plain, origins) = translate_unicode_escapes(text);
            collect(&plain, &Java::Literal, |offset| origins[offset])
        }
    }
}

/// Whatever is neither word nor literal is punctuation, a token to each character.
fn collect<'a, T>(text: &'a str, literal: &T, origin: impl Fn(usize) -> usize) -> Vec<Token>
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

fn nested_comment(lexer: &mut Lexer<'_, Rust>) -> FilterResult<(), ()> {
    let rest = lexer.remainder().as_bytes();
    let (mut depth, mut at) = (1, 0);
    while depth > 0 && at < rest.len() {
        (depth, at) = match rest[at..] {
            [b'/', b'*', ..] => (depth + 1, at + 2),
            [b'*', b'/', ..] => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    lexer.bump(at);
    FilterResult::Skip
}

fn flat_comment(lexer: &mut Lexer<'_, Java>) -> FilterResult<(), ()> {
    let rest = lexer.remainder();
    lexer.bump(rest.find("*/").map_or(rest.len(), |at| at + 2));
    FilterResult::Skip
}

fn raw_string(lexer: &mut Lexer<'_, Rust>) {
    let closing = format!("\"{}", "#".repeat(lexer.slice().matches('#').count()));
    let rest = lexer.remainder();
    lexer.bump(rest.find(&closing).map_or(rest.len(), |at| at + closing.len()));
}

fn skip_quoted<'a, T: Logos<'a, Source = str>>(lexer: &mut Lexer<'a, T>, closing: &str) {
    let rest = lexer.remainder().as_bytes();
    let mut at = 0;
    while at < rest.len() && !rest[at..].starts_with(closing.as_bytes()) {
        at += if rest[at] == b'\\' { 2 } else { 1 };
    }
    lexer.bump((at + closing.len()).min(rest.len()));
}

/// Java reads `\uXXXX` before anything else. Also gives each byte's offset in the original.
fn translate_unicode_escapes(text: &str) -> (String, Vec<usize>) {
    let (mut plain, mut origins) = (String::new(), Vec::new());
    let mut at = 0;
    let mut is_escaped = false;
    while let Some(ch) = text[at..].chars().next() {
        let escape = text[at..].strip_prefix("\\u").filter(|_| !is_escaped).and_then(|rest| {
            let digits = rest.trim_start_matches('u');
            let code = u32::from_str_radix(digits.get(..4)?, 16).ok()?;
            Some((char::from_u32(code).unwrap_or('_'), text.len() - digits.len() + 4))
        });
        is_escaped = ch == '\\' && !is_escaped && escape.is_none();
        let (ch, next) = escape.unwrap_or((ch, at + ch.len_utf8()));
        plain.push(ch);
        origins.resize(plain.len(), at);
        at = next;
    }
    origins.push(at);
    (plain, origins)
}
