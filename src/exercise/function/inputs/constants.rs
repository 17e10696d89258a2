//! The constants of a reference. An input that has none of them would never reach its branches.

use std::collections::HashMap;

use itertools::Itertools;

use crate::scan::{Outline, Tokens};
use crate::value::{Reader, Value};

/// A literal that is given to one of these is looked for in the input.
const SEARCHING_METHODS: [&str; 21] = [
    "equals",
    "equalsIgnoreCase",
    "compareTo",
    "contains",
    "indexOf",
    "lastIndexOf",
    "regionMatches",
    "startsWith",
    "endsWith",
    "startswith",
    "endswith",
    "count",
    "starts_with",
    "ends_with",
    "strip_prefix",
    "strip_suffix",
    "split_once",
    "split",
    "find",
    "rfind",
    "eq_ignore_ascii_case",
];
/// A larger number is taken for a modulus or a limit, unless something is tested for being it.
const LARGEST: f64 = 10_000.0;

#[derive(Default)]
pub struct Constants {
    /// The strings and characters that the reference looks for.
    pub words: Vec<String>,
    pub numbers: Vec<Number>,
}

pub struct Number {
    pub value: Value,
    /// It is only calculated with, as in `n / 10`.
    pub is_operand: bool,
    /// It is compared with the length of a string or a list.
    pub is_length: bool,
}

impl Constants {
    /// Those among the tokens that are `reached`. `parameters` are the names of the function's own.
    pub fn of(outline: &Outline<'_>, reached: &[usize], parameters: &[&str]) -> Self {
        let (tokens, mut found) = (&outline.tokens, Self::default());
        let named = named_literals(outline, reached);
        for &at in reached {
            let by_name = || named.get(tokens.text(at)).map(|value| (value.clone(), at));
            match literal(outline, at).or_else(by_name) {
                Some((Value::Text(word), _)) if is_sought(outline, at) => found.words.push(word),
                Some((Value::Character(letter), _)) if is_sought(outline, at) => {
                    found.words.push(letter.into())
                }
                Some((value @ (Value::Integer(_) | Value::Float(_)), last)) => {
                    found.numbers.extend(number(tokens, value, at, last, parameters))
                }
                _ => {}
            }
        }
        found.words = found.words.into_iter().filter(|word| !word.is_empty()).unique().collect();
        found
    }

    /// What is worth putting into an input.
    pub fn values(&self) -> Vec<Value> {
        let words = self.words.iter().map(|word| match word.parse() {
            Ok(letter) => Value::Character(letter),
            Err(_) => Value::Text(word.clone()),
        });
        // The small inputs have the smallest numbers in abundance.
        let numbers = self.numbers.iter().map(|number| &number.value);
        let numbers = numbers.filter(|value| value.number().abs() > 2.0).flat_map(|value| {
            let around = |step| match *value {
                Value::Integer(number) => Value::Integer(number + step),
                _ => value.clone(),
            };
            [-1, 0, 0, 1].map(around)
        });
        words.chain(numbers).collect()
    }
}

/// The value of the literal that begins here, and its last token.
fn literal(outline: &Outline<'_>, at: usize) -> Option<(Value, usize)> {
    let tokens = &outline.tokens;
    if !tokens.is(at, "") || at >= tokens.len() || tokens.is_member(at) {
        return None;
    }
    let last = if tokens.matches(at + 1, &[".", ""]) { at + 2 } else { at };
    let text = outline.source.text[tokens.span(at, last)].trim_start_matches('b');
    let digits = text.split(|ch: char| !matches!(ch, '0'..='9' | '.' | '_')).next()?;
    let text = if digits.is_empty() { text.to_owned() } else { digits.replace('_', "") };
    Some((Reader::whole_value(&text).ok()?, last))
}

