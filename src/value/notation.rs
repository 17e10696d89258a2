//! Values as a language's students write them, such as `[True, None]`. What is stored and compared
//! keeps the one notation, and [`Reader`](super::Reader) reads both.

use std::fmt::Display;

use crate::lang::Language;

/// `printed` is a value, or a call with values as its arguments. It may have been cut short.
pub fn in_notation(language: Language, printed: impl Display) -> String {
    let (dialect, printed) = (language.dialect(), printed.to_string());
    if !dialect.has_own_notation {
        return printed;
    }
    // For each open bracket, whether it is that of a `Some`.
    let (mut shown, mut rest, mut brackets) = (String::new(), printed.as_str(), Vec::new());
    while !rest.is_empty() {
        let token;
        (token, rest) = rest.split_at(token_length(rest));
        shown += match token {
            "true" => dialect.truths[0],
            "false" => dialect.truths[1],
            "null" => dialect.none,
            "Some" if rest.starts_with('(') => {
                rest = &rest[1..];
                brackets.push(true);
                ""
            }
            "(" => {
                brackets.push(false);
                token
            }
            ")" if brackets.pop() == Some(true) => "",
            _ => token,
        };
    }
    shown
}

/// That of the word, the quoted text or the sign that the text begins with.
fn token_length(text: &str) -> usize {
    let (mut letters, mut is_escaped) = (text.char_indices(), false);
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let end = match letters.next() {
        Some((_, quote @ ('"' | '\''))) => {
            let closes = |&(_, letter): &(usize, char)| {
                let was_escaped = std::mem::replace(&mut is_escaped, false);
                is_escaped = letter == '\\' && !was_escaped;
                letter == quote && !was_escaped
            };
            letters.find(closes).map(|(at, _)| at + 1)
        }
        Some((_, first)) if is_in_word(first) => text.find(|letter| !is_in_word(letter)),
        _ => letters.next().map(|(at, _)| at),
    };
    end.unwrap_or(text.len())
}
