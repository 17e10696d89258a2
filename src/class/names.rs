//! What each platform's download says in a file's name.

use crate::intake::Archive;
use crate::report::Person;
use crate::scan::Language;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Label {
    pub person: Person,
    pub version: Option<u64>,
    pub late: bool,
    /// A later version replaces only the files of the same `slot`. Canvas numbers each file of one
    /// hand-in separately; elsewhere there is one slot.
    pub slot: String,
    pub note: Option<String>,
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

fn person(student: &str, id: &str) -> Person {
    Person { student: student.to_owned(), id: id.to_owned(), ..Person::default() }
}

/// Reads the names at the top of one download. `known` are email addresses from elsewhere.
pub struct Reader<'a> {
    pub all: &'a [&'a str],
    pub known: &'a [&'a str],
}

impl Reader<'_> {
    /// `None` if no platform wrote this name.
    pub fn platform_label(&self, name: &str) -> Option<Label> {
        moodle(name)
            .or_else(|| self.autolab(name))
            .or_else(|| canvas(name))
            .or_else(|| gradescope(name))
    }

    fn autolab(&self, name: &str) -> Option<Label> {
        let AutolabName { mut local, domain, version, tail } = AutolabName::of(name)?;
        let mut note = None;
        if let Some(tail) = tail.filter(|_| local.contains('_')) {
            // The start of the hand-in name stands before the address, which may have underscores too.
            let mut endings =
                [local].into_iter().chain(local.match_indices('_').map(|(at, _)| &local[at + 1..]));
            let is_known = |ending: &&str| {
                self.known
                    .iter()
                    .any(|known| known.eq_ignore_ascii_case(&format!("{ending}@{domain}")))
            };
            match (endings.find(is_known), self.shared_prefix(local, tail)) {
                (Some(ending), _) => local = ending,
                (None, Some(0)) => {}
                (None, prefix) => {
                    local = &local[prefix.unwrap_or(0)..];
                    note = prefix.is_none().then(|| "the address may begin with part of the hand-in name; --roster settles it".to_owned());
                }
            }
        }
        let email = format!("{local}@{domain}");
        Some(Label {
            person: Person { email: email.clone(), ..person(&email, "") },
            version: version.parse().ok(),
            note,
            ..Label::default()
        })
    }

    /// The length of the words that every student's name begins with; `None` if there is only one.
    fn shared_prefix(&self, local: &str, tail: &str) -> Option<usize> {
        let others = || {
            let names = self.all.iter().filter_map(|name| AutolabName::of(name));
            names.filter(|other| other.tail == Some(tail) && other.local != local).take(200)
        };
        others().next()?;
        let lengths = local.match_indices('_').map(|(at, _)| at + 1);
        Some(
            lengths
                .take_while(|&length| {
                    others().all(|other| other.local.starts_with(&local[..length]))
                })
                .last()
                .unwrap_or(0),
        )
    }
}

/// `a@x.edu_3_maze.rs`; or, when the hand-in name has underscores, `3_my_a@x.edu_maze_solver.rs`.
struct AutolabName<'a> {
    local: &'a str,
    domain: &'a str,
    version: &'a str,
    /// What follows the address, in the second form.
    tail: Option<&'a str>,
}

impl<'a> AutolabName<'a> {
    fn of(name: &'a str) -> Option<Self> {
        let (before, after) = name.split_once('@')?;
        let (domain, tail) = after.split_once('_')?;
        let numbered = |text: &'a str| text.split_once('_').filter(|(number, _)| is_number(number));
        match (numbered(tail), numbered(before)) {
            (Some((version, _)), _) => Some(Self { local: before, domain, version, tail: None }),
            (None, Some((version, local))) => {
                Some(Self { local, domain, version, tail: Some(tail) })
            }
            (None, None) => None,
        }
    }
}

