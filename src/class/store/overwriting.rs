//! Makes sure that writing a results folder overwrites none of the instructor's own files.

use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::folder::exists;
use super::{
    CLASS_FILE, CLASS_PAGE, FILLED, GRADES, HAND_BACK, HAND_INS, LOCK, REVIEW, SKIPPED, STORE,
    STUDENTS,
};
use crate::class::tables::Gradebook;
use crate::error::{Error, Result};
use crate::exercise::BUILT_IN;
use crate::{files, intake};

/// `others` are the other paths that the run reads, such as the assignment and the roster.
pub fn refuse_overwriting(out: &Path, download: Option<&Path>, others: &[&Path]) -> Result<()> {
    let real_out = files::real_path(out);
    let gradebooks = Gradebook::value_variants().iter().map(|gradebook| gradebook.file_name());
    let written: Vec<PathBuf> = [
        GRADES, REVIEW, HAND_INS, SKIPPED, CLASS_PAGE, FILLED, HAND_BACK, CLASS_FILE, STUDENTS,
        STORE,
    ]
    .into_iter()
    .chain(gradebooks)
    .map(|name| out.join(name))
    .collect();
    let refuse = |why: String| Err(Error::Input(format!("{why}; choose another --out")));
    for input in others.iter().chain(&download) {
        let real = files::real_path(input);
        if written.iter().any(|path| real.starts_with(files::real_path(path))) {
            return refuse(format!(
                "the results would overwrite {}, which this run reads",
                input.display()
            ));
        }
    }
    let real_download = download.map(files::real_path);
    if Some(&real_out) == real_download.as_ref() {
        return refuse("--out must be another folder than the submissions'".to_owned());
    }
    if exists(&out.join(CLASS_FILE))? {
        return Ok(());
    }
    // With no class file, these files are someone else's. The exception is the store, which a first
    // run that was killed leaves beside the lock.
    let was_begun = out.join(LOCK).exists();
    let is_taken =
        |path: &&PathBuf| path.symlink_metadata().is_ok() && !(was_begun && path.ends_with(STORE));
    if let Some(taken) = written.iter().find(is_taken) {
        return refuse(format!(
            "{} exists already, and {} is not a results folder",
            taken.display(),
            out.display()
        ));
    }
    let has_source = || {
        intake::list(out, BUILT_IN)
            .is_ok_and(|items| items.iter().any(|item| item.source().is_some()))
    };
    if !was_begun
        && real_download.is_some_and(|download| real_out.starts_with(download))
        && has_source()
    {
        return refuse(format!(
            "{} is among the submissions, and would not be graded",
            out.display()
        ));
    }
    Ok(())
}
