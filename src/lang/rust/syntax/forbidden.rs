//! The Rust that is refused before it is compiled.

use crate::scan::{ONE_FILE, Outline, SAFE_CODE};

pub fn forbidden(outline: &Outline<'_>, at: usize) -> Option<(String, &'static str)> {
    let tokens = &outline.tokens;
    let word = tokens.text(at);
    let is_invoked = tokens.is(at + 1, "!") && matches!(tokens.text(at + 2), "(" | "[" | "{");
    // `std::env` is also a module, which is harmless.
    let is_imported =
        word != "env" && matches!(tokens.before(at, 1), ":" | "{" | ",") && tokens.is(at + 1, "as");
    let is_std_macro = (is_invoked || is_imported) && !outline.defines(word);
    let is_in_attribute =
        || (1..12).any(|back| tokens.before(at, back) == "#" && tokens.partner(at - back + 1) > at);
    Some(match word.trim_start_matches("r#") {
        "unsafe" if word == "unsafe" => ("`unsafe`".to_owned(), SAFE_CODE),
        "extern" if tokens.is(at + 1, "{") || tokens.matches(at + 1, &["", "{"]) => {
            ("an `extern` block".to_owned(), SAFE_CODE)
        }
        "asm" | "global_asm" | "naked_asm" if is_std_macro => (format!("`{word}!`"), SAFE_CODE),
        "include" | "include_str" | "include_bytes" if is_std_macro => {
            (format!("`{word}!`"), ONE_FILE)
        }
        "env" | "option_env" if is_std_macro => {
            (format!("`{word}!`"), "a submission does not read the grader's environment")
        }
        "path" if tokens.is(at + 1, "=") && is_in_attribute() => ("`#[path]`".to_owned(), ONE_FILE),
        "mod" if word == "mod" && tokens.is(at + 2, ";") => {
            (format!("`mod {};`", tokens.text(at + 1)), ONE_FILE)
        }
        _ => return None,
    })
}
