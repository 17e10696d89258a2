//! Finds the names of plain folders or files that seem to be one person's, as when a platform that
//! gretel does not know gives each attempt a name of its own.

use std::collections::BTreeMap;

use super::blackboard::ATTEMPT;
use super::time;
use crate::class::people::{fold, is_number};

/// Besides the words for "attempt", these tell attempts apart, with or without a number after them.
const VERSION_WORDS: &str =
    "v ver version rev try copy late final fixed old new resubmit resubmission";
/// A part of the names that repeats more often than this, on average, is a section or a file's name.
const MOST_ATTEMPTS: usize = 4;

/// Gives groups of indexes into `names`. There are none unless most names have several parts.
pub fn find(names: &[&str]) -> Vec<Vec<usize>> {
    let all = Vec::from_iter(names.iter().map(|name| Parts::of(name)));
    let has_pattern = |parts: &&Parts| parts.words.len() > 1;
    if 2 * all.iter().filter(has_pattern).count() <= all.len() {
        return Vec::new();
    }
    // The first text that differs from name to name stands for the person.
    let most_texts = all.iter().map(|parts| parts.texts.len()).max().unwrap_or(0);
    let by_person = (0..most_texts).find_map(|at| {
        let groups = grouped(
            all.iter().map(|parts| parts.texts.get(at).filter(|text| text.len() > 1).cloned()),
        );
        let (covered, largest) =
            (groups.iter().map(Vec::len).sum::<usize>(), groups.iter().map(Vec::len).max()?);
        let is_spread =
            covered <= MOST_ATTEMPTS * groups.len() && largest <= MOST_ATTEMPTS.max(covered / 2);
        (groups.len() > 1 && is_spread && 2 * covered > all.len()).then_some(groups)
    });
    let by_rest = grouped(all.iter().map(|parts| Some(parts.without_attempt.join(" "))));
    by_rest
        .into_iter()
        .chain(by_person.into_iter().flatten())
        .filter(|group| group.len() > 1)
        .collect()
}

/// Gives groups of indexes into `names` that differ only in their first word, or only in their last.
pub fn alike_but_for_one_word(names: &[&str]) -> Vec<Vec<usize>> {
    let all = Vec::from_iter(names.iter().map(|name| Parts::of(name).without_attempt));
    let by_end = grouped(all.iter().map(|words| Some(words.split_first()?.1.join(" "))));
    let by_start = grouped(all.iter().map(|words| Some(words.split_last()?.1.join(" "))));
    by_end.into_iter().chain(by_start).filter(|group| group.len() > 1).collect()
}

/// The places of each key.
fn grouped(keys: impl Iterator<Item = Option<String>>) -> Vec<Vec<usize>> {
    let mut groups: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (at, key) in keys.enumerate().filter_map(|(at, key)| Some((at, key?))) {
        groups.entry(key).or_default().push(at);
    }
    groups.remove("");
    groups.into_values().collect()
}

struct Parts {
    /// A wide gap, such as ` - `, is an empty word.
    words: Vec<String>,
    /// The words, less those of a date, a time or a version.
    without_attempt: Vec<String>,
    /// The runs of words between the numbers, the dates and the wide gaps.
    texts: Vec<String>,
}

impl Parts {
    fn of(name: &str) -> Self {
        let words = words(name);
        let is_attempt = attempt_words(&words);
        let marked = Vec::from_iter(words.iter().zip(is_attempt));
        let runs =
            marked.split(|(word, is_attempt)| *is_attempt || !word.contains(char::is_alphabetic));
        let texts = runs
            .filter(|run| !run.is_empty())
            .map(|run| Vec::from_iter(run.iter().map(|(word, _)| word.as_str())).join(" "));
        let kept = marked.iter().filter(|(word, is_attempt)| !is_attempt && !word.is_empty());
        Self {
            without_attempt: kept.map(|(word, _)| (*word).clone()).collect(),
            texts: texts.collect(),
            words,
        }
    }
}

fn words(name: &str) -> Vec<String> {
    let mut name = fold(name).replace(", ", " ");
    // A browser or a file manager numbers a second copy like `ann (2)`.
    if let Some((start, number)) = name.strip_suffix(')').and_then(|rest| rest.rsplit_once('('))
        && number.len() == 1
    {
        name = format!("{start} copy{number}");
    }
    let mut words: Vec<String> = Vec::new();
    for word in name.split(|ch: char| !ch.is_alphanumeric()) {
        if !word.is_empty() || words.last().is_some_and(|last| !last.is_empty()) {
            words.push(word.to_owned());
        }
    }
    words
}

