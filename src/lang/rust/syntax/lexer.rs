use logos::{FilterResult, Lexer, Logos};

use crate::scan::lexer::{Token, collect, finish_word, skip_quoted};

#[derive(Logos, PartialEq)]
#[logos(skip r"\s+", skip(r"//[^\n]*", allow_greedy = true))]
enum RustToken {
    #[regex(r"(r#)?[_a-zA-Z[^\x00-\x7f\s]]", |lexer| finish_word(lexer, "_"))]
    Word,
    #[token("/*", nested_comment)]
    #[regex(r#"[bc]?r#*""#, raw_string)]
    #[regex(r#"[bc]?""#, |lexer| skip_quoted(lexer, "\""))]
    #[regex(r"b?'([^'\\\n]|\\[^\n][0-9a-fA-F{}_]*)'")]
    #[regex(r"'(r#)?[_a-zA-Z[^\x00-\x7f\s]]", |lexer| finish_word(lexer, "_"))]
    #[regex(r"[0-9][0-9a-zA-Z_]*")]
    Literal,
}

pub fn lex(text: &str) -> Vec<Token> {
    collect(text, &RustToken::Literal, |offset| offset)
}

fn nested_comment(lexer: &mut Lexer<'_, RustToken>) -> FilterResult<(), ()> {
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

fn raw_string(lexer: &mut Lexer<'_, RustToken>) {
    let closing = format!("\"{}", "#".repeat(lexer.slice().matches('#').count()));
    let rest = lexer.remainder();
    lexer.bump(rest.find(&closing).map_or(rest.len(), |at| at + closing.len()));
}
