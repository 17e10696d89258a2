//! Reads values. The text may be an instructor's, or come from a student's process.

use super::chain::chain_of;
use super::map::entry_of;
use super::outcome::{self, outcome_of};
use super::set::Members;
use super::tree::node_of;
use super::{DEEPEST, NESTING, Value};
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
        while matches!(self.rest.as_bytes(), [b'#', ..] | [b'/', b'/', ..]) {
            self.rest = self.rest.split_once('\n').map_or("", |(_, rest)| rest.trim_start());
        }
    }

    fn is_at(&self, sign: char) -> bool {
        self.rest.chars().next().is_some_and(|next| next == sign)
    }

    /// Takes this sign, if it comes next.
    pub fn take(&mut self, sign: char) -> bool {
        self.skip_space();
        self.is_at(sign).then(|| self.rest = &self.rest[sign.len_utf8()..]).is_some()
    }

    /// Takes a name and this sign after it, if they come next.
    pub fn name_before(&mut self, sign: char) -> Option<&'a str> {
        self.skip_space();
        let mut ahead = Self::new(self.rest);
        let name = ahead.word();
        (name.starts_with(|first: char| first.is_alphabetic() || "_$".contains(first))
            && !outcome::NAMES.contains(&name)
            && ahead.take(sign))
        .then(|| {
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

    /// Values with arrows between them are a linked list, whose `null` at the end may be left out.
    fn nested_value(&mut self, depth: usize) -> Read<Value> {
        let first = self.tree_or_plain(depth)?;
        if !self.take_arrow() {
            return Ok(first);
        }
        let mut items = vec![first, self.tree_or_plain(depth)?];
        while self.take_arrow() {
            items.push(self.tree_or_plain(depth)?);
        }
        items.pop_if(|last| last.is_no_node());
        Ok(chain_of(items))
    }

    fn take_arrow(&mut self) -> bool {
        self.skip_space();
        matches!(self.rest.as_bytes(), [b'-', b'>', ..]) && self.take('-') && self.take('>')
    }

    /// A value that a bracket follows at once is the root of a tree.
    fn tree_or_plain(&mut self, depth: usize) -> Read<Value> {
        let item = self.plain(depth)?;
        if !self.is_at('(') {
            return Ok(item);
        }
        let as_tree = |child: Value| match child {
            Value::Tree(_) => child,
            _ if child.is_no_node() => Value::Null,
            leaf => node_of(leaf, Vec::new()),
        };
        Ok(node_of(item, self.items(')', depth + 1)?.into_iter().map(as_tree).collect()))
    }

    fn plain(&mut self, depth: usize) -> Read<Value> {
        self.skip_space();
        let (before, inner) = (Self::new(self.rest), depth + NESTING);
        match self.rest.chars().next() {
            Some('[') => self.items(']', inner).map(Value::List),
            Some('{') => self.items('}', inner).map(|members| Value::Set(Members(members))),
            Some('(') => self.items(')', inner).map(|fields| match fields.len() {
                0 => Value::Null,
                _ => Value::tuple(fields),
            }),
            Some('*') if self.take('*') => Ok(Value::BLANK),
            Some('"') => self.quoted('"').map(Value::Text),
            Some('\'') => self
                .quoted('\'')
                .map(|text| text.parse().map_or(Value::Text(text), Value::Character)),
            _ => {
                let word = self.word();
                let case = (0..).zip(outcome::NAMES).skip(1).find(|&(_, name)| name == word);
                if let Some((case, _)) = case.filter(|_| self.is_at('('))
                    && let [held] = &self.items(')', inner)?[..]
                {
                    return Ok(outcome_of(case, held.clone()));
                }
                word_value(word).ok_or_else(|| {
                    before.expected(
                        "a value such as 3, 0.5, true, 'a', \"text\" in straight quotes, or [1, 2]",
                    )
                })
            }
        }
    }

    fn word(&mut self) -> &'a str {
        let is_part = |ch: char| ch.is_alphanumeric() || matches!(ch, '_' | '$' | '.' | '+' | '-');
        let end = self.rest.find(|ch| !is_part(ch)).unwrap_or(self.rest.len());
        let begins_arrow = matches!(self.rest.as_bytes().split_at(end), ([.., b'-'], [b'>', ..]));
        let (word, rest) = self.rest.split_at(end - usize::from(begins_arrow));
        self.rest = rest;
        word
    }

    /// What is between the next bracket and `closing`. The commas may be left out.
    fn items(&mut self, closing: char, depth: usize) -> Read<Vec<Value>> {
        if depth > DEEPEST + NESTING {
            return Err("the brackets are nested too deeply".to_owned());
        }
        self.rest = &self.rest[1..];
        let mut items = Vec::new();
        while !self.take(closing) {
            if self.is_at_end() {
                return Err(format!("a closing {closing} is missing"));
            }
            let item = self.nested_value(depth)?;
            // Java prints a map with `=`.
            let is_key = closing == '}' && (self.take(':') || self.take('='));
            items.push(if is_key { entry_of(&[item, self.nested_value(depth)?]) } else { item });
            self.take(',');
        }
        Ok(items)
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

fn word_value(word: &str) -> Option<Value> {
    match word {
        "true" | "True" => Some(Value::Boolean(true)),
        "false" | "False" => Some(Value::Boolean(false)),
        "null" => Some(Value::Null),
        "None" => Some(Value::NONE),
        _ => Value::whole_number(word).or_else(|| word.parse().map(Value::Float).ok()),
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
