//! What a string or a character in the source may have been meant to be.

use std::collections::HashMap;

use itertools::Itertools;

use super::super::Clues;
use crate::lang::Language;
use crate::value::Value;

/// No longer literal is changed, and no longer text becomes one.
const LONGEST: usize = 120;
const MOST_VALUES: usize = 8;

/// A text as it stands between quotes.
fn escaped(text: &str) -> String {
    let escape = |ch: char| match ch {
        '"' | '\'' | '\\' | '\n' | '\t' => ch.escape_default().to_string(),
        _ => ch.to_string(),
    };
    text.chars().map(escape).collect()
}

/// The literal with the change that would turn what the solver wrote into what is expected.
pub fn respelt(literal: &str, is_format: bool, clues: &Clues) -> Vec<String> {
    let inside = &literal[1..literal.len() - 1];
    let spelt = |text: &str| match is_format {
        true => escaped(text).replace('{', "{{").replace('}', "}}"),
        false => escaped(text),
    };
    let can_cut =
        |&at: &usize| !(inside[..at].ends_with('\\') || is_format && is_in_hole(&inside[..at]));
    let mut found = Vec::new();
    for [expected, actual] in clues.texts.iter().filter(|_| literal.len() <= LONGEST) {
        let [old, new] = differing([actual, expected]).map(spelt);
        let places = inside.match_indices(&old).map(|(at, _)| at).filter(can_cut);
        found.extend(
            places.map(|at| format!("{}{new}{}", &inside[..at], &inside[at + old.len()..])),
        );
        let around = expected.split_once(actual.as_str()).filter(|_| !actual.is_empty());
        found.extend(around.map(|(before, after)| spelt(before) + inside + &spelt(after)));
    }
    let fitting = found.into_iter().filter(|text| text.len() <= LONGEST);
    fitting.map(|text| format!("\"{text}\"")).collect()
}

/// About how much must change to turn what was written into what is expected. Nothing is like an empty text.
pub fn distance([expected, actual]: &[String; 2]) -> usize {
    match expected.split_once(actual.as_str()) {
        _ if actual.is_empty() => usize::MAX,
        Some((before, after)) => before.len() + after.len(),
        None => differing([expected, actual]).map(str::len).iter().sum(),
    }
}

/// The literal with each character replaced that stands where another is expected, as `(` does for `[`.
pub fn with_other_letters(literal: &str, [expected, actual]: &[String; 2]) -> String {
    let pairs = actual.chars().zip(expected.chars()).filter(|(theirs, ours)| theirs != ours);
    let replacements: HashMap<char, char> = pairs.take(LONGEST).collect();
    let inside = literal[1..literal.len() - 1].chars();
    let spelt =
        |ch: char| replacements.get(&ch).map_or(ch.to_string(), |new| escaped(&new.to_string()));
    format!("\"{}\"", String::from_iter(inside.map(spelt)))
}

fn is_in_hole(before: &str) -> bool {
    before.rfind(['{', '}']).is_some_and(|at| {
        before[at..].starts_with('{')
            && before[..=at].chars().rev().take_while(|&ch| ch == '{').count() % 2 == 1
    })
}

/// The two texts, without the start and the end that they share.
fn differing([one, other]: [&str; 2]) -> [&str; 2] {
    let shared = |pairs: &mut dyn Iterator<Item = (char, char)>| -> usize {
        pairs.take_while(|(one, other)| one == other).map(|(ch, _)| ch.len_utf8()).sum()
    };
    let start = shared(&mut one.chars().zip(other.chars()));
    let rests = [&one[start..], &other[start..]];
    let end = shared(&mut rests[0].chars().rev().zip(rests[1].chars().rev()));
    rests.map(|rest| &rest[..rest.len() - end])
}

/// A format, with two of its holes swapped, or with another variable in one.
pub fn with_other_holes(literal: &str, language: Language, variables: &[&str]) -> Vec<String> {
    let offset = |name: &str| name.as_ptr().addr() - literal.as_ptr().addr();
    let holes = language.names_in_literal(literal).into_iter().map(|name| (offset(name), name));
    let holes = holes.filter(|&(at, name)| {
        is_in_hole(&literal[..at]) && literal[at + name.len()..].starts_with(['}', ':'])
    });
    let holes = holes.take(MOST_VALUES).collect_vec();
    let filled = |text: &str, (at, old): (usize, &str), new: &str| {
        format!("{}{new}{}", &text[..at], &text[at + old.len()..])
    };
    let swapped = holes
        .iter()
        .array_combinations()
        .map(|[&first, &second]| filled(&filled(literal, second, first.1), first, second.1));
    let named = holes.iter().filter(|(_, name)| variables.contains(name));
    let renamed = named.cartesian_product(variables).map(|(&hole, new)| filled(literal, hole, new));
    swapped.chain(renamed).collect()
}

impl Clues {
    fn leaves(&self) -> impl Iterator<Item = &Value> {
        self.values.iter().flat_map(|value| [value].into_iter().chain(value.items()))
    }

    pub(super) fn numbers(&self) -> impl Iterator<Item = i128> {
        let numbers = self.values.iter().filter_map(|value| match value {
            Value::Integer(number) => Some(*number),
            _ => None,
        });
        numbers.filter(|&number| i32::try_from(number).is_ok()).take(MOST_VALUES)
    }

    pub(super) fn strings(&self) -> impl Iterator<Item = String> {
        let texts = self.leaves().filter_map(|value| match value {
            Value::Text(text) if text.len() <= LONGEST => Some(format!("\"{}\"", escaped(text))),
            _ => None,
        });
        texts.take(MOST_VALUES)
    }

    pub(super) fn letters(&self) -> impl Iterator<Item = String> {
        let of_values = self.leaves().flat_map(|value| match value {
            Value::Text(text) => text.chars().take(LONGEST).collect(),
            Value::Character(letter) => vec![*letter],
            _ => Vec::new(),
        });
        let of_texts =
            self.texts.iter().flat_map(|[ours, theirs]| differing([ours, theirs])[0].chars());
        let letters = of_texts.chain(of_values).unique().take(MOST_VALUES);
        letters.map(|letter| format!("'{}'", escaped(&letter.to_string())))
    }
}
