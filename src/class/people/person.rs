//! The ways in which one person is known.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// Where an identifier comes from. Two are compared only within one system.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum System {
    Canvas,
    /// What Canvas gives in place of a user ID when grading is anonymous.
    CanvasAnonymous,
    /// A participant ID, which holds for one assignment.
    Moodle,
    Brightspace,
    /// The institution's student number.
    Number,
    Email,
    Login,
    Github,
    /// From a column that is headed just `id`: a Canvas ID or a student number.
    Id,
    /// Of no known system: a folder's name, or a roster's `student` column.
    Label,
    Name,
    /// A name as Canvas squeezes it into a file's name, like `doejane`.
    Squeezed,
    /// What to call someone who is anonymous.
    Alias,
    /// The name of their group.
    Group,
}

impl System {
    /// Those in which no two people have the same identifier.
    pub const UNIQUE: [Self; 8] = [
        Self::Canvas,
        Self::CanvasAnonymous,
        Self::Moodle,
        Self::Brightspace,
        Self::Number,
        Self::Email,
        Self::Login,
        Self::Github,
    ];

    /// Those by which a person may name a student, or a student's folder.
    pub const TYPED: [Self; 9] = [
        Self::Alias,
        Self::Squeezed,
        Self::Label,
        Self::Login,
        Self::Email,
        Self::Id,
        Self::Number,
        Self::Name,
        Self::Github,
    ];

    pub fn noun(self) -> &'static str {
        match self {
            Self::Canvas | Self::CanvasAnonymous => "Canvas ID",
            Self::Moodle => "Moodle participant ID",
            Self::Brightspace | Self::Id => "ID",
            Self::Number => "student number",
            Self::Email => "email address",
            Self::Login => "login",
            Self::Github => "GitHub name",
            Self::Label | Self::Name | Self::Squeezed | Self::Alias => "name",
            Self::Group => "group",
        }
    }

    /// What is compared, for an identifier of this system.
    pub fn key(self, identifier: &str) -> String {
        match (self, identifier.split_once(',')) {
            (Self::Name, Some((last, first))) => fold(&format!("{first} {last}")),
            (Self::Group, _) => words(identifier).concat(),
            _ => fold(identifier),
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Person(BTreeMap<System, String>);

impl Person {
    pub fn with(mut self, system: System, identifier: &str) -> Self {
        self.learn(system, identifier);
        self
    }

    /// Keeps any identifier that is known already.
    pub fn learn(&mut self, system: System, identifier: &str) {
        if !identifier.trim().is_empty() {
            self.0.entry(system).or_insert_with(|| identifier.trim().to_owned());
        }
    }

    pub fn learn_from(&mut self, other: &Self) {
        other.all().for_each(|(system, identifier)| self.learn(system, identifier));
    }

    pub fn forget(&mut self, system: System) {
        self.0.remove(&system);
    }

    pub fn all(&self) -> impl Iterator<Item = (System, &str)> {
        self.0.iter().map(|(&system, identifier)| (system, identifier.as_str()))
    }

    pub fn get(&self, system: System) -> Option<&str> {
        self.0.get(&system).map(String::as_str)
    }

    pub fn key(&self, system: System) -> Option<String> {
        self.get(system).map(|identifier| system.key(identifier))
    }

    /// The identifier in the first of these systems that has one; empty if none has.
    pub fn first_of(&self, systems: &[System]) -> &str {
        systems.iter().find_map(|&system| self.get(system)).unwrap_or_default()
    }

    /// What to call them. It is empty if nothing is known that tells who they are.
    pub fn label(&self) -> &str {
        System::TYPED.iter().find_map(|&system| self.get(system)).unwrap_or(self.id())
    }

    /// For the `id` column of the tables.
    pub fn id(&self) -> &str {
        use System::{Brightspace, Canvas, CanvasAnonymous, Id, Moodle, Number};
        self.first_of(&[Canvas, Id, Number, Moodle, CanvasAnonymous, Brightspace])
    }

    pub fn shares(&self, other: &Self, system: System) -> bool {
        self.get(system).is_some() && self.key(system) == other.key(system)
    }

    /// Whether some system knows the two as different people.
    pub fn is_surely_not(&self, other: &Self) -> bool {
        System::UNIQUE.into_iter().any(|system| {
            self.get(system).is_some() && other.get(system).is_some() && !self.shares(other, system)
        })
    }

    /// Their name, written out or squeezed.
    pub fn any_name(&self) -> Option<&str> {
        self.get(System::Name).or(self.get(System::Squeezed))
    }

    /// Whether both have names, and these have nothing in common.
    pub fn is_named_unlike(&self, other: &Self) -> bool {
        self.any_name().zip(other.any_name()).is_some_and(|(one, other)| !are_alike(one, other))
    }
}

/// The same for texts that differ only in letter case, Unicode form or spacing.
pub fn fold(text: &str) -> String {
    // Upper case comes first, so that ß meets SS.
    let folded = text.nfkc().collect::<String>().to_uppercase().to_lowercase();
    Vec::from_iter(folded.split_whitespace()).join(" ").nfc().collect()
}

/// In lower case, with no accents or punctuation.
pub fn words(name: &str) -> Vec<String> {
    let is_kept = |ch: &char| ch.is_alphanumeric() || " ,_-.".contains(*ch);
    let plain: String = fold(name).nfd().filter(is_kept).collect();
    plain.split([' ', ',', '_', '-', '.']).filter(|word| !word.is_empty()).map(Into::into).collect()
}

/// A name's letters as each platform may run them together: first name first, or surname first.
pub fn squeezings(name: &str) -> Vec<String> {
    let words = words(name);
    (0..words.len().min(8)).map(|at| words[at..].concat() + &words[..at].concat()).collect()
}

/// Whether two names could be one person's, allowing for a nickname or a middle name.
pub fn are_alike(one: &str, other: &str) -> bool {
    let has_word_of = |name: &str, other: &str| {
        let (squeezed, own) = (words(name).concat(), words(name));
        let is_in_name = |word: &String| {
            own.contains(word)
                || own.len() == 1 && (squeezed.starts_with(word) || squeezed.ends_with(word))
        };
        squeezings(other).contains(&squeezed)
            || words(other).iter().any(|word| word.len() >= 3 && is_in_name(word))
    };
    has_word_of(one, other) || has_word_of(other, one)
}

pub fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_form_and_order_do_not_change_a_name() {
        for name in ["ZOE\u{308}  STRAUSS", "Strauß, Zoë", "Ｚoë\u{a0}Strauss"] {
            assert_eq!(System::Name.key(name), "zoë strauss");
        }
    }

    #[test]
    fn a_nickname_is_alike_and_a_group_s_name_is_not() {
        for (name, is_alike) in [
            ("delapeñajane", true),
            ("penajanie", true),
            ("Janie de la Peña", true),
            ("redpandas", false),
            ("Janet Ray", false),
        ] {
            assert_eq!(are_alike("de la Peña, Jane", name), is_alike, "{name}");
        }
        assert!(are_alike("Li Bo", "boli") && !are_alike("Al Bo", "alpha"));
    }
}
