//! Ranges as an instructor writes them: `n=1..15`, `text=[ab#]` and `text.len=0..8`.

use std::fmt::Display;
use std::str::FromStr;

use super::{Between, Domain};
use crate::exercise::function::interface::Interface;
use crate::exercise::function::value::Value;

const LONGEST: usize = 1000;
const LONGEST_SIDE: usize = 30;
const LARGEST_FLOAT: f64 = 1e15;

/// Applies one range to each function that has its parameter. `FUNCTION.` before it, or `only`,
/// narrows that to one. `domains` has a list for each function. A domain that refuses it is left as it was.
pub fn apply_ranges(
    range: &str,
    only: Option<usize>,
    interface: &Interface,
    domains: &mut [Vec<Domain>],
) -> Result<(), String> {
    let (path, value) = range
        .split_once('=')
        .ok_or("expected a range such as n=1..15, text=[abc] or text.len=0..8")?;
    let path = Vec::from_iter(path.trim().split('.'));
    let mut is_used = false;
    for function in (0..domains.len()).filter(|&function| only.is_none_or(|only| only == function))
    {
        let names_it = path.len() > 1
            && interface.function_named(path[0]) == Some(function)
            && interface.parameter_named(function, path[1]).is_some();
        let path = &path[usize::from(names_it)..];
        let Some(at) = interface.parameter_named(function, path[0]) else { continue };
        let mut domain = domains[function][at].clone();
        domain.set(&path[1..].join("."), value.trim())?;
        if let Domain::Integers(Between { least, most }) = *domain.leaf_mut() {
            for side in &interface.sides {
                let kind = side.functions[function].parameters[at].typed.kind.leaf();
                [least, most]
                    .into_iter()
                    .try_for_each(|end| kind.admit(Value::Integer(end.into())).map(drop))?;
            }
        }
        domains[function][at] = domain;
        is_used = true;
    }
    if is_used {
        return Ok(());
    }
    let functions = interface
        .functions()
        .iter()
        .enumerate()
        .filter(|&(function, _)| only.is_none_or(|only| only == function));
    let headers = functions.map(|(_, function)| {
        format!(
            "{}({})",
            function.name,
            Vec::from_iter(function.parameters.iter().map(|each| each.name.as_str())).join(", ")
        )
    });
    Err(format!("there is no such parameter in {}", Vec::from_iter(headers).join(" or ")))
}

/// The ranges that say all about this domain.
pub fn ranges_of(name: &str, domain: &Domain) -> Vec<String> {
    let with_item = |item: &Domain, lengths: &[(&str, &Between<usize>)]| {
        let own = lengths.iter().map(|(key, length)| format!("{name}.{key}={length}"));
        let mut ranges = match item {
            Domain::Text { item, length } => {
                [ranges_of(name, item), vec![format!("{name}.item.len={length}")]].concat()
            }
            _ => ranges_of(name, item),
        };
        ranges.extend(own);
        ranges
    };
    match domain {
        Domain::Integers(range) => vec![format!("{name}={range}")],
        Domain::Floats(range) => vec![format!("{name}={range}")],
        Domain::Booleans => Vec::new(),
        Domain::Letters(letters) => vec![format!("{name}={}", spell_letters(letters))],
        Domain::Text { item, length } | Domain::List { item, length } => {
            with_item(item, &[("len", length)])
        }
        Domain::Grid { item, rows, cols } => with_item(item, &[("rows", rows), ("cols", cols)]),
    }
}

impl Domain {
    /// `key` is what follows the parameter's name.
    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        match (key, &mut *self) {
            ("", _) => match self.leaf_mut() {
                Self::Integers(range) => *range = between(value, "whole numbers such as 1..15")?,
                Self::Floats(range) => {
                    *range = between(value, "numbers such as 0.5..2")?;
                    if range.least < -LARGEST_FLOAT || range.most > LARGEST_FLOAT {
                        return Err(format!("a float may be at most {LARGEST_FLOAT:e}"));
                    }
                }
                Self::Letters(letters) => *letters = read_letters(value)?,
                _ => return Err("a boolean takes both of its values, and has no range".to_owned()),
            },
            ("len", Self::Text { length, .. } | Self::List { length, .. }) => {
                *length = lengths(value, LONGEST)?
            }
            ("len", Self::Grid { rows, cols, .. }) => {
                [*rows, *cols] = [lengths(value, LONGEST_SIDE)?; 2]
            }
            ("rows", Self::Grid { rows: side, .. }) | ("cols", Self::Grid { cols: side, .. }) => {
                *side = lengths(value, LONGEST_SIDE)?
            }
            ("item.len", Self::List { item, .. } | Self::Grid { item, .. })
                if matches!(**item, Self::Text { .. }) =>
            {
                lengths(value, LONGEST_SIDE)?;
                item.set("len", value)?;
            }
            _ => {
                return Err(format!(
                    "this parameter has no `.{key}`. A string or a list has .len, a grid also .rows and .cols, and a list of strings .item.len"
                ));
            }
        }
        Ok(())
    }
}

impl<T: Display> Display for Between<T> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}..{}", self.least, self.most)
    }
}

/// Reads `1..15`, `1..=15` or `7`.
fn between<T: FromStr + PartialOrd>(text: &str, expected: &str) -> Result<Between<T>, String> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let number = |end: &str| {
        end.trim_start_matches('=').trim().parse::<T>().map_err(|_| format!("expected {expected}"))
    };
    let (least, most) = (number(least)?, number(most)?);
    if least <= most {
        Ok(Between { least, most })
    } else {
        Err("the smaller end must come first".to_owned())
    }
}

fn lengths(text: &str, longest: usize) -> Result<Between<usize>, String> {
    let range = between(text, "lengths such as 0..8")?;
    if range.most <= longest {
        Ok(range)
    } else {
        Err(format!("this length may be at most {longest}"))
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
    let mut seen = std::collections::HashSet::new();
    letters.retain(|&letter| seen.insert(letter));
    Ok(letters)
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
