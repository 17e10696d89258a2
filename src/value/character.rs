//! Single characters.

use itertools::Itertools;

use super::domain::{Ranked, ensure_no_key, refuse};
use super::{Datum, Domain, Type, Value, WireForm};
use crate::lang::Language::{self, Java, Rust};

pub fn spelled(language: Language, name: &str) -> Option<Type> {
    matches!((language, name), (Rust, "char") | (Java, "char" | "Character")).then(letters)
}

pub fn letters() -> Type {
    Type::Character(Letters(vec!['a', 'b', 'c']))
}

#[derive(Debug, Clone, PartialEq)]
pub struct Letters(Vec<char>);

impl Domain for Letters {
    fn admit(&self, value: Value) -> Result<Value, String> {
        let is_letter = matches!(value, Value::Character(_));
        if is_letter { Ok(value) } else { refuse(&value, "a character such as 'a'") }
    }

    fn holds(&self, value: &Value) -> bool {
        matches!(value, Value::Character(letter) if self.0.contains(letter))
    }

    fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        ensure_no_key(key)?;
        read_letters(text).map(|letters| self.0 = letters)
    }

    fn ranges(&self) -> Vec<(String, String)> {
        vec![(String::new(), spell_letters(&self.0))]
    }
}

impl Ranked for Letters {
    const ARE_ALL_ALIKE: bool = true;

    fn count(&self) -> u128 {
        self.0.len() as u128
    }

    fn nth(&self, rank: u128) -> Value {
        Value::Character(self.0[rank as usize])
    }
}

impl Datum for char {
    fn encode(&self, words: &mut Vec<u32>) {
        self.write(words);
    }
}

/// Reads `[ab#]` or `[a-e]`. After a backslash, `n` and `t` are as in a string, and others are themselves.
fn read_letters(text: &str) -> Result<Vec<char>, String> {
    let inside = text
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'))
        .filter(|inside| !inside.is_empty());
    let mut rest = inside.ok_or("expected characters in square brackets, such as [abc] or [0-9]. For a length, write NAME.len=0..8")?.chars().peekable();
    let mut letters: Vec<char> = Vec::new();
    while let Some(letter) = rest.next() {
        match (letter, letters.last().copied(), rest.peek().copied()) {
            ('\\', _, Some(escaped)) => {
                rest.next();
                letters.push(match escaped {
                    'n' => '\n',
                    't' => '\t',
                    other => other,
                });
            }
            ('-', Some(first), Some(last))
                if first.is_ascii_alphanumeric() && last.is_ascii_alphanumeric() =>
            {
                if last < first {
                    return Err(format!("{first}-{last} runs backwards; write \\- for a hyphen"));
                }
                letters.extend(first..last);
            }
            _ => letters.push(letter),
        }
    }
    Ok(letters.into_iter().unique().collect())
}

pub fn spell_letters(letters: &[char]) -> String {
    let spelled = letters.iter().map(|&letter| match letter {
        '\n' => "\\n".to_owned(),
        '\t' => "\\t".to_owned(),
        '\\' | '-' => format!("\\{letter}"),
        _ => letter.to_string(),
    });
    format!("[{}]", String::from_iter(spelled))
}
