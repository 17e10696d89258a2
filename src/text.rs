//! Reading text however it was saved, and making text safe to show.

use colored::{Color, Colorize};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes UTF-8, UTF-16 or Windows-1252. The result has no BOM, and its lines end in LF.
///
/// `encoding_rs` alone would need a BOM to recognise UTF-16, and would not read a file that mixes
/// UTF-8 with Windows-1252. gretel has always read both, so it tells the encodings apart itself.
pub fn decode(bytes: &[u8]) -> String {
    let encoding = encoding_of(bytes);
    let body = &bytes[Encoding::for_bom(bytes).map_or(0, |(_, bom)| bom)..];
    let mut text = String::with_capacity(body.len());
    if encoding == UTF_8 {
        for chunk in body.utf8_chunks() {
            text += chunk.valid();
            text += &WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0;
        }
    } else {
        text += &encoding.decode_without_bom_handling(body).0;
    }
    if text.contains('\r') {
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    }
    text
}

/// UTF-16 in either byte order, or else UTF-8. A file in Windows-1252 is reported as UTF-8.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    Encoding::for_bom(bytes).map_or_else(|| encoding_without_bom(bytes), |(encoding, _)| encoding)
}

/// Mostly-ASCII text in UTF-16 has a NUL in every other byte.
fn encoding_without_bom(bytes: &[u8]) -> &'static Encoding {
    let sample = &bytes[..bytes.len().min(256)];
    let mostly_nul = |side: usize| {
        let nuls = sample.chunks_exact(2).filter(|pair| pair[side] == 0).count();
        nuls * 4 > sample.len()
    };
    match (mostly_nul(0), mostly_nul(1)) {
        (false, true) => UTF_16LE,
        (true, false) => UTF_16BE,
        _ => UTF_8,
    }
}

/// The lines, without the white space that an editor or a checkout may change.
pub fn trimmed_lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_end().lines().map(str::trim_end)
}

/// Spells out every character that could drive a terminal or spoil XML. Keeps tabs and newlines.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for ch in text.chars() {
        let reorders = matches!(ch, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        let illegal = matches!(ch, '\u{fffe}' | '\u{ffff}');
        if (ch.is_control() && !matches!(ch, '\n' | '\t')) || reorders || illegal {
            safe.extend(ch.escape_unicode());
        } else {
            safe.push(ch);
        }
    }
    safe
}

/// Like [`printable`], for a name that must stay on one line.
pub fn one_line(text: &str) -> String {
    printable(text).replace(['\n', '\t'], " ")
}

/// A heading in lower case, with only its letters and digits.
pub fn plain(heading: &str) -> String {
    heading.to_lowercase().chars().filter(|ch| ch.is_alphanumeric()).collect()
}

/// At most `most` characters, with an ellipsis where there were more.
pub fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Names a character so that an invisible one can be told from another.
pub fn name_of(ch: char) -> String {
    let name = match ch {
        ' ' => return "a space".to_owned(),
        '!'..='~' => return format!("'{ch}'"),
        '\t' => "a tab",
        '\0' => "a NUL",
        '\u{a0}' => "a no-break space",
        '\u{200b}' => "a zero-width space",
        '\u{feff}' => "a byte order mark",
        _ => &format!("'{}'", ch.escape_debug()),
    };
    format!("{name} (U+{:04X})", u32::from(ch))
}

/// Whether text gets a terminal's colours.
#[derive(Debug, Clone, Copy)]
pub struct Paint(pub bool);

impl Paint {
    pub fn colour(self, text: &str, colour: Color) -> String {
        if self.0 { text.color(colour).to_string() } else { text.to_owned() }
    }

    pub fn bold(self, text: &str) -> String {
        if self.0 { text.bold().to_string() } else { text.to_owned() }
    }
}

/// A number with its noun, such as "1 case" or "6,025 mazes".
pub fn count(number: usize, noun: &str) -> String {
    let ending = if number == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", indicatif::HumanCount(number as u64))
}

/// Joins names as in "a, b or c". If there are more than five, it gives four and counts the others.
pub fn listed(names: &[impl AsRef<str>], last_word: &str) -> String {
    let shown = Vec::from_iter(names.iter().take(5).map(AsRef::as_ref));
    match &shown[..] {
        [] | [_] => shown.concat(),
        [rest @ .., _] if names.len() > shown.len() => {
            format!("{} {last_word} {} others", rest.join(", "), names.len() - rest.len())
        }
        [rest @ .., last] => format!("{} {last_word} {last}", rest.join(", ")),
    }
}

pub fn indent(text: &str, prefix: &str) -> String {
    let lines = text.lines().map(|line| format!("{prefix}{line}").trim_end().to_owned());
    lines.collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_decodes_alike() {
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(bytes).collect()
        };
        for saved in [
            "Zoë\nx\n".into(),
            "\u{feff}Zoë\r\nx\r\n".into(),
            "Zoë\rx\r".into(),
            b"Zo\xeb\nx\n".to_vec(),
            utf16("\u{feff}Zoë\r\nx\r\n", u16::to_le_bytes),
            utf16("\u{feff}Zoë\nx\n", u16::to_be_bytes),
            utf16("Zoë\nx\n", u16::to_le_bytes),
        ] {
            assert_eq!(decode(&saved), "Zoë\nx\n", "{saved:?}");
        }
    }

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(printable("\x1b[2J\0\r\u{9b}\n"), "\\u{1b}[2J\\u{0}\\u{d}\\u{9b}\n");
    }
}
