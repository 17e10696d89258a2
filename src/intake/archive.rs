//! The kinds of archive that submissions come in.

use std::io::{self, BufReader, Read, Seek};

use flate2::read::GzDecoder;
use zip::ZipArchive;

use super::item::{Collector, Found};

/// A tar must be read to its end in order to be listed, so its size is limited.
const LARGEST_TAR: u64 = 256 << 20;

#[derive(Clone, Copy)]
pub enum Archive {
    Zip,
    Tar,
    GzippedTar,
}

impl Archive {
    /// The longer endings come first, and those of archives that gretel cannot open are included.
    const ENDINGS: [&str; 13] = [
        ".tar.gz", ".tar.xz", ".tar.bz2", ".tar.zst", ".tar", ".tgz", ".zip", ".7z", ".rar", ".gz",
        ".xz", ".bz2", ".zst",
    ];

    /// The name without its ending, if it is named as an archive.
    pub fn stem(name: &str) -> Option<&str> {
        let lowercase = name.to_ascii_lowercase();
        let stem = Self::ENDINGS.iter().find_map(|ending| lowercase.strip_suffix(ending))?;
        Some(&name[..stem.len()])
    }

    /// Why it cannot be opened, if it is an archive of another kind than these.
    pub fn other_kind(start: &[u8]) -> Option<String> {
        let kind = match start {
            [b'7', b'z', 0xbc, 0xaf, ..] => "7z",
            [b'R', b'a', b'r', b'!', 0x1a, ..] => "rar",
            [0xfd, b'7', b'z', b'X', b'Z', ..] => "xz",
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => "bzip2",
            [0x28, 0xb5, 0x2f, 0xfd, ..] => "zstd",
            _ => return None,
        };
        Some(format!("an archive in {kind} format; gretel opens only zip, tar and tar.gz"))
    }

    pub fn of(start: &[u8]) -> Option<Self> {
        match start {
            [b'P', b'K', 3 | 5, ..] => Some(Self::Zip),
            [0x1f, 0x8b, ..] => Some(Self::GzippedTar),
            _ => (start.get(257..262) == Some(b"ustar") && start.contains(&0)).then_some(Self::Tar),
        }
    }

    /// Adds its entries to the listing, as if they were in the folder `within`.
    pub fn read(
        self,
        mut file: impl Read + Seek,
        within: &[String],
        listing: &mut dyn Collector,
    ) -> io::Result<()> {
        file.rewind()?;
        let path = |name: &str| {
            let parts = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
            within
                .iter()
                .cloned()
                .chain(parts.take(30).map(|part| crate::text::shorten(part, 255)))
                .collect()
        };
        match self {
            Self::Zip => read_zip(BufReader::new(file), &path, listing),
            Self::Tar => read_tar(file, &path, listing),
            Self::GzippedTar => read_tar(GzDecoder::new(file), &path, listing),
        }
    }
}

fn read_zip(
    file: impl Read + Seek,
    path: &dyn Fn(&str) -> Vec<String>,
    listing: &mut dyn Collector,
) -> io::Result<()> {
    let mut zip = ZipArchive::new(file)?;
    for index in 0..zip.len() {
        if listing.is_full() {
            break;
        }
        let name = zip.name_for_index(index).and_then(Result::ok).unwrap_or_default().into_owned();
        match zip.by_index(index) {
            Ok(mut entry) => {
                // Many tools write UTF-8 names without saying so.
                let path = path(std::str::from_utf8(entry.name_raw()).unwrap_or(&name));
                match (entry.is_dir(), entry.is_symlink()) {
                    (true, _) => listing.add(path, Found::Folder),
                    (_, true) => listing.add(path, Found::Link),
                    _ => listing.add(path, Found::File(&mut entry)),
                }
            }
            Err(_) if name.ends_with('/') => listing.add(path(&name), Found::Folder),
            Err(cause) => listing.add(path(&name), Found::Unreadable(cause.to_string())),
        }
    }
    Ok(())
}

fn read_tar(
    file: impl Read,
    path: &dyn Fn(&str) -> Vec<String>,
    listing: &mut dyn Collector,
) -> io::Result<()> {
    for entry in tar::Archive::new(file.take(LARGEST_TAR)).entries()? {
        if listing.is_full() {
            break;
        }
        let mut entry = entry?;
        let path = path(&String::from_utf8_lossy(&entry.path_bytes()));
        match entry.header().entry_type() {
            tar::EntryType::Regular => listing.add(path, Found::File(&mut entry)),
            tar::EntryType::Directory => listing.add(path, Found::Folder),
            _ => listing.add(path, Found::Link),
        }
    }
    Ok(())
}
