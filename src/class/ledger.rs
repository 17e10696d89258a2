//! What a results folder remembers from run to run.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::download::HandIn;
use crate::assignment::Assignment;
use crate::error::{Blame, Error, Result};
use crate::grade::Adjustment;
use crate::maze::Kind;
use crate::report::{Gradebook, Summary};
use crate::{cache, files};

const FORMAT: u32 = 1;
pub const CLASS_FILE: &str = "class.json";
pub const STUDENTS: &str = "students";
const RECORD_FILE: &str = "submission.json";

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
    lock: Option<File>,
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
        let lock = out.join(CLASS_FILE).exists().then(|| take_lock(out)).transpose()?;
        let mut records = Vec::new();
        for folder in fs::read_dir(out.join(STUDENTS)).into_iter().flatten().flatten() {
            let record: Option<Record> = read_json(&folder.path().join(RECORD_FILE))?;
            records.extend(
                record.map(|record| Record { folder: files::name(&folder.path()), ..record }),
            );
        }
        records.sort_by(|one, other| one.folder.cmp(&other.folder));
        Ok(Self {
            out: out.to_owned(),
            class,
            saved: records.iter().map(cache::key).collect(),
            records,
            lock,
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
        if self.lock.is_none() {
            self.lock = Some(take_lock(&self.out)?);
        }
        let changed = self
            .records
            .iter()
            .enumerate()
            .filter(|(at, record)| self.saved.get(*at) != Some(&cache::key(record)));
        changed.into_iter().try_for_each(|(_, record)| record.save(&self.out))
    }
}

impl Record {
    pub fn path(&self, out: &Path) -> PathBuf {
        out.join(STUDENTS).join(&self.folder)
    }

    pub fn save(&self, out: &Path) -> Result<()> {
        files::write(
            &self.path(out).join(RECORD_FILE),
            serde_json::to_vec(self).or_grader("cannot write JSON")?,
        )
    }
}

fn take_lock(out: &Path) -> Result<File> {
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