/// For each word, whether it is part of a date, a time or a version.
fn attempt_words(words: &[String]) -> Vec<bool> {
    let tells_apart = |word: &str| VERSION_WORDS.split(' ').chain(ATTEMPT).any(|each| each == word);
    let mut marks = vec![false; words.len()];
    for (at, word) in words.iter().enumerate().skip(1) {
        let stem = word.trim_end_matches(|ch: char| ch.is_ascii_digit());
        let before = words[at - 1].as_str();
        let follows_word = marks[at - 1] && tells_apart(before);
        let follows_student_number = before.len() > 5 && is_number(before);
        marks[at] = tells_apart(stem)
            || (follows_word || follows_student_number) && is_number(word) && word.len() <= 2;
    }
    for at in (0..words.len()).filter(|&at| begins_with_year(&words[at])) {
        let is_beside = |&other: &usize| is_of_time(&words[other]);
        let before = (0..at).rev().take(2).take_while(is_beside);
        let after = (at + 1..words.len()).take(7).take_while(is_beside);
        let beside = Vec::from_iter(before.chain(after));
        // Alone, four digits are as likely to be a student's number.
        if beside.len() > 1 || words[at].len() > 4 {
            beside.into_iter().chain([at]).for_each(|at| marks[at] = true);
        }
    }
    marks
}

/// `2026`, or a whole date such as `20261102` or `20261102t0930`.
fn begins_with_year(word: &str) -> bool {
    let is_date = word.len() != 8 && chrono::NaiveDate::parse_and_remainder(word, "%Y%m%d").is_ok();
    word.starts_with("20") && (word.len() == 4 && is_number(word) || is_date)
}

/// Such as `02`, `nov`, `21h05` or `930am`.
fn is_of_time(word: &str) -> bool {
    let is_short_number = word.starts_with(|ch: char| ch.is_ascii_digit()) && word.len() <= 6;
    is_short_number || matches!(word, "am" | "pm") || time::is_month(word)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn doubted(names: &str) -> Vec<usize> {
        let mut places = find(&Vec::from_iter(names.split('|'))).concat();
        places.sort_unstable();
        places.dedup();
        places
    }

    #[test]
    fn one_person_is_seen_in_several_names() {
        for names in [
            "Ann Lee_2026-11-02_0930_lib|Ann Lee_2026-11-03_1015_lib",
            "Ann Lee_2026-11-02_0930_lib|Ann Lee_2026-11-03_1015_main|Bob Ray_2026-11-02_0930_lib",
            "7_90 – Ann Lee – 2 marraskuuta 2026|7_90 – Ann Lee – 1 joulukuuta 2026|8_90 – Bob Ray – 2 marraskuuta 2026",
            "hw5_annlee_v1|hw5_annlee_v2|hw5_bobray_v1",
            "5012345-1|5012345-2|5012346-1",
            "annlee-attempt-1|annlee-attempt-2",
            "881_Lee, Ann_lib|907_Lee, Ann_lib|890_Lee, Bob_lib",
            "Lab 5 - Ann Lee - lib|Lab 5 - Ann Lee - helper|Lab 5 - Bob Ray - lib",
            "Ann Lee - lib|Ann Lee - lib (1)",
            "5012345_20261102T0930|5012345_20261103T0930|5012346_20261102T0930",
            "5012345 Nov 2, 2026 930 AM|5012345 Dec 1, 2026 115 PM|5012346 Nov 2, 2026 930 AM",
            "annlee_20261102|annlee_20261103|bobray_20261102",
        ] {
            assert_eq!(doubted(names), [0, 1], "{names}");
        }
    }

    #[test]
    fn different_people_are_left_alone() {
        for names in [
            "jsmith1|jsmith2|abc123|abc456",
            "student_1|student_2|student_3",
            "A - Ann Lee|A - Bob Ray|B - Cy Oh",
            "11_Escape|12_Escape|13_Escape|14_Escape|15_Escape|16_lib|17_main",
            "Group 1|Group 2",
            "s26_01_1001_Escape|s26_01_1002_Escape",
            "cs111_16_2001_x|cs111_16_2002_x",
            "hw5_20261102|hw5_20261103|hw5_20264410",
            "hw5-amy-lee|hw5-lee|hw5-amy",
            "Lee, Ann|Lee, Bob|Lee, Ann Marie",
            "Ann Lee (al1)|Ann Ray (ar7)",
            "ann.lee@x.edu|ann.lee2@x.edu|bob@x.edu",
            "a_1|a_2|a_3|a_4|a_5|b_6|b_7|b_8|b_9|b_10",
        ] {
            assert_eq!(doubted(names), [0; 0], "{names}");
        }
    }
}
