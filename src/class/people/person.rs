//! The ways in which one person is known.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

/// A kind of identifier. Two identifiers are compared only if they are of the same kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum IdKind {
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
    /// Of no known kind: a folder's name, or a roster's `student` column.
    Label,
    Name,
    /// A name as Canvas squeezes it into a file's name, like `doejane`.
    Squeezed,
    /// What to call someone who is anonymous, or whose platform writes more than their name.
    Alias,
    /// The name of their group.
    Group,
}

impl IdKind {
    /// The kinds in which no two people have the same identifier.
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

    /// The kinds that someone might type to name a student, or a student's folder.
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

    /// The form in which an identifier of this kind is compared.
    pub fn key(self, identifier: &str) -> String {
        match (self, identifier.split_once(',')) {
            (Self::Name, Some((last, first))) => fold(&format!("{first} {last}")),
            (Self::Group, _) => words(identifier).concat(),
            _ => fold(identifier),
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Person(BTreeMap<IdKind, String>);

impl Person {
    pub fn with(mut self, id_kind: IdKind, identifier: &str) -> Self {
        self.learn(id_kind, identifier);
        self
    }

    /// Adds the identifier, unless one of that kind is known already.
    pub fn learn(&mut self, id_kind: IdKind, identifier: &str) {
        if !identifier.trim().is_empty() {
            self.0.entry(id_kind).or_insert_with(|| identifier.trim().to_owned());
        }
    }

    pub fn learn_from(&mut self, other: &Self) {
        other.all().for_each(|(id_kind, identifier)| self.learn(id_kind, identifier));
    }

    pub fn forget(&mut self, id_kind: IdKind) {
        self.0.remove(&id_kind);
    }

    pub fn all(&self) -> impl Iterator<Item = (IdKind, &str)> {
        self.0.iter().map(|(&id_kind, identifier)| (id_kind, identifier.as_str()))
    }

    pub fn get(&self, id_kind: IdKind) -> Option<&str> {
        self.0.get(&id_kind).map(String::as_str)
    }

    pub fn key(&self, id_kind: IdKind) -> Option<String> {
        self.get(id_kind).map(|identifier| id_kind.key(identifier))
    }

    /// Their identifier of the first of these kinds that they have. It is empty if they have none.
    pub fn first_of(&self, id_kinds: &[IdKind]) -> &str {
        id_kinds.iter().find_map(|&id_kind| self.get(id_kind)).unwrap_or_default()
    }

    /// What to call them. It is empty if nothing is known that tells who they are.
    pub fn label(&self) -> &str {
        IdKind::TYPED.iter().find_map(|&id_kind| self.get(id_kind)).unwrap_or(self.id())
    }

    /// For the `id` column of the tables.
    pub fn id(&self) -> &str {
        use IdKind::{Brightspace, Canvas, CanvasAnonymous, Id, Moodle, Number};
        self.first_of(&[Canvas, Id, Number, Moodle, CanvasAnonymous, Brightspace])
    }

    pub fn shares(&self, other: &Self, id_kind: IdKind) -> bool {
        self.get(id_kind).is_some() && self.key(id_kind) == other.key(id_kind)
    }

    /// Whether the two have different identifiers of a kind that is unique to a person.
    pub fn is_surely_not(&self, other: &Self) -> bool {
        IdKind::UNIQUE.into_iter().any(|id_kind| {
            self.get(id_kind).is_some()
                && other.get(id_kind).is_some()
                && !self.shares(other, id_kind)
        })
    }

    /// Their name, written out or squeezed.
    pub fn any_name(&self) -> Option<&str> {
        self.get(IdKind::Name).or(self.get(IdKind::Squeezed))
    }

    /// Whether both have names, and these have nothing in common.
    pub fn is_named_unlike(&self, other: &Self) -> bool {
        self.any_name().zip(other.any_name()).is_some_and(|(one, other)| !are_alike(one, other))
    }
}

/// A form of the text that ignores letter case, Unicode form and spacing.
pub fn fold(text: &str) -> String {
    // Upper case comes first, so that ß meets SS.
    let folded = text.nfkc().collect::<String>().to_uppercase().to_lowercase();
    Vec::from_iter(folded.split_whitespace()).join(" ").nfc().collect()
}

/// The words of a name, in lower case and with no accents or punctuation.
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
            assert_eq!(IdKind::Name.key(name), "zoë strauss");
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
