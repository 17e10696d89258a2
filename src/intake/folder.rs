//! Walks a folder into a listing.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::item::{Collector, Found};
use super::listing::{Listing, is_clutter};
use crate::error::{Context, Result};
use crate::{files, interrupt};

const DEEPEST: usize = 30;

/// Each student's folder has a quota of its own, so that a huge one harms only its owner.
pub fn read(root: &Path, leave_out: Option<&Path>, listing: &mut Listing) -> Result<()> {
    let parts = |path: &Path| -> Vec<String> {
        let within = path.strip_prefix(root).unwrap_or(path);
        within.iter().map(|part| part.to_string_lossy().into_owned()).collect()
    };
    let student_depth =
        std::iter::successors(Some(root.to_owned()), |folder| only_folder_in(folder, leave_out))
            .take(DEEPEST)
            .count();
    // What is likeliest to be the solution is read first.
    let rank = |found: &DirEntry| {
        (found.file_type().is_dir(), found.file_name() != "src", found.file_name().to_owned())
    };
    let mut walk = WalkDir::new(root).min_depth(1).max_depth(DEEPEST).sort_by_key(rank).into_iter();
    let (mut student, mut quota_before) = (None, listing.quota());
    while let Some(found) = walk.next().filter(|_| !listing.is_full()) {
        interrupt::check()?;
        let found = match found {
            Ok(found) => found,
            Err(cause) if cause.depth() == 0 => {
                return Err(cause).or_input("cannot read the folder");
            }
            Err(cause) => {
                let path = parts(cause.path().unwrap_or(root));
                listing.add(path, Found::Unreadable(cause.to_string()));
                continue;
            }
        };
        let (path, kind) = (found.path(), found.file_type());
        if found.depth() <= student_depth {
            (student, quota_before) = (Some(parts(path)), listing.quota());
        } else if listing.is_over_student_quota_since(quota_before) {
            if let Some(student) = student.take() {
                let cause = "the rest of this folder, which holds too much";
                listing.add(student, Found::Unreadable(cause.to_owned()));
            }
            walk.skip_current_dir();
            continue;
        }
        if kind.is_dir() && (leave_out == Some(path) || listing.passes_over(&files::name(path))) {
            walk.skip_current_dir();
        }
        match kind.is_file().then(|| File::open(path)) {
            _ if leave_out == Some(path) => {}
            Some(Ok(mut file)) => listing.add(parts(path), Found::File(&mut file)),
            Some(Err(cause)) => listing.add(parts(path), Found::Unreadable(cause.to_string())),
            None if kind.is_dir() => listing.add(parts(path), Found::Folder),
            None => listing.add(parts(path), Found::Link),
        }
    }
    Ok(())
}

/// The one folder in `folder`, if there is nothing else. Such a folder may be wrapped around the
/// whole class, and is then not a student's.
fn only_folder_in(folder: &Path, leave_out: Option<&Path>) -> Option<PathBuf> {
    let mut useful = fs::read_dir(folder).ok()?.flatten().filter(|entry| {
        !is_clutter(&entry.file_name().to_string_lossy()) && leave_out != Some(&entry.path())
    });
    let only = useful.next().filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()))?;
    useful.next().is_none().then(|| only.path())
}
