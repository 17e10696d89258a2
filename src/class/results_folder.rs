//! Makes sure that a results folder takes the place of nothing that is the instructor's.

use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::ledger::{CLASS_FILE, STUDENTS};
use crate::error::{Error, Result};
use crate::report::Gradebook;
use crate::{files, intake};

pub const GRADES: &str = "grades.csv";
pub const SKIPPED: &str = "skipped.csv";
pub const CLASS_PAGE: &str = "index.html";

/// `others` are the other paths that the run reads: the assignment, the roster and the decisions.
pub fn refuse_overwriting(out: &Path, download: &Path, others: &[&Path]) -> Result<()> {
    let real_out = files::real_path(out);
    let gradebooks = Gradebook::value_variants().iter().map(|gradebook| gradebook.file_name());
    let written: Vec<PathBuf> = [GRADES, SKIPPED, CLASS_PAGE, CLASS_FILE, STUDENTS]
        .into_iter()
        .chain(gradebooks)
        .map(|name| out.join(name))
        .collect();
    let refuse = |why: String| Err(Error::Input(format!("{why}; choose another --out")));
    for input in others.iter().chain([&download]) {
        let real = files::real_path(input);
        if written.iter().any(|path| real.starts_with(files::real_path(path))) {
            return refuse(format!(
                "the results would overwrite {}, which this run reads",
                input.display()
            ));
        }
    }
    let real_download = files::real_path(download);
    if real_out == real_download {
        return refuse("--out must be another folder than the submissions'".to_owned());
    }
    if out.join(CLASS_FILE).exists() {
        return Ok(());
    }
    // gretel writes the class file first, so without it these are someone else's.
    if let Some(taken) = written.iter().find(|path| path.symlink_metadata().is_ok()) {
        return refuse(format!(
            "{} exists already, and {} is not a results folder",
            taken.display(),
            out.display()
        ));
    }
    let has_source = || {
        intake::list(out, None).is_ok_and(|items| items.iter().any(|item| item.source().is_some()))
    };
    if real_out.starts_with(real_download) && has_source() {
        return refuse(format!(
            "{} is among the submissions, and would not be graded",
            out.display()
        ));
    }
    Ok(())
}
