//! Python's tokens, in the shape that the rules know from the other languages.
//!
//! A block gets `{` and `}`, and a statement `;`. The colon is the `{`, and the other two have no text.
//! The braces of a dictionary or a set become `[` and `]`, and those in an f-string `(` and `)`.
//! `elif` is `else if`, `raise` is `throw`, and a docstring is left out.

use std::ops::Range;

use unicode_ident::{is_xid_continue, is_xid_start};

use crate::scan::lexer::Token;

const BLOCK_WORDS: [&str; 13] = [
    "if", "else", "for", "while", "def", "class", "try", "except", "finally", "with", "async",
    "match", "case",
];

pub fn lex(text: &str) -> Vec<Token> {
    let mut lexer = Lexer { text, ..Lexer::default() };
    while let Some(next) = text[lexer.at..].chars().next() {
        match lexer.open.last() {
            Some(&Open::Text(quote)) => lexer.literal(lexer.at, quote, false),
            Some(&Open::Format(quote)) => lexer.literal(lexer.at, quote, true),
            _ => lexer.code(next),
        }
    }
    lexer.end_statement();
    lexer.close_blocks(0);
    lexer.tokens
}

#[derive(Clone, Copy)]
struct Quote {
    closing: &'static str,
    is_formatted: bool,
}

/// What has begun, and has not ended.
#[derive(Clone, Copy)]
enum Open {
    Bracket,
    /// An f-string, the code in one of its fields, and that field's format.
    Text(Quote),
    Field(Quote),
    Format(Quote),
}

#[derive(Default)]
struct Lexer<'a> {
    text: &'a str,
    at: usize,
    tokens: Vec<Token>,
    open: Vec<Open>,
    /// The indentation of each open block's header, and of the current line once it has a token.
    blocks: Vec<usize>,
    indentation: Option<usize>,
    /// The current statement's first token, and how many of its lambdas wait for their colons.
    statement: usize,
    lambdas: usize,
}

