//! Reading within bounds, and writing all or nothing.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Component, Path, PathBuf};

use tempfile::TempDir;

use crate::error::{Context, Error, Result, refuse};
use crate::text;

/// Enough for the largest input that a case may have, in UTF-16.
const LARGEST_TEXT: u64 = 128 << 20;
/// Enough for the tallest input that a case may have, double-spaced.
const MOST_LINES: usize = 8_100_000;

/// Reads one byte more than `most`, so that the caller can tell that there was more.
pub fn read_at_most(reader: impl Read, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(most.saturating_add(1)).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn read_text(path: &Path) -> Result<String> {
    let file = File::open(path).or_input(format_args!("cannot read {}", path.display()))?;
    read_text_from(file, path)
}

pub fn read_text_from(reader: impl Read, name: &Path) -> Result<String> {
    let name = name.display();
    let bytes = read_at_most(reader, LARGEST_TEXT).or_input(format_args!("cannot read {name}"))?;
    if bytes.len() as u64 > LARGEST_TEXT {
        refuse!("{name} is larger than {} MB", LARGEST_TEXT >> 20);
    }
    let count = |line_end: u8| bytes.iter().filter(|&&byte| byte == line_end).count();
    if bytes.len() > MOST_LINES && count(b'\n').max(count(b'\r')) > MOST_LINES {
        refuse!("{name} is too large: it has over {}", text::count(MOST_LINES, "line"));
    }
    Ok(text::decode(&bytes))
}

/// Replaces the file in one step, making its folder if need be.
pub fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    write_with(path, |file| file.write_all(content.as_ref()))
}

/// Like [`write`], for content that is too large to hold in memory.
pub fn write_with(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
    replace(path, fill).map_err(|cause| write_failure(path, &cause))
}

fn replace(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    // Renaming over a device or a link, such as /dev/stdout, would destroy it.
    if fs::symlink_metadata(path).is_ok_and(|found| !found.is_file()) {
        return fill(&mut File::create(path)?);
    }
    let draft = path.with_file_name(format!(".gretel-{:016x}.tmp", fastrand::u64(..)));
    let created = match (File::create(&draft), path.parent()) {
        (Err(cause), Some(folder)) if cause.kind() == ErrorKind::NotFound => {
            fs::create_dir_all(folder).and_then(|()| File::create(&draft))
        }
        (created, _) => created,
    };
    let written = created.and_then(|mut file| fill(&mut file));
    written.and_then(|()| fs::rename(&draft, path)).inspect_err(|_| {
        let _ = fs::remove_file(&draft);
    })
}

/// A path that cannot be written is the caller's mistake; a full or failing disk is not.
pub fn write_failure(path: &Path, cause: &io::Error) -> Error {
    let message = format!("cannot write {}: {cause}", path.display());
    match cause.kind() {
        ErrorKind::NotFound
        | ErrorKind::PermissionDenied
        | ErrorKind::AlreadyExists
        | ErrorKind::IsADirectory
        | ErrorKind::NotADirectory => Error::Input(message),
        ErrorKind::FileTooLarge => Error::Grader(format!("{message}; look at `ulimit -f`")),
        _ => Error::Grader(message),
    }
}

/// Writes a set of new files, or none if any is there already.
pub fn write_new(folder: &Path, files: &[(PathBuf, String)]) -> Result<()> {
    refuse_existing(files.iter().map(|(name, _)| folder.join(name)))?;
    files.iter().try_for_each(|(name, content)| write(&folder.join(name), content))
}

pub fn refuse_existing(mut paths: impl Iterator<Item = PathBuf>) -> Result<()> {
    match paths.find(|path| path.symlink_metadata().is_ok()) {
        Some(taken) => refuse!(
            "{} exists already, so nothing was written; choose a new folder",
            taken.display()
        ),
        None => Ok(()),
    }
}

/// Where a write to this path would land, though it or its folders may not exist yet.
pub fn real_path(path: &Path) -> PathBuf {
    let mut real = std::env::current_dir().unwrap_or_default();
    for part in path.components() {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
        }
        real = real.canonicalize().unwrap_or(real);
    }
    real
}

/// A private folder that is removed when dropped.
pub fn scratch() -> Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    let context = "cannot make a scratch folder (set TMPDIR to a folder with room)";
    builder.prefix("gretel-").tempdir().or_grader(context)
}

/// The last part of a path, for showing.
pub fn name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
