//! Reads values. The text may be an instructor's, or come from a student's process.

use super::{DEEPEST, Value};
use crate::text;

/// An error is a phrase such as "expected a value, but found `x`".
type Read<T> = Result<T, String>;

pub struct Reader<'a> {
    rest: &'a str,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text }
    }

    pub fn whole_value(text: &str) -> Read<Value> {
        let mut reader = Reader::new(text);
        let value = reader.value()?;
        reader.end().map(|()| value)
    }

    /// Passes over white space, and over comments from `#` or `//` to the end of the line.
    fn skip_space(&mut self) {
        self.rest = self.rest.trim_start();
        while self.rest.starts_with('#') || self.rest.starts_with("//") {
            self.rest = self.rest.split_once('\n').map_or("", |(_, rest)| rest.trim_start());
        }
    }

    /// Takes this sign, if it comes next.
    pub fn take(&mut self, sign: char) -> bool {
        self.skip_space();
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    /// Takes a name and this sign after it, if they come next.
    pub fn name_before(&mut self, sign: char) -> Option<&'a str> {
        self.skip_space();
        let mut ahead = Self::new(self.rest);
        let name = ahead.word();
        (!name.is_empty() && ahead.take(sign)).then(|| {
            self.rest = ahead.rest;
            name
        })
    }

    pub fn is_at_end(&mut self) -> bool {
        self.skip_space();
        self.rest.is_empty()
    }

    pub fn end(&mut self) -> Read<()> {
        if self.is_at_end() { Ok(()) } else { Err(self.expected("nothing more")) }
    }

    pub fn expected(&self, what: &str) -> String {
        match self.rest.lines().next() {
            Some(line) => format!("expected {what}, but found `{}`", text::shorten(line, 20)),
            None => format!("expected {what}, but found nothing more"),
        }
    }

    pub fn value(&mut self) -> Read<Value> {
        self.nested_value(0)
    }

    fn nested_value(&mut self, depth: usize) -> Read<Value> {
        self.skip_space();
        let before = Self::new(self.rest);
        match self.rest.chars().next() {
            Some('[' | '{') if depth == DEEPEST => {
                Err("the lists are nested too deeply".to_owned())
            }
            Some('[') => self.list(']', depth),
            Some('{') => self.list('}', depth),
            Some('"') => self.quoted('"').map(Value::Text),
            Some('\'') => self.quoted('\'')?.parse::<char>().map(Value::Character).map_err(|_| {
                before.expected(
                    "one character between single quotes, or a string between double ones",
                )
            }),
            Some('(') if self.take('(') && self.take(')') => Ok(Value::Null),
            _ => plain_value(self.word()).ok_or_else(|| {
                before.expected(
                    "a value such as 3, 0.5, true, 'a', \"text\" in straight quotes, or [1, 2]",
                )
            }),
        }
    }

    fn word(&mut self) -> &'a str {
        let is_part = |ch: char| ch.is_alphanumeric() || "_$.+-".contains(ch);
        let (word, rest) =
            self.rest.split_at(self.rest.find(|ch| !is_part(ch)).unwrap_or(self.rest.len()));
        self.rest = rest;
        word
    }

    /// The commas may be left out.
    fn list(&mut self, closing: char, depth: usize) -> Read<Value> {
        self.rest = &self.rest[1..];
        let mut items = Vec::new();
        while !self.take(closing) {
            items.push(self.nested_value(depth + 1)?);
            self.take(',');
        }
        Ok(Value::List(items))
    }

    fn quoted(&mut self, quote: char) -> Read<String> {
        let (mut text, mut letters) = (String::new(), self.rest[1..].chars());
        loop {
            match letters.next() {
                None => return Err(format!("a closing {quote} is missing")),
                Some('\\') => {
                    text.push(escaped(&mut letters).ok_or("a \\ is followed by no known escape")?)
                }
                Some(letter) if letter == quote => break,
                Some(letter) => text.push(letter),
            }
        }
        self.rest = letters.as_str();
        Ok(text)
    }
}

fn plain_value(word: &str) -> Option<Value> {
    match word {
        "true" | "false" => Some(Value::Boolean(word == "true")),
        "null" => Some(Value::Null),
        _ => {
            let whole = word.parse().map(Value::Integer).or_else(|_| word.parse().map(Value::Huge));
            whole.ok().or_else(|| word.parse().map(Value::Float).ok())
        }
    }
}

/// What follows a backslash, in Rust or in Java.
fn escaped(letters: &mut std::str::Chars<'_>) -> Option<char> {
    Some(match letters.next()? {
        'n' => '\n',
        't' => '\t',
        'r' => '\r',
        '0' => '\0',
        'u' => {
            let rest = letters.as_str();
            let (digits, rest) = match rest.strip_prefix('{') {
                Some(braced) => braced.split_once('}')?,
                None => rest.split_at_checked(4)?,
            };
            *letters = rest.chars();
            char::from_u32(u32::from_str_radix(digits, 16).ok()?)?
        }
        sign @ ('\\' | '"' | '\'') => sign,
        _ => return None,
    })
}
