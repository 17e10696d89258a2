//! The cache folder. Losing any of it costs only time.

use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::TempDir;

use crate::error::Result;
use crate::files;

/// Results are spread over this many subfolders, called shelves. Each is pruned on its own, so that
/// a write never has to list the whole cache.
const SHELVES: u8 = 64;
const SHELF_BYTES: u64 = 4 << 20;

pub struct Cache {
    pub folder: PathBuf,
    /// Stands in for a cache folder that cannot be written.
    _temporary: Option<TempDir>,
}

/// A digest of everything that a stored value depends on.
pub fn key(parts: &impl Serialize) -> blake3::Hash {
    blake3::hash(&serde_json::to_vec(parts).unwrap_or_default())
}

/// A file's size and date, which change when it is replaced.
pub fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let found = fs::metadata(path).ok()?;
    Some((found.len(), found.modified().ok()?))
}

impl Cache {
    pub fn open() -> Result<Self> {
        let chosen = std::env::var_os("GRETEL_CACHE_DIR").filter(|folder| !folder.is_empty());
        let folder = chosen.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("gretel")));
        let is_writable = |folder: &PathBuf| {
            fs::create_dir_all(folder).is_ok() && tempfile::tempfile_in(folder).is_ok()
        };
        match folder.and_then(|folder| std::path::absolute(folder).ok()).filter(is_writable) {
            Some(folder) => Ok(Self { folder, _temporary: None }),
            None => Self::temporary(),
        }
    }

    pub fn temporary() -> Result<Self> {
        let temporary = files::scratch()?;
        Ok(Self { folder: temporary.path().to_owned(), _temporary: Some(temporary) })
    }

    fn path(&self, key: blake3::Hash) -> PathBuf {
        self.folder.join(format!("results/{:02}/{key}", key.as_bytes()[0] % SHELVES))
    }

    /// A damaged entry fails gzip's checksum, and is treated as missing.
    pub fn get<T: DeserializeOwned>(&self, key: blake3::Hash) -> Option<T> {
        let mut json = Vec::new();
        GzDecoder::new(&fs::read(self.path(key)).ok()?[..]).read_to_end(&mut json).ok()?;
        serde_json::from_slice(&json).ok()
    }

    pub fn put(&self, key: blake3::Hash, value: &impl Serialize) {
        let path = self.path(key);
        let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
        let json = serde_json::to_vec(value).unwrap_or_default();
        if let Ok(packed) = packer.write_all(&json).and_then(|()| packer.finish())
            && files::write(&path, packed).is_ok()
        {
            prune(&path.with_file_name(""), SHELF_BYTES);
        }
    }
}

/// Keeps the newest files that fit.
fn prune(shelf: &Path, room: u64) {
    let entries = fs::read_dir(shelf).into_iter().flatten().flatten();
    let mut stored: Vec<_> =
        entries.filter_map(|entry| Some((stamp(&entry.path())?, entry.path()))).collect();
    stored.sort_by_key(|&((_, modified), _)| std::cmp::Reverse(modified));
    let mut used = 0;
    for ((bytes, _), path) in stored {
        let on_disk = bytes.next_multiple_of(4096);
        if used + on_disk > room {
            let _ = fs::remove_file(path);
        } else {
            used += on_disk;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_shelf_loses_its_oldest_files() {
        let shelf = tempfile::tempdir().unwrap();
        for (name, age) in [("old", 3), ("new", 1), ("middle", 2)] {
            let file = fs::File::create(shelf.path().join(name)).unwrap();
            file.set_len(4096).unwrap();
            file.set_modified(SystemTime::now() - std::time::Duration::from_secs(age)).unwrap();
        }
        prune(shelf.path(), 8192);
        assert_eq!(
            ["old", "middle", "new"].map(|name| shelf.path().join(name).exists()),
            [false, true, true]
        );
    }
}
