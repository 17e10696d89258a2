//! A kit is our own code that submissions link to, such as the slot. It is built once for each
//! compiler, and kept in the cache.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;

use include_dir::{Dir, DirEntry};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::cache::{self, Cache};
use crate::error::{Context, Error, Result};
use crate::{files, interrupt};

const MANIFEST: &str = "manifest.json";

#[derive(Serialize, Deserialize)]
struct Manifest<T> {
    installation: T,
    /// A digest of the installation, of the kit's files, and of the compiler's size and date. If
    /// any of them has changed, the kit is built again.
    seal: String,
}

/// What was learned about a compiler while its kit was built.
pub trait Installation: Serialize + DeserializeOwned {
    /// The kit is built anew when this file changes.
    fn compiler(&self) -> &Path;
}

/// Gives the installation and the kit's folder, from the cache if they are there. If not, `build`
/// is called on that folder, with `sources` in its `src/`.
pub fn prepare<T: Installation>(
    cache: &Cache,
    identity: &impl Serialize,
    sources: &BTreeMap<&Path, &str>,
    build: impl Fn(&Path) -> Result<T>,
) -> Result<(T, PathBuf)> {
    let name = cache::key(&(identity, sources, crate::VERSION)).to_hex();
    let folder = cache.folder.join("kits").join(&name[..16]);
    if let Some(installation) = intact(&folder) {
        return Ok((installation, folder));
    }
    let context = format!("cannot write the cache in {}", cache.folder.display());
    let lock = File::create(cache.folder.join("lock")).or_grader(&context)?;
    // Some network file systems have no locks. A clash there fails one run, and the next mends it.
    let _ = lock.lock();
    if let Some(installation) = intact(&folder) {
        return Ok((installation, folder));
    }
    let _ = fs::remove_dir_all(&folder).or_else(|_| fs::remove_file(&folder));
    for (path, text) in sources {
        files::write(&folder.join("src").join(path), text).or_grader(&context)?;
    }
    // No student's code is involved, so a failure is the machine's. It may not happen a second
    // time.
    let installation =
        build(&folder).or_else(|_| interrupt::check().and_then(|()| build(&folder)))?;
    let manifest =
        Manifest { seal: seal(&installation, &folder).unwrap_or_default(), installation };
    files::write(&folder.join(MANIFEST), serde_json::to_vec(&manifest).or_grader(&context)?)
        .or_grader(&context)?;
    Ok((manifest.installation, folder))
}

/// Makes the next run build the kit again.
pub fn discard(folder: &Path) {
    let _ = fs::remove_file(folder.join(MANIFEST));
}

fn intact<T: Installation>(folder: &Path) -> Option<T> {
    let manifest: Manifest<T> =
        serde_json::from_slice(&fs::read(folder.join(MANIFEST)).ok()?).ok()?;
    (seal(&manifest.installation, folder)? == manifest.seal).then_some(manifest.installation)
}

fn seal<T: Installation>(installation: &T, folder: &Path) -> Option<String> {
    let mut paths: Vec<PathBuf> =
        fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| path.is_file() && !path.ends_with(MANIFEST));
    paths.sort();
    let digest = |path: &PathBuf| Some(blake3::hash(&fs::read(path).ok()?).to_string());
    let digests: Vec<String> = paths.iter().map(digest).collect::<Option<_>>()?;
    let stamp: (u64, SystemTime) = cache::stamp(installation.compiler())?;
    Some(cache::key(&(installation, digests, stamp)).to_string())
}

/// Each file's path within the folder, and its text.
pub fn embedded_files<'a>(folder: &Dir<'a>) -> BTreeMap<&'a Path, &'a str> {
    let files = folder.entries().iter().flat_map(|entry| match entry {
        DirEntry::Dir(inner) => embedded_files(inner),
        DirEntry::File(file) => [(file.path(), file.contents_utf8().unwrap_or_default())].into(),
    });
    files.collect()
}

/// Runs a tool on gretel's own files, and gives what it printed.
pub fn run_tool(command: &mut Command) -> Result<String> {
    let name = command.get_program().to_string_lossy().into_owned();
    let output =
        command.stdin(Stdio::null()).output().or_grader(format_args!("cannot run {name}"))?;
    interrupt::check()?;
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    if output.status.success() {
        Ok(printed)
    } else {
        Err(Error::Grader(format!("{name} failed ({}): {}", output.status, printed.trim())))
    }
}
