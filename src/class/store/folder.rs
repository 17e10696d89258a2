//! `class.json` and the store: all that a results folder needs in order to be written again.

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{CLASS_FILE, LOCK, MARKS, STORE, STUDENTS, format1};
use crate::class::facts::Facts;
use crate::class::hand_in::{self, SourceFile};
use crate::class::location::FileLocation;
use crate::class::sheet_history::SheetHistory;
use crate::class::sheets::{FillOptions, GradeSheet};
use crate::class::stored::{FORMAT, Numbered, StoredClass, StoredSheetHistory};
use crate::class::tables::Gradebook;
use crate::error::{Context, Error, Result, refuse};
use crate::files;
use crate::lang::Language;
use crate::points::Points;
use crate::scan::Source;

const LOCK_TRIES: u32 = 100;
const LOCK_PAUSE: Duration = Duration::from_millis(20);
const SCORES: &str = "scores.json";
const SHEET_HISTORY: &str = "marks.json";
const SHEET: &str = "sheet.csv";

/// What `class.json` holds.
#[derive(Default)]
pub struct ClassFile {
    /// The name of the assignment's contract.
    pub kind: Option<String>,
    /// The assignment's folder, unless it is built in.
    pub assignment: Option<FileLocation>,
    pub gradebooks: Vec<Gradebook>,
    /// The column to fill, in the sheet that the store holds.
    pub fill_column: Option<String>,
    pub fill_options: FillOptions,
    pub hand_back: bool,
    pub facts: Facts,
}

/// The score of each student, by label.
pub type Scores = BTreeMap<String, Option<Points>>;

pub struct ResultsFolder {
    pub out: PathBuf,
    pub class: ClassFile,
    /// The scores as the last run that came to its end reported them.
    pub published_scores: Scores,
    pub sheet_history: SheetHistory,
    /// What a folder of format 1 holds besides the facts. It is kept here until the folder is saved
    /// in today's format.
    old: Option<format1::Rest>,
    lock: Option<File>,
}

/// `None` if there is no such file.
pub(super) fn read_json<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    let context = format!("cannot read {}", path.display());
    match fs::read(path) {
        Err(cause) if is_absent(&cause) => Ok(None),
        bytes => serde_json::from_slice(&bytes.or_input(&context)?)
            .map(Some)
            .or_input(context + ", which is damaged; restore it from a copy"),
    }
}

/// It is an error if that cannot be told, since a folder that is closed to us is not an empty one.
pub(super) fn exists(path: &Path) -> Result<bool> {
    match fs::metadata(path) {
        Err(cause) if is_absent(&cause) => Ok(false),
        found => found.map(|_| true).or_input(format_args!("cannot read {}", path.display())),
    }
}

fn is_absent(cause: &io::Error) -> bool {
    matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

pub(super) fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    files::write(path, serde_json::to_vec(value).or_grader("cannot write JSON")?)
}

impl ResultsFolder {
    /// Reads the folder and locks it, if it exists. Nothing else is written until
    /// [`save`](Self::save).
    pub fn open(out: &Path) -> Result<Self> {
        #[derive(serde::Deserialize)]
        struct AnyFormat {
            format: u32,
        }
        let path = out.join(CLASS_FILE);
        let lock = exists(&path)?.then(|| take_lock(out)).transpose()?;
        let mut results = Self {
            out: out.to_owned(),
            class: ClassFile::default(),
            published_scores: Scores::new(),
            sheet_history: SheetHistory::default(),
            old: None,
            lock,
        };
        match read_json(&path)?.map(|class: AnyFormat| class.format) {
            None => {}
            Some(..FORMAT) => {
                let old = format1::read(out, &mut results.class)?;
                results.published_scores.clone_from(&old.scores);
                results.old = Some(old);
            }
            Some(FORMAT) => {
                results.class =
                    read_json::<StoredClass>(&path)?.map(ClassFile::from).unwrap_or_default();
                results.published_scores = read_json(&results.scores_path())?.unwrap_or_default();
            }
            Some(_) => {
                refuse!("{} was written by a newer gretel", out.display());
            }
        }
        let has_exported =
            results.class.fill_column.is_some() || !results.class.gradebooks.is_empty();
        results.sheet_history =
            match read_json::<StoredSheetHistory>(&results.sheet_history_path())? {
                Some(stored) => stored.into(),
                None if has_exported => SheetHistory::of_exported(&results.published_scores),
                None => SheetHistory::default(),
            };
        Ok(results)
    }

