//! A maze file as one word of a command: `/` between its lines, and `_` for a space.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::Grid;
use crate::error::Result;
use crate::exercise::maze::Kind;

/// The usual walls stand for themselves. Any other is written as in a URL, so no shell can alter it.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b' ')
    .remove(b'\n')
    .remove(b'#')
    .remove(b'+')
    .remove(b'*')
    .remove(b'|');

impl Grid {
    pub fn to_one_line(&self) -> String {
        let file = match self.kind {
            Kind::HanselGretel => self.to_file().replace("true", "1").replace("false", "0"),
            Kind::Escape => self.to_file(),
        };
        let escaped = utf8_percent_encode(file.trim_end_matches('\n'), ESCAPED).to_string();
        escaped.replace(' ', "_").replace('\n', "/")
    }

    pub fn from_one_line(kind: Kind, word: &str) -> Result<Self> {
        let escaped = word.replace('_', " ").replace('/', "\n");
        Self::read(kind, "MAZE", &percent_decode_str(&escaped).decode_utf8_lossy(), None)
    }
}