/// `doejane_LATE_123_98765_maze-1.rs`, or `LATE_anon_123_98765_maze.rs`.
fn canvas(name: &str) -> Option<Label> {
    let words: Vec<&str> = name.split('_').collect();
    let follows_anon = |at: usize| matches!(words[..at], ["anon"] | ["LATE", "anon"]);
    let at = (1..words.len().checked_sub(2)?)
        .find(|&at| (is_number(words[at]) || follows_anon(at)) && is_number(words[at + 1]))?;
    let (id, late) = (words[at], words[..at].contains(&"LATE"));
    let who: Vec<&str> = words[..at].iter().copied().filter(|&word| word != "LATE").collect();
    let student = if follows_anon(at) { format!("anon_{id}") } else { who.join("_") };
    // After a clash of names, Canvas adds a dash and a number or a UUID.
    let slot = words[at + 2..].join("_").split(['-', '.']).next()?.to_lowercase();
    Some(Label {
        person: person(&student, id),
        version: words[at + 1].parse().ok(),
        late,
        slot,
        note: None,
    })
}

/// `Jane Doe_123_assignsubmission_file_`, perhaps followed by the file's own name.
fn moodle(name: &str) -> Option<Label> {
    let (full_name, id) = name.split_once("_assignsubmission_")?.0.rsplit_once('_')?;
    is_number(id).then(|| Label {
        person: Person { name: full_name.to_owned(), ..person(full_name, id) },
        ..Label::default()
    })
}

/// `submission_123`. The metadata says whose it is.
fn gradescope(name: &str) -> Option<Label> {
    let number = name.strip_prefix("submission_").filter(|number| is_number(number))?;
    Some(Label { person: person(name, ""), version: number.parse().ok(), ..Label::default() })
}

/// A folder, source or archive that is named for its student.
pub fn plain_label(name: &str) -> Label {
    let lowercase = name.to_ascii_lowercase();
    let source_ending = lowercase
        .trim_end_matches(".txt")
        .rfind('.')
        .filter(|_| Language::of_name(lowercase.trim_end_matches(".txt")).is_some());
    let archive_ending =
        Archive::ENDINGS.iter().find_map(|ending| Some(lowercase.strip_suffix(ending)?.len()));
    let student = &name[..source_ending.or(archive_ending).unwrap_or(name.len())];
    let email = if student.contains('@') { student } else { "" };
    Label { person: Person { email: email.to_owned(), ..person(student, "") }, ..Label::default() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn students(all: &[&str], known: &[&str]) -> Vec<String> {
        let reader = Reader { all, known };
        let describe = |name: &&str| {
            let label = reader.platform_label(name).unwrap_or_else(|| plain_label(name));
            format!(
                "{} {} {}{}",
                label.person.student,
                label.person.id,
                label.version.unwrap_or(0),
                if label.late { " late" } else { "" }
            )
        };
        all.iter().map(describe).collect()
    }

    #[test]
    fn each_platform_s_names_are_read() {
        for (name, expected) in [
            ("a_b@x.edu_10_maze.rs", "a_b@x.edu  10"),
            ("3_a@x.edu_2_maze.rs", "3_a@x.edu  2"),
            ("3_a@x.edu_hansel_gretel.rs", "a@x.edu  3"),
            ("doejane_LATE_12_99_maze-2.rs", "doejane 12 99 late"),
            ("de_la_peña_12_99_hw_1_2_maze.rs", "de_la_peña 12 99"),
            ("LATE_anon_x7Kq_99_maze.rs", "anon_x7Kq x7Kq 99 late"),
            ("Jane Doe_77_assignsubmission_file_", "Jane Doe 77 0"),
            ("Jane Doe_77_assignsubmission_file_hw_1_2_maze.rs", "Jane Doe 77 0"),
            ("j.doe.RS", "j.doe  0"),
            ("j.doe.tar.gz", "j.doe  0"),
            ("j.doe", "j.doe  0"),
        ] {
            assert_eq!(students(&[name], &[]), [expected]);
        }
    }

    #[test]
    fn the_hand_in_name_is_told_from_the_address() {
        let names = ["3_my_a_b@x.edu_maze_solver.rs", "1_my_c@x.edu_maze_solver.rs"];
        assert_eq!(students(&names, &[]), ["a_b@x.edu  3", "c@x.edu  1"]);
        assert_eq!(students(&names[..1], &["a_b@x.edu"]), ["a_b@x.edu  3"]);
        assert_eq!(
            students(&["3_a_b@x.edu_h_g.rs", "1_c@x.edu_h_g.rs"], &[]),
            ["a_b@x.edu  3", "c@x.edu  1"]
        );
    }
}
