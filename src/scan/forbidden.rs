//! Code that is refused before it is compiled. This is for the message: the sandbox holds without it.

use super::{Language, Outline, SourceError, Tokens};

const ONE_FILE: &str = "a submission is one file, and reads no other";
const SAFE_CODE: &str = "a submission keeps to safe code and the standard library";

pub fn forbidden_code(outline: &Outline<'_>) -> Vec<SourceError> {
    let Outline { source, tokens, .. } = outline;
    let error_at = |at: usize| {
        let (what, reason) = match source.language {
            Language::Rust => forbidden_rust(outline, at)?,
            Language::Java => forbidden_java(tokens, at)?,
        };
        Some(source.error_at(
            tokens.span(at, at),
            &format!("{what} is not allowed: {reason}"),
            "remove this",
        ))
    };
    (0..tokens.len()).filter_map(error_at).take(10).collect()
}

fn forbidden_rust(outline: &Outline<'_>, at: usize) -> Option<(String, &'static str)> {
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

fn forbidden_java(tokens: &Tokens, at: usize) -> Option<(String, &'static str)> {
    if tokens.is(at, "native") {
        Some(("a `native` method".to_owned(), SAFE_CODE))
    } else {
        tokens.matches(at, &["misc", ".", "Unsafe"]).then(|| ("`Unsafe`".to_owned(), SAFE_CODE))
    }
}
