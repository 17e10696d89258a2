//! What a results folder remembers from run to run.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::download::HandIn;
use crate::assignment::Assignment;
use crate::error::{Blame, Error, Result};
use crate::grade::Adjustment;
use crate::maze::Kind;
use crate::report::{Gradebook, Person, Skipped, Summary};
use crate::{files, text};

const FORMAT: u32 = 1;
const CLASS_FILE: &str = "class.json";
pub const RECORD_FILE: &str = "submission.json";

#[derive(Default, Serialize, Deserialize)]
pub struct Class {
    pub format: u32,
    pub kind: Option<Kind>,
    /// The assignment's folder, unless it is built in.
    pub assignment: Option<PathBuf>,
    pub gradebooks: Vec<Gradebook>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    #[serde(skip)]
    pub folder: String,
    pub hand_in: HandIn,
    pub decisions: Vec<Decision>,
    pub summary: Option<Summary>,
    /// A digest of all that the written results depend on.
    pub stamp: String,
    /// Why the last run could not grade it.
    pub failure: Option<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    #[serde(flatten)]
    pub adjustment: Adjustment,
    /// The file that it was read from.
    pub from: String,
}

pub struct Ledger {
    pub out: PathBuf,
    pub class: Class,
    pub records: Vec<Record>,
    /// Of each record as it is on disk.
    saved: Vec<blake3::Hash>,
    _lock: Option<File>,
}

/// The ways in which someone may be named, in lower case.
fn aliases(person: &Person) -> impl Iterator<Item = String> {
    [&person.student, &person.email, &person.id, &person.name]
        .into_iter()
        .filter(|alias| !alias.is_empty())
        .map(|alias| alias.to_lowercase())
}

fn read_json<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    match fs::read(path) {
        Err(_) if !path.exists() => Ok(None),
        bytes => {
            let attempt = format!("cannot read {}", path.display());
            serde_json::from_slice(&bytes.or_input(&attempt)?)
                .map(Some)
                .or_input(attempt + ", which is damaged; restore or remove it")
        }
    }
}

impl Ledger {
    /// Writes nothing into a new folder.
    pub fn open(out: &Path) -> Result<Self> {
        let class: Class = read_json(&out.join(CLASS_FILE))?.unwrap_or_default();
        if class.format > FORMAT {
            return Err(Error::Input(format!("{} was written by a newer gretel", out.display())));
        }
        let lock = out.join(CLASS_FILE).exists().then(|| lock(out)).transpose()?;
        let mut records = Vec::new();
        for folder in fs::read_dir(out.join("students")).into_iter().flatten().flatten() {
            let record: Option<Record> = read_json(&folder.path().join(RECORD_FILE))?;
            records.extend(
                record.map(|record| Record { folder: files::name(&folder.path()), ..record }),
            );
        }
        records.sort_by(|one, other| one.folder.cmp(&other.folder));
        Ok(Self {
            out: out.to_owned(),
            class,
            saved: records.iter().map(crate::cache::key).collect(),
            records,
            _lock: lock,
        })
    }

    /// Later runs into this folder use the same assignment, and keep the gradebooks up to date.
    pub fn remember(&mut self, assignment: &Assignment, gradebooks: &[Gradebook]) {
        self.class.kind = Some(assignment.kind());
        self.class.assignment =
            assignment.folder.as_ref().and_then(|folder| folder.canonicalize().ok());
        for gradebook in gradebooks {
            if !self.class.gradebooks.contains(gradebook) {
                self.class.gradebooks.push(*gradebook);
            }
        }
    }

    /// Stores who handed in what before anything is graded, so that a killed run loses nobody.
    pub fn save(&mut self) -> Result<()> {
        self.class.format = FORMAT;
        files::write(
            &self.out.join(CLASS_FILE),
            serde_json::to_vec_pretty(&self.class)
                .or_input("cannot store the assignment's path")?,
        )?;
        if self._lock.is_none() {
            self._lock = Some(lock(&self.out)?);
        }
        let changed = self
            .records
            .iter()
            .enumerate()
            .filter(|(at, record)| self.saved.get(*at) != Some(&crate::cache::key(record)));
        changed.into_iter().try_for_each(|(_, record)| record.save(&self.out))
    }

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

impl Record {
    pub fn path(&self, out: &Path) -> PathBuf {
        out.join("students").join(&self.folder)
    }

    pub fn save(&self, out: &Path) -> Result<()> {
        files::write(
            &self.path(out).join(RECORD_FILE),
            serde_json::to_vec(self).or_grader("cannot write JSON")?,
        )
    }
}

fn lock(out: &Path) -> Result<File> {
    let path = out.join(".lock");
    let file = File::create(&path).map_err(|cause| files::write_failure(&path, &cause))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(Error::Input(format!(
            "another gretel is writing to {}; wait for it to end",
            out.display()
        ))),
        _ => Ok(file),
    }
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