impl Lexer<'_> {
    fn push(&mut self, text: &str, span: Range<usize>) {
        self.at = span.end;
        self.tokens.push(Token { text: text.to_owned(), span });
    }

    fn push_made_up(&mut self, text: &str) {
        let end = self.tokens.last().map_or(0, |last| last.span.end);
        self.tokens.push(Token { text: text.to_owned(), span: end..end });
    }

    fn begin_statement(&mut self) {
        (self.statement, self.lambdas) = (self.tokens.len(), 0);
    }

    fn end_statement(&mut self) {
        let is_string = |token: &Token| {
            token.text.is_empty() && self.text[token.span.clone()].ends_with(['"', '\''])
        };
        if self.tokens[self.statement..].iter().all(is_string) && !self.tokens.is_empty() {
            self.tokens.truncate(self.statement);
        } else {
            self.push_made_up(";");
        }
        self.begin_statement();
    }

    fn close_blocks(&mut self, indentation: usize) {
        while self.blocks.pop_if(|header| *header >= indentation).is_some() {
            self.push_made_up("}");
        }
        self.begin_statement();
    }

    fn begin_line(&mut self) {
        let before = self.text[..self.at].rsplit(['\n', '\x0c']).next().unwrap_or_default();
        let widen = |width: usize, ch| if ch == '\t' { width / 8 * 8 + 8 } else { width + 1 };
        let indentation = before.chars().fold(0, widen);
        self.close_blocks(indentation);
        self.indentation = Some(indentation);
    }

    fn code(&mut self, next: char) {
        let (at, rest) = (self.at, &self.text[self.at..]);
        match next {
            '#' => self.at += rest.find('\n').unwrap_or(rest.len()),
            '\\' if rest.starts_with("\\\n") => self.at += 2,
            '\n' if self.open.is_empty() && self.indentation.take().is_some() => {
                self.end_statement();
            }
            _ if next.is_whitespace() => self.at += next.len_utf8(),
            _ if self.indentation.is_none() => self.begin_line(),
            '"' | '\'' => self.string(at),
            '0'..='9' => self.push("", at..at + number_length(rest)),
            _ if next == '_' || is_xid_start(next) => self.word(),
            _ => self.sign(next),
        }
    }

    fn word(&mut self) {
        let (at, rest) = (self.at, &self.text[self.at..]);
        let (word, after) =
            rest.split_at(rest.find(|ch| !is_xid_continue(ch)).unwrap_or(rest.len()));
        let is_prefix = word.len() <= 2 && word.chars().all(|ch| "rbfutRBFUT".contains(ch));
        self.lambdas += usize::from(word == "lambda" && self.open.is_empty());
        match word {
            _ if is_prefix && after.starts_with(['"', '\'']) => self.string(at + word.len()),
            "elif" => {
                self.push("else", at..at + 2);
                self.push("if", at + 2..at + 4);
            }
            _ => self.push(if word == "raise" { "throw" } else { word }, at..at + word.len()),
        }
    }

    fn sign(&mut self, sign: char) {
        let (at, rest) = (self.at, &self.text[self.at..]);
        let span = at..at + sign.len_utf8();
        match (sign, self.open.last().copied()) {
            ('(' | '[' | '{', _) => {
                self.open.push(Open::Bracket);
                self.push(if sign == '(' { "(" } else { "[" }, span);
            }
            ('}', Some(Open::Field(_))) => {
                self.open.pop();
                self.push(")", span);
            }
            (')' | ']' | '}', Some(Open::Bracket)) => {
                self.open.pop();
                self.push(if sign == ')' { ")" } else { "]" }, span);
            }
            // It closes nothing, and must not be taken to close a block.
            (')' | ']' | '}', _) => self.push("?", span),
            (':', Some(Open::Field(quote))) => {
                self.open.pop();
                self.open.push(Open::Format(quote));
                self.push(",", span);
            }
            (':', None) if !rest.starts_with(":=") => self.colon(span),
            (';', None) => {
                self.push(";", span);
                self.begin_statement();
            }
            _ if rest.starts_with("//") || rest.starts_with("**") => {
                self.push(&rest[..2], at..at + 2)
            }
            _ => self.push(&rest[..sign.len_utf8()], span),
        }
    }

    fn colon(&mut self, span: Range<usize>) {
        let is_header = match &self.tokens[self.statement..] {
            // These two are keywords only at times, and `case: int = 1` is a variable.
            [only] if matches!(&*only.text, "match" | "case") => false,
            words => words.first().is_some_and(|first| BLOCK_WORDS.contains(&&*first.text)),
        };
        if is_header && self.lambdas == 0 {
            self.push("{", span);
            self.blocks.extend(self.indentation);
            self.begin_statement();
        } else {
            self.lambdas = self.lambdas.saturating_sub(1);
            self.push(":", span);
        }
    }

    /// Any letters from here to `quote_at` are its prefix.
    fn string(&mut self, quote_at: usize) {
        let mut quotes = ["\"\"\"", "'''", "\"", "'"].into_iter();
        let closing = quotes.find(|quote| self.text[quote_at..].starts_with(quote)).unwrap_or("'");
        let is_formatted = self.text[self.at..quote_at].contains(['f', 'F', 't', 'T']);
        let quote = Quote { closing, is_formatted };
        self.open.push(Open::Text(quote));
        self.literal(quote_at + closing.len(), quote, false);
    }

    /// Reads a string's text from `from`, up to its end or its next field.
    fn literal(&mut self, from: usize, quote: Quote, is_format: bool) {
        let (bytes, mut at) = (self.text.as_bytes(), from);
        while let Some(rest) = bytes.get(at..).filter(|rest| !rest.is_empty()) {
            match rest {
                [b'\\', next, ..] if !matches!(next, b'{' | b'}') => at += 2,
                [b'{', b'{', ..] if !is_format => at += 2,
                [b'{', ..] if quote.is_formatted => {
                    self.push("", self.at..at);
                    self.open.push(Open::Field(quote));
                    return self.push("(", at..at + 1);
                }
                [b'}', ..] if is_format => {
                    self.open.pop();
                    return self.push(")", at..at + 1);
                }
                [b'\n', ..] if quote.closing.len() == 1 => break,
                _ if rest.starts_with(quote.closing.as_bytes()) => {
                    at += quote.closing.len();
                    break;
                }
                _ => at += 1,
            }
        }
        self.open.pop();
        self.push("", self.at..at.min(bytes.len()));
    }
}

/// A keyword may follow a number with no space, as in `[0for _ in row]`.
fn number_length(text: &str) -> usize {
    let (bytes, is_hex) = (text.as_bytes(), matches!(text.as_bytes(), [b'0', b'x' | b'X', ..]));
    let goes_on = |at: usize| match (bytes[at - 1], &bytes[at..]) {
        (_, [b'0'..=b'9' | b'_' | b'.' | b'j' | b'J', ..]) => true,
        (_, [digit, ..]) if is_hex => at == 1 || digit.is_ascii_hexdigit(),
        (_, [b'e' | b'E', b'0'..=b'9' | b'+' | b'-', ..]) => true,
        (b'e' | b'E', [b'+' | b'-', ..]) => true,
        (b'0', [b'b' | b'B' | b'o' | b'O', b'0'..=b'7' | b'_', ..]) => at == 1,
        _ => false,
    };
    (1..bytes.len()).find(|&at| !goes_on(at)).unwrap_or(bytes.len())
}
