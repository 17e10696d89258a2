//! The ranges that hold unless the instructor gives others.
//!
//! They have no negative number and no empty grid, since a task seldom says what to do with those.

use crate::contract::Declaration;
use crate::scan::{Outline, reached_from};
use crate::value::{Reader, Type, Value, spell_letters};

const MOST_LETTERS: usize = 8;
/// A literal that is given to one of these is looked for in the input.
const SEARCHING_METHODS: [&str; 10] = [
    "equals",
    "contains",
    "indexOf",
    "startsWith",
    "endsWith",
    "starts_with",
    "ends_with",
    "strip_prefix",
    "strip_suffix",
    "find",
];

fn has_grid(declared: &Declaration) -> bool {
    declared.types().any(|kind| matches!(kind, Type::Grid(_)))
}

/// The type of each parameter, with its default range.
pub fn default_ranges(declared: &Declaration) -> Vec<Type> {
    // A number beside a grid or a list is likely to be a place in it.
    let has_places = declared.types().any(|kind| matches!(kind, Type::List(_) | Type::Text(_)));
    let most = has_grid(declared).then_some(3).or(has_places.then_some(8));
    let mut types = Vec::from_iter(declared.types().cloned());
    if let Some(most) = most {
        types.iter_mut().for_each(|kind| kind.keep_small(most, 8));
    }
    types
}

/// Ranges such as `text=[()]`, if the function at `root` compares its input with certain characters.
/// Strings of other letters would never reach those branches.
pub fn letter_ranges(declared: &Declaration, outline: &Outline<'_>, root: usize) -> Vec<String> {
    let mut letters = compared_letters(outline, root);
    if letters.is_empty() {
        return Vec::new();
    }
    // Where the signs mean something, as in a maze, a further one would mean nothing.
    let is_grid = has_grid(declared);
    let (others, wanted) = match letters.len() {
        1 if is_grid => (vec!['.', '#'], 1),
        1 => (Vec::from_iter('a'..='z'), 2),
        _ => (
            Vec::from_iter('a'..='z'),
            usize::from(!is_grid && letters.iter().all(|letter| letter.is_alphabetic())),
        ),
    };
    letters.extend(Vec::from_iter(
        others.into_iter().filter(|other| !letters.contains(other)).take(wanted),
    ));
    let with_letters = declared.parameters.iter().filter(|parameter| {
        matches!(parameter.typed.kind.leaf(), Type::Character(_) | Type::Text(_))
    });
    with_letters
        .map(|parameter| format!("{}={}", parameter.name, spell_letters(&letters)))
        .collect()
}

fn compared_letters(outline: &Outline<'_>, root: usize) -> Vec<char> {
    let (tokens, is_reached) = (&outline.tokens, reached_from(outline, &[root]));
    let is_compared = |&at: &usize| {
        matches!(
            [tokens.before(at, 2), tokens.before(at, 1)],
            ["=" | "!", "="] | [_, "case"] | ["", "|"] | ["Some", "("]
        ) || matches!(
            [tokens.text(at + 1), tokens.text(at + 2)],
            ["=" | "!", "="] | ["=", ">"] | ["|", ""]
        ) || tokens.before(at, 1) == "(" && SEARCHING_METHODS.contains(&tokens.before(at, 2))
            || tokens.is(at + 1, ".") && SEARCHING_METHODS.contains(&tokens.text(at + 2))
    };
    let is_reached_literal = |&at: &usize| tokens.is(at, "") && is_reached(at);
    let mut letters: Vec<char> = Vec::new();
    for at in (0..tokens.len()).filter(is_reached_literal).filter(is_compared) {
        let found = match Reader::whole_value(
            outline.source.text[tokens.span(at, at)].trim_start_matches('b'),
        ) {
            Ok(Value::Character(letter)) => letter.to_string(),
            Ok(Value::Text(text)) => text,
            _ => continue,
        };
        for letter in found.chars() {
            if !letters.contains(&letter) && letters.len() < MOST_LETTERS {
                letters.push(letter);
            }
        }
    }
    letters
}
