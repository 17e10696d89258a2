//! Reads a date and a time as an account's locale writes them, like `02 November, 2026 930 AM`.
//!
//! A wrong time would make the wrong version count. So a text with any word that is not known here,
//! or whose day could be its month, gives no time at all.

use chrono::{NaiveDate, NaiveDateTime};

use crate::class::people::{is_number, words};

/// English, French, Spanish, Portuguese, Italian, German, Dutch, Swedish, Danish, Norwegian and
/// Turkish, without accents. The start of a name stands for it too.
const MONTHS: [&str; 12] = [
    "january janvier enero janeiro gennaio januari ocak",
    "february fevrier febrero fevereiro febbraio februari subat",
    "march mars marzo marco marz mrz maart mrt marts",
    "april avril abril aprile nisan",
    "mayo maio maggio mei maj mayis",
    "june juin junio junho giugno haziran",
    "july juillet julio julho luglio temmuz",
    "augustus aout agosto augusti agustos",
    "september septembre septiembre setembro settembre eylul",
    "october octobre octubre outubro ottobre oktober ekim",
    "november novembre noviembre novembro kasim",
    "december decembre diciembre dezembro dicembre dezember desember aralik",
];
/// What stands between the numbers.
const FILLERS: [&str; 22] = [
    "at", "de", "del", "a", "as", "la", "las", "um", "om", "kl", "h", "uhr", "t", "er", "st", "nd",
    "rd", "th", "年", "月", "日", "m",
];

/// Whether the text has a year, and more numbers beside it.
pub fn looks_like_time(text: &str) -> bool {
    let numbers = Vec::from_iter(pieces(text).into_iter().filter(|piece| is_number(piece)));
    numbers.len() > 1 && numbers.iter().any(|number| number.len() == 4)
}

pub fn is_month(word: &str) -> bool {
    month(word).is_some()
}

pub fn read(text: &str) -> Option<NaiveDateTime> {
    let pieces = pieces(text);
    let (mut numbers, mut named_month, mut hours_added) = (Vec::new(), None, None);
    for (at, piece) in pieces.iter().enumerate() {
        match (piece.as_str(), pieces.get(at + 1).map(String::as_str)) {
            ("am" | "上午" | "午前", _) | ("a", Some("m")) => hours_added = Some(0),
            ("pm" | "下午" | "午後", _) | ("p", Some("m")) => hours_added = Some(12),
            (number, _) if is_number(number) => numbers.push(number),
            (word, _) if FILLERS.contains(&word) => {}
            (word, _) if named_month.is_none() => named_month = Some(month(word)?),
            _ => return None,
        }
    }
    let (date, clock) = numbers.split_at_checked(if named_month.is_some() { 2 } else { 3 })?;
    let (hour, minute, second) = clock_of(clock)?;
    let hour = match hours_added {
        Some(added) => (hour <= 12).then_some(hour % 12 + added)?,
        None => hour,
    };
    date_of(date, named_month)?.and_hms_opt(hour, minute, second)
}

/// The runs of letters and the runs of digits.
fn pieces(text: &str) -> Vec<String> {
    let spaced =
        text.replace(|ch: char| !ch.is_alphanumeric() && ch.is_ascii(), " ").replace('ı', "i");
    let runs = |word: String| {
        let letters = Vec::from_iter(word.chars());
        let runs = letters.chunk_by(|one, other| one.is_ascii_digit() == other.is_ascii_digit());
        Vec::from_iter(runs.map(String::from_iter))
    };
    words(&spaced).into_iter().flat_map(runs).collect()
}

fn month(word: &str) -> Option<u32> {
    let fits = |names: &str| word.len() >= 3 && names.split(' ').any(|name| name.starts_with(word));
    let mut months = (1..).zip(MONTHS).filter(|(_, names)| fits(names));
    months.next().filter(|_| months.next().is_none()).map(|(number, _)| number)
}

fn date_of(numbers: &[&str], named_month: Option<u32>) -> Option<NaiveDate> {
    let numbers: Vec<u32> =
        numbers.iter().map(|number| number.parse().ok()).collect::<Option<_>>()?;
    let (year, month, day) = match (&numbers[..], named_month) {
        (&[year @ 1000..=9999, day] | &[day, year @ 1000..=9999], Some(month)) => {
            (year, month, day)
        }
        (&[year @ 1000..=9999, month, day], None) => (year, month, day),
        (&[one, other, year @ 1000..=9999], None) if one == other || one.max(other) > 12 => {
            (year, one.min(other), one.max(other))
        }
        _ => return None,
    };
    NaiveDate::from_ymd_opt(year.try_into().ok()?, month, day)
}

/// A file's name cannot hold a colon, so 9:30 is `930` or `9 30`.
fn clock_of(numbers: &[&str]) -> Option<(u32, u32, u32)> {
    let digits = numbers.concat();
    let digits = if digits.len() > 4 { digits } else { digits + "00" };
    let is_whole =
        (5..=6).contains(&digits.len()) && numbers.iter().skip(1).all(|part| part.len() == 2);
    let number: u32 = digits.parse().ok().filter(|_| is_whole)?;
    Some((number / 10_000, number / 100 % 100, number % 100))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_moment_is_read_in_each_locale() {
        for text in [
            "Aug 20, 2026 905 PM",
            "20 August, 2026 905\u{202f}pm",
            "August 20th, 2026 at 9.05 P.M.",
            "20 août 2026 21h05",
            "20 aou\u{302}t 2026 à 21 h 05",
            "20 de ago. de 2026 905 p. m.",
            "20. August 2026 2105 Uhr",
            "20 Ağustos 2026 21_05_00",
            "2026-08-20 2105",
            "20.08.2026 2105",
            "8-20-2026 905 PM",
            "2026年8月20日 下午 905",
        ] {
            assert_eq!(read(text).unwrap().to_string(), "2026-08-20 21:05:00", "{text}");
        }
        assert_eq!(read("Oct 15, 2026 1205 AM").unwrap().to_string(), "2026-10-15 00:05:00");
    }

    #[test]
    fn a_time_that_needs_a_guess_is_not_read() {
        for text in [
            "02-11-2026 930",
            "2 marraskuuta 2026 930",
            "2 jui 2026 930",
            "2 nov 2026 930 em",
            "mar 3 nov 2026 930",
            "2 nov 2026",
            "31 nov 2026 930",
        ] {
            assert!(looks_like_time(text) && read(text).is_none(), "{text}");
        }
    }
}
