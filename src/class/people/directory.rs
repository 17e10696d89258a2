//! Looks people up by their identifiers.

use std::collections::HashMap;

use super::person::{IdKind, Person, is_number, squeezings, words};

/// People are given back as their indexes in the list that the directory was made from.
#[derive(Default)]
pub struct Directory {
    people: Vec<Person>,
    by_identifier: HashMap<(IdKind, String), Vec<usize>>,
    by_squeezed_name: HashMap<String, Vec<usize>>,
    /// By the part of their address before the `@`. Only a label is ever compared with that.
    by_mailbox: HashMap<String, Vec<usize>>,
}

impl Directory {
    pub fn of<'a>(people: impl IntoIterator<Item = &'a Person>) -> Self {
        let mut directory = Self::default();
        for (at, person) in people.into_iter().enumerate() {
            for (id_kind, identifier) in person.all() {
                let key = (id_kind, id_kind.key(identifier));
                directory.by_identifier.entry(key).or_default().push(at);
            }
            for squeezed in squeezings(person.any_name().unwrap_or_default()) {
                directory.by_squeezed_name.entry(squeezed).or_default().push(at);
            }
            if let Some((mailbox, _)) =
                person.key(IdKind::Email).unwrap_or_default().split_once('@')
            {
                directory.by_mailbox.entry(mailbox.to_owned()).or_default().push(at);
            }
            directory.people.push(person.clone());
        }
        directory
    }

    pub fn with(&self, id_kind: IdKind, identifier: &str) -> &[usize] {
        self.by_identifier.get(&(id_kind, id_kind.key(identifier))).map_or(&[], Vec::as_slice)
    }

    /// Everyone who goes by this text, in any kind of identifier that an instructor might type.
    pub fn typed_as(&self, text: &str) -> Vec<usize> {
        distinct(IdKind::TYPED.iter().flat_map(|&id_kind| self.with(id_kind, text)).copied())
    }

    /// Everyone that `wanted` could be, going by the surest sign that fits anyone.
    pub fn find(&self, wanted: &Person) -> Vec<usize> {
        let by_id = self.by_unique_id(wanted);
        if !by_id.is_empty() {
            return by_id;
        }
        let mut signs =
            [Self::by_label, Self::by_name, Self::by_likeness].into_iter().map(|sign| {
                let could_be = |at: &usize| !self.people[*at].is_surely_not(wanted);
                distinct(sign(self, wanted).into_iter().filter(could_be))
            });
        signs.find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// Numbers from two sources can be equal by chance, so a number is not believed if the names
    /// have nothing in common.
    pub(super) fn by_unique_id(&self, wanted: &Person) -> Vec<usize> {
        let ids = wanted.all().filter(|(id_kind, _)| IdKind::UNIQUE.contains(id_kind));
        distinct(ids.flat_map(|(id_kind, identifier)| {
            let is_number = matches!(id_kind, IdKind::Moodle | IdKind::Number | IdKind::Canvas);
            let is_believed =
                move |at: &usize| !is_number || !self.people[*at].is_named_unlike(wanted);
            self.with(id_kind, identifier).iter().copied().filter(is_believed)
        }))
    }

    /// A label is of no known kind, so it is compared with every kind of identifier that an
    /// instructor might type.
    fn by_label(&self, wanted: &Person) -> Vec<usize> {
        let typed = IdKind::TYPED.iter().filter_map(|&id_kind| wanted.get(id_kind));
        let labelled = typed.flat_map(|identifier| self.with(IdKind::Label, identifier)).copied();
        let label = wanted.first_of(&[IdKind::Label]);
        // The tables add an ID to the label of a namesake, as in `leeal_13`.
        let (name, id) = label.rsplit_once('_').unwrap_or_default();
        let has_id = |at: &usize| self.people[*at].all().any(|(_, known)| known == id);
        let with_id = self.typed_as(name).into_iter().filter(has_id);
        let is_believed =
            |at: &usize| !is_number(label) || !self.people[*at].is_named_unlike(wanted);
        labelled.chain(self.typed_as(label)).chain(with_id).filter(is_believed).collect()
    }

    fn by_name(&self, wanted: &Person) -> Vec<usize> {
        wanted.get(IdKind::Name).map_or(Vec::new(), |name| self.with(IdKind::Name, name).to_vec())
    }

    /// The same letters in another order of words, or a label that is the start of an address.
    fn by_likeness(&self, wanted: &Person) -> Vec<usize> {
        let label = wanted.get(IdKind::Label);
        let squeezed = match wanted.get(IdKind::Name) {
            Some(name) => squeezings(name),
            None => Vec::from_iter(wanted.any_name().or(label).map(|name| words(name).concat())),
        };
        let named = squeezed.iter().filter_map(|name| self.by_squeezed_name.get(name));
        let mailed = wanted.key(IdKind::Label).and_then(|label| self.by_mailbox.get(&label));
        distinct(named.chain(mailed).flatten().copied())
    }
}

fn distinct(places: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut places = Vec::from_iter(places);
    places.sort_unstable();
    places.dedup();
    places
}
