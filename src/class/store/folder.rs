//! `class.json` and the store: all that a results folder needs in order to be written again.

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{CLASS_FILE, FileLocation, LOCK, STORE, STUDENTS, format1};
use crate::assignment::Points;
use crate::class::facts::Facts;
use crate::class::hand_in::{self, SourceFile};
use crate::error::{Blame, Error, Result};
use crate::files;
use crate::maze::Kind;
use crate::report::Gradebook;
use crate::scan::{Language, Source};

const FORMAT: u32 = 2;
const SCORES: &str = "scores.json";
const SHEET: &str = "sheet.csv";

/// What `class.json` holds.
#[derive(Default, Serialize, Deserialize)]
pub struct ClassFile {
    format: u32,
    pub kind: Option<Kind>,
    /// The assignment's folder, unless it is built in.
    pub assignment: Option<FileLocation>,
    pub gradebooks: Vec<Gradebook>,
    /// The column to fill, in the sheet that the store holds.
    pub fill_column: Option<String>,
    pub hand_back: bool,
    pub facts: Facts,
}

/// The score of each student, by label.
pub type Scores = BTreeMap<String, Option<Points>>;

pub struct ResultsFolder {
    pub out: PathBuf,
    pub class: ClassFile,
    /// What a folder of format 1 holds beside the facts, until it is saved in today's format.
    old: Option<format1::Rest>,
    lock: Option<File>,
}

pub(super) fn read_json<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    let context = format!("cannot read {}", path.display());
    match fs::read(path) {
        Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        bytes => serde_json::from_slice(&bytes.or_input(&context)?)
            .map(Some)
            .or_input(context + ", which is damaged; restore it from a copy"),
    }
}

pub(super) fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    files::write(path, serde_json::to_vec(value).or_grader("cannot write JSON")?)
}

impl ResultsFolder {
    /// Locks a folder that exists, and writes nothing else.
    pub fn open(out: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Numbered {
            format: u32,
        }
        let path = out.join(CLASS_FILE);
        let lock = path.exists().then(|| take_lock(out)).transpose()?;
        let mut results =
            Self { out: out.to_owned(), class: ClassFile::default(), old: None, lock };
        match read_json(&path)?.map(|class: Numbered| class.format) {
            None => {}
            Some(..FORMAT) => results.old = Some(format1::read(out, &mut results.class)?),
            Some(FORMAT) => results.class = read_json(&path)?.unwrap_or_default(),
            Some(_) => {
                return Err(Error::Input(format!(
                    "{} was written by a newer gretel",
                    out.display()
                )));
            }
        }
        Ok(results)
    }

    pub fn is_new(&self) -> bool {
        self.lock.is_none()
    }

    /// Stores the facts before anything is graded, so that a killed run loses nobody. The class
    /// file comes last, and in one step: until then the folder is as it was.
    pub fn save(&mut self, texts: &HashMap<String, &Source>, sheet: Option<Vec<u8>>) -> Result<()> {
        if self.is_new() {
            fs::create_dir_all(&self.out)
                .map_err(|cause| files::write_failure(&self.out, &cause))?;
            self.lock = Some(take_lock(&self.out)?);
            if self.out.join(CLASS_FILE).exists() {
                return Err(Error::Input(format!(
                    "another gretel has just written to {}; run this again",
                    self.out.display()
                )));
            }
        }
        let old = self.old.take();
        let old_texts = old.iter().flat_map(|old| &old.texts);
        for (digest, source) in
            texts.iter().map(|(digest, source)| (digest, *source)).chain(old_texts)
        {
            let path = self.out.join(stored_name(digest, source.language));
            if !path.exists() {
                files::write(&path, &source.text)?;
            }
        }
        if let Some(sheet) = sheet {
            files::write(&self.sheet_path(), sheet)?;
        }
        if let Some(old) = &old {
            self.publish_scores(&old.scores)?;
            old.results
                .iter()
                .try_for_each(|(folder, stored)| stored.write(&self.student_folder(folder)))?;
        }
        self.class.format = FORMAT;
        write_json(&self.out.join(CLASS_FILE), &self.class)
    }

    pub fn student_folder(&self, name: &str) -> PathBuf {
        self.out.join(STUDENTS).join(name)
    }

    pub fn sheet_path(&self) -> PathBuf {
        self.out.join(STORE).join(SHEET)
    }

    pub fn source(&self, stored: &SourceFile) -> Result<Source> {
        let path = self.out.join(stored.path());
        let advice = "restore it from a copy, or delete it and give its download again";
        match fs::read_to_string(&path) {
            Ok(text) if hand_in::digest(&text) == stored.digest => {
                Ok(Source { name: stored.name.clone(), language: stored.language, text })
            }
            _ => Err(Error::Input(format!(
                "{}, the copy of {}, is missing or changed; {advice}",
                path.display(),
                stored.name
            ))),
        }
    }

    /// As the last run that came to its end reported them.
    pub fn published_scores(&self) -> Scores {
        read_json(&self.out.join(STORE).join(SCORES)).ok().flatten().unwrap_or_default()
    }

    pub fn publish_scores(&self, scores: &Scores) -> Result<()> {
        write_json(&self.out.join(STORE).join(SCORES), scores)
    }
}

fn stored_name(digest: &str, language: Language) -> String {
    format!("{STORE}/{digest}.{}", language.ending())
}

impl SourceFile {
    /// Where its text is, from the results folder.
    pub fn path(&self) -> String {
        stored_name(&self.digest, self.language)
    }
}

fn take_lock(out: &Path) -> Result<File> {
    let path = out.join(LOCK);
    let file = File::create(&path).map_err(|cause| files::write_failure(&path, &cause))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(Error::Input(format!(
            "another gretel is writing to {}; wait for it to end",
            out.display()
        ))),
        _ => Ok(file),
    }
}
