use logos::{FilterResult, Lexer, Logos};

use crate::scan::lexer::{Token, collect, finish_word, skip_quoted};

#[derive(Logos, PartialEq)]
#[logos(skip r"\s+", skip(r"//[^\n]*", allow_greedy = true))]
enum JavaToken {
    #[regex(r"[_$a-zA-Z[^\x00-\x7f\s]]", |lexer| finish_word(lexer, "_$"))]
    Word,
    #[token("/*", flat_comment)]
    #[token("\"\"\"", |lexer| skip_quoted(lexer, "\"\"\""))]
    #[token("\"", |lexer| skip_quoted(lexer, "\""))]
    #[regex(r"'([^'\\\n]|\\[^\n][0-7]*)'")]
    #[regex(r"[0-9][0-9a-zA-Z_]*")]
    Literal,
}

pub fn lex(text: &str) -> Vec<Token> {
    if !text.contains("\\u") {
        return collect(text, &JavaToken::Literal, |offset| offset);
    }
    let (plain, origins) = translate_unicode_escapes(text);
    collect(&plain, &JavaToken::Literal, |offset| origins[offset])
}

fn flat_comment(lexer: &mut Lexer<'_, JavaToken>) -> FilterResult<(), ()> {
    let rest = lexer.remainder();
    lexer.bump(rest.find("*/").map_or(rest.len(), |at| at + 2));
    FilterResult::Skip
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
