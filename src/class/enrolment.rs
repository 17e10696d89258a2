//! Who is who: matches a download, a roster or a name to the ledger's records.

use std::collections::{HashMap, HashSet};

use super::download::HandIn;
use super::ledger::{Ledger, Record};
use crate::error::{Error, Result};
use crate::report::{Person, Skipped};
use crate::text;

impl Ledger {
    pub fn people(&self) -> impl Iterator<Item = &Person> {
        self.records.iter().map(|record| &record.hand_in.person)
    }

    /// The index of the one student who goes by this name, address or ID.
    pub fn find(&self, name: &str) -> Result<usize> {
        let lowercase = name.to_lowercase();
        let exact = self.people().position(|person| person.student == name);
        let by_alias = || {
            (0..)
                .zip(self.people())
                .filter(|(_, person)| aliases(person).any(|alias| alias == lowercase))
                .map(|(at, _)| at)
                .collect()
        };
        match exact.map_or_else(by_alias, |at| vec![at])[..] {
            [at] => Ok(at),
            [] => Err(Error::Input(format!(
                "there is no student `{}`; use a name from the first column of grades.csv",
                text::one_line(name)
            ))),
            _ => Err(Error::Input(format!(
                "`{}` could be several students; use a name from the first column of grades.csv",
                text::one_line(name)
            ))),
        }
    }

    /// Takes in a download. Gives the files that lose to what an earlier download brought.
    pub fn merge(&mut self, hand_ins: Vec<HandIn>) -> Vec<Skipped> {
        let people: Vec<&Person> = hand_ins.iter().map(|hand_in| &hand_in.person).collect();
        // Namesakes have different IDs. But a roster's may be of another kind than the platform's.
        let places = self.places_of(&people, |record, person| {
            let known = &record.hand_in.person;
            record.hand_in.sources.is_empty()
                || known.id.is_empty()
                || person.id.is_empty()
                || known.id == person.id
        });
        let (mut skipped, mut newcomers) = (Vec::new(), Vec::new());
        for (hand_in, place) in hand_ins.into_iter().zip(places) {
            let Some(kept) = place.map(|at| &mut self.records[at].hand_in) else {
                newcomers.push(hand_in);
                continue;
            };
            let is_older = hand_in.version.is_some() && hand_in.version < kept.version;
            if is_older || hand_in.sources.is_empty() && !kept.sources.is_empty() {
                let reason = "an earlier download brought a later version";
                skipped.extend(
                    hand_in
                        .sources
                        .into_iter()
                        .map(|source| Skipped { file: source.name, reason: reason.to_owned() }),
                );
            } else {
                let mut person = std::mem::take(&mut kept.person);
                complete(&mut person, hand_in.person.clone());
                if !hand_in.person.id.is_empty() {
                    person.id.clone_from(&hand_in.person.id);
                }
                *kept = HandIn { person, ..hand_in };
            }
        }
        self.add(newcomers);
        skipped
    }

    /// Adds those on the roster who have handed in nothing.
    pub fn enrol(&mut self, mut roster: Vec<Person>) {
        let mut seen = HashSet::new();
        roster.retain(|person| seen.insert(Vec::from_iter(aliases(person))));
        let places = self.places_of(&Vec::from_iter(&roster), |_, _| true);
        let mut absent = Vec::new();
        for (person, place) in roster.into_iter().zip(places) {
            match place {
                Some(at) => complete(&mut self.records[at].hand_in.person, person),
                None => absent.push(HandIn { person, ..HandIn::default() }),
            }
        }
        self.add(absent);
    }

    /// Each person's record, if any. Sure signs are matched first, and no record is given twice.
    fn places_of(
        &self,
        people: &[&Person],
        may_be: impl Fn(&Record, &Person) -> bool,
    ) -> Vec<Option<usize>> {
        let mut by_alias: HashMap<String, Vec<usize>> = HashMap::new();
        for (at, person) in self.people().enumerate() {
            aliases(person).for_each(|alias| by_alias.entry(alias).or_default().push(at));
        }
        let (mut places, mut taken) = (vec![None; people.len()], HashSet::new());
        let signs: [fn(&Person) -> &str; 5] = [
            |person| &person.email,
            |person| &person.id,
            |person| &person.student,
            |person| &person.name,
            |person| person.email.split('@').next().unwrap_or_default(),
        ];
        for sign in signs {
            for (place, person) in
                places.iter_mut().zip(people).filter(|(place, _)| place.is_none())
            {
                let fits = |at: &usize| {
                    let known = &self.records[*at].hand_in.person.email;
                    let same_email = known.is_empty()
                        || person.email.is_empty()
                        || known.eq_ignore_ascii_case(&person.email);
                    same_email && !taken.contains(at) && may_be(&self.records[*at], person)
                };
                let candidates = by_alias
                    .get(&sign(person).to_lowercase())
                    .into_iter()
                    .flatten()
                    .copied()
                    .filter(fits);
                *place = candidates
                    .min_by_key(|&at| self.records[at].hand_in.person.student != person.student);
                taken.extend(*place);
            }
        }
        places
    }

    fn add(&mut self, hand_ins: Vec<HandIn>) {
        let mut uses: HashMap<String, usize> = HashMap::new();
        for person in self.people().chain(hand_ins.iter().map(|hand_in| &hand_in.person)) {
            *uses.entry(person.student.clone()).or_default() += 1;
        }
        let mut folders: HashSet<String> =
            self.records.iter().map(|record| record.folder.to_lowercase()).collect();
        for mut hand_in in hand_ins {
            let person = &mut hand_in.person;
            if uses[&person.student] > 1 {
                let mark =
                    [&person.id, &person.email].into_iter().find(|mark| !mark.is_empty()).cloned();
                person.student = format!(
                    "{}_{}",
                    person.student,
                    mark.unwrap_or(self.records.len().to_string())
                );
            }
            let safe = folder_name(&person.student);
            let names =
                [safe.clone()].into_iter().chain((2..).map(|number| format!("{safe}-{number}")));
            let folder = names
                .into_iter()
                .find(|name| folders.insert(name.to_lowercase()))
                .unwrap_or_default();
            self.records.push(Record { folder, hand_in, ..Record::default() });
        }
    }
}

/// The ways in which someone may be named, in lower case.
fn aliases(person: &Person) -> impl Iterator<Item = String> {
    [&person.student, &person.email, &person.id, &person.name]
        .into_iter()
        .filter(|alias| !alias.is_empty())
        .map(|alias| alias.to_lowercase())
}

fn complete(person: &mut Person, from: Person) {
    for (ours, theirs) in
        [(&mut person.name, from.name), (&mut person.id, from.id), (&mut person.email, from.email)]
    {
        if ours.is_empty() {
            *ours = theirs;
        }
    }
}

/// A name that every file system accepts.
fn folder_name(student: &str) -> String {
    let safe: String = student
        .chars()
        .take(60)
        .map(|ch| if r#"/\:*?"<>|"#.contains(ch) { '_' } else { ch })
        .collect();
    let safe = safe.trim_matches(['.', ' ']);
    let stem = safe.split('.').next().unwrap_or_default().to_lowercase();
    let is_device = ["", "con", "prn", "aux", "nul"].contains(&stem.as_str())
        || stem.len() == 4 && ["com", "lpt"].contains(&stem.trim_end_matches(char::is_numeric));
    if is_device { format!("_{safe}") } else { safe.to_owned() }
}
