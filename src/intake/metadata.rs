//! The `submission_metadata.yml` of a Gradescope export.
//!
//! It repeats the whole results of every attempt, and can pass a gigabyte. So it is read as a
//! stream, and only the few values that say who handed in what are kept.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, BufRead, BufReader, Read};

use chrono::{DateTime, FixedOffset, NaiveDateTime};
use saphyr_parser::{Event, Parser, ScalarStyle};

pub const FILE_NAME: &str = "submission_metadata.yml";
/// The most that is held in memory at once. A longer line is read in pieces.
const PIECE: u64 = 64 << 10;
const DEEPEST: usize = 200;
const MOST_SUBMISSIONS: usize = 100_000;
const MOST_SUBMITTERS: usize = 100;

/// Each submission, by the name of its folder.
pub type Metadata = BTreeMap<String, Submitted>;

#[derive(Debug, Default, PartialEq)]
pub struct Submitted {
    /// The `name`, `sid` and `email` of each.
    pub submitters: Vec<BTreeMap<String, String>>,
    /// When it was handed in. Both times are in UTC.
    pub time: Option<NaiveDateTime>,
    /// The time of the newest attempt in its history.
    pub newest_attempt: Option<NaiveDateTime>,
}

/// A mapping or a sequence that the parser is inside.
enum Level {
    /// Holds the key whose value comes next, once that key has been read.
    Mapping(Option<String>),
    /// Holds the index of the item that comes next.
    Sequence(usize),
}

pub fn read(file: impl Read) -> io::Result<Metadata> {
    let mut file = BufReader::new(file);
    let mut failure = None;
    let pieces = std::iter::from_fn(|| {
        let mut piece = Vec::new();
        match file.by_ref().take(PIECE).read_until(b'\n', &mut piece) {
            Ok(0) => None,
            Ok(_) => Some(Vec::from_iter(String::from_utf8_lossy(&piece).chars())),
            Err(cause) => {
                failure = Some(cause);
                None
            }
        }
    });
    let metadata = parse(pieces.flatten().skip_while(|&ch| ch == '\u{feff}'));
    failure.map_or(metadata, Err)
}

fn parse(text: impl Iterator<Item = char>) -> io::Result<Metadata> {
    let mut metadata = Metadata::new();
    let (mut levels, mut anchors) = (Vec::new(), HashMap::new());
    for event in Parser::new_from_iter(text) {
        if levels.len() > DEEPEST || metadata.len() > MOST_SUBMISSIONS {
            return Err(io::Error::other("it is nested too deeply, or lists too many submissions"));
        }
        let value = match event.map_err(io::Error::other)?.0 {
            Event::MappingStart(..) => {
                levels.push(Level::Mapping(None));
                continue;
            }
            Event::SequenceStart(..) => {
                levels.push(Level::Sequence(0));
                continue;
            }
            Event::MappingEnd | Event::SequenceEnd => {
                levels.pop();
                String::new()
            }
            Event::Scalar(text, ScalarStyle::Plain, ..) if text == "~" || text == "null" => {
                String::new()
            }
            Event::Scalar(text, _, 0, _) => text.into_owned(),
            Event::Scalar(text, _, anchor, _) => {
                anchors.insert(anchor, crate::text::shorten(&text, 200));
                text.into_owned()
            }
            Event::Alias(anchor) => anchors.get(&anchor).cloned().unwrap_or_default(),
            _ => continue,
        };
        keep(&levels, &value, &mut metadata);
        match levels.last_mut() {
            Some(Level::Mapping(key @ None)) => *key = Some(value.trim_start_matches(':').into()),
            Some(Level::Mapping(key)) => *key = None,
            Some(Level::Sequence(index)) => *index += 1,
            None => {}
        }
    }
    Ok(metadata)
}

fn keep(levels: &[Level], value: &str, metadata: &mut Metadata) {
    use Level::{Mapping, Sequence};
    let [Mapping(Some(folder)), Mapping(Some(field)), within @ ..] = levels else { return };
    let time = || value.parse().ok().map(|time: DateTime<FixedOffset>| time.naive_utc());
    // Some exports give a time as a mapping, whose first value is the time in UTC.
    match (field.as_str(), within) {
        ("submitters", [Sequence(index), Mapping(Some(key))])
            if *index < MOST_SUBMITTERS && ["name", "sid", "email"].contains(&key.as_str()) =>
        {
            let submitters = &mut metadata.entry(folder.clone()).or_default().submitters;
            submitters.resize_with(index + 1, BTreeMap::new);
            submitters[*index].insert(key.clone(), value.to_owned());
        }
        ("created_at", _) => {
            let submitted = metadata.entry(folder.clone()).or_default();
            submitted.time = submitted.time.or_else(time);
        }
        ("history", [Sequence(_), Mapping(Some(key)), ..]) if key == "created_at" => {
            let submitted = metadata.entry(folder.clone()).or_default();
            submitted.newest_attempt = submitted.newest_attempt.max(time());
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_student_s_output_cannot_pass_for_a_submitter_or_a_time() {
        let yaml = "---
submission_5:
  :submitters:
  - :name: Zoë
    :sid: '007'
    :email: &1 a@x.edu
  - {':name': B, ':sid': ~, ':email': *1}
  :created_at: 2026-01-01 02:00:00.5 -08:00
  :history:
  - :created_at: 2026-01-02 10:00:00.000000000 Z
    :submitters: [{':email': old@x.edu}]
    :results:
      output: |
        :created_at: 2030-01-01 10:00:00 Z
";
        let submitted = &read(yaml.as_bytes()).unwrap()["submission_5"];
        let fields = submitted
            .submitters
            .iter()
            .map(|fields| format!("{:?}", Vec::from_iter(fields.values())));
        assert_eq!(
            Vec::from_iter(fields),
            [r#"["a@x.edu", "Zoë", "007"]"#, r#"["a@x.edu", "B", ""]"#]
        );
        assert_eq!(submitted.time.unwrap().to_string(), "2026-01-01 10:00:00.500");
        assert_eq!(submitted.newest_attempt.unwrap().to_string(), "2026-01-02 10:00:00");
    }
}
