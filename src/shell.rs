//! Words for the commands that gretel prints. A report made on one system is often read on another,
//! so each is written to mean the same in a POSIX shell and in PowerShell.

/// PowerShell takes the curly quotes for quotes too.
const SINGLE_QUOTES: [char; 5] = ['\'', '‘', '’', '‚', '‛'];
const SPECIAL_IN_DOUBLE_QUOTES: [char; 8] = ['"', '“', '”', '„', '$', '`', '\\', '!'];

pub fn quote(word: &str) -> String {
    if !word.is_empty() && word.chars().all(|ch| ch.is_ascii_alphanumeric() || "./_-".contains(ch))
    {
        word.to_owned()
    } else if !word.contains(SINGLE_QUOTES) {
        format!("'{word}'")
    } else if !word.contains(SPECIAL_IN_DOUBLE_QUOTES) {
        format!("\"{word}\"")
    } else {
        // No spelling suits both shells, so this one is for the system that gretel runs on.
        format!("'{}'", word.replace('\'', if cfg!(windows) { "''" } else { r"'\''" }))
    }
}

/// Like [`quote`], and never taken for a flag.
pub fn path(path: &str) -> String {
    if path.starts_with('-') { quote(&format!("./{path}")) } else { quote(path) }
}