/// The names that are declared as `NAME = 11;` or as `NAME: u32 = 11;`, and never given another value.
fn named_literals<'a>(outline: &'a Outline<'_>, reached: &[usize]) -> HashMap<&'a str, Value> {
    let tokens = &outline.tokens;
    let is_assignment = |&at: &usize| {
        tokens.is(at, "=") && !tokens.is(at + 1, "=") && tokens.is_word(at.wrapping_sub(1))
    };
    let assignments = reached.iter().copied().filter(is_assignment).map(|at| {
        let colon = (2..5).find(|&back| tokens.before(at, back) == ":");
        let value = literal(outline, at + 1).filter(|(_, last)| tokens.is(last + 1, ";"));
        (tokens.before(at, colon.map_or(1, |back| back + 1)), value)
    });
    let only = |(name, values): (&'a str, Vec<Option<(Value, usize)>>)| {
        Some((name, values.into_iter().exactly_one().ok()??.0))
    };
    assignments.into_group_map().into_iter().filter_map(only).collect()
}

fn is_tested_for(tokens: &Tokens, first: usize, last: usize) -> bool {
    let before = [tokens.before(first, 2), tokens.before(first, 1)];
    let after = [tokens.text(last + 1), tokens.text(last + 2)];
    matches!(before, ["=" | "!", "="] | [_, "case"] | ["", "|"] | ["Some", "("])
        || matches!(after, ["=" | "!", "="] | ["=", ">"] | ["|", ""])
}

/// Whether the input is compared with the word that stands here, or a helper is given it.
fn is_sought(outline: &Outline<'_>, at: usize) -> bool {
    let tokens = &outline.tokens;
    let (before, after) = (tokens.before(at, 1), tokens.text(at + 1));
    let is_argument = matches!(before, "(" | "," | "&") && matches!(after, ")" | ",");
    let callee =
        tokens.opener(at).filter(|_| is_argument).map_or("", |open| tokens.before(open, 1));
    let list = tokens.opener(at).filter(|_| matches!(before, "(" | "[" | ","));
    let is_key = after == ":" && list.is_some_and(|open| tokens.is(open, "["));
    is_tested_for(tokens, at, at)
        || [before, after].contains(&"in")
        || list.is_some_and(|open| tokens.before(open, 1) == "in")
        || is_key
        || SEARCHING_METHODS.contains(&callee)
        || callee.starts_with("replace") && before == "("
        || outline.defines(callee)
        || after == "." && SEARCHING_METHODS.contains(&tokens.text(at + 2))
        || matches!([tokens.before(at, 2), before], ["<" | ">", "="])
}

/// `None` for a number that says nothing about the input.
fn number(
    tokens: &Tokens,
    value: Value,
    at: usize,
    last: usize,
    parameters: &[&str],
) -> Option<Number> {
    let before = |back: usize| tokens.before(at, back);
    // A task seldom says what to do with a negative number, unless it tests a parameter for one.
    if before(1) == "-" && !tokens.is_word(at.wrapping_sub(2)) && !matches!(before(2), ")" | "]") {
        let subject = at.wrapping_sub(4);
        let name =
            if tokens.is(subject, "]") { tokens.partner(subject).wrapping_sub(1) } else { subject };
        let is_tested =
            [before(3), before(2)] == ["="; 2] && parameters.contains(&tokens.text(name));
        let Value::Integer(number) = value else { return None };
        return is_tested.then_some(Number {
            value: Value::Integer(-number),
            is_operand: false,
            is_length: false,
        });
    }
    let is_capacity = (2..5).any(|back| before(back) == "new") && before(1) == "["
        || before(1) == ";" && tokens.is(last + 1, "]")
        || before(1) == "=" && tokens.is(last + 1, ";") && tokens.is_word(at.wrapping_sub(2));
    let is_sign = |text: &str| matches!(text, "+" | "-" | "*" | "/" | "%");
    let is_operand = is_sign(before(1))
        || is_sign(tokens.text(last + 1))
        || before(1) == "=" && is_sign(before(2))
        || before(1) == "return";
    // The name stands furthest back in Python's `len(text) <= 1`.
    let is_length = matches!(before(1), "<" | ">" | "=")
        && (2..7).any(|back| {
            matches!(before(back), "length" | "len" | "size")
                && (back < 6 || tokens.is(at.wrapping_sub(3), ")"))
        });
    let is_too_large = value.number() > LARGEST && !is_tested_for(tokens, at, last);
    (!is_capacity && !is_too_large).then_some(Number { value, is_operand, is_length })
}