    pub fn is_new(&self) -> bool {
        self.lock.is_none()
    }

    /// Stores the facts. This is done before anything is graded, so that a run that is killed loses
    /// no hand-in. The class file is replaced last and all at once, and until then the folder reads
    /// as it did before.
    pub fn save(&mut self, texts: &HashMap<String, &Source>, sheet: Option<Vec<u8>>) -> Result<()> {
        if self.is_new() {
            fs::create_dir_all(&self.out)
                .map_err(|cause| files::write_failure(&self.out, &cause))?;
            self.lock = Some(take_lock(&self.out)?);
            if self.out.join(CLASS_FILE).exists() {
                refuse!(
                    "another gretel has just written to {}; run this again",
                    self.out.display()
                );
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
        // The facts are converted there and back, since a large class's would take much memory to copy.
        let stored = Numbered {
            format: FORMAT,
            content: StoredClass::from(std::mem::take(&mut self.class)),
        };
        let written = write_json(&self.out.join(CLASS_FILE), &stored);
        self.class = stored.content.into();
        written
    }

    pub fn student_folder(&self, name: &str) -> PathBuf {
        self.out.join(STUDENTS).join(name)
    }

    /// The sheet to fill, if one was ever given.
    pub fn sheet(&self) -> Result<Option<GradeSheet>> {
        let column = self.class.fill_column.as_ref();
        column.map(|column| GradeSheet::read(&self.sheet_path(), column)).transpose()
    }

    fn sheet_path(&self) -> PathBuf {
        self.out.join(STORE).join(SHEET)
    }

    pub fn source(&self, stored: &SourceFile) -> Result<Source> {
        let path = self.out.join(stored.path());
        let advice = "restore it from a copy, or delete it and give its download again";
        match fs::read_to_string(&path) {
            Ok(text) if hand_in::digest(&text) == stored.digest => {
                Ok(Source { name: stored.name.clone(), language: stored.language, text })
            }
            _ => refuse!(
                "{}, the copy of {}, is missing or changed; {advice}",
                path.display(),
                stored.name
            ),
        }
    }

    fn scores_path(&self) -> PathBuf {
        self.out.join(STORE).join(SCORES)
    }

    fn sheet_history_path(&self) -> PathBuf {
        self.out.join(STORE).join(SHEET_HISTORY)
    }

    pub fn save_sheet_history(&self, history: SheetHistory) -> Result<()> {
        write_json(&self.sheet_history_path(), &StoredSheetHistory::from(history))
    }

    /// Notes that `marks.csv`, as it now is, holds nothing that would be lost if it were replaced.
    pub fn release_marks_file(&self) -> Result<()> {
        let content =
            fs::read(self.out.join(MARKS)).or_input(format_args!("cannot read {MARKS}"))?;
        files::write(&self.out.join(STORE).join(MARKS), content)
    }

    /// Replaces `marks.csv`, unless someone has typed into it. Says whether it is up to date.
    pub fn write_marks_file(&self, content: &[u8]) -> Result<bool> {
        let (path, copy) = (self.out.join(MARKS), self.out.join(STORE).join(MARKS));
        let is_ours = |now: Vec<u8>| now == content || fs::read(&copy).is_ok_and(|old| old == now);
        if exists(&path)? && !fs::read(&path).is_ok_and(is_ours) {
            return Ok(false);
        }
        files::write(&path, content)?;
        files::write(&copy, content).map(|()| true)
    }

    pub fn publish_scores(&self, scores: &Scores) -> Result<()> {
        write_json(&self.scores_path(), scores)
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
    // A process that a killed gretel was just starting shares its lock, and takes a moment to end.
    for _ in 0..LOCK_TRIES {
        if !matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Ok(file);
        }
        std::thread::sleep(LOCK_PAUSE);
    }
    Err(Error::Input(format!("another gretel is writing to {}; wait for it to end", out.display())))
}
